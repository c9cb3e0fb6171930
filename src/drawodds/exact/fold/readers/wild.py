"""`sets`, `run` and `most` with wild cards in the fold. Each reads the wild cards first."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from drawodds.exact.fold.readers.groups import Grouping, Unread
from drawodds.exact.fold.residual import MAX, Algebra, Range, Residual
from drawodds.questions.tree import Grouped

_Carried = tuple[int, tuple[int, ...]]  # the wild cards, and what each function keeps


@dataclass(frozen=True)
class _WithWilds(Grouping):
    in_row = True

    copies: int

    @classmethod
    def of(cls, leaf: Grouped) -> Grouping:
        return cls(leaf.seats, leaf.groups, 0, leaf.copies)

    def join(self, algebra: Algebra, known: int, rest: Residual) -> Residual:
        return algebra.extreme(MAX, [rest], known)

    @staticmethod
    def _wilds_first(carried: Any, counts: Sequence[int]) -> tuple[int, Any, Sequence[int]]:
        """The wild cards, what was kept, and the counts of other groups."""
        return (carried[0], carried[1], counts) if carried else (counts[0], (), counts[1:])


class SetsWithWilds(_WithWilds):
    """Keeps the cheapest gaps that the wild cards can fill, and adds each gain as it comes."""

    def take(self, carried: _Carried, counts: Sequence[int]) -> tuple[_Carried, int]:
        wilds, before, counts = self._wilds_first(carried, counts)
        gaps = sorted([*before, *(self.copies - count for count in counts if count < self.copies)])
        while sum(gaps) > wilds:
            gaps.pop()
        whole = sum(count >= self.copies for count in counts)
        return (wilds, tuple(gaps)), whole + len(gaps) - len(before)

    def join(self, algebra: Algebra, known: int, rest: Residual) -> Residual:
        return algebra.sum(known, [(rest, 1)])

    def reach(self, carried: _Carried, unread: Unread, free: int) -> Range:
        if not carried:
            return 0, len(unread) - 1
        gaps = sorted(max(self.copies - low, 0) for _, low, _ in unread)
        while sum(gaps) > carried[0] + free:
            gaps.pop()
        return 0, len(gaps)


class RunWithWilds(_WithWilds):
    """Keeps, for each number of wild cards, the longest run that ends at the last group read."""

    def take(self, carried: _Carried, counts: Sequence[int]) -> tuple[_Carried, int]:
        wilds, runs, counts = self._wilds_first(carried, counts)
        runs, longest = runs or (0,) * (wilds + 1), 0
        for count in counts:
            gap = max(self.copies - count, 0)
            runs = tuple([runs[n - gap] + 1 if n >= gap else 0 for n in range(wilds + 1)])
            longest = max(longest, runs[-1])
        return (wilds, runs), longest

    def reach(self, carried: _Carried, unread: Unread, free: int) -> Range:
        if not carried:
            return 0, len(unread) - 1
        cards = carried[0] + free + sum(min(low, self.copies) for _, low, _ in unread)
        return 0, carried[1][-1] + min(len(unread), cards // self.copies)


class MostWithWilds(_WithWilds):
    def take(self, carried: _Carried, counts: Sequence[int]) -> tuple[_Carried, int]:
        wilds, _, counts = self._wilds_first(carried, counts)
        return (wilds, ()), wilds + max(counts, default=0)

    def reach(self, carried: _Carried, unread: Unread, _free: int) -> Range:
        wilds, others = (carried[0], unread) if carried else (unread[0][2], unread[1:])
        return 0, wilds + max((high for _, _, high in others), default=0)
