"""Listing several queries. Those that pool the seats alike share a listing."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from drawodds.base import progress
from drawodds.base.errors import TooLargeError
from drawodds.exact.listing.plan import Listing, Planner, hands_of, pools_of
from drawodds.games.situation import Table
from drawodds.questions.tree import Query

if TYPE_CHECKING:
    from drawodds.exact.listing.run import Runner


class _Group:
    def __init__(self, places: Sequence[int], queries: Sequence[Query], table: Table) -> None:
        self.places, self._queries, self._table = places, queries, table
        self.planner = Planner([root for query in queries for root in query.roots])

    @cached_property
    def runner(self) -> "Runner":
        from drawodds.exact.listing.run import Runner  # it imports Numba

        table = self._table
        seats = {seat for hand in self.planner.hands for seat in hand}
        seats |= {each.seat for each in table.ranges}
        cards = tuple(map(sum, zip(table.pile, *table.held, strict=True)))
        return Runner(self._queries, seats, cards)


class Listings(NamedTuple):
    """One for each deal of the sweep, and each group."""

    each: Sequence[tuple[_Group, Listing]]
    queries: int
    work: float

    def run(self) -> list[list[dict[int, int]]]:
        """For each query and each deal of the sweep, the ways by value."""
        counts: list[list[dict[int, int]]] = [[] for _ in range(self.queries)]
        done = 0.0

        def show(before: float, work: float, part: float) -> None:
            progress.report("counting", before + part * work, self.work)

        for group, listing in self.each:
            found = group.runner.run(listing, partial(show, done, listing.work))
            for at, ways in zip(group.places, found, strict=True):
                counts[at].append(ways)
            done += listing.work
        return counts


class Groups:
    """They keep their plans and programs from one table to the next."""

    def __init__(self, queries: Sequence[Query], table: Table) -> None:
        self._queries, self._table = queries, table
        self._hands = [hands_of(query.roots) for query in queries]
        self._groups: dict[tuple[int, ...], _Group] = {}

    def plan(self, table: Table, most_work: float) -> Listings | None:
        members: dict[object, list[int]] = {}
        for at, hands in enumerate(self._hands):
            members.setdefault(pools_of(hands, table), []).append(at)
        keys = list(map(tuple, members.values()))
        for key in keys:
            if key not in self._groups:
                self._groups[key] = _Group(key, [self._queries[at] for at in key], self._table)
        listings, work = [], 0.0
        try:
            for deal in reversed(range(len(table.sizes))):
                for group in map(self._groups.__getitem__, keys):
                    listing = group.planner.plan(table, deal, most_work - work)
                    listings.append((group, listing))
                    work += listing.work
        except TooLargeError:
            return None
        return Listings(listings[::-1], len(self._queries), work)
