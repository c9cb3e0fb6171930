"""`sets` in the fold, and its opposite, which counts the groups that fall short."""

from collections.abc import Sequence

from drawodds.exact.fold.readers.groups import Grouping, Unread
from drawodds.exact.fold.residual import Algebra, Range, Residual


class SetsHeld(Grouping):
    def take(self, carried: int, counts: Sequence[int]) -> tuple[int, int]:
        return carried, sum([count >= self.needed for count in counts])

    def join(self, algebra: Algebra, known: int, rest: Residual) -> Residual:
        return algebra.sum(known, [(rest, 1)])

    def reach(self, _carried: int, unread: Unread, free: int) -> Range:
        surely = possibly = 0
        for missing in sorted(self.needed - low for _, low, high in unread if high >= self.needed):
            free -= max(missing, 0)
            surely += missing <= 0
            possibly += free >= 0
        return surely, possibly


class SetsLacked(SetsHeld):
    def take(self, carried: int, counts: Sequence[int]) -> tuple[int, int]:
        return carried, sum([count < self.needed for count in counts])

    def reach(self, carried: int, unread: Unread, free: int) -> Range:
        surely, possibly = super().reach(carried, unread, free)
        return len(unread) - possibly, len(unread) - surely
