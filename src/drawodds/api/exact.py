"""Running the exact engines for every answer that a question calls for."""

from collections.abc import Sequence

from drawodds.api.answers import exact_answer, rows
from drawodds.api.routes import Counter, Ways
from drawodds.base.budget import WORK, Budget
from drawodds.base.errors import DrawoddsError, TooLargeError
from drawodds.base.results import Answer
from drawodds.games.situation import Situation, Table
from drawodds.questions.queries import Queries
from drawodds.questions.ratio import Ratio, divides_by_zero
from drawodds.questions.tree import Query, constant, opposite
from drawodds.reports import progress

_SHORT_WORK = WORK // 10


def count_answers(situation: Situation, queries: Queries) -> tuple[Answer, ...]:
    different = _different(queries)
    counted = count_queries(list(different.values()), situation.table)
    counts = dict(zip(different, counted, strict=True))
    counts |= {seat: counts[same] for seat, same in queries.same_as.items()}
    if not any(map(any, counted)):
        raise _never_holds()
    return tuple(exact_answer(row, counts[row.seat][row.size]) for row in rows(situation, queries))


def refuse_impossible_given(situation: Situation, queries: Queries) -> None:
    """Raise if a short count proves that no deal meets the condition."""
    conditions = [Query(constant(0), query.given) for query in _different(queries).values()]
    try:
        if conditions[0].given is None or any(
            map(any, count_queries(conditions, situation.table, _SHORT_WORK))
        ):
            return
    except TooLargeError:
        return
    raise _never_holds()


def proves_no_zero_divisor(situation: Situation, queries: Queries) -> bool:
    """Raise if a short count finds a deal that divides by zero. False if it cannot tell."""
    zeros = [
        Query(is_zero, query.given)
        for query in _different(queries).values()
        if isinstance(query.question, Ratio)
        and (is_zero := opposite(query.question.denominator)).high
    ]
    try:
        counted = count_queries(zeros, situation.table, _SHORT_WORK) if zeros else []
    except TooLargeError:
        return False
    if any(1 in ways for by_size in counted for ways in by_size):
        raise divides_by_zero()
    return True


def count_queries(queries: Sequence[Query], table: Table, work: int = WORK) -> list[Ways]:
    with progress.counting() as show:
        return Counter(queries, table, Budget(work), show).count(table)


def _different(queries: Queries) -> dict[str | None, Query]:
    return {seat: query for seat, query in queries.by_seat.items() if seat not in queries.same_as}


def _never_holds() -> DrawoddsError:
    return DrawoddsError("--given can never hold: no possible deal meets it")
