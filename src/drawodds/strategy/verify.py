"""Playing a strategy out on shuffled walls."""

from collections.abc import Sequence

import numpy as np

from drawodds.base.results import Verified
from drawodds.base.statistics import wilson
from drawodds.strategy.chances import Chances

_WALL_CELLS = 1 << 20  # cards shuffled at once


def verify(chances: Chances, wall: Sequence[int], trials: int, seed: int) -> Verified:
    random = np.random.default_rng(seed)
    cards = np.repeat(np.arange(len(wall), dtype=np.int16), wall)
    batch, wins = _WALL_CELLS // max(len(cards), 1), 0
    for done in range(0, trials, batch):
        walls = random.permuted(np.tile(cards, (min(batch, trials - done), 1)), axis=1)
        wins += chances.wins_on(np.ascontiguousarray(walls[:, : len(chances.win_by)]))
    return Verified(
        seed=seed,
        trials=trials,
        hits=wins,
        probability=wins / trials,
        interval=wilson(wins, trials),
    )
