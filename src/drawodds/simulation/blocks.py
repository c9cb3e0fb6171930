"""Blocks of deals. Block k's random stream depends on the seed and k alone, and its counts add up.

So threads, workers, retries and progress bars cannot change a result.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.columns.code import DENSE_VALUES
from drawodds.columns.tally import NO_HITS, Tally
from drawodds.kernels.lanes import COLUMN_BYTES
from drawodds.kernels.picks import STREAMS
from drawodds.simulation.shuffle import Shuffle

_BLOCK_WORK = 6_000_000  # passes over a column: some tens of milliseconds
_LISTED_DEALS = 1 << 15  # a block whose values are listed keeps them all in memory

Tallies = list[Tally]  # one for each answer


class Job(NamedTuple):
    shuffles: tuple[Shuffle, ...]  # one for each deal of a sweep
    seed: int
    trials: int
    block_deals: int

    @property
    def blocks(self) -> int:
        return -(-self.trials // self.block_deals)

    def no_tallies(self) -> Tallies:
        return [NO_HITS for shuffle in self.shuffles for _ in shuffle.program.answers]


def make_job(shuffles: Sequence[Shuffle], seed: int, trials: int) -> Job:
    deals = int(_BLOCK_WORK / sum(shuffle.work_per_deal for shuffle in shuffles))
    if any(
        answer.values > DENSE_VALUES for shuffle in shuffles for answer in shuffle.program.answers
    ):
        deals = min(deals, _LISTED_DEALS)
    return Job(tuple(shuffles), seed, trials, max(1 << deals.bit_length() >> 1, COLUMN_BYTES))


def random_state(seed: int, block: int) -> NDArray[np.uint64]:
    words = np.random.SeedSequence(seed, spawn_key=(block,)).generate_state(4 * STREAMS, np.uint64)
    return words.astype(np.uint64).reshape(4, STREAMS)


def run_blocks(job: Job, blocks: range) -> Tallies:
    """The counts of some blocks. With no blocks, this only loads or compiles the kernel."""
    totals = job.no_tallies()
    first = 0
    for shuffle in job.shuffles:
        dealer = shuffle.dealer(job.block_deals)
        if not blocks:
            dealer.deal(random_state(job.seed, 0), 0)
        for block in blocks:
            deals = min(job.block_deals, job.trials - block * job.block_deals)
            dealer.deal(random_state(job.seed, block), deals)
            for answer, tally in enumerate(dealer.tallies(), first):
                totals[answer] += tally
        first += len(shuffle.program.answers)
    return totals
