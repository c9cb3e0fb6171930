"""Choosing between the two exact engines. The choice changes how long a count takes, never what.

The cost of a listing is known before it starts, and the fold's is not. So the fold goes first, and
gives way once it has spent what the listing would.
"""

import sys
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from drawodds.base import progress
from drawodds.base.budget import Budget
from drawodds.base.errors import TooLargeError
from drawodds.exact.fold.deals import count_deals
from drawodds.exact.fold.ranges import count_with_ranges
from drawodds.exact.fold.readers import GROUPINGS
from drawodds.exact.listing.plan import Listing, Planner, pools_of
from drawodds.games.situation import Table
from drawodds.questions.simplify import simplify
from drawodds.questions.tree import Query, leaves

if TYPE_CHECKING:
    from drawodds.exact.listing.run import Runner

_IMPORT_WORK = 600_000  # Numba's
_QUICK_WORK = 15_000  # a fold this short is not worth planning against
_START_WORK = 700  # of any fold, which it does not charge

Ways = list[dict[int, int]]  # for each deal of the sweep, by value
Show = Callable[[float | None], None]


class Counter:
    """Counts the same queries on one table, or on each of the tables that steps can lead to."""

    def __init__(self, queries: Sequence[Query], table: Table, budget: Budget, show: Show) -> None:
        self._queries, self._table, self._budget, self._show = queries, table, budget, show
        self._folds_first = True
        self._groups: dict[object, _Group] = {}

    def count(self, table: Table, tables: int = 1) -> list[Ways]:
        """`tables` is how many there will be. Raises `TooLargeError` if neither engine fits."""
        listings = cache(partial(self._plan, table))
        patience = self._patience(tables)

        def give_way(spent: float) -> None:
            self._show(None)
            planned = listings() if spent >= patience else None
            if planned and spent >= patience + sum(listing.work for _, listing in planned):
                raise TooLargeError("a listing is quicker")

        if (self._folds_first and patience) or not listings():
            allowed = self._budget.left
            budget = Budget(allowed, give_way)
            try:
                counts = [_fold(query, table, budget) for query in self._simplified]
            except TooLargeError:
                if not listings():
                    raise
                self._folds_first = False
            else:
                self._budget.spend(allowed - budget.left + _START_WORK * (tables > 1))
                return counts
        return self._list(listings() or [])

    def _patience(self, tables: int) -> float:
        if tables > 1:  # they share a budget, so the choice must not depend on what is loaded
            return _IMPORT_WORK / tables
        start = 0 if "numba" in sys.modules else _IMPORT_WORK
        kinds = {type(leaf) for query in self._queries for leaf in leaves(*query.roots)}
        many_states = any(GROUPINGS[kind].has_many_states for kind in GROUPINGS.keys() & kinds)
        return start / 6 if many_states or self._table.ranges else start + _QUICK_WORK

    @cached_property
    def _simplified(self) -> list[Query]:
        return [Query(*simplify(query.roots)) for query in self._queries]

    @cached_property
    def _hands(self) -> list[set[tuple[int, ...]]]:
        return [{leaf.seats for leaf in leaves(*query.roots)} for query in self._queries]

    def _plan(self, table: Table) -> list[tuple["_Group", Listing]] | None:
        """One for each deal of the sweep, and each group of queries that pool the seats alike."""
        members: dict[object, list[int]] = {}
        for at, hands in enumerate(self._hands):
            members.setdefault(pools_of(hands, table), []).append(at)
        keys = list(map(tuple, members.values()))
        for key in keys:
            if key not in self._groups:
                self._groups[key] = _Group(key, [self._queries[at] for at in key], self._table)
        listings, left = [], self._budget.left
        try:
            for deal in reversed(range(len(table.sizes))):
                for group in map(self._groups.__getitem__, keys):
                    listing = group.planner.plan(table, deal, left)
                    listings.append((group, listing))
                    left -= listing.work
        except TooLargeError:
            return None
        return listings[::-1]

    def _list(self, listings: Sequence[tuple["_Group", Listing]]) -> list[Ways]:
        progress.announce_compiling()
        counts: list[Ways] = [[] for _ in self._queries]
        done, whole = 0.0, sum(listing.work for _, listing in listings)

        def show(before: float, work: float, part: float) -> None:
            self._show((before + part * work) / whole)

        for group, listing in listings:
            found = group.runner.run(listing, partial(show, done, listing.work))
            for at, ways in zip(group.places, found, strict=True):
                counts[at].append(ways)
            done += listing.work
        self._budget.spend(min(whole, self._budget.left))
        return counts


def _fold(query: Query, table: Table, budget: Budget) -> Ways:
    if table.ranges:
        return count_with_ranges(count_deals, query, table, budget)
    return count_deals(query, table, budget)


class _Group:
    def __init__(self, places: Sequence[int], queries: Sequence[Query], table: Table) -> None:
        self.places, self._queries, self._table = places, queries, table
        self.planner = Planner([root for query in queries for root in query.roots])

    @cached_property
    def runner(self) -> "Runner":
        from drawodds.exact.listing.run import Runner

        table = self._table
        seats = {seat for hand in self.planner.hands for seat in hand}
        seats |= {each.seat for each in table.ranges}
        return Runner(
            self._queries, seats, tuple(map(sum, zip(table.pile, *table.held, strict=True)))
        )
