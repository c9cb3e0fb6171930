"""Running the exact engines for every answer that a question calls for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from drawodds.base import progress
from drawodds.base.budget import WORK, Budget
from drawodds.base.errors import DrawoddsError, TooLargeError
from drawodds.base.garbage import not_collecting
from drawodds.base.language import option, tr
from drawodds.exact.route import Counter, Ways
from drawodds.games.situation import Situation
from drawodds.questions.answers import exact_answer, rows
from drawodds.questions.queries import Queries
from drawodds.questions.ratio import Ratio, divides_by_zero
from drawodds.questions.tree import Query, constant, leaves, opposite
from drawodds.questions.varying import Asked
from drawodds.results.types.odds import Answer, History, Odds

if TYPE_CHECKING:
    from drawodds.questions.steps.model import Steps

_SHORT_WORK = WORK // 10
_BUDGETS_FOR_A_SWEEP, _BUDGETS_FOR_A_TABLE = 10, 12


def count_each(asked: Sequence[Asked], sharing: int = 0) -> list[Odds]:
    """Exact answers for each deck. A condition that only some decks can meet is no error.

    `sharing` counts share the budget, if there are more than these.
    """
    budgets = _BUDGETS_FOR_A_TABLE if sharing > len(asked) else _BUDGETS_FOR_A_SWEEP
    work, results = WORK * min(budgets / max(len(asked), sharing), 1), []

    def counted(one: Asked) -> Odds:
        return one.result("exact", count_answers(one.situation, one.queries, work))

    for done, each in enumerate(asked):
        progress.report("counting", None if sharing else done or None, len(asked))
        results.append(each.both_readings(counted))
    answers = (answer for result in results for answer in result.answers)
    is_met = any(answer.probability is not None or answer.distribution for answer in answers)
    if not (is_met or asked[0].is_one_of_many):
        raise never_holds(asked[0].queries)
    refuse_late_given(asked, results)
    return results


def count_answers(situation: Situation, queries: Queries, work: float) -> tuple[Answer, ...]:
    different = _different(queries)
    try:
        counted, histories = _count(list(different.values()), queries.steps, situation, work)
    except MemoryError:
        raise TooLargeError(tr("counting ran out of memory")) from None
    counts = dict(zip(different, counted, strict=True))
    counts |= {seat: counts[same] for seat, same in queries.same_as.items()}
    answers = [
        (row, exact_answer(row, counts[row.seat][row.size])) for row in rows(situation, queries)
    ]
    return tuple(
        replace(it, history=histories[row.size]) if histories else it for row, it in answers
    )


def ever_true(situation: Situation, queries: Sequence[Query], steps: "Steps | None") -> bool | None:
    """Whether some deal makes one of the questions true. None if a short count cannot tell."""
    if not (queries := [query for query in queries if query.question.high]):
        return False
    try:
        counted, _ = _count(queries, steps, situation, _SHORT_WORK)
    except TooLargeError:
        return None
    return any(ways.get(1) for by_size in counted for ways in by_size)


def refuse_impossible_given(decks: Sequence[tuple[Situation, Queries]]) -> None:
    """Raise if a short count proves that no deal meets the condition."""
    for situation, queries in decks:
        met = [Query(constant(True), query.given) for query in _different(queries).values()]
        if met[0].given is None and not (queries.steps and queries.steps.has_given):
            return
        if ever_true(situation, met, queries.steps) is not False:
            return
    raise never_holds(decks[0][1])


def refuse_late_given(asked: Sequence[Asked], results: Sequence[Odds]) -> None:
    """A condition on the last hand that rules the question out was meant for an earlier one."""
    answers = (answer for result in results for answer in result.answers)
    if (
        asked[0].is_one_of_many
        or not (asked[0].queries.steps and asked[0].setup.given)
        or any(answer.probability or answer.kind != "probability" for answer in answers)
    ):
        return

    def ever(reading: Callable[[Query], Query]) -> set[bool | None]:
        return {
            ever_true(situation, [*map(reading, queries.by_seat.values())], queries.steps)
            for _, situation, queries, *_ in asked
        }

    is_certain = results[0].method == "exact" or ever(lambda query: query) == {False}
    if is_certain and ever(lambda query: Query(query.question)) != {False}:
        raise DrawoddsError(
            tr(
                "{--given} is about the hand after the last step, and there it rules the question "
                "out. For an earlier hand, write {step} at that point of the steps.",
                step=option("then", f"given({' and '.join(asked[0].setup.given)})"),
            )
        )


def refuse_forgotten_board(situation: Situation, queries: Queries) -> None:
    """Raise for a comparison that a player can only meet with the common cards."""
    for readings in queries.own_cards:
        alone = [Query(each.alone) for each in readings]
        pooled = [Query(each.with_common) for each in readings]
        if (
            ever_true(situation, alone, queries.steps) is False
            and ever_true(situation, pooled, queries.steps) is not False
        ):
            written, scope, *_ = readings[0]
            read = [seat for leaf in leaves(readings[0].alone) for seat in leaf.seats]
            player = situation.seats[min({*read} - {*situation.common} or situation.players)]
            cause = tr(
                "{player}'s own cards can never meet this. To count the {common} too, write "
                "({player} + {common}) before the dot.",
                player=player,
                common=" + ".join(situation.game.common),
            )
            raise scope.error(cause, written)


def proves_no_zero_divisor(situation: Situation, queries: Queries) -> bool:
    """Raise if a short count finds a deal that divides by zero. False if it cannot tell."""
    zeros = [
        Query(opposite(query.question.denominator), query.given)
        for query in _different(queries).values()
        if isinstance(query.question, Ratio)
    ]
    if found := ever_true(situation, zeros, queries.steps):
        raise divides_by_zero()
    return found is False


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


def too_large_for_best(
    steps: "Steps", error: TooLargeError, *, hand_is_known: bool = False
) -> TooLargeError:
    cause = tr(
        "best is always exact, and this is too large: {cause}. Tell fewer cards apart, throw "
        "fewer (most=), or take fewer steps.",
        cause=error.cause,
    )
    if not hand_is_known:
        cause += tr(
            " Or give the hand (with play or {--holds}), or spell the choice out with prefer, "
            "which can be simulated."
        )
    refusal = steps.error(steps.best or 0, cause)
    return TooLargeError(refusal.cause, refusal.text, refusal.position, refusal.argument)


def _different(queries: Queries) -> dict[str | None, Query]:
    return {seat: query for seat, query in queries.by_seat.items() if seat not in queries.same_as}


def never_holds(queries: Queries) -> DrawoddsError:
    if queries.steps and queries.steps.has_given:
        return DrawoddsError(tr("{--then}: no possible game meets every given"))
    return DrawoddsError(tr("{--given} can never hold: no possible deal meets it"))
