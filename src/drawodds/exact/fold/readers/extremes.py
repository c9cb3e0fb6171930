"""`most` and `fewest` in the fold. Against a threshold, both only ask which groups reach it."""

from collections.abc import Sequence

from drawodds.exact.fold.readers.accumulator import Start
from drawodds.exact.fold.readers.groups import Grouping, Unread
from drawodds.exact.fold.readers.sets import SetsHeld, SetsLacked
from drawodds.exact.fold.residual import MAX, MIN, Algebra, Range, Residual


class LargestCount(Grouping):
    def take(self, carried: int, counts: Sequence[int]) -> tuple[int, int]:
        return carried, max(counts)

    def join(self, algebra: Algebra, known: int, rest: Residual) -> Residual:
        return algebra.extreme(MAX, [rest], known)

    def reach(self, _carried: int, unread: Unread, _free: int) -> Range:
        _, lows, highs = zip(*unread, strict=True)
        return max(lows), max(highs)

    def at_least(self, algebra: Algebra, threshold: int, start: Start) -> Residual:
        enough = SetsHeld(self.seats, self.groups, threshold)
        return algebra.at_least(start(enough, (0, len(self.groups))), 1)


class SmallestCount(Grouping):
    def take(self, carried: int, counts: Sequence[int]) -> tuple[int, int]:
        return carried, min(counts)

    def join(self, algebra: Algebra, known: int, rest: Residual) -> Residual:
        return algebra.extreme(MIN, [rest], known)

    def reach(self, _carried: int, unread: Unread, _free: int) -> Range:
        _, lows, highs = zip(*unread, strict=True)
        return min(lows), min(highs)

    def at_least(self, algebra: Algebra, threshold: int, start: Start) -> Residual:
        short = SetsLacked(self.seats, self.groups, threshold)
        return algebra.opposite(algebra.at_least(start(short, (0, len(self.groups))), 1))
