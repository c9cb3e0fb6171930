"""Best play."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from drawodds.results.types import Interval, Result, Setup
from drawodds.results.types.maybe import MaybeNone


@dataclass(frozen=True, kw_only=True)
class Floor:
    """The exact values of play without detours, which best play can only improve on."""

    expected_draws: float  # to win, on average
    fraction: Fraction | None  # the same, exactly
    win_by: tuple[float, ...]  # the chance to have won after 1, 2, 3, ... draws
    points: float | None = None  # expected, in a scored game


@dataclass(frozen=True, kw_only=True)
class Win:
    """What winning on one wait scores. With no yaku it scores nothing, and is thrown."""

    card: str  # the winning tile
    copies: int  # that are unseen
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

    distance: int | None  # the fewest draws that could win; None if none can
    # in mahjong. Unlike the distance, it ignores what has been seen.
    shanten: int | MaybeNone = None
    expected_draws: float | None  # to win, on average
    fraction: Fraction | None  # the same, exactly; None for an estimate or a very large search
    win_by: tuple[float, ...] | None  # the chance to have won after 1, 2, 3, ... draws
    estimate: bool  # whether the values are estimates
    floor: Floor | None = None  # the exact values without detours
    # the cards that shorten the distance, with their unseen copies
    useful: Mapping[str, int] | MaybeNone = None
    waits: Mapping[str, int] | MaybeNone = None  # of a ready hand, with their copies
    # tiles that keep the distance, and widen the hand
    upgrades: Mapping[str, int] | MaybeNone = None
    points: float | MaybeNone = None  # expected within the draws, in a scored game
    wins: tuple[Win, ...] | MaybeNone = None  # for each wait, or each last tile of a finished hand
    rons: tuple[Win, ...] | MaybeNone = None  # at a table: each wait's score on another's discard
    furiten: bool | None = None  # true if it has thrown a wait, and so has no `rons`
    riichi: Declaring | MaybeNone = None  # for a ready, closed hand


@dataclass(frozen=True, kw_only=True)
class Discard(Prospects):
    """How the hand stands after discarding `card`."""

    card: str
    danger: float | MaybeNone = None  # its chance of dealing in to a riichi
    forbidden: bool | None = None  # true if the void suit must go first, or a call bars it


@dataclass(frozen=True, kw_only=True)
class Call:
    """One answer to another player's discard, and how the hand then stands."""

    call: Literal["pass", "pon", "chi", "ron"]
    meld: str | None  # the tiles that a pon or chi shows
    discard: str | None  # the best one after a pon or chi
    points: float | MaybeNone  # expected, in a scored game
    win_by: tuple[float, ...] | None  # the chance to have won after 1, 2, 3, ... draws
    distance: int | None
    shanten: int | MaybeNone = None
    estimate: bool = False
    danger: float | None = None  # of the discard
    win: Win | None = None  # of a ron, in a scored game


@dataclass(frozen=True, kw_only=True)
class Action:
    """One side of a verdict."""

    action: Literal["push", "fold", "declare", "silent", "pass", "pon", "chi", "ron"]
    meld: str | None = None
    discard: str | None = None
    points: float | MaybeNone = None  # expected, in a scored game
    chance: float | None = None  # of a call or a pass: to win within the draws


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The decision that a mahjong hand faces, such as whether to push or fold."""

    best: Action
    other: Action | None  # None if the rules leave no choice


@dataclass(frozen=True, kw_only=True)
class Verified:
    """What the strategy achieved on shuffled walls, within the draws asked for."""

    seed: int
    trials: int  # the number of walls
    hits: int  # the walls on which it won
    probability: float  # the share of them on which it won
    interval: Interval  # 95%, for the probability
    points: float | MaybeNone = None  # the mean collected
    points_interval: Interval | MaybeNone = None


@dataclass(frozen=True, kw_only=True)
class Play(Prospects, Result):
    """Best play. A hand about to draw has `useful`; one about to discard has `discards`.

    Each of its own values is the best over the allowed discards, so need not be the first one's.
    """

    hand: str
    goal: str
    wall: int  # the number of cards that can be drawn
    draws: int  # how many draws it plays for
    play: Literal["optimal", "direct", "detours"]  # how it searched; `detours` gives estimates
    detours: int | None  # how many were allowed
    within_draws: bool = False  # only so far was searched: a distance of None is just farther
    discards: tuple[Discard, ...] | MaybeNone = None  # best first
    best: tuple[str, ...] | MaybeNone = None  # the discards that tie for first
    # against a riichi: the best of the discards with the least danger
    safest: str | MaybeNone = None
    opponents: int | MaybeNone = None  # in a scored game: 3 at a table, and 0 alone
    verdict: Verdict | None = None  # in mahjong, if there is a decision to make
    # another player's discard. The values above are those of passing.
    offered: str | MaybeNone = None
    best_call: Literal["pass", "pon", "chi", "ron"] | MaybeNone = None  # with `offered`
    calls: tuple[Call, ...] | MaybeNone = None  # with `offered`; best first
    no_win: Literal["furiten", "no yaku"] | None = None  # why it completes the hand, but cannot win
    verified: Verified | MaybeNone = None  # with `verify`
    setup: Setup
