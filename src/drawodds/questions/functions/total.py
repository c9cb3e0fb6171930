"""`total`, the sum of a numeric attribute, and `count`, in which every card weighs 1."""

from collections.abc import Hashable, Sequence

from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.games.model import CardSet, members
from drawodds.questions.functions.call import NOTHING, Call, Function, Holder
from drawodds.questions.tree import Caps, Leaf, Node, frozen

Weights = tuple[tuple[CardSet, int], ...]


@frozen
class Total(Leaf):
    """The sum of a weight over the cards held."""

    weights: Weights

    @property
    def card_sets(self) -> Sequence[CardSet]:
        return [cards for cards, _ in self.weights]

    def value(self, held: Sequence[int]) -> int:
        return sum(weight * count for (_, weight), count in zip(self.weights, held, strict=True))

    def values(self, held: Sequence[list[int]]) -> list[int]:
        is_count = len(held) == 1 and self.weights[0][1] == 1
        return held[0] if is_count else super().values(held)

    def ceiling(self, most: Caps) -> int:
        return sum(weight * most(cards) for cards, weight in self.weights if weight > 0)

    def signature(self, labels: Sequence[int]) -> Hashable:
        return tuple(sorted(zip(labels, [weight for _, weight in self.weights], strict=True)))


def total_range(stock: Sequence[tuple[int, int]], places: int) -> tuple[int, int]:
    """The least and the most that at most `places` cards add up to, from (weight, copies) pairs."""
    return -_largest([(-weight, n) for weight, n in stock], places), _largest(stock, places)


def _largest(stock: Sequence[tuple[int, int]], places: int) -> int:
    total = 0
    for weight, copies in sorted(stock, reverse=True):
        if weight <= 0 or places <= 0:
            break
        total += weight * min(copies, places)
        places -= copies
    return total


def _weigh(hand: Holder, weights: Weights) -> Node:
    if not weights:
        return NOTHING
    stock = [(weight, hand.names.copies(cards)) for cards, weight in weights]
    return Total(*total_range(stock, hand.size), False, hand.seats, weights)


def count_of(hand: Holder, cards: CardSet) -> Node:
    hand.add_part()
    return _weigh(hand, ((cards, 1),) if cards else ())


def _count(call: Call) -> Node:
    return _weigh(call, ((call.where, 1),) if call.where else ())


def _total(call: Call) -> Node:
    where, attribute = call.where, call.names.attribute(call.node.args[0], call.scope)
    if not attribute.numeric:
        cause = tr(
            "total needs whole numbers, and {attribute} has others", attribute=attribute.name
        )
        raise call.scope.error(cause, call.node)
    cards = call.names.game.cards
    if unknown := [cards[at].name for at in members(attribute.unknown & where) if cards[at].copies]:
        cause = tr(
            "total needs the {attribute} of {cards}, which the file gives as NaN or n/a. Write a "
            "number there, or empty the cell for 0.",
            attribute=attribute.name,
            cards=listed(unknown, 5),
        )
        raise call.scope.error(cause, call.node)
    weights = tuple(
        (having & where, int(value))
        for value, having in attribute.cards.items()
        if value and having & where
    )
    return _weigh(call, weights)


COUNT = Function("count", "count(WHERE)", _count)
TOTAL = Function("total", "total(ATTRIBUTE, WHERE)", _total, leading=1)
