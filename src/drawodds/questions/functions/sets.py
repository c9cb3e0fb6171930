"""`sets`: how many values are held at least N times."""

from collections.abc import Sequence
from itertools import accumulate

from drawodds.questions.functions.call import NOTHING, Call, Function
from drawodds.questions.tree import Grouped, Node, WithWilds


class Sets(Grouped):
    def value(self, held: Sequence[int]) -> int:
        return sum(count >= self.copies for count in held)


class WildSets(WithWilds):
    def value(self, held: Sequence[int]) -> int:
        wilds, *others = held
        gaps = sorted(max(self.copies - count, 0) for count in others)
        return sum(spent <= wilds for spent in accumulate(gaps))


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
