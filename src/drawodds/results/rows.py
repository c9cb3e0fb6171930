"""Any result as one flat table, for CSV and for data frames."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from drawodds.results.data import as_number
from drawodds.results.types import (
    Answer,
    Audit,
    Cell,
    Choices,
    Deals,
    Odds,
    Outcome,
    Play,
    Prospects,
    Result,
)

_Row = Sequence[Cell]


def flat_table(result: Result) -> Iterator[_Row]:
    """The headings, and then the rows."""
    match result:
        case Odds():
            return _odds(result)
        case Play():
            return _play(result)
        case Choices():
            return _choices(result)
        case Deals():
            return _deals(result)
        case Audit():
            return _audit(result)
    raise NotImplementedError(type(result))


def _audit(result: Audit) -> Iterator[_Row]:
    keys = ["name", "observed", "expected", "p", "adjusted_p", "method", "detectable"]
    yield [*keys, "deals"]
    for test in result.tests:
        yield [*(getattr(test, key) for key in keys), result.deals]


def _deals(result: Deals) -> Iterator[_Row]:
    yield list(result.setup.seats)
    for deal in result.deals:
        yield list(deal.values())


def _ratio(fraction: Fraction | None) -> _Row:
    # In one cell, a spreadsheet would read 3/16 as a date.
    return (None, None) if fraction is None else fraction.as_integer_ratio()


def _odds(result: Odds) -> Iterator[_Row]:
    simulated = result.method == "simulation"
    details = ["hits", "trials", "low", "high"] if simulated else ["numerator", "denominator"]
    ranged = result.answers[0].draw is not None
    varied, aimed = bool(result.setup.vary), result.target is not None
    details += ["exact"] * result.compared + ["draw"] * ranged
    details += ["copies"] * varied + ["meets_target"] * aimed
    yield ["size", "seat", "value", "method", "probability", *details]
    method = result.method if result.finished else "simulation cut short"
    for answer in result.answers:
        size = next(iter(answer.deal.values())) if answer.deal else None
        exact = dict(_chances(answer.exact)) if answer.exact else {}
        for value, item in _chances(answer):
            numbers = _ratio(item.fraction)
            if simulated:
                numbers = item.hits, answer.trials, *(item.interval or (None, None))
            truth = [exact[value].probability if value in exact else None] * result.compared
            place = [
                *[answer.draw] * ranged,
                *(answer.copies or {}).values(),
                *[answer.meets_target] * aimed,
            ]
            yield [size, answer.seat, value, method, item.probability, *numbers, *truth, *place]


def _chances(answer: Answer) -> Sequence[tuple[float | None, Answer | Outcome]]:
    return [(as_number(outcome.value), outcome) for outcome in answer.distribution or ()] or [
        (None, answer)
    ]


def _choices(result: Choices) -> Iterator[_Row]:
    yield ["mulligan", "throw", "keep", "value", "numerator", "denominator"]
    for each in result.choices:
        yield [
            each.mulligan,
            each.throw,
            each.keep,
            each.value,
            *_ratio(each.fraction),
        ]


def _play(result: Play) -> Iterator[_Row]:
    draws = [f"win_by_{draw}" for draw in range(1, result.draws + 1)]
    headings = ["discard", "method", "distance", "expected_draws", "useful_copies", "useful"]
    scored = result.points is not None
    tiles = ["waits_copies", "waits", "upgrades_copies", "upgrades"]
    yield [*headings, *draws, *tiles, *["points"] * scored]
    hands: list[tuple[str, Prospects]] = [(each.card, each) for each in result.discards or ()]
    for card, hand in hands or [("", result)]:
        method = "over budget" if hand.win_by is None else "estimate" if hand.estimate else "exact"
        chances = hand.win_by or [None] * result.draws
        values = hand.distance, hand.expected_draws, *_copies(hand.useful), *chances
        others = *_copies(hand.waits), *_copies(hand.upgrades), *[hand.points] * scored
        yield [card, method, *values, *others]


def _copies(cards: Mapping[str, int] | None) -> _Row:
    return sum((cards or {}).values()), " ".join(cards or ())
