"""A question's program for one size of hand, which any number of threads may run at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drawodds.columns.code import Cards
from drawodds.columns.program import build_program
from drawodds.columns.replay import CountedReplay
from drawodds.evaluating.question import Sized
from drawodds.questions.ratio import Ratio
from drawodds.questions.tree import Node, Query


def value_type(tree: Node) -> type[np.generic]:
    return np.float64 if isinstance(tree, Ratio) else np.bool_ if tree.true_or_false else np.int64


class Runner:
    """It gives None where it has no value: for an impossible hand, or a division by zero."""

    def __init__(self, sized: Sized, seats: int) -> None:
        tree, self.table = sized
        self._type, self._seats = value_type(tree), seats
        parts = (tree.numerator, tree.denominator) if isinstance(tree, Ratio) else (tree,)
        self._program = build_program([Query(part) for part in parts], self.table, 0)
        # A call takes one out while it works. `pop` and `append` are atomic, so it needs no lock.
        self._idle: list[CountedReplay] = []

    def one(self, row: Sequence[object]) -> float | None:
        replay = self._borrow()
        try:
            values = replay.one(row)
        finally:
            self._idle.append(replay)
        if values is None:
            return None
        if self._type is np.float64:
            return values[0] / values[1] if values[1] else None
        return values[0] == 1 if self._type is np.bool_ else values[0]

    def many(self, rows: Cards) -> NDArray[Any] | None:
        replay = self._borrow()
        try:
            values = replay.many(rows)
        finally:
            self._idle.append(replay)
        if values is None:
            return None
        if self._type is np.float64:
            return values[:, 0] / values[:, 1] if values[:, 1].all() else None
        return values[:, 0].astype(self._type, copy=False)

    def _borrow(self) -> CountedReplay:
        try:
            return self._idle.pop()
        except IndexError:
            return CountedReplay(self._program, self.table, self._seats)
