"""Whole sample deals, after the steps, that meet a condition."""

from collections.abc import Iterator

import numpy as np

from drawodds.columns.code import FIRST_COUNT, LIVE, Columns
from drawodds.games.model import Counts
from drawodds.games.situation import Table
from drawodds.questions.steps.model import Steps
from drawodds.questions.tree import Node, Query, constant
from drawodds.simulation.blocks import make_job, random_state
from drawodds.simulation.deals import PATIENCE_BLOCKS
from drawodds.simulation.steps.plan import plan_steps


class SteppedDealFinder:
    """Yields each deal that it finds as the seats' hands, until it loses patience."""

    def __init__(self, given: Node, table: Table, steps: Steps, seed: int) -> None:
        self._table, self._steps, self._seed = table, steps, seed
        self._shuffle = plan_steps([Query(constant(0), given)], table, steps, whole=True)
        self._block_deals = make_job([self._shuffle], seed, 1).block_deals
        self._dealer = self._shuffle.dealer(self._block_deals)
        self.tried = 0

    def __iter__(self) -> Iterator[list[Counts]]:
        held = np.array(self._table.held)
        held[0] = 0  # the first seat's columns count these too
        random = np.random.default_rng(self._seed)
        block = last_hit = 0
        while block - last_hit < PATIENCE_BLOCKS:
            found = [hands for batch in self._hits(block) for hands in batch]
            self._shuffle.history(self._steps, self._dealer.tallies()[1:])
            block += 1
            self.tried += self._block_deals
            # They were found in order of mulligans, and only the first few may be wanted.
            for at in random.permutation(len(found)):
                last_hit = block
                yield list(map(tuple, (found[at] + held).tolist()))

    def _hits(self, block: int) -> Iterator[Columns]:
        """Counts by deal, seat and card."""
        dealer, program = self._dealer, self._shuffle.program
        state, shape = random_state(self._seed, block), (len(program.seats), len(program.classes))
        counts = dealer.columns[FIRST_COUNT : FIRST_COUNT + shape[0] * shape[1]]
        for moves, left in dealer.rounds(self._block_deals):
            while left:
                dealer.cells[0] = 0
                left -= dealer.play(state, moves, left, stop_at_hit=True)
                met = dealer.columns[program.answers[0].given] & dealer.columns[LIVE]
                yield counts[:, met != 0].T.reshape(-1, *shape)[:, :, :-1]
