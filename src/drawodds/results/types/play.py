"""Best play."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from drawodds.results.types import Interval, Result, Setup


@dataclass(frozen=True, kw_only=True)
class Floor:
    """The exact values of play without detours, which best play can only improve on."""

    expected_draws: float
    fraction: Fraction | None
    win_by: tuple[float, ...]
    points: float | None = None


@dataclass(frozen=True, kw_only=True)
class Win:
    """What winning on one wait scores. With no yaku it scores nothing, and is thrown."""

    card: str
    copies: int
    yaku: Mapping[str, int]  # each with its han; dora are among them
    han: int
    fu: int
    points: int


@dataclass(frozen=True, kw_only=True)
class Declaring:
    """The points of a ready, closed hand with riichi and without."""

    declare: bool  # whether riichi is worth at least as much
    declared: float  # the wait is kept to the end
    free: float | None  # an estimate of staying silent on these waits; None in exact play


@dataclass(frozen=True, kw_only=True)
class Prospects:
    """How a hand stands. `win_by` is None when the hand did not fit the budget.

    With `estimate`, the values come from detours, and `floor` has the exact ones if they fitted.
    """

    distance: int | None
    shanten: int | None = None  # in mahjong. Unlike the distance, it ignores what has been seen.
    expected_draws: float | None
    fraction: Fraction | None
    win_by: tuple[float, ...] | None
    estimate: bool
    floor: Floor | None = None
    useful: Mapping[str, int] | None = None
    waits: Mapping[str, int] | None = None  # of a ready hand, with their copies
    upgrades: Mapping[str, int] | None = None  # tiles that keep the distance, and widen the hand
    points: float | None = None  # expected within the draws, in a scored game
    wins: tuple[Win, ...] | None = None  # for each wait, or each last tile of a finished hand
    rons: tuple[Win, ...] | None = None  # at a table: each wait's score on another's discard
    furiten: bool | None = None  # true if it has thrown a wait, and so has no `rons`
    riichi: Declaring | None = None


@dataclass(frozen=True, kw_only=True)
class Discard(Prospects):
    """How the hand stands after discarding `card`."""

    card: str
    danger: float | None = None  # its chance of dealing in to a riichi
    forbidden: bool | None = None  # true if the void suit must go first, or a call bars it


@dataclass(frozen=True, kw_only=True)
class Call:
    """One answer to another player's discard, and how the hand then stands."""

    call: Literal["pass", "pon", "chi", "ron"]
    meld: str | None
    discard: str | None  # the best one after a pon or chi
    points: float | None
    win_by: tuple[float, ...] | None
    distance: int | None
    shanten: int | None = None
    estimate: bool = False
    danger: float | None = None  # of the discard
    win: Win | None = None  # of a ron, in a scored game


@dataclass(frozen=True, kw_only=True)
class Action:
    """One side of a verdict."""

    action: Literal["push", "fold", "declare", "silent", "pass", "pon", "chi", "ron"]
    meld: str | None = None
    discard: str | None = None
    points: float | None = None
    chance: float | None = None  # of a call or a pass: to win within the draws


@dataclass(frozen=True, kw_only=True)
class Verdict:
    best: Action
    other: Action | None  # None if the rules leave no choice


@dataclass(frozen=True, kw_only=True)
class Verified:
    """What the strategy achieved on shuffled walls, within the draws asked for."""

    seed: int
    trials: int
    hits: int
    probability: float
    interval: Interval
    points: float | None = None  # the mean collected
    points_interval: Interval | None = None


@dataclass(frozen=True, kw_only=True)
class Play(Prospects, Result):
    """Best play. A hand about to draw has `useful`; one about to discard has `discards`.

    Each of its own values is the best over the allowed discards, so need not be the first one's.
    """

    hand: str
    goal: str
    wall: int
    draws: int
    play: Literal["optimal", "direct", "detours"]
    detours: int | None
    within_draws: bool = False  # only so far was searched: a distance of None is just farther
    discards: tuple[Discard, ...] | None = None
    best: tuple[str, ...] | None = None  # the discards that tie for first
    safest: str | None = None  # against a riichi: the best of the discards with the least danger
    opponents: int | None = None  # in a scored game: 3 at a table, and 0 alone
    verdict: Verdict | None = None
    offered: str | None = None  # another player's discard. The values above are those of passing.
    best_call: Literal["pass", "pon", "chi", "ron"] | None = None
    calls: tuple[Call, ...] | None = None  # best first
    no_win: Literal["furiten", "no yaku"] | None = None  # why it completes the hand, but cannot win
    verified: Verified | None = None
    setup: Setup
