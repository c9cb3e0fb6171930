"""How often each value came. Arrays keep this quick for a question with thousands of values."""

from dataclasses import dataclass

import numpy as np

from drawodds.columns.code import Integers

_DENSE_ENOUGH = 8  # with one value seen in this many, the gaps get cells too


@dataclass(frozen=True, eq=False)
class Tally:
    values: Integers  # rising
    hits: Integers  # some may be 0

    def __add__(self, other: "Tally") -> "Tally":
        if not (len(self.values) and len(other.values)):
            return self if len(self.values) else other
        low = min(int(self.values[0]), int(other.values[0]))
        span = max(int(self.values[-1]), int(other.values[-1])) - low + 1
        if span == len(self.values):
            hits = self.hits.copy()
            hits[other.values - low] += other.hits
            return Tally(self.values, hits)
        if span <= _DENSE_ENOUGH * self.seen:
            values = np.arange(span, dtype=np.int64) + low
        else:
            values = np.union1d(self.values, other.values)
        hits = np.zeros_like(values)
        for part in (self, other):
            hits[np.searchsorted(values, part.values)] += part.hits
        return Tally(values, hits)

    @property
    def seen(self) -> int:
        """How many different values came."""
        return int(np.count_nonzero(self.hits))

    def hits_by_value(self) -> dict[int, int]:
        came = self.hits > 0
        return dict(zip(self.values[came].tolist(), self.hits[came].tolist(), strict=True))


NO_HITS = Tally(np.zeros(0, np.int64), np.zeros(0, np.int64))
