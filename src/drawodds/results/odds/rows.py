"""The answers to a question as one flat table."""

from collections.abc import Iterator, Sequence

from drawodds.results.data import as_number
from drawodds.results.document import Row, ratio
from drawodds.results.types import Cell
from drawodds.results.types.odds import Answer, Odds, Outcome


def rows(result: Odds) -> Iterator[Row]:
    simulated = result.method == "simulation"
    details = ["hits", "trials", "low", "high"] if simulated else ["numerator", "denominator"]
    ranged = result.answers[0].draw is not None
    varied, aimed = bool(result.setup.vary), result.target is not None
    details += ["exact"] * result.compared + ["draw"] * ranged
    details += ["copies"] * varied + ["meets_target"] * aimed
    details += ["distinct"] * bool(result.distinct_question)
    yield ["size", "seat", "value", "method", "probability", *details]
    method = result.method if result.finished else "simulation cut short"
    for answer in result.answers:
        size = next(iter(answer.deal.values())) if answer.deal else None
        exact = dict(_chances(answer.exact)) if answer.exact else {}
        for value, item in _chances(answer):
            numbers = ratio(item.fraction)
            if simulated:
                numbers = item.hits, answer.trials, *(item.interval or (None, None))
            truth = [exact[value].probability if value in exact else None] * result.compared
            place: list[Cell] = [
                *[answer.draw] * ranged,
                *(answer.copies or {}).values(),
                *[answer.meets_target] * aimed,
            ]
            if answer.distinct:
                other = dict(_chances(answer.distinct)).get(value)
                place.append(other.probability if other else 0)
            yield [size, answer.seat, value, method, item.probability, *numbers, *truth, *place]


def _chances(answer: Answer) -> Sequence[tuple[float | None, Answer | Outcome]]:
    return [(as_number(outcome.value), outcome) for outcome in answer.distribution or ()] or [
        (None, answer)
    ]
