"""A program with the shuffle that feeds it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.columns.code import Integers, Program
from drawodds.columns.memory import Memory, new_columns
from drawodds.columns.program import build_program
from drawodds.games.model import copies_in
from drawodds.games.situation import Table
from drawodds.questions.tree import Query
from drawodds.simulation.kernel import run_deals
from drawodds.simulation.ranged import RangedShuffle, plan_ranged
from drawodds.simulation.steps.dealer import SteppedShuffle

_PICK_PASSES = 12  # drawing a column of picks costs about this many passes over a column


class PlainShuffle(NamedTuple):
    program: Program
    pile: int
    copies: Integers  # of each of the program's classes
    bounds: Integers  # the places of each of its seats and all those before it
    picked: int  # cards that need a random number

    @property
    def work_per_deal(self) -> float:
        """In passes over a column."""
        program = self.program
        dealing = self.picked * (_PICK_PASSES / program.width + len(program.seats))
        dealing += 3 * len(program.seats) * len(program.classes)
        return (dealing + program.passes) / program.lanes

    def dealer(self, most_deals: int) -> "Dealer":
        return Dealer(self, most_deals)


Shuffle = PlainShuffle | RangedShuffle | SteppedShuffle


def plan_shuffle(queries: Sequence[Query], table: Table, deal: int) -> PlainShuffle | RangedShuffle:
    program, pile = build_program(queries, table, deal), sum(table.pile)
    if table.ranges:
        return plan_ranged(program, table, deal)
    copies = [copies_in(cards, table.pile) for cards in program.classes]
    bounds = list(accumulate(table.places(seat, deal) for seat in program.seats))
    picked = sum(copies[:-1] if sum(copies) == pile else copies)
    return PlainShuffle(
        program, pile, np.array(copies, np.int64), np.array(bounds, np.int64), picked
    )


class Dealer(Memory):
    def __init__(self, shuffle: PlainShuffle, most_deals: int) -> None:
        super().__init__(shuffle.program, most_deals)
        self._picks = new_columns(shuffle.picked, shuffle.program)
        slivers = (1 << 16) % (shuffle.pile - np.arange(shuffle.picked, dtype=np.int64))
        self._shape = shuffle.pile, shuffle.copies, shuffle.bounds, slivers

    def deal(self, state: NDArray[np.uint64], deals: int, *, stop_at_hit: bool = False) -> int:
        self.cells[:] = 0
        return run_deals(
            self.columns, self._picks, state, self._shape, self.code, self.answers, self.cells,
            deals, stop_at_hit,
        )  # fmt: skip
