"""`sets`: how many values are held at least N times."""

from collections.abc import Sequence

from drawodds.questions.functions.call import NOTHING, Call, Function
from drawodds.questions.tree import Grouped, Node


class Sets(Grouped):
    def value(self, held: Sequence[int]) -> int:
        return sum(count >= self.copies for count in held)


def _build(call: Call) -> Node:
    groups = call.groups()
    needed = call.needed(groups)
    if not groups:
        return NOTHING
    return Sets(0, min(len(groups), call.size // needed), False, call.seats, groups, needed)


SETS = Function("sets", "sets(N, WHERE, by=ATTRIBUTE)", _build, leading=1, keywords=("by",))
