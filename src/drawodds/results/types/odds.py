"""The answers to a question."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from drawodds.base.language import tr
from drawodds.results.types import Interval, Result, Setup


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
    take: str | None = None  # what a search takes
    draw: bool | None = None  # whether to draw on, where that is the choice


@dataclass(frozen=True, kw_only=True)
class Stopping:
    """What `until=best` does with hands of one size, by what stopping is worth with them."""

    step: int  # from 1
    cards: int
    draws_at: Interval | None
    stops_at: Interval | None


@dataclass(frozen=True, kw_only=True)
class History:
    """What the steps did, over all deals, whether or not they meet `given`."""

    mulligans: tuple[float, ...] = ()  # the chance of taking 0, 1, 2, ...
    forced: float = 0  # of keeping a hand only because `most` ran out
    by_chance: tuple[float, ...] = ()  # for each step, of a tie that was left to chance
    mulligan_values: tuple[float, ...] = ()  # with `best`, what taking the 1st, 2nd, ... is worth
    decisions: tuple[Decision, ...] = ()  # for the likeliest hands
    stopping: tuple[Stopping, ...] | None = None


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
    distinct: "Answer | None" = None  # to the result's `distinct_question`
    draw: int | None = None  # in a range of draws
    history: History | None = None  # with steps
    copies: Mapping[str, int] | None = None  # with `vary`
    meets_target: bool | None = None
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

    answers: tuple[int, ...]
    reached: tuple[int, ...]
    shown: int  # the first that reaches it, or else the nearest
    fewer_untried: bool
    too_close: tuple[int, ...]  # the target is inside their intervals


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
    verdicts: tuple[TargetVerdict, ...] | None = None
    dealt: int | None = None
    seconds: float | None = field(default=None, compare=False)
    distinct_question: str | None = None  # the question, if no card may fill two roles
    value_names: tuple[str, ...] | None = None  # of the question's values, from 0

    @property
    def probability(self) -> float | None:
        return self._only_answer.probability

    @property
    def fraction(self) -> Fraction | None:
        """The exact chance or mean."""
        answer = self._only_answer
        return answer.fraction if answer.kind == "probability" else answer.mean_fraction

    @property
    def mean(self) -> float | None:
        return figure(self._only_answer)

    @property
    def _only_answer(self) -> Answer:
        if len(self.answers) > 1:
            cause = tr(
                "there are {count} answers. Pick one from .answers.", count=len(self.answers)
            )
            raise AttributeError(cause)
        return self.answers[0]
