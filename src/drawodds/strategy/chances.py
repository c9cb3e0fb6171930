"""What every search returns for a hand about to draw."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.strategy.graph.model import Integers

Walls = NDArray[np.int16]  # each row is the cards drawn from one shuffled wall
Hands = NDArray[np.int16]  # each row is the copies held of each card
Flags = NDArray[np.bool_]
NO_CLAIM = -1

# A strategy plays on each wall, drawing to its hand and discarding from it, in place. Where it
# claims a win, it writes the number of its draws over the NO_CLAIM in the last array. One that
# may hold off riichi returns the trials in which it did.
Strategy = Callable[[Hands, Walls, Integers], Flags | None]


class Chances(NamedTuple):
    expected_draws: float | None  # of the quickest play; None if it finds no win
    fraction: Fraction | None
    win_by: tuple[float, ...]
    strategy: Strategy  # the one that collects the payoff
    points: float | None = None  # in a scored game, where `win_by` is that of playing for them
    undeclared: float | None = None  # the points if a ready hand holds off riichi for now

    @property
    def payoff(self) -> float:
        """Expected within the draws. Where there are no scores, a win pays 1."""
        return max(self.win_by, default=0) if self.points is None else self.points

    @property
    def slowness(self) -> float:
        """The expected draws, for ranking: rounding noise must not break a tie."""
        return inf if self.expected_draws is None else round(self.expected_draws, 9)


def won(draws: int) -> Chances:
    return Chances(0.0, Fraction(0), (1.0,) * draws, lambda _hands, _walls, claims: claims.fill(0))


def lost(draws: int, *, scored: bool = False) -> Chances:
    return Chances(None, None, (0.0,) * draws, lambda *_: None, 0.0 if scored else None)


def best_of(strategies: Sequence[Chances]) -> Chances:
    """Each value from whichever strategy does best at it."""
    quickest = min(strategies, key=lambda own: (own.slowness, own.fraction is None))
    best = max(strategies, key=lambda own: own.payoff)
    if best.points is None:
        by_draw = zip(*(own.win_by for own in strategies), strict=True)
        best = best._replace(win_by=tuple(map(max, by_draw)))
    return best._replace(expected_draws=quickest.expected_draws, fraction=quickest.fraction)
