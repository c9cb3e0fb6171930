"""The review of a riichi game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from drawodds.results.types import Result, Setup
from drawodds.results.types.story import Luck, Scene

Excuse = Literal["riichi", "open hand", "call"]


@dataclass(frozen=True, kw_only=True)
class Compared:
    """One discard's side of a comparison."""

    card: str
    distance: int | None
    useful: Mapping[str, int]  # with their unseen copies, and with red fives among the fives
    points: float | None
    danger: float | None


@dataclass(frozen=True, kw_only=True)
class Reviewed:
    """One discard. `cost` is None if it was not valued, and `danger` if there is no riichi."""

    turn: int
    hand: str
    discard: str
    best: tuple[str, ...]
    wall: int
    draws: int
    cost: float | None
    danger: float | None
    mistake: bool
    excuse: Excuse | None  # why a costly discard is no mistake
    play: Literal["direct", "detours"] | None  # how the points were found
    compared: tuple[Compared, ...]  # the discard, a mistake's proof, the best, and the safest
    scene: Scene


@dataclass(frozen=True, kw_only=True)
class ReviewedRound:
    name: str
    decisions: tuple[Reviewed, ...]


@dataclass(frozen=True, kw_only=True)
class Review(Result):
    """Every discard of one seat, up to its riichi in each round."""

    seat: int
    names: tuple[str, ...]
    mistakes: int
    rounds: tuple[ReviewedRound, ...]
    luck: tuple[Luck, ...]
    setup: Setup
