"""Endings of steps that tell fewer cards apart than the question does.

A mulligan that counts lands need not know their colours. If no step reads a difference, then among
the hands with so many cards of each of the steps' classes, each is as likely as in a plain deal. So
the steps run on their own few classes, and one plain count of each size gives the rest.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import comb, prod
from operator import add

from drawodds.base import limits
from drawodds.base.budget import Budget
from drawodds.base.gmp import mpq
from drawodds.exact.route import Counter
from drawodds.exact.steps.endings import Chances, Ending
from drawodds.exact.steps.moves import Move
from drawodds.exact.steps.view import View, selections
from drawodds.games.model import Counts
from drawodds.games.situation import Table
from drawodds.questions.classes import number_of_hands
from drawodds.questions.functions.total import Total
from drawodds.questions.tree import Node, Query, constant, leaves, operation

_FEW_HANDS = 100  # that the steps tell apart
_WORTH_IT = 4  # times fewer hands


def is_worth_refining(roots: Sequence[Node], coarse: View, fine: View, table: Table) -> bool:
    """Known cards, or other seats that are read, would tell a class's cards apart."""
    size, read = table.sizes[0][0], {seat for leaf in leaves(*roots) for seat in leaf.seats}
    few, many = (number_of_hands(view.stock, size) for view in (coarse, fine))
    largest = max(max(root.high, -root.low) + 1 for root in roots)
    fits = largest * prod(copies + 1 for copies in coarse.stock) <= limits.LARGEST_VALUE
    is_blind = not any(table.held[0]) and read <= {0}
    return is_blind and fits and few <= min(_FEW_HANDS, many / _WORTH_IT)


class Refining:
    def __init__(
        self, roots: Sequence[Node], coarse: View, fine: View, table: Table, budget: Budget
    ) -> None:
        self._roots, self._view, self._table, self._budget = roots, coarse, table, budget
        self._parts = [[fine.stock[k] for k in fine.index.within(c)] for c in coarse.classes[:-1]]
        counter = coarse.classes[-1]
        self._reads_counter = any(counter in leaf.card_sets for leaf in leaves(*roots))

    def tie(self, move: Move) -> float:
        """The chance that a choice, though one to the steps, is among cards that differ."""
        if len(move.options) > 1:
            return 1
        picks = zip(self._parts, move.offered, move.options[0].thrown, strict=False)
        alike = (
            sum(comb(copies, offered) for copies in parts) / comb(sum(parts), offered)
            for parts, offered, picked in picks
            if 0 < abs(picked) < offered
        )
        return 1 - prod(alike)

    def chances(self, reached: Mapping[Ending, mpq]) -> list[Chances]:
        """Each root's distribution, from the chance of each ending."""
        finals: dict[int, dict[Counts, mpq]] = defaultdict(lambda: defaultdict(int))
        for (hand, deck, owed, _), chance in reached.items():
            self._budget.spend(5 * number_of_hands(deck, owed))
            own, each = finals[hand[-1] * self._reads_counter], chance / comb(sum(deck), owed)
            for drawn, ways in selections(deck[:-1], owed):
                own[tuple(map(add, hand, drawn))] += each * ways
        totals: list[Chances] = [defaultdict(int) for _ in self._roots]
        for mulligans, own in finals.items():
            self._add_values(own, mulligans, totals)
        return totals

    def _add_values(
        self, finals: Mapping[Counts, mpq], mulligans: int, totals: list[Chances]
    ) -> None:
        """Counts each value together with the hand's classes, packed into one number."""
        stock, sizes = self._view.stock[:-1], sorted(set(map(sum, finals)))
        # The size gives the last class.
        *places, span = (prod(n + 1 for n in stock[:kind]) for kind in range(len(stock)))
        weights = tuple(zip(self._view.classes, places, strict=False))
        high = sum(min(n, sizes[-1]) * place for n, place in zip(stock, places, strict=False))
        classes = Total(0, high, False, (0,), weights) if weights else constant(0)
        queries = [
            Query(operation("sum", operation("multiply", root, constant(span)), classes))
            for root in self._roots
        ]
        each = {
            (sum(hand), sum(n * place for n, place in zip(hand, places, strict=False))): chance
            / prod(map(comb, stock, hand))
            for hand, chance in finals.items()
        }
        held = (*self._table.held[0][:-1], mulligans)
        table = replace(self._table, held=(held,), sizes=tuple((n + mulligans,) for n in sizes))
        counted = Counter(queries, table, self._budget).count(table)
        for total, by_size in zip(totals, counted, strict=True):
            for size, ways in zip(sizes, by_size, strict=True):
                # An engine may give its ways with a common factor taken out.
                scale = mpq(comb(sum(stock), size), sum(ways.values()))
                for packed, count in ways.items():
                    value, key = divmod(packed, span)
                    if chance := each.get((size, key)):
                        total[value] += chance * count * scale
