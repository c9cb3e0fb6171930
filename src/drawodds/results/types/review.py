"""The review of a riichi game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from drawodds.results.types import Result, Setup
from drawodds.results.types.play import Action
from drawodds.results.types.story import Ending, Forced, Luck, Scene

Excuse = Literal["open hand", "call"]
NEGLIGIBLE = 15  # points; a smaller cost gets no reason


@dataclass(frozen=True, kw_only=True)
class Compared:
    """One discard's side of a comparison."""

    card: str
    distance: int | None
    shanten: int | None
    useful: Mapping[str, int]  # with their unseen copies
    points: float | None  # expected, after this discard
    danger: float | None  # its chance of dealing in to a riichi


@dataclass(frozen=True, kw_only=True)
class Judged:
    """One of the player's choices, beside the best one."""

    turn: int  # the number of their discard in the round; for a call, of the next one
    cost: float | None  # in points; None if it was not valued
    mistake: bool
    excuse: Excuse | None  # why a costly choice is no mistake
    judged: bool  # false if the server played for them
    deep: bool  # whether the figures are those of `play`, and not of a quick search
    says: str  # the verdict, in words
    scene: Scene  # what the player could see


@dataclass(frozen=True, kw_only=True)
class Reviewed(Judged):
    """One discard. `danger` is None if there is no riichi against it."""

    hand: str  # before the discard
    discard: str  # what the player threw
    best: tuple[str, ...]  # the discards that tie for first
    wall: int
    draws: int
    danger: float | None  # its chance of dealing in
    dealt_in: bool  # whether an opponent won on it
    play: Literal["direct", "detours"] | None  # how the points were found
    compared: tuple[Compared, ...]  # the discard, the best, a mistake's proof, and the safest


@dataclass(frozen=True, kw_only=True)
class ReviewedAction(Judged):
    """A call taken or passed, or a riichi declared or withheld."""

    chosen: Action
    other: Action  # the best of the other choices


@dataclass(frozen=True, kw_only=True)
class ReviewedRound:
    """One round, and the player's choices in it."""

    name: str  # such as `East 1`
    number: int  # its place in the log, from 1, as `round` takes it
    result: Ending
    deal_in: str | None  # if the player dealt in: whether that was a fair push
    decisions: tuple[Reviewed, ...]  # up to the discard that declares riichi
    calls: tuple[ReviewedAction, ...]  # taken or passed
    declarations: tuple[ReviewedAction, ...]  # of riichi, made or withheld
    after_riichi: tuple[Forced, ...]


@dataclass(frozen=True, kw_only=True)
class Review(Result):
    """One seat's game. `mistakes` counts discards alone."""

    seat: int  # 0 is the first dealer
    names: tuple[str, ...]  # the players', by seat
    mistakes: int  # among discards
    call_mistakes: int  # among calls and passes
    declaration_mistakes: int  # in declaring riichi or staying silent
    rounds: tuple[ReviewedRound, ...]
    luck: tuple[Luck, ...]
    setup: Setup
