"""What the public functions return."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Interval = tuple[float, float]
Cell = str | float | None


class Result:
    """Shows itself as a table in a notebook."""

    def rows(self) -> list[dict[str, Cell]]:
        """The rows of its CSV, as flat dicts that `pandas.DataFrame` takes."""
        from drawodds.results.rows import flat_table

        headings, *rows = flat_table(self)
        return [dict(zip(map(str, headings), row, strict=True)) for row in rows]

    def plot(self) -> "Figure":
        """Its chart, as a matplotlib figure. This needs the `plot` extra."""
        from drawodds.results.plot import make_figure

        return make_figure(self)[0]

    def _repr_html_(self) -> str:
        from drawodds.results.html import to_html

        return to_html(self)


@dataclass(frozen=True, kw_only=True)
class Setup:
    """The situation as it was understood, with cards in the game's notation."""

    game: str
    deck: int
    seats: Mapping[str, tuple[int, ...]]  # several sizes for a sweep
    holds: Mapping[str, str] = field(default_factory=dict)
    seen: str = ""
    given: tuple[str, ...] = ()
    given_per_seat: bool = False
    over_seats: bool = False  # an aggregate such as `any` covers all the seats
    terms: Mapping[str, str] = field(default_factory=dict)  # those used, and what they mean
    notes: tuple[str, ...] = ()
    wild: str = ""  # if the question reads any wild cards
    common: tuple[str, ...] = ()  # seats that the game's terms read with each player
    ranges: Mapping[str, str] = field(default_factory=dict)  # each with its number of hands
    steps: tuple[str, ...] = ()  # in plain words
    vary: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # a card, and its copies
    against: str | None = None  # the card that gives way
    rules: tuple[str, ...] = ()  # of a mahjong game, in plain words


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """One value of a distribution. `fraction` is exact; `hits` and `interval` are simulated."""

    value: int | Fraction  # a Fraction for a question that ends in /
    probability: float
    fraction: Fraction | None = None
    hits: int | None = None
    interval: Interval | None = None


@dataclass(frozen=True, kw_only=True)
class Decision:
    """What `best` does with one kind of hand. Cards that the question cannot tell apart are one."""

    step: int  # from 1
    mulligans: int  # taken before this hand
    hand: str
    probability: float  # of facing this hand, among those who face the choice
    mulligan: bool
    throw: str  # empty if nothing is thrown
    value: float  # the question's chance or mean, after the choice


@dataclass(frozen=True, kw_only=True)
class History:
    """What the steps did, over all deals, whether or not they meet `given`."""

    mulligans: tuple[float, ...] = ()  # the chance of taking 0, 1, 2, ...
    forced: float = 0  # of keeping a hand only because `most` ran out
    by_chance: tuple[float, ...] = ()  # for each step, of a tie that was left to chance
    mulligan_values: tuple[float, ...] = ()  # with `best`, what taking the 1st, 2nd, ... is worth
    decisions: tuple[Decision, ...] = ()  # for the likeliest hands


@dataclass(frozen=True, kw_only=True)
class Answer:
    """A probability or a distribution, for one seat and one size of a sweep.

    The values are None when no deal meets `given`.
    """

    kind: Literal["probability", "distribution"]
    seat: str | None = None
    deal: Mapping[str, int] | None = None
    probability: float | None = None
    fraction: Fraction | None = None
    hits: int | None = None
    interval: Interval | None = None
    mean: float | None = None
    mean_fraction: Fraction | None = None
    mean_interval: Interval | None = None
    distribution: tuple[Outcome, ...] | None = None
    trials: int | None = None
    exact: "Answer | None" = None
    draw: int | None = None  # in a range of draws
    history: History | None = None  # with steps
    copies: Mapping[str, int] | None = None  # with `vary`
    meets_target: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Odds(Result):
    """The answers to one question. `seed`, `dealt` and `seconds` describe a simulation."""

    question: str
    method: Literal["exact", "simulation"]
    answers: tuple[Answer, ...]
    setup: Setup
    seed: int | None = None
    finished: bool = True
    compared: bool = False
    share: bool = False  # each answer is a share of something, such as a pot
    target: Fraction | None = None
    dealt: int | None = None
    seconds: float | None = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class Deals(Result):
    """Sample deals. Each maps a seat to its cards, in the game's notation."""

    deals: tuple[Mapping[str, str], ...]
    seed: int
    setup: Setup


@dataclass(frozen=True, kw_only=True)
class Floor:
    """The exact values of play without detours, which best play can only improve on."""

    expected_draws: float
    fraction: Fraction | None
    win_by: tuple[float, ...]
    points: float | None = None


@dataclass(frozen=True, kw_only=True)
class Win:
    """What drawing one wait scores. With no yaku it scores nothing, and is thrown."""

    card: str
    copies: int
    yaku: Mapping[str, int]  # each with its han; dora are among them
    han: int
    fu: int
    points: int


@dataclass(frozen=True, kw_only=True)
class Prospects:
    """How a hand stands. `win_by` is None when the hand did not fit the budget.

    With `estimate`, the values come from detours, and `floor` has the exact ones if they fitted.
    """

    distance: int | None
    expected_draws: float | None
    fraction: Fraction | None
    win_by: tuple[float, ...] | None
    useful: Mapping[str, int] | None
    estimate: bool
    floor: Floor | None
    waits: Mapping[str, int] | None = None  # of a ready hand, with their copies
    upgrades: Mapping[str, int] | None = None  # tiles that keep the distance, and widen the hand
    points: float | None = None  # expected within the draws, in a scored game
    wins: tuple[Win, ...] | None = None  # for each wait, in a scored game


@dataclass(frozen=True, kw_only=True)
class Discard(Prospects):
    """How the hand stands after discarding `card`."""

    card: str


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

    Each of its own values is the best over the discards, so they need not be the first one's.
    """

    hand: str
    goal: str
    wall: int
    draws: int
    play: Literal["optimal", "direct", "detours"]
    detours: int | None
    discards: tuple[Discard, ...] | None
    best: tuple[str, ...] | None  # the discards that tie for first
    verified: Verified | None
    setup: Setup


@dataclass(frozen=True, kw_only=True)
class Choice:
    """One way to take a step, and the goal's chance or mean with best play after it."""

    mulligan: bool
    throw: str  # for a mulligan, the whole hand
    keep: str
    value: float
    fraction: Fraction


@dataclass(frozen=True, kw_only=True)
class Choices(Result):
    """The choices of a first step for one hand, best first. The value is the best one's."""

    hand: str
    goal: str
    kind: Literal["probability", "mean"]
    value: float
    fraction: Fraction
    choices: tuple[Choice, ...]
    setup: Setup


@dataclass(frozen=True, kw_only=True)
class AuditTest:
    """One test of a log. The means are for each deal, over all its hands."""

    name: str
    observed: float
    expected: float
    p: float
    adjusted_p: float
    method: Literal["exact", "simulated", "approximate"]  # of the p-value
    detectable: float | None  # a higher mean that would be caught about four times in five
    detail: str
    spread: str  # which values came too often


@dataclass(frozen=True, kw_only=True)
class Audit(Result):
    """Whether a log looks like fair shuffles. `repeats` are second records, left out of `deals`."""

    deals: int
    repeats: int
    suspicious: bool
    tests: tuple[AuditTest, ...]
    seed: int
    setup: Setup
