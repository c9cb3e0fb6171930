"""What every search returns for a hand about to draw."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.games.model import Counts
from drawodds.strategy.graph.model import Integers

Walls = NDArray[np.int16]  # each row is the cards drawn from one shuffled wall
Hands = NDArray[np.int16]  # each row is the copies held of each card
Records = NDArray[np.int64]  # each row is what a scored game's judge must know of one trial
NO_CLAIM = -1


class Shuffler(NamedTuple):
    """What the walls were drawn from, for a strategy that needs more luck than its own draws."""

    wall: Counts
    random: np.random.Generator


# A strategy plays on each wall, drawing to its hand and discarding from it, in place. Where it
# claims a win, it writes the number of its draws over the NO_CLAIM in the third array.
Strategy = Callable[[Hands, Walls, Integers, Shuffler], Records | None]


class Riichi(NamedTuple):
    """The points of a ready, closed hand's two choices."""

    declared: float
    silent: float


class Chances(NamedTuple):
    expected_draws: float | None  # of the quickest play; None if it finds no win
    fraction: Fraction | None
    win_by: tuple[float, ...]
    strategy: Strategy  # the one that collects the payoff
    points: float | None = None  # in a scored game, where `win_by` is that of playing for them
    riichi: Riichi | None = None
    cost: float = 0  # of the move that led here, which the points are net of

    @property
    def payoff(self) -> float:
        """Expected within the draws. Where there are no scores, a win pays 1."""
        return max(self.win_by, default=0) if self.points is None else self.points

    def after_paying(self, cost: float) -> "Chances":
        riichi = self.riichi and Riichi(*(points - cost for points in self.riichi))
        return self._replace(points=self.payoff - cost, riichi=riichi, cost=self.cost + cost)

    @property
    def slowness(self) -> float:
        """The expected draws, for ranking: rounding noise must not break a tie."""
        return inf if self.expected_draws is None else round(self.expected_draws, 9)


def won(draws: int) -> Chances:
    return Chances(
        0.0, Fraction(0), (1.0,) * draws, lambda _hands, _walls, claims, _: claims.fill(0)
    )


def lost(draws: int, *, scored: bool = False) -> Chances:
    return Chances(None, None, (0.0,) * draws, lambda *_: None, 0.0 if scored else None)


def best_of(strategies: Sequence[Chances]) -> Chances:
    """Each value from whichever strategy does best at it."""
    quickest = min(strategies, key=lambda each: (each.slowness, each.fraction is None))
    best = max(strategies, key=lambda each: each.payoff)
    if best.points is None:
        by_draw = zip(*(each.win_by for each in strategies), strict=True)
        best = best._replace(win_by=tuple(map(max, by_draw)))
    if choices := [each.riichi for each in strategies if each.riichi]:
        declared, silent = map(max, zip(*choices, strict=True))
        # A play for another form gives up the wait, so it is silent.
        best = best._replace(riichi=Riichi(declared, silent if best.riichi else best.payoff))
    return best._replace(expected_draws=quickest.expected_draws, fraction=quickest.fraction)
