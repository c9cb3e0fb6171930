"""`fewest`: the smallest count of one value, among those that matching cards have in the game."""

from collections.abc import Sequence

from drawodds.questions.functions.call import NOTHING, Call, Function
from drawodds.questions.tree import Grouped, Node


class Fewest(Grouped):
    def value(self, held: Sequence[int]) -> int:
        return min(held)


def _build(call: Call) -> Node:
    if not (groups := call.groups()):
        return NOTHING
    return Fewest(0, min(call.size, call.most_copies(groups)), False, call.seats, groups)


FEWEST = Function("fewest", "fewest(WHERE, by=ATTRIBUTE)", _build, keywords=("by",))
