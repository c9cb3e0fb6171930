"""Deals as arrays, the log's and fair ones of the same shape."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from drawodds.auditing.finding import Floats
from drawodds.columns.code import Cards

FAIR_DEALS = 40_000
_CELLS = 1 << 20  # held at once


@dataclass(frozen=True)
class Shape:
    copies: Sequence[int]  # of each card in the deck
    sizes: Sequence[int]  # of each hand in the log

    @property
    def deck(self) -> int:
        return sum(self.copies)

    @property
    def cells(self) -> int:
        return len(self.sizes) * len(self.copies)

    @cached_property
    def expected(self) -> Floats:
        """The mean copies of each card in each hand."""
        return np.outer(self.sizes, self.copies) / self.deck

    def cell_of(self, deals: Cards) -> NDArray[np.int64]:
        """For each card dealt, one number for it and its seat."""
        seats = np.repeat(np.arange(len(self.sizes)), self.sizes)
        return np.asarray(deals + seats * len(self.copies))

    def counts(self, deals: Cards) -> NDArray[np.int64]:
        """By deal, seat and card."""
        cells = self.cell_of(deals) + self.cells * np.arange(len(deals))[:, None]
        counts = np.bincount(cells.ravel(), minlength=len(deals) * self.cells)
        return counts.reshape(len(deals), len(self.sizes), len(self.copies))

    def chunks(self, deals: Cards, overlap: int = 0) -> Iterator[NDArray[np.int64]]:
        """`counts`, a few deals at a time. Each chunk also has the first `overlap` of the next."""
        step = max(_CELLS // self.cells, 1)
        for start in range(0, len(deals) - overlap, step):
            yield self.counts(deals[start : start + step + overlap])

    def fair_deals(self, count: int, random: np.random.Generator) -> Cards:
        deck = np.repeat(np.arange(len(self.copies), dtype=np.int16), self.copies)
        step = max(_CELLS // len(deck), 1)
        shuffled = (
            random.permuted(np.tile(deck, (min(step, count - done), 1)), axis=1)[
                :, : sum(self.sizes)
            ].copy()
            for done in range(0, count, step)
        )
        return np.concatenate(list(shuffled))
