"""`pays`: whether the hand's lands can pay a mana cost, one mana each. It expands into `has`."""

import ast
from collections import Counter
from functools import reduce
from operator import or_

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.text import quote
from drawodds.games.mana import ANY, MAKES, MANA_COST, Needs, ways_to_pay
from drawodds.games.model import CardSet, members
from drawodds.questions.functions.call import Call, Function
from drawodds.questions.functions.has import has_each
from drawodds.questions.functions.logic import any_of
from drawodds.questions.tree import Node


def _build(call: Call) -> Node:
    ways, lands = _ways(call), _group(call, "land")
    payers = {tags: lands & _payers(call, tags) for needs in ways for tags in needs}
    game = call.names.game
    idle = [game.cards[card] for card in members(lands & ~_payers(call, ANY))]
    if names := listed(card.name for card in idle if card.copies):
        call.names.slips[
            tr("These lands make no mana, so they pay for nothing: {names}", names=names)
        ] = None
    truths = []
    for needs in ways:
        by_cards: Counter[CardSet] = Counter()
        for tags, count in needs.items():
            by_cards[payers[tags]] += count
        truths.append(has_each(call, by_cards))
    return any_of(truths)


def _ways(call: Call) -> list[Needs]:
    written = call.node.args[0]
    if (text := call.text(written)) is None:
        raise call.scope.error(tr("put the cost in quotes, as in pays('1WW')"), written)
    try:
        # Grub is a card before it is four colours.
        named = None if text[:1] in "{0123456789" else call.names.cards.find(text)
        return ways_to_pay(_cost_of(call, named, text) if named else text)
    except DrawoddsError as error:
        raise call.scope.error(error.cause, written) from None


def _cost_of(call: Call, cards: CardSet, name: str) -> str:
    costs = {call.names.game.cards[card].values.get(MANA_COST) for card in members(cards)}
    if len(costs) > 1 or None in costs:
        raise DrawoddsError(no_cost(name))
    return str(costs.pop())


def no_cost(name: str) -> str:
    return tr("{name} has no one mana cost. Costs come from {--cards}.", name=quote(name))


def _payers(call: Call, tags: frozenset[str]) -> CardSet:
    if tags != ANY:
        return reduce(or_, (_group(call, tag) for tag in tags))
    # Only a card file can say that a land makes no mana at all.
    facts = call.names.game.facts
    known = {"land", *MAKES.values()}
    is_known = facts and known <= facts.names & call.names.game.tags.keys()
    return _payers(call, frozenset(MAKES.values())) if is_known else -1


def _group(call: Call, name: str) -> CardSet:
    node = ast.copy_location(ast.Name(name), call.node)
    if call.names.meaning(node, call.scope) is None:
        cause = tr(
            "pays needs to know which cards are {name}. Give Scryfall's card facts with {--cards}, "
            "or name them with {--tag:{name}=CARD,CARD}.",
            name=name,
        )
        raise call.scope.error(cause, call.node)
    return call.any_matching(node)


PAYS = Function("pays", "pays(COST)", _build, leading=1, optional=0)
