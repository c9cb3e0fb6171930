"""What to play in a climbing game."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from drawodds.results.types import Interval, Result, Setup
from drawodds.results.types.maybe import MaybeNone

PASS = "pass"
Method = Literal["solved", "averaged", "playouts"]


@dataclass(frozen=True, kw_only=True)
class Turn:
    """One seat's play. A pass has the cards and the kind `"pass"`."""

    seat: str
    cards: str
    kind: str


@dataclass(frozen=True, kw_only=True)
class SolvedPlay:
    """One play that the player can make, or their pass."""

    cards: str
    kind: str  # such as `pair`, or `pass`
    chance: float | None  # that the player's side then wins; None if undecided, or not tried
    fraction: Fraction | None  # the same, unless it is an estimate
    sure: bool  # one way of playing on is known to win, whatever the deal
    interval: Interval | None = None  # of an estimate: 95%, for the luck of the sample alone
    reply: tuple[Turn, ...] | None = None  # with open hands, how the others refute it


@dataclass(frozen=True, kw_only=True)
class Solution(Result):
    """The player's plays, best first."""

    method: Method  # only `playouts` gives estimates
    chance: float | None  # to win, after a best play
    best: tuple[str, ...]  # the cards of the plays that tie for first
    plays: tuple[SolvedPlay, ...]
    seat: str  # the player's
    side: tuple[str, ...]  # the seats that win with the player's, itself too
    beat: Turn | MaybeNone = None  # the play on the table
    line: tuple[Turn, ...] | None = None  # with open hands, one way to the win
    deals: int | None = None  # of the hidden hands: the different ones, or those sampled
    unplaced: int = 0  # unseen cards that are in no hand
    states: int = 0  # that were searched
    seed: int | MaybeNone = None
    setup: Setup
