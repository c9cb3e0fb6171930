"""What the solvers are asked, and what they say of each hand that could be kept."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from drawodds.games.model import Counts
from drawodds.questions.queries import Usage
from drawodds.results.types.play import Win
from drawodds.strategy.chances import Chances, best_of, won


class Screen(NamedTuple):
    """A quick look at a scored hand: only points, and only of the discards that matter most."""

    states: int  # its budget
    discards: frozenset[int] = frozenset()  # to value, besides those that keep the least distance


class Request(NamedTuple):
    """In the game's own cards."""

    names: Sequence[str]
    hand: Counts
    wall: Counts
    discards: bool  # the hand is about to discard
    draws: int
    deck: Counts
    screen: Screen | None = None

    def kept_hands(self) -> dict[int | None, Counts]:
        """The hand about to draw after each discard; under None, a hand that has none to make."""
        if not self.discards:
            return {None: self.hand}
        return {
            card: (*self.hand[:card], copies - 1, *self.hand[card + 1 :])
            for card, copies in enumerate(self.hand)
            if copies
        }


class KeptHand(NamedTuple):
    distance: int | None  # None if no target can be made
    useful: Sequence[int] | None  # None for a hand that has yet to discard
    exact: Chances | None = None  # None if it did not fit the budget
    estimate: Chances | None = None
    waits: Sequence[int] | None = None  # if one card would win
    upgrades: Sequence[int] | None = None
    wins: tuple[Win, ...] | None = None  # what each wait scores
    rons: tuple[Win, ...] | None = None  # the same on another player's discard
    furiten: bool = False
    shanten: int | None = None
    prized: bool = False  # the discard goes last among equals, as a red five does
    may_declare: bool = False  # the hand is ready and closed
    danger: float | None = None  # of the discard, against a riichi
    forbidden: bool = False  # the rules do not allow the discard

    def chances(self) -> Chances | None:
        """An estimate is never worse than the exact floor, since the player can fall back."""
        if self.exact and self.estimate:
            return best_of([self.exact, self.estimate])._replace(fraction=None)
        return self.exact or self.estimate


class Advice(NamedTuple):
    play: Literal["optimal", "direct", "detours"]
    kept: dict[int | None, KeptHand]  # by discard; under None, a hand that has none to make
    detours: int | None = None
    notes: tuple[str, ...] = ()
    within_draws: bool = False  # the search looked no further than the draws
    opponents: int | None = None  # in a scored game


def already_won(request: Request, shanten: int | None = None) -> Advice:
    return Advice("optimal", {None: KeptHand(0, None, won(request.draws), shanten=shanten)})


class Judge(NamedTuple):
    """The plain rule of a goal, which shares nothing with its search."""

    wins: Callable[[Counts, Counts], object]  # of a hand and its wall
    # In a scored game, from a trial's last hand and record: its points, and whether it was won.
    settle: Callable[[Counts, Sequence[int]], tuple[float, bool]] | None = None
    most: int = 1  # that a usual win can pay


class Solved(NamedTuple):
    """A goal as it was understood, and the advice for it."""

    request: Request
    advice: Advice
    judge: Judge
    usage: Usage
    rules: tuple[str, ...] = ()  # in plain words
