"""What to list, and what that will cost. Nothing here reads a clock, or imports Numba."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import compress, count, product
from math import comb, prod
from operator import add, itemgetter, mul, not_
from typing import NamedTuple

from drawodds.base import limits
from drawodds.base.budget import Budget
from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr
from drawodds.exact.listing.cases import Cases, Signed, likely_events
from drawodds.games.model import CardSet, copies_in
from drawodds.games.situation import Table
from drawodds.questions.chosen import Chosen
from drawodds.questions.classes import card_sets, number_of_hands, partition
from drawodds.questions.matchups import Matchup, matchups
from drawodds.questions.tree import Leaf, Node, Operation, leaves, walk

_CASE_WORK = 400
_READING_WORK = 3_000  # to simplify a question and write its program
_SPLIT_WORK = 8
_ROW_WORK = 0.012
_PICK_WORK = 0.003
_PASS_WORK = 0.003  # over one column

Split = tuple[tuple[int, ...], ...]  # for each listed seat, its cards of each part


class Batch(NamedTuple):
    """Every matchup, with every split of the other places among the parts."""

    matchups: dict[Matchup, int]
    splits: list[Split]


@dataclass(frozen=True, eq=False)
class Reading:
    """What a case reads, whatever the table."""

    questions: Sequence[Signed]
    parts: Sequence[Sequence[CardSet]]  # the classes, grouped by the events that they count for
    work: float  # of evaluating one row
    table_work: float  # of making the tables that its program looks up


Readings = dict[tuple[Cases, tuple[CardSet, ...]], Reading]


class Case(NamedTuple):
    reading: Reading
    copies: int  # how many cases it stands for
    batches: Sequence[Batch]
    work: float
    rows: int  # at most


class Listing(NamedTuple):
    table: Table  # with one deal, in which each pool's first seat has all of its places
    seats: Sequence[int]  # those that are listed, which leaves out any with a range
    cases: Sequence[Case]
    # Weights can take the ways past 64 bits. There is then a pass for each of their digits.
    base: int
    digits: int

    @property
    def work(self) -> float:
        return self.digits * sum(case.work for case in self.cases)


def hands_of(roots: Sequence[Node]) -> set[tuple[int, ...]]:
    return {hand for leaf in leaves(*roots) for hand in leaf.hands}


def pools_of(hands: Set[tuple[int, ...]], table: Table) -> tuple[tuple[int, ...], ...]:
    """The seats that are dealt from the pile and read, with those always read together as one."""
    ranged = {each.seat for each in table.ranges}
    pools: dict[frozenset[tuple[int, ...]], list[int]] = {}
    for seat in range(len(table.held)):
        if (read_in := frozenset(hand for hand in hands if seat in hand)) and seat not in ranged:
            pools.setdefault(read_in, []).append(seat)
    return tuple(tuple(pool) for pool in pools.values() if any(map(table.places, pool)))


@lru_cache(maxsize=8)
def _choices(*roots: Node) -> list[Cases]:
    """The plain listing comes last, since it can then be given up at once."""
    return [Cases(roots, events) for events in (*likely_events(roots), {})]


class Planner:
    """Plans listings of the same questions, for any number of tables."""

    def __init__(self, roots: Sequence[Node]) -> None:
        self._roots, self.hands = roots, hands_of(roots)
        self._readings: Readings = {}

    def plan(self, table: Table, deal: int, most_work: float) -> Listing:
        """The cheapest for one deal of the sweep. Raises `TooLargeError` past `most_work`."""
        pools, sizes = pools_of(self.hands, table), list(map(sum, table.held))
        for seats in (*pools, *((each.seat,) for each in table.ranges)):
            sizes[seats[0]] += sum(table.places(seat, deal) for seat in seats)
        table, pile = replace(table, sizes=(tuple(sizes),)), sum(table.pile)
        ways = prod(comb(pile, min(table.places(pool[0]), pile // 2)) for pool in pools)
        room = limits.LARGEST_VALUE // max(ways * pile, 1)  # for the ways of the ranges
        plain = weighted = 1
        for each in table.ranges:
            picks = [prod(table.pile[card] for card in hand) for hand in each.hands]
            plain *= sum(picks)
            weighted *= sum(map(mul, picks, each.weights))
        base = room + 1 if weighted <= room else room // plain
        best, firsts = None, [pool[0] for pool in pools]
        for cases in _choices(*self._roots) if base > 1 else ():
            digits = next(n for n in count(1) if base**n > weighted)
            with suppress(TooLargeError):
                attempt = _Attempt(cases, self._readings, table, firsts, Budget(most_work / digits))
                best = Listing(table, firsts, list(attempt.cases()), base, digits)
                most_work = best.work
        if best is None:
            raise TooLargeError(tr("there are too many deals to list"))
        return best


class _Attempt:
    def __init__(
        self, cases: Cases, readings: Readings, table: Table, seats: list[int], budget: Budget
    ) -> None:
        self._cases, self._readings, self._events = cases, readings, cases.events
        self._table, self.seats, self._budget = table, seats, budget
        self._places = [table.places(seat) for seat in seats]

    def cases(self) -> Iterator[Case]:
        yield from filter(None, [self._case((), 1)])
        for alike in self._cases.by_size(self._table):
            found = [case for key, copies in alike.items() if (case := self._case(key, copies))]
            if not found:
                return  # if no deal has so many events at once, none has more
            yield from found

    def _case(self, happening: tuple[CardSet, ...], copies: int) -> Case | None:
        table, spend = self._table, self._budget.spend
        parts = partition([*happening, (1 << len(table.pile)) - 1])
        batches = {
            coarse: Batch({}, found)
            for coarse in matchups(table, parts, spend)
            if (found := self._splits(happening, parts, coarse))
        }
        if not batches:
            return None
        work, key = float(_CASE_WORK), (self._cases, happening)
        if key not in self._readings:
            self._readings[key] = _read(*key, (*parts,), len(table.held), sum(table.pile))
            work += _READING_WORK + self._readings[key].table_work
        reading = self._readings[key]
        part_of = [part for part, in_part in enumerate(reading.parts) for _ in in_part]
        classes = [cards for in_part in reading.parts for cards in in_part]
        for matchup, ways in matchups(table, classes, spend).items():
            coarse = tuple(tuple([part_of[kind] for kind in hand]) for hand in matchup)
            if coarse in batches:
                batches[coarse].matchups[matchup] = ways
        stocks = [
            tuple(copies_in(cards, table.pile) for cards in in_part) for in_part in reading.parts
        ]
        rows = sum(
            len(batch.matchups) * prod(map(_rows, stocks, zip(*split, strict=True)))
            for batch in batches.values()
            for split in batch.splits
        )
        picks = sum(map(table.places, range(len(table.held))))
        work += rows * (reading.work + picks * _PICK_WORK)
        spend(work)
        return Case(reading, copies, list(batches.values()), work, rows)

    def _splits(
        self, happening: Sequence[CardSet], parts: Sequence[CardSet], coarse: Matchup
    ) -> list[Split]:
        """The ways to share the places among the parts that make every one of these happen."""
        table, taken = self._table, Counter(part for hand in coarse for part in hand)
        left = [copies_in(cards, table.pile) - taken[part] for part, cards in enumerate(parts)]
        ways = prod(comb(places + len(parts) - 1, places) for places in self._places)
        self._budget.spend(ways * _SPLIT_WORK)

        def shortfalls(cards: CardSet) -> Iterator[tuple[int, list[tuple[int, int]]]]:
            """For each threshold, the cards still needed, and where a split could give them."""
            inside = [part for part, part_cards in enumerate(parts) if part_cards & cards]
            for seats, _, least in self._events[cards]:
                least -= sum(copies_in(cards, table.held[seat]) for seat in seats)
                for each, hand in zip(table.ranges, coarse, strict=True):
                    least -= sum(part in inside for part in hand) if each.seat in seats else 0
                read = [at for at, seat in enumerate(self.seats) if seat in seats]
                yield least, list(product(read, inside))

        splits = list(product(*(_compositions(places, len(parts)) for places in self._places)))
        for cards in happening:
            met = [_reaches(splits, cells, least) for least, cells in shortfalls(cards)]
            splits = list(compress(splits, map(any, zip(*met, strict=True))))
        for part, room in enumerate(left):
            if room < sum(self._places):
                over = _reaches(splits, [(at, part) for at in range(len(self.seats))], room + 1)
                splits = list(compress(splits, map(not_, over)))
        return splits


def _reaches(splits: Sequence[Split], cells: Sequence[tuple[int, int]], least: int) -> list[bool]:
    """For each split, whether these cells hold so many cards. They are added column by column."""
    totals = [0] * len(splits)
    for at, part in cells:
        totals = list(map(add, totals, map(itemgetter(part), map(itemgetter(at), splits))))
    return [total >= least for total in totals]


@lru_cache(maxsize=32)
def _read(
    cases: Cases, happening: Sequence[CardSet], parts: Sequence[CardSet], seats: int, pile: int
) -> Reading:
    questions = cases.questions(happening)
    nodes = walk(*(root for question in questions for root in question.roots))
    read = [node for node in nodes if isinstance(node, Leaf)]
    classes = partition([*card_sets(read), *parts])
    passes = 2 * len(classes) * seats + sum(8 + 3 * len(n.card_sets) for n in read)
    passes += sum(2 + len(node.operands) for node in nodes if isinstance(node, Operation))
    largest = max(pile, *(max(node.high, -node.low) for node in nodes))
    width = 1 << (largest.bit_length() // 8).bit_length()
    by_part = [[cards for cards in classes if cards & part] for part in parts]
    searching = sum(leaf.work for leaf in read)
    tables = {leaf.term: leaf.table_work for leaf in read if isinstance(leaf, Chosen)}
    work = _ROW_WORK + searching + passes * _PASS_WORK * width / 256
    return Reading(questions, by_part, work, sum(tables.values()))


@cache
def _compositions(total: int, parts: int) -> list[tuple[int, ...]]:
    if parts == 1:
        return [(total,)]
    return [(n, *rest) for n in range(total + 1) for rest in _compositions(total - n, parts - 1)]


def _rows(stock: tuple[int, ...], counts: Sequence[int]) -> int:
    """A bound on the ways to give seats these counts, when copies of a class look alike."""
    rows, left = 1, sum(stock)
    for size in counts:
        rows, left = rows * min(number_of_hands(stock, size), comb(left, size)), left - size
    return rows
