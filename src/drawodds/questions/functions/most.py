"""`most`: the largest count of one value."""

from collections.abc import Sequence

from drawodds.games.model import CardSet
from drawodds.questions.functions.call import NOTHING, Call, Function
from drawodds.questions.tree import Caps, Grouped, Node, WithWilds


class Most(Grouped):
    def value(self, held: Sequence[int]) -> int:
        return max(held)

    def ceiling(self, most: Caps) -> int:
        return max(map(most, self.candidates))

    @property
    def candidates(self) -> Sequence[CardSet]:
        """It is the largest count of one of these."""
        return self.groups


class WildMost(WithWilds, Most):
    def value(self, held: Sequence[int]) -> int:
        return held[0] + max(held[1:])

    @property
    def candidates(self) -> Sequence[CardSet]:
        return [self.groups[0] | cards for cards in self.groups[1:]]


def _build(call: Call) -> Node:
    if not (groups := call.groups()):
        return NOTHING
    high = min(call.size, call.most_copies([cards | call.wild for cards in groups]))
    if call.wild:
        return WildMost(0, high, False, call.seats, call.with_wilds(groups))
    return Most(0, high, False, call.seats, groups)


MOST = Function("most", "most(WHERE, by=ATTRIBUTE, wild=WHERE)", _build, keywords=("by", "wild"))
