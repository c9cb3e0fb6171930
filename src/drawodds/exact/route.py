"""Choosing between the fold and the listing. That changes how long a count takes, never what.

The cost of a listing is known before it starts, and the fold's is not. So the fold goes first, and
gives way once it has spent what the listing would. The choice reads only the question and the deal.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from drawodds.base.budget import Budget
from drawodds.base.errors import TooLargeError
from drawodds.exact.fold.fold import count_deals
from drawodds.exact.fold.readers import has_many_states
from drawodds.games.situation import Table
from drawodds.questions.functions.tabled import Tabled
from drawodds.questions.simplify import simplify
from drawodds.questions.tree import Query, leaves

if TYPE_CHECKING:
    from drawodds.exact.listing.groups import Groups, Listings

_PATIENCE = 100_000  # with the fold, for the sake of not loading the listing's kernel
_LOADING_WORK = 600_000  # of that kernel, which many tables share
_START_WORK = 700  # of any fold, which it does not charge

Ways = list[dict[int, int]]  # for each deal of the sweep, by value


class Counter:
    """Counts the same queries on one table, or on each of the tables that steps can lead to."""

    def __init__(self, queries: Sequence[Query], table: Table, budget: Budget) -> None:
        self._queries, self._table, self._budget = queries, table, budget
        self._folds_first = True

    def count(self, table: Table, tables: int = 1) -> list[Ways]:
        """`tables` is how many there will be. Raises `TooLargeError` if neither engine fits."""
        plans: list[Listings | None] = []
        patience = _PATIENCE if tables == 1 else _LOADING_WORK / tables

        def listings() -> "Listings | None":
            if not plans:
                plans.append(self._groups.plan(table, self._budget.left))
            return plans[0]

        def listing_is_quicker(spent: float) -> bool:
            planned = listings() if spent >= patience else None
            return planned is not None and spent >= patience + planned.work

        is_hopeless = not self._folds_first or (tables == 1 and self._compares_kickers())
        if not (is_hopeless and listings()):
            allowed = self._budget.left
            budget = Budget(allowed, listing_is_quicker)
            try:
                counts = [_fold(query, table, budget) for query in self._simplified]
            except TooLargeError:
                if not listings():
                    raise
                self._folds_first = False
            else:
                self._budget.spend(allowed - budget.left + _START_WORK * (tables > 1))
                return counts
        planned = listings()
        assert planned
        counts = planned.run()
        self._budget.spend(min(planned.work, self._budget.left))
        return counts

    def _compares_kickers(self) -> bool:
        """That gives the fold a state for nearly every deal."""
        read = leaves(*self._queries[0].roots)
        return len({leaf.seats for leaf in read if has_many_states(leaf)}) > 1

    @cached_property
    def _simplified(self) -> list[Query]:
        return [Query(*simplify(query.roots)) for query in self._queries]

    @cached_property
    def _groups(self) -> "Groups":
        from drawodds.exact.listing.groups import Groups  # a quick fold never needs it

        return Groups(self._queries, self._table)


def _fold(query: Query, table: Table, budget: Budget) -> Ways:
    if table.ranges:
        from drawodds.exact.fold.ranges import count_with_ranges

        return count_with_ranges(_fold_known_hands, query, table, budget)
    return _fold_known_hands(query, table, budget)


def _fold_known_hands(query: Query, table: Table, budget: Budget) -> Ways:
    if any(isinstance(leaf, Tabled) for leaf in leaves(*query.roots)):
        from drawodds.exact.fold.blocks import count_by_blocks  # it imports NumPy

        return count_by_blocks(query, table, budget)
    return count_deals(query, table, budget)
