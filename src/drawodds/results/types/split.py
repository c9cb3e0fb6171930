"""A hand split into plays, and how strong it is."""

from dataclasses import dataclass

from drawodds.results.types import Result, Setup
from drawodds.results.types.maybe import MaybeNone
from drawodds.results.types.odds import Answer


@dataclass(frozen=True, kw_only=True)
class SplitPlay:
    """One play of a split. An `Answer` is an estimate if it has `trials`."""

    kind: str  # such as `straight` or `pair`
    cards: str
    body: tuple[str, ...]  # the values that it is read as, without its wings
    beatable: bool | None  # false if it is sure to stand; None where wild cards leave no rule
    beaten: Answer | MaybeNone  # that an opponent can beat it, if their sizes are known


@dataclass(frozen=True, kw_only=True)
class Spread:
    """The shares of some hands that need fewer plays than this one, as many, and more."""

    cards: int  # the hands' size
    fewer: float
    as_many: float
    more: float
    plays: Answer  # the distribution of their fewest plays


@dataclass(frozen=True, kw_only=True)
class Bid:
    """The hand's chances to win in each role. They are estimates, by playouts."""

    landlord: float  # once it has the extra cards
    peasant: float  # with the hand as it is
    advised: bool  # the landlord's chance is worth more, at its stakes
    stakes: int  # that the landlord plays for, where a peasant plays for one
    deals: int  # that were played out for each role


@dataclass(frozen=True, kw_only=True)
class Split(Result):
    """The fewest plays that empty a hand."""

    hand: str
    bid: Bid | MaybeNone = None  # for a hand that is as dealt, before the extra cards
    fewest: int  # the number of plays
    plays: tuple[SplitPlay, ...]
    partners: tuple[str, ...] = ()  # the other seats on the player's side, which are no threat
    dealt: Spread  # hands of its size, from the whole deck
    extra: Spread | MaybeNone = None  # the hand, once it takes the extra cards
    new_bomb: Answer | MaybeNone = None  # that they add a bomb
    setup: Setup
