"""The fold, for a deal with ranges: one count for each matchup that the question tells apart."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import lcm

from drawodds.base.budget import Budget
from drawodds.games.model import CardSet, members
from drawodds.games.situation import Table
from drawodds.questions.classes import card_sets, partition
from drawodds.questions.matchups import Matchup, matchups
from drawodds.questions.tree import Query, constant, leaves, operation

Count = Callable[[Query, Table, Budget], list[dict[int, int]]]

_LEAST_WORK = 200  # of one count


def count_with_ranges(
    count: Count, query: Query, table: Table, budget: Budget
) -> list[dict[int, int]]:
    classes = partition([*card_sets(leaves(*query.roots)), (1 << len(table.pile)) - 1])
    found = matchups(table, classes, budget.spend)
    budget.foresee(len(found) * _LEAST_WORK)
    # Counts of different tables have different scales, so the deals left out must be counted too.
    excluded = query.question.low - 1
    whole = Query(
        operation("if", query.given or constant(True), query.question, constant(excluded))
    )
    chances: list[dict[int, Fraction]] = [{} for _ in table.sizes]
    for matchup, ways in found.items():
        budget.spend(_LEAST_WORK)
        for total, counts in zip(
            chances, count(whole, _placed(table, classes, matchup), budget), strict=True
        ):
            deals = sum(counts.values())
            for value in counts.keys() - {excluded}:
                total[value] = total.get(value, 0) + Fraction(ways * counts[value], deals)
    scales = [lcm(*(chance.denominator for chance in total.values())) for total in chances]
    return [
        {value: int(total[value] * scale) for value in sorted(total)}
        for total, scale in zip(chances, scales, strict=True)
    ]


def _placed(table: Table, classes: Sequence[CardSet], matchup: Matchup) -> Table:
    """Any card stands for its class."""
    pile, held = list(table.pile), [list(hand) for hand in table.held]
    for each, hand in zip(table.ranges, matchup, strict=True):
        for kind in hand:
            card = next(card for card in members(classes[kind]) if pile[card])
            pile[card] -= 1
            held[each.seat][card] += 1
    return replace(table, pile=tuple(pile), held=tuple(map(tuple, held)), ranges=())
