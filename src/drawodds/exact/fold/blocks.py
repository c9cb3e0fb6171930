"""Counting one hand block by block, for a question with a function that is given by tables.

Every way to hold cards of one block is listed, and boiled down to what each function needs to know
of it. Few of these summaries differ, so the blocks can then be combined pair by pair.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from drawodds.base.budget import Budget
from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr
from drawodds.exact.fold.summaries import Column, Summary, summary_of
from drawodds.games.model import CardSet, Counts, copies_in
from drawodds.games.situation import Table
from drawodds.questions.classes import card_sets, partition
from drawodds.questions.functions.tabled import Tabled
from drawodds.questions.tree import (
    Constant,
    Leaf,
    Node,
    Operation,
    Query,
    leaves,
    value_range,
    walk,
)

_CELL_WORK = 0.025  # for one summary of one hand, in the budget's units
_CELL_BYTES = 16
_LARGEST_KEY = 1 << 62


class _Hands(NamedTuple):
    columns: Sequence[Column]  # one for each summary
    ways: Column


_BySize = dict[int, _Hands]  # by the cards taken from the pile


def count_by_blocks(query: Query, table: Table, budget: Budget) -> list[dict[int, int]]:
    read = leaves(*query.roots)
    seats = read[0].seats
    if table.ranges or any(leaf.hands != (seats,) for leaf in read):
        raise TooLargeError(tr("it tells too many cards apart to follow several hands or a range"))
    blocks = next(list(map(sum, leaf.blocks)) for leaf in read if isinstance(leaf, Tabled))
    caps = _caps(query)
    summaries = [summary_of(leaf, blocks, caps[leaf]) for leaf in read]
    held = tuple(map(sum, zip(*(table.held[seat] for seat in seats), strict=True)))
    places = [sum(table.places(seat, deal) for seat in seats) for deal in range(len(table.sizes))]
    classes = partition(card_sets(read))
    budget.doing = lambda: tr("combining the parts of the hand")
    parts = []
    for at, block in enumerate(blocks):
        within = [cards for cards in classes if cards & block]
        listing = _Listing(within, table.pile, held, max(places), budget)
        budget.spend(len(listing.ways) * (len(within) + len(read)) * _CELL_WORK / 2)
        parts.append(listing.by_size([each.of_block(at, listing.count) for each in summaries]))
    hands = parts[0]
    for at in range(1, len(blocks)):
        sizes = places if at == len(blocks) - 1 else range(max(places) + 1)
        hands = dict(_combine(hands, parts[at], sizes, summaries, at, budget))
    return [_tally(query, read, hands[size], budget) for size in places]


def _caps(query: Query) -> Mapping[Node, int]:
    """For each node, a value past which the question cannot tell its values apart."""
    caps = {root: root.high for root in query.roots}
    for node in walk(*query.roots):
        if isinstance(node, Operation):
            for part in node.operands:
                cap = node.high if node.operator == "min" else part.high
                caps[part] = max(caps.get(part, part.low), cap)
    return caps


class _Listing:
    """Every way to take up to `places` cards of some classes."""

    def __init__(
        self, classes: Sequence[CardSet], pile: Counts, held: Counts, places: int, budget: Budget
    ) -> None:
        most_ways = comb(sum(pile), min(places, sum(pile) // 2))
        self.ways: Column = np.ones(1, np.int64 if most_ways < 1 << 63 else object)
        self._sizes: Column = np.zeros(1, np.int16)
        self._counts: dict[CardSet, Column] = {}
        for cards in classes:
            copies = copies_in(cards, pile)
            budget.hold(len(self.ways) * (copies + 1) * len(classes) * _CELL_BYTES // 4)
            fits = [self._sizes + taken <= places for taken in range(copies + 1)]
            taken, before = np.nonzero(fits)
            choices = np.array([comb(copies, n) for n in range(copies + 1)], self.ways.dtype)
            self.ways = self.ways[before] * choices[taken]
            added = taken.astype(np.int16)
            self._sizes = self._sizes[before] + added
            self._counts = {other: count[before] for other, count in self._counts.items()}
            self._counts[cards] = added + copies_in(cards, held)

    def count(self, cards: CardSet) -> Column:
        inside = (count for within, count in self._counts.items() if within & cards)
        return sum(inside, np.zeros_like(self._sizes))

    def by_size(self, columns: Sequence[Column]) -> _BySize:
        (sizes, *distinct), ways = _distinct([self._sizes, *columns], self.ways)
        return {
            size: _Hands([column[sizes == size] for column in distinct], ways[sizes == size])
            for size in set(sizes.tolist())
        }


def _distinct(columns: Sequence[Column], ways: Column) -> _Hands:
    """Hands that agree in every column become one."""
    keys, span = np.zeros(len(ways), np.int64), 1
    for column in columns:
        low = int(column.min())
        values = int(column.max()) - low + 1
        if span * values > _LARGEST_KEY:
            raise TooLargeError(tr("it tells too many kinds of hand apart"))
        span *= values
        keys *= values
        keys += column - low
    if span > 16 * len(keys):
        found, keys = np.unique(keys, return_inverse=True)
        span = len(found)
    totals, example = np.zeros(span, ways.dtype), np.empty(span, np.intp)
    np.add.at(totals, keys, ways)
    example[keys] = np.arange(len(keys))
    present = np.flatnonzero(totals)
    return _Hands([column[example[present]] for column in columns], totals[present])


def _combine(
    first: _BySize,
    second: _BySize,
    sizes: Sequence[int],
    summaries: Sequence[Summary],
    at: int,
    budget: Budget,
) -> Iterator[tuple[int, _Hands]]:
    splits = {
        size: [(hands, second[size - n]) for n, hands in first.items() if size - n in second]
        for size in sizes
    }
    cells = [
        len(summaries) * sum(len(a.ways) * len(b.ways) for a, b in pairs)
        for pairs in splits.values()
    ]
    budget.spend(sum(cells) * _CELL_WORK)
    budget.hold(max(cells) * _CELL_BYTES)
    for size, pairs in splits.items():
        if pairs:
            columns = [
                np.concatenate(
                    [each.merge(at, a.columns[n][:, None], b.columns[n]).ravel() for a, b in pairs]
                )
                for n, each in enumerate(summaries)
            ]
            ways = np.concatenate([np.outer(a.ways, b.ways).ravel() for a, b in pairs])
            yield size, _distinct(columns, ways)


def _tally(query: Query, read: Sequence[Leaf], hands: _Hands, budget: Budget) -> dict[int, int]:
    nodes = list(walk(*query.roots))
    budget.spend(len(nodes) * len(hands.ways) / 4)
    values: dict[Node, list[int]] = {
        leaf: column.tolist() for leaf, column in zip(read, hands.columns, strict=True)
    }
    for node in nodes:
        if isinstance(node, Constant):
            values[node] = [node.low] * len(hands.ways)
        elif isinstance(node, Operation):
            values[node] = _operate(node, [values[part] for part in node.operands])
    counts = Counter[int]()
    for at, ways in enumerate(hands.ways.tolist()):
        if query.given is None or values[query.given][at]:
            counts[values[query.question][at]] += ways
    return dict(sorted(counts.items()))


def _operate(node: Operation, operands: Sequence[Sequence[int]]) -> list[int]:
    @cache
    def value(*parts: int) -> int:
        return value_range(node.operator, [(part, part) for part in parts])[0]

    return list(map(value, *operands))
