"""Counting a question's deals exactly, with whichever fold suits it."""

from functools import partial

from drawodds.base.budget import Budget
from drawodds.exact.fold.attempts import attempt
from drawodds.exact.fold.crowd import Crowd
from drawodds.exact.fold.plan import Plan, make_plan
from drawodds.exact.fold.pooled import Counts, Fold
from drawodds.exact.fold.power_fold import PowerFold
from drawodds.exact.fold.residual import CONSTANT, Algebra
from drawodds.exact.fold.seating import Seating
from drawodds.exact.fold.translate import Translator
from drawodds.games.situation import Table
from drawodds.questions.tree import Node, Query, constant, leaves, operation

_CROWD = 4  # with fewer seats that may swap, polynomials are quicker than counting seats
_CROWDED_TABLE = 5  # pools, besides the last


def count_deals(query: Query, table: Table, budget: Budget) -> list[dict[int, int]]:
    """For each deal of the sweep: the question's values, each with its share of the ways to deal.

    Only deals that meet the condition are counted. Raises `TooLargeError` past the budget.
    """
    root, excluded = query.question, query.question.low - 1
    if query.given is not None:
        root = operation("if", query.given, root, constant(excluded))
    algebra = Algebra(budget)
    translator = Translator(algebra, table)
    start = translator.translate(root)
    if start.kind == CONSTANT:
        counts = [{start.number: 1} for _ in table.sizes]
    else:
        plan = make_plan(translator, start.reads, budget)
        counts = (
            attempt(partial(_count_crowd, root, table, plan), algebra, budget, budget.left)
            or attempt(
                lambda trial: PowerFold(algebra, plan, trial).shortcut(start),
                algebra,
                budget,
                budget.left,
            )
            or Fold(algebra, plan, budget).run(start)
        )
    return [
        {value: ways for value, ways in sorted(by_value.items()) if ways and value != excluded}
        for by_value in counts
    ]


def _count_crowd(root: Node, table: Table, plan: Plan, budget: Budget) -> Counts | None:
    if len(plan.room) <= _CROWDED_TABLE or any(len(leaf.seats) != 1 for leaf in leaves(root)):
        return None
    seating = Seating(root, table, budget)
    if not seating.rest.reads or max(len(kind.seats) for kind in seating.kinds) < _CROWD:
        return None
    crowd = Crowd(seating, budget)
    return [crowd.count(deal) for deal in range(len(table.sizes))]
