"""The answers to a question."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import find
from drawodds.base.text import quote
from drawodds.games.situation import unknown_seat
from drawodds.results.types import Interval, Result, Setup
from drawodds.results.types.maybe import MaybeNone


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """One value of a distribution. `fraction` is exact; `hits` and `interval` are simulated."""

    value: int | Fraction  # a Fraction for a question that ends in /
    probability: float  # of this value
    fraction: Fraction | MaybeNone = None  # the same, if it was counted exactly
    hits: int | MaybeNone = None  # the deals that had this value
    interval: Interval | MaybeNone = None  # 95%, for the probability


@dataclass(frozen=True, kw_only=True)
class Decision:
    """What `best` does with one kind of hand. Cards that the question cannot tell apart are one."""

    step: int  # from 1
    mulligans: int  # taken before this hand
    hand: str
    probability: float  # of facing this hand, among those who face the choice
    mulligan: bool  # whether it takes one
    throw: str  # empty if nothing is thrown
    value: float  # the question's chance or mean, after the choice
    take: str | None = None  # what a search takes
    draw: bool | None = None  # whether to draw on, where that is the choice


@dataclass(frozen=True, kw_only=True)
class Stopping:
    """What `until=best` does with hands of one size, by what stopping is worth with them."""

    step: int  # from 1
    cards: int  # the hand's size
    draws_at: Interval | None  # the least and most that it is worth where it draws on
    stops_at: Interval | None  # the same, where it stops


@dataclass(frozen=True, kw_only=True)
class History:
    """What the steps did, over all deals, whether or not they meet `given`."""

    mulligans: tuple[float, ...] = ()  # the chance of taking 0, 1, 2, ...
    forced: float = 0  # of keeping a hand only because `most` ran out
    by_chance: tuple[float, ...] = ()  # for each step, of a tie that was left to chance
    mulligan_values: tuple[float, ...] = ()  # with `best`, what taking the 1st, 2nd, ... is worth
    decisions: tuple[Decision, ...] = ()  # for the likeliest hands
    stopping: tuple[Stopping, ...] | MaybeNone = None  # with `until=best`


@dataclass(frozen=True, kw_only=True)
class Answer:
    """A probability or a distribution, for one seat and one size of a sweep.

    The values are None when no deal meets `given`.
    """

    kind: Literal["probability", "distribution"]  # a chance, or a number's values
    seat: str | MaybeNone = None  # if the question left it unsaid
    deal: Mapping[str, int] | MaybeNone = None  # in a sweep: the seat, and its size
    probability: float | MaybeNone = None  # for a question that is true or false
    fraction: Fraction | MaybeNone = None  # the same, if it was counted exactly
    hits: int | MaybeNone = None  # in a simulation: the deals where it was true
    interval: Interval | MaybeNone = None  # in a simulation: 95%, for the probability
    mean: float | MaybeNone = None  # for a question that is a number
    mean_fraction: Fraction | MaybeNone = None  # the same, if it was counted exactly
    mean_interval: Interval | MaybeNone = None  # in a simulation: 95%, for the mean
    distribution: tuple[Outcome, ...] | MaybeNone = None  # the possible values, ascending
    trials: int | MaybeNone = None  # in a simulation: the deals that met `given`
    exact: "Answer | MaybeNone" = None  # with `compare=True`, unless it is too large to count
    distinct: "Answer | MaybeNone" = None  # to the result's `distinct_question`
    draw: int | MaybeNone = None  # in a range of draws
    history: History | MaybeNone = None  # with steps
    copies: Mapping[str, int] | MaybeNone = None  # with `vary`
    meets_target: bool | MaybeNone = None  # with `target`
    method: Literal["exact", "simulation"] | None = None  # in a comparison, where they may differ

    @property
    def place(self) -> tuple[int, ...]:
        """Its number on each axis that is a range: copies, and then a size or draw."""
        draw = [] if self.draw is None else [self.draw]
        return (*(self.copies or {}).values(), *(self.deal or {}).values(), *draw)


def figure(answer: Answer | None) -> float | None:
    """Its chance or mean, if it has one."""
    if answer is None:
        return None
    return answer.probability if answer.kind == "probability" else answer.mean


@dataclass(frozen=True, kw_only=True)
class TargetVerdict:
    """How the answers that differ only on the first axis meet a target, by their indexes."""

    answers: tuple[int, ...]  # places in the result's `answers`
    reached: tuple[int, ...]  # those that reach the target
    shown: int  # the first that reaches it, or else the nearest
    fewer_untried: bool  # a smaller number, which was not asked about, may reach it too
    too_close: tuple[int, ...]  # the target is inside their intervals


@dataclass(frozen=True, kw_only=True)
class Odds(Result):
    """The answers to one question. `seed`, `dealt` and `seconds` describe a simulation."""

    question: str
    method: Literal["exact", "simulation"]  # whether it was counted, or is an estimate
    answers: tuple[Answer, ...]  # by copies, then by size or draw, then by seat
    setup: Setup
    seed: int | MaybeNone = None
    finished: bool = True  # false if Ctrl-C stopped the simulation
    compared: bool = False  # whether `compare=True` was given
    share: bool = False  # each answer is a share of something, such as a pot
    target: Fraction | MaybeNone = None
    verdicts: tuple[TargetVerdict, ...] | MaybeNone = None  # with `target`
    dealt: int | MaybeNone = None  # all the simulated deals, whether or not they met `given`
    seconds: float | MaybeNone = field(default=None, compare=False)
    distinct_question: str | None = None  # the question, if no card may fill two roles
    value_names: tuple[str, ...] | MaybeNone = None  # of the question's values, from 0

    __iter__ = None  # or Python would loop by asking for the seats 0, 1, 2, ...

    def __getitem__(self, seat: str) -> Answer:
        """The answer for one seat, by its name or an alias, as in `result["landlord"]`."""
        if not isinstance(seat, str):
            cause = tr("{value} is no seat's name. For a place, use .answers.", value=quote(seat))
            raise DrawoddsError(cause)
        seats = self.setup.seats
        name = find(seat, seats) or self.setup.aliases.get(seat)
        if name is None:
            raise DrawoddsError(unknown_seat(seat, seats))
        found = [answer for answer in self.answers if answer.seat == name or len(seats) == 1]
        if len(found) == 1:
            return found[0]
        if found:
            cause = tr(
                "{seat} has {count} answers, one for each place in the range. Pick one from "
                ".answers.",
                seat=quote(name),
                count=len(found),
            )
        else:
            cause = tr(
                "the question has no separate answer for {seat}. Read .answers, or ask a "
                "question that names no seat.",
                seat=quote(name),
            )
        raise DrawoddsError(cause)

    @property
    def probability(self) -> float | MaybeNone:
        """The chance, if there is only one answer."""
        return self._only_answer.probability

    @property
    def fraction(self) -> Fraction | MaybeNone:
        """The exact chance or mean, if there is only one answer."""
        answer = self._only_answer
        return answer.fraction if answer.kind == "probability" else answer.mean_fraction

    @property
    def mean(self) -> float | MaybeNone:
        """The mean or chance, if there is only one answer."""
        return figure(self._only_answer)

    @property
    def _only_answer(self) -> Answer:
        if len(self.answers) > 1:
            cause = tr(
                "there are {count} answers. Pick one from .answers.", count=len(self.answers)
            )
            raise AttributeError(cause)
        return self.answers[0]
