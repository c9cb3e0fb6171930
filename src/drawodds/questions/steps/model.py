"""Checked steps. They act on the first seat, and every tree in them reads that seat alone.

The other seats are dealt after the mulligan and before every other step. Nobody sees their cards,
so an engine may as well deal them last, unless the deck is searched, runs short or gets cards back.

The number of mulligans is the count of one more card, the *counter*, which comes after the game's
cards. No condition matches it, so the engines that count a question need know nothing of steps.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.games.model import CardSet
from drawodds.games.situation import Table
from drawodds.questions.syntax import Source
from drawodds.questions.tree import Node, leaves

BEST: Final = "best"
USUAL_MULLIGANS = 3

# Scores of the hand that a choice leaves, compared in order; none if the step has no `prefer`.
# Ties go to throwing fewer cards, and then to chance, every set of cards being equally likely.
Prefer = tuple[Node, ...] | Literal["best"]

# Whether the cards set aside become the deck once it is empty. None if that can happen and the user
# has not said: an engine that comes to it must refuse.
Reshuffle = bool | None


@dataclass(frozen=True)
class Draw:
    """`count` cards, or as many as are left; with `until`, one at a time while that is false.

    `best` stops when that is at least as good as going on.
    """

    count: Node  # worked out once, before the first card
    until: Node | Literal["best"] | None = None
    reshuffle: Reshuffle = False


@dataclass(frozen=True)
class Discard:
    """Sets aside up to `most` of `cards`: as many as it may or, with `prefer`, `least` or more."""

    cards: CardSet
    most: Node
    prefer: Prefer
    redraws: bool  # then draws as many, or as many as are left
    least: Node  # or all that it may, if those are fewer
    reshuffle: Reshuffle = False


@dataclass(frozen=True)
class Given:
    """Only the games in which this holds here count."""

    condition: Node


@dataclass(frozen=True)
class Look:
    """Looks at `count` cards (or those left), takes `take` (or all), and sets the rest aside."""

    count: Node
    take: Node
    prefer: Prefer


@dataclass(frozen=True)
class Search:
    """Takes `take` of `cards` from the deck, or as many as it has."""

    cards: CardSet
    take: Node
    prefer: Prefer


@dataclass(frozen=True)
class Shuffle:
    """The cards set aside go back into the deck."""


@dataclass(frozen=True)
class Mulligan:
    """The London rule. A hand is kept if some way of setting its cards aside meets `keep`.

    The choice is then among those ways. After `most` mulligans a hand with no such way is kept
    too, and the choice is among all. With no `keep`, `best` decides that as well.
    """

    keep: Node | None
    most: int
    free: int
    taken: int  # before the opening hand
    prefer: Prefer

    def set_aside(self, mulligans: int, size: int) -> int:
        return min(max(mulligans - self.free, 0), size)


Step = Draw | Discard | Given | Look | Search | Shuffle | Mulligan


def trees(step: Step) -> Iterator[Node]:
    for part in vars(step).values():
        yield from (
            node for node in (part if isinstance(part, tuple) else [part]) if isinstance(node, Node)
        )


def is_best(step: Step) -> bool:
    return BEST in vars(step).values()


def picked_cards(steps: Iterable[Step]) -> list[CardSet]:
    """What the steps throw or search for."""
    return [step.cards for step in steps if isinstance(step, Discard | Search)]


def with_counter(table: Table) -> Table:
    """The table with a place for the counter, of which nobody holds any yet."""
    return replace(table, pile=(*table.pile, 0), held=tuple((*hand, 0) for hand in table.held))


@dataclass(frozen=True)
class Steps:
    variants: Sequence[tuple[Step, ...]]  # one for each of `draws`, or else just one
    draws: Sequence[int] | None  # of the step whose N is a range
    sources: Sequence[Source]
    words: Sequence[str]  # what each step does
    others_matter: bool  # a step may shuffle cards back, search the deck, or find the deck short
    only_prizes: bool = False  # no other seat holds unseen cards

    @property
    def has_given(self) -> bool:
        return any(isinstance(step, Given) for step in self.variants[0])

    @property
    def may_know_others(self) -> bool:
        """Whoever looks through the deck can tell which cards are the prizes. A shuffle cannot."""
        return self.only_prizes and not any(
            isinstance(step, Shuffle) or getattr(step, "reshuffle", False) is not False
            for step in self.variants[0]
        )

    @property
    def trees(self) -> list[Node]:
        return [tree for step in self.variants[0] for tree in trees(step)]

    @property
    def card_sets(self) -> list[CardSet]:
        """The sets of cards that the steps read."""
        read = (cards for leaf in leaves(*self.trees) for cards in leaf.card_sets)
        return [*picked_cards(self.variants[0]), *read]

    @property
    def best(self) -> int | None:
        """The first step that chooses by `best`."""
        return next((at for at, step in enumerate(self.variants[0]) if is_best(step)), None)

    def error(self, step: int, cause: str) -> DrawoddsError:
        return self.sources[step].error(cause, self.sources[step].tree)

    def refuse_best(self) -> None:
        """For an engine that deals at random."""
        if self.best is not None:
            cause = tr(
                "best is always exact, so it cannot be used on random deals. Use odds or play, or "
                "spell the choice out with prefer."
            )
            raise self.error(self.best, cause)

    def negative(self, step: int) -> DrawoddsError:
        return self.error(
            step, tr("a number of cards here is negative for some hands. Write max(N, 0).")
        )

    def short_of_cards(self, step: int) -> DrawoddsError:
        cause = tr(
            "the other seats can leave too few cards for this draw. Give fewer or smaller seats "
            "with {--deal}, or take fewer cards."
        )
        return self.error(step, cause)

    def runs_out(self, step: int) -> DrawoddsError:
        cause = tr(
            "the deck can run out here while cards are set aside. Add reshuffle=True if those "
            "then become the deck, or reshuffle=False to draw only what is left."
        )
        return self.error(step, cause)

    def sees_others(self, step: int) -> DrawoddsError:
        cause = tr(
            "best cannot go with a shuffle or search while other seats hold unseen cards, as it "
            "would know them. Spell the choice out with prefer, or leave those seats out of "
            "{--deal}."
        )
        if self.only_prizes:
            cause += tr(" To play without prize cards, write {--deal:hand=7,prizes=0}.")
        return self.error(step, cause)
