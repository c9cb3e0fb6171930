"""`high` and `high_run` in the fold. Both carry the number of groups read."""

from collections.abc import Sequence
from dataclasses import dataclass

from drawodds.exact.fold.readers.groups import Grouping, Unread
from drawodds.exact.fold.residual import MAX, Algebra, Range, Residual
from drawodds.questions.functions.high import High, HighRun

_Carried = tuple[int, int]


@dataclass(frozen=True)
class HighestValues(Grouping):
    """Reads downwards, and carries a bit for each part of the pattern that is filled."""

    in_row = True
    has_many_states = True

    pattern: tuple[int, ...]

    @classmethod
    def of(cls, leaf: High) -> Grouping:
        return cls(leaf.seats, leaf.groups[::-1], 0, leaf.pattern)

    def take(self, carried: _Carried, counts: Sequence[int]) -> tuple[_Carried, int]:
        (read, filled), value, base = carried or (0, 0), 0, len(self.groups) + 1
        for count in counts:
            read += 1
            for part, copies in enumerate(self.pattern):
                if count >= copies and not filled >> part & 1:
                    filled |= 1 << part
                    value += (base - read) * base ** (len(self.pattern) - 1 - part)
                    break
        return (read, filled), value

    def join(self, algebra: Algebra, known: int, rest: Residual) -> Residual:
        return algebra.sum(known, [(rest, 1)])

    def reach(self, carried: _Carried, unread: Unread, free: int) -> Range:
        filled, base, last = (carried or (0, 0))[1], len(self.groups) + 1, len(self.pattern) - 1
        most = min(max(high for _, _, high in unread), free + max(low for _, low, _ in unread))
        parts = [p for p, n in enumerate(self.pattern) if n <= most and not filled >> p & 1]
        return 0, sum(len(unread) * base ** (last - part) for part in parts)


@dataclass(frozen=True)
class HighestRun(Grouping):
    in_row = True

    length: int

    @classmethod
    def of(cls, leaf: HighRun) -> Grouping:
        return cls(leaf.seats, leaf.groups, 1, leaf.copies)

    def take(self, carried: _Carried, counts: Sequence[int]) -> tuple[_Carried, int]:
        (read, run), highest = carried or (0, 0), 0
        for count in counts:
            read, run = read + 1, min(run + 1, self.length) if count else 0
            highest = read if run == self.length else highest
        return (read, run), highest

    def join(self, algebra: Algebra, known: int, rest: Residual) -> Residual:
        return algebra.extreme(MAX, [rest], known)

    def reach(self, carried: _Carried, unread: Unread, _free: int) -> Range:
        possible = (carried or (0, 0))[1] + sum(high > 0 for _, _, high in unread) >= self.length
        return 0, len(self.groups) if possible else 0
