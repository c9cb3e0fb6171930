"""A program with the shuffle that feeds it, where some seats have ranges."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr
from drawodds.columns.code import FIRST_COUNT, Integers, Program
from drawodds.columns.memory import Memory
from drawodds.games.model import members
from drawodds.games.situation import Table
from drawodds.simulation.range_graph import RangeGraph, build_graph
from drawodds.simulation.range_kernel import Places, count_walks, run_ranged_deals

_CARD_PASSES = 2  # dealing one card to one lane costs about this many passes over a column
_HAND_PASSES = 8
_PILOT_TRIES = 200_000
_MOST_TRIES = 10_000  # for each deal


class RangedShuffle(NamedTuple):
    program: Program
    graph: RangeGraph
    layout: Places
    owners: Integers  # the seat of each place
    tries: float  # walks that a deal takes, on average

    @property
    def work_per_deal(self) -> float:
        """In passes over a column."""
        dealing = _CARD_PASSES * len(self.owners)
        dealing += round(_HAND_PASSES * len(self.graph.sizes) * self.tries)
        return dealing + (self.layout.counts + self.program.passes) / self.program.lanes

    def dealer(self, most_deals: int) -> "RangedDealer":
        return RangedDealer(self, most_deals)


def plan_ranged(program: Program, table: Table, deal: int) -> RangedShuffle:
    # Narrow ranges collide most, so they are the first to share a group.
    ranges = tuple(sorted(table.ranges, key=lambda each: len(each.hands)))
    seats = dict.fromkeys([*(each.seat for each in ranges), *range(len(table.held))])
    owners = [seat for seat in seats for _ in range(table.places(seat, deal))]
    kinds = {card: kind for kind, cards in enumerate(program.classes) for card in members(cards)}
    rows = {seat: FIRST_COUNT + at * len(program.classes) for at, seat in enumerate(program.seats)}
    layout = Places(
        _integers(table.pile),
        _integers([card for card, copies in enumerate(table.pile) for _ in range(copies)]),
        _integers([number for copies in table.pile for number in range(copies)]),
        _integers([kinds.get(card, -1) for card in range(len(table.pile))]),
        _integers([rows.get(seat, -1) for seat in owners]),
        len(program.seats) * len(program.classes),
    )
    graph = build_graph(ranges, table.pile)
    return RangedShuffle(program, graph, layout, _integers(owners), _tries(graph, layout.pile))


def _integers(values: Sequence[int]) -> Integers:
    return np.array(values, np.int64)


def _tries(graph: RangeGraph, pile: Integers) -> float:
    """Measured with a fixed seed, since the size of a block must not vary."""
    if not graph.starts_group[1:].any():
        return 1
    stream = np.random.SeedSequence(0).generate_state(4, np.uint64).astype(np.uint64)
    deal = np.zeros(graph.sizes.sum(), np.int64)
    walks = count_walks(stream, graph, pile, _PILOT_TRIES, np.zeros_like(pile), deal)
    if walks * _MOST_TRIES < _PILOT_TRIES:
        raise TooLargeError(
            tr(
                "{--range}: the ranges need the same cards so often that a deal which fits "
                "them all is too rare to draw. Widen some, or give fewer seats a range."
            )
        )
    return _PILOT_TRIES / walks


class RangedDealer(Memory):
    def __init__(self, shuffle: RangedShuffle, most_deals: int) -> None:
        super().__init__(shuffle.program, most_deals)
        self._shuffle = shuffle
        self._dealt = np.zeros((shuffle.program.lanes, len(shuffle.owners)), np.int64)

    def deal(self, state: NDArray[np.uint64], deals: int, *, stop_at_hit: bool = False) -> int:
        self.cells[:] = 0
        layout = self._shuffle.layout
        taken, order = np.zeros_like(layout.pile), np.arange(len(layout.card), dtype=np.int64)
        return run_ranged_deals(
            self.columns, self._dealt, state.reshape(-1), self._shuffle.graph, layout,
            self.code, self.answers, self.cells, deals, stop_at_hit, taken, order,
        )  # fmt: skip

    def hands(self, lanes: Integers, seats: int) -> Integers:
        """What the last deals in these lanes took from the pile, by lane, seat and card."""
        hands = np.zeros((len(lanes), seats, len(self._shuffle.layout.pile)), np.int64)
        each_lane = np.arange(len(lanes))[:, None]
        np.add.at(hands, (each_lane, self._shuffle.owners, self._dealt[lanes]), 1)
        return hands
