"""What a name means at one place in a question."""

import ast
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import find, fold, listed, nearest
from drawodds.base.text import quote
from drawodds.games.cardnames import CardNames
from drawodds.games.model import Attribute, CardSet, Counts, Term, Value, copies_in
from drawodds.games.situation import Situation
from drawodds.questions.slips import Slip
from drawodds.questions.syntax import Source, parse
from drawodds.questions.tree import Node
from drawodds.questions.wilds import WILD

SHANTEN = "shanten"
_GROUPS = "basic", "basicpokemon", "land", "creature", "monster", "spell", "energy", "supporter"


class AttributeValue(NamedTuple):
    """A generator's variable that runs over an attribute."""

    attribute: Attribute
    value: Value


class Written(NamedTuple):
    """A generator's variable that runs over a tuple: the item, and where it was written."""

    node: ast.expr
    scope: "Scope"


class NamedTerm(NamedTuple):
    name: str
    term: Term
    is_users: bool  # or else the game's


class Scope(NamedTuple):
    source: Source
    hand: tuple[int, ...] | None = None  # None until a seat is said
    variables: Mapping[str, AttributeValue | Written] = {}
    is_users: bool = True  # a game's terms never see the user's names
    terms: tuple[NamedTerm, ...] = ()  # those being expanded
    level: int = 0

    def error(self, cause: str, node: ast.expr) -> DrawoddsError:
        return self.source.error(cause, node)

    def resolve(self, node: ast.expr) -> tuple[ast.expr, "Scope"]:
        """Replace a variable by the item of its tuple."""
        scope = self
        while isinstance(node, ast.Name) and isinstance(
            written := scope.variables.get(node.id), Written
        ):
            node, scope = written.node, written.scope._replace(hand=self.hand, level=self.level)
        return node, scope

    def uses_variable(self, node: ast.expr) -> bool:
        return bool(self.variables) and any(
            isinstance(part, ast.Name) and part.id in self.variables for part in ast.walk(node)
        )


Reading = Callable[[ast.expr, Scope], Node]  # checks a part of a question
Meaning = AttributeValue | NamedTerm | Attribute | CardSet


class Names:
    """Looks names up for one situation, and remembers which terms and tags were used."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.game = situation.game
        self.cards = CardNames(self.game)
        self.terms_used: dict[str, Term] = {}
        self.tags_used: set[str] = set()
        self.slips: dict[str, None] = {}  # those that only get a note, each once
        self.by_default: dict[str, dict[str, None]] = {}  # attribute -> functions that had no by=
        self.plays: dict[str, str] = {}  # the kind that each was read as
        self.to_beat: dict[Counts, set[tuple[int, ...]]] = {}  # each with the hands that try
        self.lenient = False
        self.wild_readings = 0
        self.empty_readings = 0  # of tags that a card file has, but no card of this deck
        self.wild: CardSet = 0  # once read, unless the game spells them out as a term or tag
        self.nodes = self.deepest = 0
        # Read like terms, but only where nothing else has the name.
        self.built_in = [SHANTEN] if self.game.winning else []
        self._sources: dict[tuple[str, bool], Source] = {}

    def copies(self, cards: CardSet) -> int:
        return copies_in(cards, self.game.copies)

    def descend(self, node: ast.expr, scope: Scope) -> tuple[ast.expr, Scope]:
        """Enter a node, counting it against the limits."""
        self.nodes += 1
        self.deepest = max(self.deepest, scope.level)
        if self.nodes > limits.EXPANDED_NODES:
            raise DrawoddsError(
                tr(
                    "the question has over {limit:,} parts once its terms, seats and generators "
                    "are written out",
                    limit=limits.EXPANDED_NODES,
                )
            )
        if scope.level > limits.EXPANDED_LEVELS:
            raise DrawoddsError(
                tr(
                    "the question is over {limit} levels deep once its terms are written out",
                    limit=limits.EXPANDED_LEVELS,
                )
            )
        return Scope(*scope[:-1], scope.level + 1).resolve(node)

    def refuse_slip(self, slip: Slip, scope: Scope) -> None:
        """A stored game must still open, so a slip in its terms only gets a note."""
        if self.lenient:
            return
        if scope.is_users:
            raise scope.error(*slip)
        self.slips[
            tr("In the game's term {term}, {slip}", term=scope.terms[-1].name, slip=slip[0])
        ] = None

    def meaning(self, node: ast.Name, scope: Scope) -> Meaning | None:
        if isinstance(variable := scope.variables.get(node.id), AttributeValue):
            return variable
        if node.id == WILD and self.game.preset and not scope.is_users:
            return self._wild_cards(None, node, scope)  # no preset has another use for the name
        found = self._look_up(node, scope)
        return self._wild(found, node, scope) if fold(node.id) == WILD else found

    def _wild(self, found: Meaning | None, node: ast.Name, scope: Scope) -> Meaning | None:
        """--wild replaces the game's own wild cards, but not a user's name or a card's."""
        situation, chosen = self.situation, self.situation.wild
        taken = [card.name for card in self.game.cards] + list(self.game.attributes)
        taken += [*situation.terms, *situation.tags] if scope.is_users else []
        if WILD in map(fold, taken) and (chosen is None or found != chosen):
            return found
        return self._wild_cards(found, node, scope)

    def _wild_cards(self, found: Meaning | None, node: ast.Name, scope: Scope) -> Meaning:
        chosen = self.situation.wild
        self.wild_readings += 1
        if chosen is None and found is not None:
            return found
        self.wild = self.game.wild if chosen is None else chosen
        if scope.is_users and not self.wild and chosen is None:
            self.slips[
                tr(
                    "No card is wild, so {name} matches none. Name some with {--wild}.",
                    name=node.id,
                )
            ] = None
        return self.wild

    def _look_up(self, node: ast.Name, scope: Scope) -> Meaning | None:
        for names, is_users in self._tables(scope):
            if node.id in names:
                return self._found(node.id, names[node.id], is_users=is_users)
        if node.id not in self.cards.meanings:
            for names, is_users in self._tables(scope):
                if name := self.find(node.id, names, node, scope):
                    return self._found(name, names[name], is_users=is_users)
        cards = self.named_cards(node.id, node, scope)
        if cards is None and (term := self.game.aliases.get(node.id, "")) in self.game.terms:
            return NamedTerm(term, self.game.terms[term], is_users=False)
        return cards

    def read_order(self, attribute: Attribute) -> None:
        """An order that depends on the wild cards reads them."""
        if self.game.wild_above is not None and attribute is self.game.first_attribute:
            self.wild_readings += 1
            self.wild = self.game.wild if self.situation.wild is None else self.situation.wild

    def _tables(self, scope: Scope) -> Iterator[tuple[Mapping[str, Term | Attribute | int], bool]]:
        if scope.is_users:
            yield self.situation.terms, True
            yield self.situation.tags, True
        yield self.game.terms, False
        yield self.game.attributes, False

    def _found(self, name: str, thing: Term | Attribute | CardSet, *, is_users: bool) -> Meaning:
        if isinstance(thing, int):
            self.tags_used.add(name)
            self.empty_readings += not thing
        return NamedTerm(name, thing, is_users) if isinstance(thing, Term) else thing

    @staticmethod
    def find(name: str, known: Mapping[str, object], node: ast.expr, scope: Scope) -> str | None:
        try:
            return name if name in known else find(name, known)
        except DrawoddsError as error:
            raise scope.error(error.cause, node) from None

    def named_cards(self, name: str, node: ast.expr, scope: Scope) -> CardSet | None:
        """A tag, value or card."""
        tags = self.situation.tags if scope.is_users else {}
        exact_card = name in self.cards.meanings and name not in tags
        if not exact_card and (tag := self.find(name, tags, node, scope)):
            self.tags_used.add(tag)
            self.empty_readings += not tags[tag]
            return tags[tag]
        try:
            cards = self.cards.find(name)
        except DrawoddsError as error:
            raise scope.error(error.cause, node) from None
        self.empty_readings += cards == 0 and self.game.facts is not None
        return cards

    def attribute(self, node: ast.expr, scope: Scope) -> Attribute:
        """The attribute named where nothing else could stand, as after `by=`."""
        node, scope = scope.resolve(node)
        attributes, name = self.game.attributes, spelling(node)
        if name and (found := self.find(name, attributes, node, scope)):
            return attributes[found]
        raise scope.error(
            tr(
                "expected an attribute here.{hint} The attributes are {attributes}.",
                hint=nearest(name or "", attributes),
                attributes=listed(attributes),
            ),
            node,
        )

    def enter(self, named: NamedTerm, node: ast.expr, scope: Scope) -> tuple[ast.expr, Scope]:
        """A term's text, with the scope to read it in."""
        if named in scope.terms:
            loop = " -> ".join(term.name for term in (*scope.terms, named))
            raise scope.error(
                tr("the term {name} depends on itself: {loop}", name=quote(named.name), loop=loop),
                node,
            )
        key = named.name, named.is_users
        if key not in self._sources:
            self._sources[key] = parse(
                named.term.text, "term" if named.is_users else None, named.name
            )
        if scope.is_users:
            self.terms_used.setdefault(named.name, named.term)
        source = self._sources[key]
        return source.tree, Scope(
            source, scope.hand, {}, named.is_users, (*scope.terms, named), scope.level
        )

    def unknown(self, name: str, node: ast.expr, scope: Scope) -> DrawoddsError:
        game, situation = self.game, self.situation
        if game.aliases.get(name, name) in situation.seats:
            return scope.error(
                tr("{name} is a seat. Put a term or function after: {name}.", name=name), node
            )
        if fold(name) in self.built_in:
            return scope.error(tr("{name} is about a whole hand, not one card", name=name), node)
        if fold(name) == SHANTEN:
            return scope.error(
                tr('{name} needs a mahjong game: one with goals = "mahjong"', name=name), node
            )
        terms = list(dict.fromkeys([*situation.terms, *game.terms, *self.built_in]))
        # No card is what `basic` or `land` means, though its name may be much like one.
        is_group = game.is_list and fold(name).removesuffix("s") in _GROUPS
        cards = game.tags if is_group else self.cards.meanings
        known = [*terms, *situation.tags, *game.attributes, *cards]
        advice = tr(" The terms are {terms}.", terms=listed(terms)) if terms else ""
        if game.notation.style == "list":
            advice += tr(
                " To name a group of cards, use {--tag:{name}=CARD,CARD}.", name=quote(name)[1:-1]
            )
            if game.facts:
                advice += f" {game.facts.advice}"
            elif not game.preset:
                advice += tr(
                    " To look up Magic's card types, such as land, use {--cards:scryfall}."
                )
        return scope.error(
            tr(
                "unknown name {name}.{hint}{advice}",
                name=quote(name),
                hint=nearest(name, known),
                advice=advice,
            ),
            node,
        )


def spelling(node: ast.expr) -> str | None:
    """A name as written: bare, in quotes, or a whole number."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Constant) and type(node.value) in (str, int):
        huge = isinstance(node.value, int) and node.value > limits.LARGEST_VALUE
        return None if huge else str(node.value)
    return None


def items(node: ast.expr) -> list[ast.expr] | None:
    return node.elts if isinstance(node, ast.Tuple | ast.List | ast.Set) else None
