"""`sets`: how many values are held at least N times."""

from collections.abc import Sequence
from itertools import accumulate

from drawodds.games.model import CardSet
from drawodds.questions.functions.call import NOTHING, Call, Function, Holder
from drawodds.questions.tree import Grouped, Node, WithWilds


class Sets(Grouped):
    def value(self, held: Sequence[int]) -> int:
        return sum(count >= self.copies for count in held)


class WildSets(WithWilds):
    def value(self, held: Sequence[int]) -> int:
        wilds, *others = held
        gaps = sorted(max(self.copies - count, 0) for count in others)
        return sum(spent <= wilds for spent in accumulate(gaps))


def sets_of(hand: Holder, groups: Sequence[CardSet], needed: int) -> Node:
    """For a function that is written out with `sets`."""
    hand.add_part()
    groups = tuple(cards for cards in dict.fromkeys(groups) if hand.names.copies(cards) >= needed)
    high = min(len(groups), hand.size // needed)
    return Sets(0, high, False, hand.seats, groups, needed) if high else NOTHING


def _build(call: Call) -> Node:
    groups = call.groups()
    needed = call.needed(groups)
    if not groups:
        return NOTHING
    high = min(len(groups), call.size // needed)
    if call.wild:
        return WildSets(0, high, False, call.seats, call.with_wilds(groups), needed)
    return Sets(0, high, False, call.seats, groups, needed)


SETS = Function(
    "sets", "sets(N, WHERE, by=ATTRIBUTE, wild=WHERE)", _build, leading=1, keywords=("by", "wild")
)
