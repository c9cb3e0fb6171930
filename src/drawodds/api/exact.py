"""Running the counting engine for every answer that a question calls for."""

from drawodds.api.answers import exact_answer, rows
from drawodds.base.errors import DrawoddsError, TooLargeError
from drawodds.base.results import Answer
from drawodds.counting.budget import WORK, Budget
from drawodds.counting.fold import count_deals
from drawodds.games.situation import Situation
from drawodds.questions.queries import Queries
from drawodds.questions.ratio import Ratio, divides_by_zero
from drawodds.questions.tree import Query, constant, opposite


def count_answers(situation: Situation, queries: Queries) -> tuple[Answer, ...]:
    budget = Budget()
    counts: dict[str | None, list[dict[int, int]]] = {}
    for seat, query in queries.by_seat.items():
        same = queries.same_as.get(seat or "")
        counts[seat] = counts[same] if same else count_deals(query, situation.table, budget)
    if not any(ways for by_size in counts.values() for ways in by_size):
        raise _never_holds()
    return tuple(exact_answer(row, counts[row.seat][row.size]) for row in rows(situation, queries))


def refuse_impossible_given(situation: Situation, queries: Queries) -> None:
    """Raise if a short count proves that no deal meets the condition."""
    budget = Budget(WORK // 10)
    try:
        for query in queries.by_seat.values():
            if any(count_deals(Query(constant(0), query.given), situation.table, budget)):
                return
    except TooLargeError:
        return
    raise _never_holds()


def proves_no_zero_divisor(situation: Situation, queries: Queries) -> bool:
    """Raise if a short count finds a deal that divides by zero. False if it cannot tell."""
    budget = Budget(WORK // 10)
    for query in queries.by_seat.values():
        if isinstance(query.question, Ratio):
            is_zero = Query(opposite(query.question.denominator), query.given)
            try:
                counts = (
                    count_deals(is_zero, situation.table, budget) if is_zero.question.high else []
                )
            except TooLargeError:
                return False
            if any(1 in ways for ways in counts):
                raise divides_by_zero()
    return True


def _never_holds() -> DrawoddsError:
    return DrawoddsError("--given can never hold: no possible deal meets it")
