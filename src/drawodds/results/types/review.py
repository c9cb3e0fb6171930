"""The review of a riichi game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from drawodds.results.types import Result, Setup

Excuse = Literal["riichi", "open hand", "call"]
Measure = Literal["shanten", "useful", "riichi", "deal_in"]


@dataclass(frozen=True, kw_only=True)
class River:
    """What one seat has on the table."""

    wind: str
    tiles: tuple[str, ...]
    called: tuple[int, ...]  # places among the tiles
    riichi: int | None  # the place of the tile that declared it
    melds: tuple[tuple[str, ...], ...]
    closed: tuple[int, ...]  # places among the melds


@dataclass(frozen=True, kw_only=True)
class Scene:
    """What the player could see. Up to `by`, these are the arguments that `play` takes for it."""

    hand: str
    seen: str
    dora: str
    seat_wind: str
    round_wind: str
    riichi: tuple[str, ...]
    discards: str
    draws: int
    called: str | None
    offered: str | None
    by: str | None
    tiles: tuple[str, ...]  # of the hand, without its melds
    drawn: str | None  # None unless the player has just drawn
    indicators: tuple[str, ...]
    rivers: tuple[River, ...]  # by seat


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
class Luck:
    """A sum over `chances`, against an estimate of its mean and standard deviation."""

    name: Measure
    chances: int
    happened: int
    expected: float
    spread: float
    verdict: Literal["lucky", "usual", "unlucky"]


@dataclass(frozen=True, kw_only=True)
class Review(Result):
    """Every discard of one seat, up to its riichi in each round."""

    seat: int
    names: tuple[str, ...]
    mistakes: int
    rounds: tuple[ReviewedRound, ...]
    luck: tuple[Luck, ...]
    setup: Setup
