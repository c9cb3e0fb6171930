"""From an engine's counts by value to an answer."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from drawodds.base.results import Answer, Outcome
from drawodds.base.statistics import mean_with_interval, wilson
from drawodds.games.situation import Situation
from drawodds.questions.queries import Queries

Kind = Literal["probability", "distribution"]


class Row(NamedTuple):
    """Which answer this is."""

    size: int  # which of the sweep's
    seat: str | None
    deal: Mapping[str, int] | None
    kind: Kind
    possible: tuple[int, int]  # no deal gives a value outside these


def rows(situation: Situation, queries: Queries) -> Iterator[Row]:
    swept = situation.swept
    for size, sizes in enumerate(situation.table.sizes):
        deal = None if swept is None else {situation.seats[swept]: sizes[swept]}
        for seat, query in queries.by_seat.items():
            question = query.question
            kind: Kind = "probability" if question.true_or_false else "distribution"
            yield Row(size, seat, deal, kind, (question.low, question.high))


def exact_answer(row: Row, ways: Mapping[int, int]) -> Answer:
    total = sum(ways.values())
    if not total:
        return Answer(kind=row.kind, seat=row.seat, deal=row.deal)
    mean = Fraction(sum(value * count for value, count in ways.items()), total)
    if row.kind == "probability":
        return Answer(
            kind=row.kind, seat=row.seat, deal=row.deal, probability=float(mean), fraction=mean
        )
    outcomes = tuple(
        Outcome(value=value, probability=count / total, fraction=Fraction(count, total))
        for value, count in ways.items()
    )
    return Answer(
        kind=row.kind,
        seat=row.seat,
        deal=row.deal,
        mean=float(mean),
        mean_fraction=mean,
        distribution=outcomes,
    )


def simulated_answer(row: Row, hits: Mapping[int, int]) -> Answer:
    trials = sum(hits.values())
    if not trials:
        return Answer(kind=row.kind, seat=row.seat, deal=row.deal, trials=0)
    if row.kind == "probability":
        true = hits.get(1, 0)
        return Answer(
            kind=row.kind,
            seat=row.seat,
            deal=row.deal,
            trials=trials,
            probability=true / trials,
            hits=true,
            interval=wilson(true, trials),
        )
    mean, interval = mean_with_interval(hits, row.possible)
    outcomes = tuple(
        Outcome(value=value, probability=count / trials, hits=count, interval=wilson(count, trials))
        for value, count in sorted(hits.items())
    )
    return Answer(
        kind=row.kind,
        seat=row.seat,
        deal=row.deal,
        trials=trials,
        mean=mean,
        mean_interval=interval,
        distribution=outcomes,
    )
