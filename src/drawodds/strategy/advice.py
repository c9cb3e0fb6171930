"""What the solvers are asked, and what they say of each hand that could be kept."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from drawodds.games.model import Counts
from drawodds.strategy.chances import Chances, best_of

GoalRule = Callable[[Counts, Counts], bool]  # whether a hand that has just drawn wins, by its wall


class Request(NamedTuple):
    names: Sequence[str]  # of the cards
    hand: Counts
    wall: Counts
    discards: bool  # the hand is about to discard
    draws: int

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
    useful: Sequence[int]
    exact: Chances | None = None  # None if it did not fit the budget
    estimate: Chances | None = None
    waits: Sequence[int] | None = None  # if one card would win
    upgrades: Sequence[int] | None = None

    def chances(self) -> Chances | None:
        """An estimate is never worse than the exact floor, since the player can fall back."""
        if self.exact and self.estimate:
            return best_of([self.exact, self.estimate])._replace(fraction=None)
        return self.exact or self.estimate


class Advice(NamedTuple):
    play: Literal["optimal", "direct", "detours"]
    kept: dict[int | None, KeptHand]  # by discard; empty if the hand has already won
    detours: int | None = None
    notes: tuple[str, ...] = ()
