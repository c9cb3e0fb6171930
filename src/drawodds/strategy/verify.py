"""Playing a strategy out with real cards, and judging each win that it claims by the plain rule."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from drawodds.base.statistics import mean_with_interval, wilson
from drawodds.games.model import Counts
from drawodds.results.types.play import Verified
from drawodds.strategy.advice import Judge
from drawodds.strategy.chances import NO_CLAIM, Chances, Hands, Records, Shuffler, Walls
from drawodds.strategy.graph.model import Integers

_CELLS = 1 << 20  # cards shuffled or held at once
_PLAYOUTS, _PLAYOUT_SEED = 50_000, 2**64  # within 0.45 points, 19 times in 20


class _Games(NamedTuple):
    """A batch of trials, as the strategy left them."""

    hands: Hands
    walls: Walls
    claims: Integers
    records: Records | None


def verify(
    chances: Chances, hand: Counts, wall: Counts, judge: Judge, trials: int, seed: int
) -> Verified:
    """What the strategy collects from `hand`. A claim that the judge rejects is a loss."""
    collected: Counter[int] = Counter()
    wins = 0
    for games in _games(chances, hand, wall, trials, seed):
        if judge.settle is None:
            wins += sum(map(bool, _judged(games, wall, judge)))
        for points, is_won, count in _settled(games, judge):
            collected[round(points - chances.cost)] += count
            wins += count * is_won
    verified = Verified(
        seed=seed,
        trials=trials,
        hits=wins,
        probability=wins / trials,
        interval=wilson(wins, trials),
    )
    if chances.points is None:
        return verified
    collected[round(-chances.cost)] += trials - collected.total()
    mean, interval = mean_with_interval(collected, (min(collected), max(judge.most, *collected)))
    return replace(verified, points=mean, points_interval=interval)


def play_out(chances: Chances, hand: Counts, wall: Counts, judge: Judge) -> Chances:
    """The same strategy, valued by what it achieves. The judge is only asked for scores."""
    wins, collected = np.zeros(len(chances.win_by) + 1), 0.0
    for games in _games(chances, hand, wall, _PLAYOUTS, _PLAYOUT_SEED):
        won = games.claims != NO_CLAIM
        wins += np.bincount(games.claims[won], minlength=len(wins))
        collected += sum(points * count for points, _, count in _settled(games, judge))
    win_by = tuple((wins.cumsum()[1:] / _PLAYOUTS).tolist())
    mean = None if chances.points is None else collected / _PLAYOUTS
    riichi = chances.riichi and chances.riichi._replace(silent=collected / _PLAYOUTS)
    return Chances(None, None, win_by, chances.strategy, mean, riichi)


def _games(
    chances: Chances, hand: Counts, wall: Counts, trials: int, seed: int
) -> Iterator[_Games]:
    shuffler = Shuffler(wall, np.random.default_rng(seed))
    cards = np.repeat(np.arange(len(wall), dtype=np.int16), wall)
    batch = _CELLS // max(len(cards), len(hand))
    for done in range(0, trials, batch):
        shuffled = shuffler.random.permuted(np.tile(cards, (min(batch, trials - done), 1)), axis=1)
        walls = np.ascontiguousarray(shuffled[:, : len(chances.win_by)])
        hands = np.tile(np.array(hand, np.int16), (len(walls), 1))
        claims = np.full(len(walls), NO_CLAIM, np.int64)
        yield _Games(hands, walls, claims, chances.strategy(hands, walls, claims, shuffler))


def _judged(games: _Games, wall: Counts, judge: Judge) -> Iterator[object]:
    """Whether each claim is a win."""
    claimed = games.claims != NO_CLAIM
    draws, walls = games.claims[claimed], games.walls[claimed]
    left = np.tile(np.array(wall, np.int16), (len(walls), 1))
    for draw, drawn in enumerate(walls.T):
        playing = draws > draw
        left[playing, drawn[playing]] -= 1
    held, rest = (map(tuple, each.tolist()) for each in (games.hands[claimed], left))
    return map(judge.wins, held, rest)


def _settled(games: _Games, judge: Judge) -> Iterator[tuple[float, bool, int]]:
    """Each way that a scored game's trials ended: its points, whether it won, and how often."""
    if judge.settle and games.records is not None:
        hands, records = (
            map(bytes, games.hands.astype(np.uint8)),
            map(tuple, games.records.tolist()),
        )
        for (hand, record), count in Counter(zip(hands, records, strict=True)).items():
            yield *judge.settle(tuple(hand), record), count
