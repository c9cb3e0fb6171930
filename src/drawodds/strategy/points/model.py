"""What the solver for points is asked, and what it finds.

Its cards are the 34 tiles, where a five is a plain one, and then the three red fives.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from drawodds.games.model import Counts
from drawodds.mahjong.scoring import Score
from drawodds.mahjong.tiles import RED_FIVES, TILES
from drawodds.strategy.chances import Strategy

CARDS = (*TILES, *RED_FIVES)
FIRST_RED = len(TILES)
TILE_OF = tuple(TILES.index(RED_FIVES.get(card, card)) for card in CARDS)

Scorer = Callable[[Counts, int], Score | None]  # of a hand that has just drawn this card


def as_tiles(cards: Sequence[int]) -> Counts:
    tiles = list(cards[:FIRST_RED])
    for red in range(FIRST_RED, len(CARDS)):
        tiles[TILE_OF[red]] += cards[red]
    return tuple(tiles)


def reds_in(cards: Sequence[int]) -> int:
    """A bit for each suit whose red five is among the cards."""
    return sum(copies << suit for suit, copies in enumerate(cards[FIRST_RED:]))


def changed(cards: Counts, card: int, by: int) -> Counts:
    return (*cards[:card], cards[card] + by, *cards[card + 1 :])


class Worth(NamedTuple):
    """Of a hand about to draw."""

    points: float
    win_by: tuple[float, ...]  # while playing for those points
    strategy: Strategy  # the one that collects them
    expected_draws: float | None  # of the quickest play instead; None if it finds no win


def best_worth(each: Sequence[Worth]) -> Worth:
    draws = (worth.expected_draws for worth in each if worth.expected_draws is not None)
    best = max(each, key=lambda worth: worth.points)
    return best._replace(expected_draws=min(draws, default=None))


class Kept(NamedTuple):
    """A hand about to draw."""

    distance: int | None  # None if no target can be made
    useful: Sequence[int]  # tiles
    exact: Worth | None = None  # None if it did not fit the budget
    estimate: Worth | None = None
    upgrades: Sequence[int] = ()

    def worth(self) -> Worth | None:
        """An estimate is never below the exact floor, since the player can fall back."""
        known = [worth for worth in (self.exact, self.estimate) if worth]
        return best_worth(known) if known else None
