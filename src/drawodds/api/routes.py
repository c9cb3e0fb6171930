"""Choosing between the two exact engines. The choice changes how long a count takes, never what.

The cost of a listing is known before it starts, and the fold's is not. So the fold goes first, and
gives way once it has spent what the listing would.
"""

import sys
from collections.abc import Callable, Sequence
from functools import cached_property

from drawodds.base.budget import WORK, Budget
from drawodds.base.errors import TooLargeError
from drawodds.counting.exact import count_deals
from drawodds.counting.ranges import count_with_ranges
from drawodds.counting.readers import GROUPINGS
from drawodds.games.situation import Table
from drawodds.listing.plan import Listing, plan_listing, pools_of
from drawodds.questions.simplify import simplify
from drawodds.questions.tree import Query, leaves
from drawodds.reports import progress

_IMPORT_WORK = 600_000  # Numba's
_QUICK_WORK = 15_000  # a fold this short is not worth planning against

Ways = list[dict[int, int]]  # for each deal of the sweep, by value


def count_queries(queries: Sequence[Query], table: Table, work: int = WORK) -> list[Ways]:
    """Raises `TooLargeError` if neither engine can do it with this much work."""
    with progress.counting() as show:
        lister = _Lister(queries, table, work)
        start = 0 if "numba" in sys.modules else _IMPORT_WORK
        suits_a_list = table.ranges or _has_many_states(queries)
        patience = start / 6 if suits_a_list else start + _QUICK_WORK

        def give_way(spent: float) -> None:
            show(None)
            if spent >= patience and lister.listings and spent >= patience + lister.work:
                raise TooLargeError("a listing is quicker")

        if not patience and lister.listings:
            return lister.run(show)
        try:
            budget = Budget(work, give_way)
            return [_fold(query, table, budget) for query in queries]
        except TooLargeError:
            if not lister.listings:
                raise
        return lister.run(show)


def _has_many_states(queries: Sequence[Query]) -> bool:
    kinds = {type(leaf) for query in queries for leaf in leaves(*query.roots)}
    return any(GROUPINGS[kind].has_many_states for kind in GROUPINGS.keys() & kinds)


def _fold(query: Query, table: Table, budget: Budget) -> Ways:
    query = Query(*simplify(query.roots))
    if table.ranges:
        return count_with_ranges(count_deals, query, table, budget)
    return count_deals(query, table, budget)


class _Lister:
    def __init__(self, queries: Sequence[Query], table: Table, work: int) -> None:
        self._queries, self._table, self._allowed = queries, table, work

    @cached_property
    def listings(self) -> list[tuple[list[Query], Listing]] | None:
        """One for each deal of the sweep, and each group of queries that read the same hands."""
        groups: dict[object, list[Query]] = {}
        for query in self._queries:
            groups.setdefault(pools_of(query.roots, self._table), []).append(query)
        listings, left = [], float(self._allowed)
        try:
            for deal in reversed(range(len(self._table.sizes))):
                for group in groups.values():
                    roots = [root for query in group for root in query.roots]
                    listing = plan_listing(roots, self._table, deal, left)
                    listings.append((group, listing))
                    left -= listing.work
        except TooLargeError:
            return None
        return listings[::-1]

    @cached_property
    def work(self) -> float:
        return sum(listing.work for _, listing in self.listings or ())

    def run(self, show: Callable[[float | None], None]) -> list[Ways]:
        from drawodds.listing.run import run_listing

        progress.announce_compiling()
        counts: dict[Query, Ways] = {query: [] for query in self._queries}
        done = 0.0
        for group, listing in self.listings or ():

            def advance(part: float, done: float = done, work: float = listing.work) -> None:
                show((done + part * work) / self.work)

            for query, ways in dict(
                zip(group, run_listing(listing, group, advance), strict=True)
            ).items():
                counts[query].append(ways)
            done += listing.work
        return [counts[query] for query in self._queries]
