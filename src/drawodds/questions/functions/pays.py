"""`pays`: whether the hand's lands can pay a mana cost, one mana each. It expands into counts."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_, sub

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import find, fold, listed
from drawodds.base.text import quote
from drawodds.games.lands import TAPPED, Land
from drawodds.games.mana import ANY, MAKES, MANA_COST, Needs, ways_to_pay
from drawodds.games.model import CardSet, members
from drawodds.questions.functions.call import Call, Function
from drawodds.questions.functions.logic import any_of
from drawodds.questions.functions.payment import Payment, Sources, Symbols
from drawodds.questions.tree import Node

_MOST_NAMED = 100


def _build(call: Call) -> Node:
    (ways, spell), on_curve = _ways(call), _on_curve(call)
    lands = _Lands(call)
    payers = {tags: lands.payers(tags, spell) for needs in ways for tags in needs}
    sources = lands.sources(on_curve=on_curve)
    call.names.slips |= dict.fromkeys(lands.notes(sources, on_curve=on_curve))
    payment, truths = Payment(call, sources), []
    for needs in ways:
        symbols = Symbols()
        for tags, count in needs.items():
            symbols[payers[tags]] += count
        truths.append(payment.pays_on_curve(symbols) if on_curve else payment.pays(symbols))
    return any_of(truths)


def _on_curve(call: Call) -> bool:
    if (written := call.keywords.get("on_curve")) is None:
        return False
    if (word := fold(ast.unparse(written))) not in ("true", "false"):
        raise call.scope.error(tr("on_curve is True or False"), written)
    return word == "true"


def _ways(call: Call) -> tuple[list[Needs], Sequence[str]]:
    """With the words of the spell's type line, if it is a card that card facts know."""
    written, facts = call.node.args[0], call.names.game.facts
    if (text := call.text(written)) is None:
        raise call.scope.error(tr("put the cost in quotes, as in pays('1WW')"), written)
    try:
        # Grub is a card before it is four colours.
        named = call.names.game.printings.get(text) if not text.isdecimal() else None
        if not named and text[:1] not in "{0123456789":
            named = call.names.cards.find(text)
        if not named:
            return ways_to_pay(text), ()
        kinds = [{*facts.kinds.get(card, ())} if facts else set() for card in members(named)]
        return ways_to_pay(_cost_of(call, named, text)), sorted(set.intersection(*kinds))
    except DrawoddsError as error:
        raise call.scope.error(error.cause, written) from None


def _cost_of(call: Call, cards: CardSet, name: str) -> str:
    costs = {call.names.game.cards[card].values.get(MANA_COST) for card in members(cards)}
    if len(costs) > 1 or None in costs:
        raise DrawoddsError(no_cost(name))
    return str(costs.pop())


def no_cost(name: str) -> str:
    return tr("{name} has no one mana cost. Costs come from {--cards}.", name=quote(name))


class _Lands:
    """The deck's lands: by their text where card facts have it, and else by their tags.

    A tag of the user's own, such as `makes_w`, wins over the text.
    """

    def __init__(self, call: Call) -> None:
        self._call, self._game = call, call.names.game
        self._all, facts = self._required("land"), self._game.facts
        self._from_facts = facts.names & self._game.tags.keys() if facts else frozenset()
        known = facts.lands if facts else {}
        self._read = {card: land for card, land in known.items() if self._all >> card & 1}
        self._tags = {tag: self._group(tag) for tag in MAKES.values()}

    def payers(self, tags: frozenset[str], spell: Sequence[str]) -> CardSet:
        """The lands that can themselves pay a symbol."""
        if tags == {"snow"}:
            return self._required("snow") & self.payers(ANY, spell)
        if tags != ANY:
            self._check_known(tags)
        colours = [colour for colour, tag in MAKES.items() if tag in tags or tags == ANY]
        makers = reduce(or_, (self._makers(colour, spell) for colour in colours))
        # Only a card file can say that a land makes no mana at all.
        if tags == ANY and not {"land", *MAKES.values()} <= self._from_facts:
            makers |= self._all & ~_cards(self._read)
        return makers

    def sources(self, *, on_curve: bool) -> Sources:
        facts, situation = self._game.facts, self._call.names.situation
        copies = (facts and facts.findable) or self._game.copies
        stock = tuple(max(left, 0) for left in map(sub, copies, situation.seen))
        fetchers = {
            card: found
            for card, found in (facts.finds if facts else {}).items()
            if card in self._read and self._game.copies[card]
        }
        findable = self._all & ~_cards(fetchers) & _cards(at for at, n in enumerate(stock) if n)
        finds = {card: found & findable for card, found in fetchers.items()}
        if not on_curve:
            return Sources(finds, stock)
        tapping = _cards(card for card, land in self._read.items() if land.finds_tapped)
        return Sources(finds, stock, self._group(TAPPED) or 0, tapping)

    def notes(self, sources: Sources, *, on_curve: bool) -> Iterator[str]:
        read: Iterable[tuple[int, Land]] = self._read.items()
        only_for = _cards(card for card, land in read if land.only_for)
        less = _cards(card for card, land in read if land.doubt == "less")
        unclear = _cards(card for card, land in read if land.doubt == "not understood")
        sometimes = _cards(card for card, land in read if land.may_be_tapped and on_curve)
        idle = self._all & ~sources.reaching(self.payers(ANY, ()))
        if names := self._named(idle & ~(only_for | less | unclear)):
            yield tr("These lands make no mana, so they pay for nothing: {names}", names=names)
        if names := self._named(less):
            yield tr(
                "These lands count for less than their text says, as a land gives just one mana "
                "that it surely makes: {names}",
                names=names,
            )
        if names := self._named(only_for):
            yield tr(
                "Some mana of these lands is only for certain spells, and counts only for a card "
                "of that type: {names}",
                names=names,
            )
        if names := self._named(unclear):
            yield tr(
                "The text of these lands was not understood, so they count for any mana that they "
                "can ever make: {names}",
                names=names,
            )
        if names := self._named(sometimes & ~sources.tapped):
            yield tr(
                "These lands enter tapped only sometimes, and count as untapped: {names}",
                names=names,
            )
        if on_curve and self._group(TAPPED) is None:
            yield tr("No land has the tag tapped, so all count as entering untapped.")

    def _named(self, lands: CardSet) -> str:
        cards = (self._game.cards[card] for card in members(lands))
        return listed(dict.fromkeys(card.name for card in cards if card.copies), _MOST_NAMED)

    def _makers(self, colour: str, spell: Sequence[str]) -> CardSet:
        tagged = (self._tags[MAKES[colour]] or 0) & self._all
        if MAKES[colour] not in self._from_facts and self._tags[MAKES[colour]] is not None:
            return tagged
        sure = _cards(card for card, land in self._read.items() if colour in land.makes_for(spell))
        return sure | tagged & ~_cards(self._read)

    def _check_known(self, tags: frozenset[str]) -> None:
        """A file that tells of some colours has no land for the others. A --tag may be missing."""
        game = self._game
        tells = MANA_COST in game.attributes or any(find(tag, game.tags) for tag in self._tags)
        tells &= any(cards is not None for cards in self._tags.values())
        for tag in sorted(tag for tag in tags if self._tags[tag] is None):
            if not tells:
                self._required(tag)
            note = tr("No land has the tag {tag}, so none makes that mana.", tag=tag)
            self._call.names.slips[note] = None

    def _group(self, name: str) -> CardSet | None:
        call = self._call
        node = ast.copy_location(ast.Name(name), call.node)
        return None if call.names.meaning(node, call.scope) is None else call.any_matching(node)

    def _required(self, name: str) -> CardSet:
        if (cards := self._group(name)) is None:
            cause = tr(
                "pays needs to know which cards are {name}. Look them up with {--cards:scryfall}, "
                "or name them with {--tag:{name}=CARD,CARD}.",
                name=name,
            )
            raise self._call.scope.error(cause, self._call.node)
        return cards


def _cards(places: Iterable[int]) -> CardSet:
    return sum(1 << card for card in places)


PAYS = Function(
    "pays", "pays(COST, on_curve=...)", _build, leading=1, keywords=("on_curve",), optional=0
)
