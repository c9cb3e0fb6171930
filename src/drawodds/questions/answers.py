"""From an engine's counts by value to an answer."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any, Literal, NamedTuple

from drawodds.base.statistics import Number, mean_with_interval, wilson
from drawodds.games.situation import Situation
from drawodds.questions.queries import Queries
from drawodds.questions.ratio import Ratio
from drawodds.questions.tree import Node
from drawodds.results.types.odds import Answer, Outcome

Kind = Literal["probability", "distribution"]


class Row(NamedTuple):
    """Which answer this is."""

    size: int  # which of the sweep's sizes, or of the range of draws
    seat: str | None
    deal: Mapping[str, int] | None
    kind: Kind
    question: Node
    draw: int | None = None

    @property
    def possible(self) -> tuple[Number, Number]:
        """No deal gives a value outside these."""
        question = self.question
        return question.possible if isinstance(question, Ratio) else (question.low, question.high)

    def by_value(self, counts: Mapping[int, int]) -> Mapping[Any, int]:
        """An engine's counts, by the values that the user asked about."""
        if not isinstance(self.question, Ratio):
            return counts
        merged: Counter[Fraction] = Counter()
        for packed, count in counts.items():
            merged[self.question.unpack(packed)] += count
        return dict(sorted(merged.items()))


def rows(situation: Situation, queries: Queries) -> Iterator[Row]:
    swept = situation.swept
    draws: Sequence[int | None] = (queries.steps.draws if queries.steps else None) or [None]
    for size, (sizes, draw) in enumerate(product(situation.table.sizes, draws)):
        deal = None if swept is None else {situation.seats[swept]: sizes[swept]}
        for seat, query in queries.by_seat.items():
            question = query.question
            kind: Kind = "probability" if question.true_or_false else "distribution"
            yield Row(size, seat, deal, kind, question, draw)


def exact_answer(row: Row, ways: Mapping[int, int]) -> Answer:
    ways = row.by_value(ways)
    total = sum(ways.values())
    if not total:
        return Answer(kind=row.kind, seat=row.seat, deal=row.deal, draw=row.draw)
    mean = Fraction(sum(value * count for value, count in ways.items()), total)
    if row.kind == "probability":
        return Answer(
            kind=row.kind,
            seat=row.seat,
            deal=row.deal,
            draw=row.draw,
            probability=float(mean),
            fraction=mean,
        )
    outcomes = tuple(
        Outcome(value=value, probability=count / total, fraction=Fraction(count, total))
        for value, count in ways.items()
    )
    return Answer(
        kind=row.kind,
        seat=row.seat,
        deal=row.deal,
        draw=row.draw,
        mean=float(mean),
        mean_fraction=mean,
        distribution=outcomes,
    )


def simulated_answer(row: Row, hits: Mapping[int, int]) -> Answer:
    hits = row.by_value(hits)
    trials = sum(hits.values())
    if not trials:
        return Answer(kind=row.kind, seat=row.seat, deal=row.deal, draw=row.draw, trials=0)
    if row.kind == "probability":
        true = hits.get(1, 0)
        return Answer(
            kind=row.kind,
            seat=row.seat,
            deal=row.deal,
            draw=row.draw,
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
        draw=row.draw,
        trials=trials,
        mean=mean,
        mean_interval=interval,
        distribution=outcomes,
    )
