"""Many questions about one deck or more."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from drawodds.results.types import Result, Setup
from drawodds.results.types.maybe import MaybeNone
from drawodds.results.types.odds import Answer, figure

_LARGEST, _WEAKEST = 5, 3
_SHOWS = 0.0005  # less is lost when a chance is rounded to a tenth of a point


@dataclass(frozen=True, kw_only=True)
class ComparisonRow:
    """One question, with an answer for each deck."""

    name: str  # the row's label
    question: str  # with the card's values written in, as are `then` and `given`
    card: str | None  # if the question has a row for each card
    answers: tuple[Answer | MaybeNone, ...]  # one for each deck; None if it lacks the card
    then: tuple[str, ...]  # its steps
    given: tuple[str, ...]  # its conditions
    setup: Setup  # for the first deck that has an answer
    case: str | None = None  # the seat, or the place in a range
    distinct_question: str | None = None  # the question, if no card may fill two roles
    remark: str | None = None  # on its steps, where its name alone would mislead
    # by deck name, if the decks differ in more than `setup` says, as in the size of a hand
    setups: Mapping[str, Setup] | MaybeNone = None

    @property
    def is_chance(self) -> bool:
        """Whether its answers are chances, and not means."""
        return any(answer and answer.kind == "probability" for answer in self.answers)

    @property
    def differences(self) -> tuple[float | MaybeNone, ...]:
        """Each later deck's chance or mean, less the first's."""
        first, *others = map(figure, self.answers)
        return tuple(None if first is None or later is None else later - first for later in others)


@dataclass(frozen=True, kw_only=True)
class Comparison(Result):
    """`lines` are the table's rows, and `largest` and `weakest` are places among them."""

    decks: tuple[str, ...]  # their names
    sizes: tuple[int, ...]  # their numbers of cards
    lines: tuple[ComparisonRow, ...]  # the table's rows
    largest: tuple[int, ...]  # differences in a chance
    weakest: tuple[int, ...]  # cards, for each question that has a row for each
    setup: Setup
    left_out: tuple[str, ...] = ()  # questions that need card facts, so were not compared
    seed: int | MaybeNone = None  # if some answer is an estimate


def highlights(lines: Sequence[ComparisonRow]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The largest differences, and the weakest cards of the last deck."""
    chances = [at for at, line in enumerate(lines) if line.is_chance]
    gaps = {at: max((abs(d or 0) for d in lines[at].differences), default=0) for at in chances}
    differing = [at for at in chances if gaps[at] >= _SHOWS] or [at for at in chances if gaps[at]]
    largest = sorted(differing, key=lambda at: -gaps[at])[:_LARGEST]
    lasts = {at: figure(lines[at].answers[-1]) for at in chances if lines[at].card}
    weakest = []
    for _, places in groupby(lasts, lambda at: lines[at].name):
        unsure = (at for at in places if (last := lasts[at]) is not None and last < 1 - _SHOWS)
        weakest += sorted(unsure, key=lambda at: lasts[at] or 0)[:_WEAKEST]
    return tuple(largest), tuple(weakest)
