"""What happened in a riichi game, as one player saw it."""

from dataclasses import dataclass
from typing import Literal

Measure = Literal["shanten", "useful", "riichi", "deal_in"]


@dataclass(frozen=True, kw_only=True)
class River:
    """What one seat has on the table."""

    wind: str
    tiles: tuple[str, ...]  # its discards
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
class Ending:
    """How a round ended. `change` and `scores` are None if the log lacks them."""

    kind: Literal["ron", "tsumo", "draw"]
    winners: tuple[int, ...]  # their seats
    loser: int | None  # who dealt in, or whose kan was robbed
    change: int | None  # in the reviewed player's score, deposits included
    scores: tuple[int, ...] | None  # by seat, after the round
    tile: str | None  # the winning one
    hands: tuple[tuple[str, ...], ...]  # each winner's concealed tiles without it; () if hidden
    says: str  # the same, in words
    scene: Scene  # the table as the round ended


@dataclass(frozen=True, kw_only=True)
class Forced:
    """A discard after the player's riichi, which leaves no choice."""

    turn: int
    discard: str
    dealt_in: bool
    scene: Scene


@dataclass(frozen=True, kw_only=True)
class Luck:
    """A sum over `chances`, against an estimate of its mean and standard deviation."""

    name: Measure
    chances: int
    happened: int
    expected: float
    spread: float
    verdict: Literal["lucky", "usual", "unlucky"]
    says: str  # in a player's words, with the verdict
