"""What happened in a riichi game, as one player saw it."""

from dataclasses import dataclass
from typing import Literal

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
class Luck:
    """A sum over `chances`, against an estimate of its mean and standard deviation."""

    name: Measure
    chances: int
    happened: int
    expected: float
    spread: float
    verdict: Literal["lucky", "usual", "unlucky"]
