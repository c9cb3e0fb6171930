"""Running the exact engines for every answer that a question calls for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from drawodds.base import progress
from drawodds.base.budget import WORK, Budget
from drawodds.base.errors import DrawoddsError, TooLargeError
from drawodds.base.garbage import not_collecting
from drawodds.base.language import tr
from drawodds.exact.route import Counter, Ways
from drawodds.games.situation import Situation
from drawodds.questions.answers import exact_answer, rows
from drawodds.questions.queries import Queries
from drawodds.questions.ratio import Ratio, divides_by_zero
from drawodds.questions.tree import Query, constant, opposite
from drawodds.questions.varying import Asked
from drawodds.results.types.odds import Answer, History, Odds

if TYPE_CHECKING:
    from drawodds.questions.steps.model import Steps

_SHORT_WORK = WORK // 10
_BUDGETS_FOR_A_SWEEP = 10


def count_each(asked: Sequence[Asked]) -> list[Odds]:
    """Exact answers for each deck. A condition that only some decks can meet is no error."""
    work, results = WORK * min(_BUDGETS_FOR_A_SWEEP / len(asked), 1), []
    for done, each in enumerate(asked):
        progress.report("counting", done or None, len(asked))
        results.append(each.result("exact", count_answers(each.situation, each.queries, work)))
    answers = (answer for result in results for answer in result.answers)
    if not any(answer.probability is not None or answer.distribution for answer in answers):
        raise never_holds()
    return results


def count_answers(situation: Situation, queries: Queries, work: float) -> tuple[Answer, ...]:
    different = _different(queries)
    counted, histories = _count(list(different.values()), queries.steps, situation, work)
    counts = dict(zip(different, counted, strict=True))
    counts |= {seat: counts[same] for seat, same in queries.same_as.items()}
    answers = [
        (row, exact_answer(row, counts[row.seat][row.size])) for row in rows(situation, queries)
    ]
    return tuple(
        replace(it, history=histories[row.size]) if histories else it for row, it in answers
    )


def refuse_impossible_given(decks: Sequence[tuple[Situation, Queries]]) -> None:
    """Raise if a short count proves that no deal meets the condition."""
    for situation, queries in decks:
        conditions = [Query(constant(0), query.given) for query in _different(queries).values()]
        if conditions[0].given is None:
            return
        try:
            counted, _ = _count(conditions, queries.steps, situation, _SHORT_WORK)
        except TooLargeError:
            return
        if any(map(any, counted)):
            return
    raise never_holds()


def proves_no_zero_divisor(situation: Situation, queries: Queries) -> bool:
    """Raise if a short count finds a deal that divides by zero. False if it cannot tell."""
    zeros = [
        Query(is_zero, query.given)
        for query in _different(queries).values()
        if isinstance(query.question, Ratio)
        and (is_zero := opposite(query.question.denominator)).high
    ]
    try:
        counted = _count(zeros, queries.steps, situation, _SHORT_WORK)[0] if zeros else []
    except TooLargeError:
        return False
    if any(1 in ways for by_size in counted for ways in by_size):
        raise divides_by_zero()
    return True


def _count(
    queries: Sequence[Query], steps: "Steps | None", situation: Situation, work: float
) -> tuple[list[Ways], list[History]]:
    """Each query's ways, and with steps what they did, for each size or number of draws."""
    table = situation.table
    if steps is None:
        with not_collecting():
            return Counter(queries, table, Budget(work)).count(table), []

    from drawodds.exact.steps.solve import solvers  # few questions need it

    with not_collecting():
        each = solvers(queries, steps, table, work)
        found = [answer for solver in each for answer in solver.answers(situation)]
    return [[ways[at] for ways, _ in found] for at in range(len(queries))], [h for _, h in found]


def too_large_for_best(steps: "Steps", error: TooLargeError) -> TooLargeError:
    cause = tr(
        "best is always exact, and this is too large: {cause}. Tell fewer cards "
        "apart, throw fewer (most=), take fewer steps, give the hand (with play or "
        "{--holds}), or spell the choice out with prefer, which can be simulated.",
        cause=error.cause,
    )
    refusal = steps.error(steps.best or 0, cause)
    return TooLargeError(refusal.cause, refusal.text, refusal.position, refusal.argument)


def _different(queries: Queries) -> dict[str | None, Query]:
    return {seat: query for seat, query in queries.by_seat.items() if seat not in queries.same_as}


def never_holds() -> DrawoddsError:
    return DrawoddsError(tr("{--given} can never hold: no possible deal meets it"))
