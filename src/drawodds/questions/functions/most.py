"""`most`: the largest count of one value."""

from collections.abc import Sequence

from drawodds.questions.functions.call import NOTHING, Call, Function
from drawodds.questions.tree import Grouped, Node


class Most(Grouped):
    def value(self, held: Sequence[int]) -> int:
        return max(held)


def _build(call: Call) -> Node:
    if not (groups := call.groups()):
        return NOTHING
    return Most(0, min(call.size, call.most_copies(groups)), False, call.seats, groups)


MOST = Function("most", "most(WHERE, by=ATTRIBUTE)", _build, keywords=("by",))
