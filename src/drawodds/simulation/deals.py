"""Whole sample deals that meet a condition.

The kernel finds how many cards of each class go to each seat. Within a class, the condition cannot
tell cards apart, so a plain shuffle of each class completes a uniform deal. With ranges, the kernel
deals the cards themselves.
"""

from collections.abc import Iterator

import numpy as np

from drawodds.columns.code import FIRST_COUNT, Integers, Program
from drawodds.games.model import Counts, members
from drawodds.games.situation import Table
from drawodds.questions.tree import Node, Query, constant
from drawodds.simulation.blocks import make_job, random_state
from drawodds.simulation.ranged import RangedDealer
from drawodds.simulation.shuffle import plan_shuffle

PATIENCE_BLOCKS = 400  # blocks without a hit before giving up: about ten seconds


class DealFinder:
    """Yields each deal that it finds as the seats' hands, until it loses patience."""

    def __init__(self, given: Node, table: Table, seed: int) -> None:
        self._table, self._seed = table, seed
        self._shuffle = plan_shuffle([Query(constant(0), given)], table, 0)
        self.tried = 0

    def __iter__(self) -> Iterator[list[Counts]]:
        program, seed = self._shuffle.program, self._seed
        block_deals = make_job([self._shuffle], seed, 1).block_deals
        dealer = self._shuffle.dealer(block_deals)
        completer = _Completer(program, self._table, seed)
        shape = len(program.seats), len(program.classes)
        counts = dealer.columns[FIRST_COUNT : FIRST_COUNT + shape[0] * shape[1]]
        block = last_hit = 0
        while block - last_hit < PATIENCE_BLOCKS:
            state = random_state(seed, block)
            block += 1
            while left := block * block_deals - self.tried:
                self.tried += dealer.deal(state, left, stop_at_hit=True)
                lanes = np.flatnonzero(dealer.columns[program.answers[0].given])
                if not len(lanes):
                    continue
                last_hit = block
                if isinstance(dealer, RangedDealer):
                    hands = dealer.hands(lanes, len(self._table.held))
                else:
                    found = counts[:, lanes].T.reshape(len(lanes), *shape).astype(np.int64)
                    hands = completer.complete(found)
                for deal in (hands + self._table.held).tolist():
                    yield list(map(tuple, deal))


class _Completer:
    """Lays the pile out class by class, and gives each place a seat."""

    def __init__(self, program: Program, table: Table, seed: int) -> None:
        self._table, self._random = table, np.random.default_rng(seed)
        self._nobody = len(table.held)
        self._seats = np.array([*program.seats, self._nobody])
        self._places = np.array([table.places(seat) for seat in program.seats], np.int64)
        unread = (1 << len(table.pile)) - 1 - sum(program.classes)
        piles = [
            [card for card in members(cards) for _ in range(table.pile[card])]
            for cards in (*program.classes, unread)
        ]
        self._copies = list(map(len, piles))
        self._cards = np.array([card for pile in piles for card in pile], np.int64)
        others = [seat for seat in range(self._nobody) if seat not in program.seats]
        owners = [seat for seat in others for _ in range(table.places(seat))]
        undealt = len(self._cards) - int(self._places.sum()) - len(owners)
        self._other_owners = np.array(owners + [self._nobody] * undealt, np.int64)

    def complete(self, counts: Integers) -> Integers:
        """From counts by deal, seat and class that were read, to all by deal, seat and card."""
        deals, kinds = len(counts), len(self._table.pile)
        unread = (self._places - counts.sum(axis=2))[:, :, None]
        ends = np.concatenate([counts, unread], axis=2).cumsum(axis=1)
        by_class = [
            self._seats[(np.arange(copies) >= ends[:, :, kind, None]).sum(axis=1)]
            for kind, copies in enumerate(self._copies)
        ]
        owners = np.hstack([self._random.permuted(each, axis=1) for each in by_class])
        others = self._random.permuted(np.tile(self._other_owners, (deals, 1)), axis=1)
        owners[owners == self._nobody] = others.ravel()
        hands = np.zeros((deals, self._nobody + 1, kinds), np.int64)
        np.add.at(hands, (np.arange(deals)[:, None], owners, self._cards), 1)
        return hands[:, : self._nobody]
