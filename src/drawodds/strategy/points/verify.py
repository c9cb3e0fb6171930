"""Playing a strategy out with real tiles, and scoring each claimed win by the plain rules."""

from collections import Counter
from functools import lru_cache

import numpy as np

from drawodds.base.statistics import mean_with_interval, wilson
from drawodds.games.model import Counts
from drawodds.results.types import Verified
from drawodds.strategy.chances import NO_CLAIM
from drawodds.strategy.points.model import Scorer, Worth

_BATCH = 8_000


def verify_points(
    worth: Worth, hand: Counts, wall: Counts, scorer: Scorer, most: int, trials: int, seed: int
) -> Verified:
    """The interval allows for wins of up to `most` points that never came up."""

    @lru_cache(1 << 16)
    def payoff(held: Counts, drawn: int) -> int:
        score = scorer(held, drawn)
        return score.points if score else 0

    random = np.random.default_rng(seed)
    cards = np.repeat(np.arange(len(wall), dtype=np.int16), wall)
    collected: Counter[int] = Counter()
    for done in range(0, trials, _BATCH):
        shuffled = random.permuted(np.tile(cards, (min(_BATCH, trials - done), 1)), axis=1)
        walls = np.ascontiguousarray(shuffled[:, : len(worth.win_by)])
        hands = np.tile(np.array(hand, np.int16), (len(walls), 1))
        draws = worth.strategy(hands, walls)
        claimed = draws != NO_CLAIM
        last = walls[claimed, draws[claimed] - 1]
        collected.update(map(payoff, map(tuple, hands[claimed].tolist()), last.tolist()))
        collected[0] += len(walls) - len(last)
    wins = trials - collected[0]
    points, interval = mean_with_interval(collected, (0, max(most, *collected)))
    return Verified(
        seed=seed,
        trials=trials,
        hits=wins,
        probability=wins / trials,
        interval=wilson(wins, trials),
        points=points,
        points_interval=interval,
    )
