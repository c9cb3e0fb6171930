"""Playing a strategy out with real cards, and judging each win that it claims by the plain rule."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from drawodds.base.statistics import mean_with_interval, wilson
from drawodds.games.model import Counts
from drawodds.results.types.play import Verified
from drawodds.strategy.advice import Judge
from drawodds.strategy.chances import NO_CLAIM, Chances, Flags, Hands, Walls
from drawodds.strategy.graph.model import Integers

_CELLS = 1 << 20  # cards shuffled or held at once
_PLAYOUTS, _PLAYOUT_SEED = 50_000, 2**64  # within 0.45 points, 19 times in 20


def verify(
    chances: Chances, hand: Counts, wall: Counts, judge: Judge, trials: int, seed: int
) -> Verified:
    """What the strategy collects from `hand`. A claim that the judge rejects is a loss."""
    collected = Counter(_claimed(chances, hand, wall, judge, trials, seed))
    wins = collected.total() - collected[0]
    verified = Verified(
        seed=seed,
        trials=trials,
        hits=wins,
        probability=wins / trials,
        interval=wilson(wins, trials),
    )
    if chances.points is None:
        return verified
    collected[0] = trials - wins
    points, interval = mean_with_interval(collected, (0, max(judge.most, *collected)))
    return replace(verified, points=points, points_interval=interval)


def play_out(chances: Chances, hand: Counts, wall: Counts, judge: Judge) -> Chances:
    """The same strategy, valued by what it achieves. The judge is only asked for scores."""
    wins, points = np.zeros(len(chances.win_by) + 1), 0
    for draws, hands, walls, undeclared in _games(chances, hand, wall, _PLAYOUTS, _PLAYOUT_SEED):
        wins += np.bincount(draws, minlength=len(wins))
        if chances.points is not None:
            last = walls[np.arange(len(walls)), draws - 1].tolist()
            held = map(bytes, hands.astype(np.uint8))
            won = Counter(zip(held, last, undeclared.tolist(), strict=True))
            points += sum(
                n * judge.paid(tuple(own), (), at, free) for (own, at, free), n in won.items()
            )
    win_by = tuple((wins.cumsum()[1:] / _PLAYOUTS).tolist())
    mean = None if chances.points is None else points / _PLAYOUTS
    free = mean if chances.undeclared == chances.points else chances.undeclared
    return Chances(None, None, win_by, chances.strategy, mean, free)


def _games(
    chances: Chances, hand: Counts, wall: Counts, trials: int, seed: int
) -> Iterator[tuple[Integers, Hands, Walls, Flags]]:
    """Batches of the games in which a win is claimed: draws, last hands, walls, and no riichi."""
    random = np.random.default_rng(seed)
    cards = np.repeat(np.arange(len(wall), dtype=np.int16), wall)
    batch = _CELLS // max(len(cards), len(hand))
    for done in range(0, trials, batch):
        shuffled = random.permuted(np.tile(cards, (min(batch, trials - done), 1)), axis=1)
        walls = np.ascontiguousarray(shuffled[:, : len(chances.win_by)])
        hands = np.tile(np.array(hand, np.int16), (len(walls), 1))
        draws = np.full(len(walls), NO_CLAIM, np.int64)
        undeclared = chances.strategy(hands, walls, draws)
        undeclared = np.zeros(len(walls), np.bool_) if undeclared is None else undeclared
        claimed = draws != NO_CLAIM
        yield draws[claimed], hands[claimed], walls[claimed], undeclared[claimed]


def _claimed(
    chances: Chances, hand: Counts, wall: Counts, judge: Judge, trials: int, seed: int
) -> Iterator[int]:
    """The payoff of each win that the strategy claims."""
    for draws, hands, walls, undeclared in _games(chances, hand, wall, trials, seed):
        left, last = np.tile(np.array(wall, np.int16), (len(walls), 1)), np.zeros_like(draws)
        for draw, drawn in enumerate(walls.T):
            playing = draws > draw
            left[playing, drawn[playing]] -= 1
            last[playing] = drawn[playing]
        held, rest = (map(tuple, each.tolist()) for each in (hands, left))
        yield from map(judge.paid, held, rest, last.tolist(), undeclared.tolist())
