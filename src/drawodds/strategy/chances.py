"""What every solver returns for a hand about to draw."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Walls = NDArray[np.int16]  # each row is the cards drawn from one shuffled wall


class Chances(NamedTuple):
    expected_draws: float | None  # None if the hand cannot win
    fraction: Fraction | None
    win_by: tuple[float, ...]
    wins_on: Callable[[Walls], int]  # plays the strategy for the last of `win_by`

    def drawing(self, kind_of: NDArray[np.int16]) -> "Chances":
        """The same chances for walls of cards, when the solver knew only each card's kind."""
        return self._replace(wins_on=lambda walls: self.wins_on(kind_of[walls]))


def won(draws: int) -> Chances:
    return Chances(0.0, Fraction(0), (1.0,) * draws, len)


def lost(draws: int) -> Chances:
    return Chances(None, None, (0.0,) * draws, lambda _: 0)


def tidy_chances(chances: Iterable[float]) -> tuple[float, ...]:
    """Undo rounding that would leave a chance outside 0 to 1, or below the one before."""
    return tuple(accumulate((min(max(float(chance), 0.0), 1.0) for chance in chances), max))


def best_of(strategies: Sequence[Chances]) -> Chances:
    """Each value from whichever strategy does best at it."""
    quickest = min(strategies, key=lambda own: (rounded_draws(own), own.fraction is None))
    likeliest = max(strategies, key=lambda own: own.win_by[-1:])
    win_by = tuple(map(max, zip(*(chances.win_by for chances in strategies), strict=True)))
    return Chances(quickest.expected_draws, quickest.fraction, win_by, likeliest.wins_on)


def rounded_draws(chances: Chances) -> float:
    """The expected draws for ranking: rounding noise must not break a tie."""
    return float("inf") if chances.expected_draws is None else round(chances.expected_draws, 11)
