"""What every solver returns for a hand about to draw."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.strategy.graph.model import Integers

Walls = NDArray[np.int16]  # each row is the cards drawn from one shuffled wall
Hands = NDArray[np.int16]  # each row is the copies held of each card
NO_CLAIM = -1

# A strategy plays on each wall, drawing to its hand and discarding from it, in place. It returns
# the draws after which it claimed each win, or NO_CLAIM.
Strategy = Callable[[Hands, Walls], Integers]


class Chances(NamedTuple):
    expected_draws: float | None  # None if the hand cannot win
    fraction: Fraction | None
    win_by: tuple[float, ...]
    strategy: Strategy  # the one that achieves the last of `win_by`


def won(draws: int) -> Chances:
    return Chances(0.0, Fraction(0), (1.0,) * draws, lambda _, walls: np.full(len(walls), 0))


def lost(draws: int) -> Chances:
    return Chances(None, None, (0.0,) * draws, lambda _, walls: np.full(len(walls), NO_CLAIM))


def best_of(strategies: Sequence[Chances]) -> Chances:
    """Each value from whichever strategy does best at it."""
    quickest = min(strategies, key=lambda own: (rounded_draws(own), own.fraction is None))
    likeliest = max(strategies, key=lambda own: own.win_by[-1:])
    win_by = tuple(map(max, zip(*(chances.win_by for chances in strategies), strict=True)))
    return Chances(quickest.expected_draws, quickest.fraction, win_by, likeliest.strategy)


def rounded_draws(chances: Chances) -> float:
    """The expected draws for ranking: rounding noise must not break a tie."""
    return float("inf") if chances.expected_draws is None else round(chances.expected_draws, 11)
