"""Running a listing. Importing this module imports Numba."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence, Set
from concurrent.futures import wait
from functools import lru_cache
from itertools import accumulate, product

import numpy as np

from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr
from drawodds.columns.code import FIRST_COUNT, Integers, Program, Records
from drawodds.columns.memory import Memory
from drawodds.columns.program import build_program
from drawodds.exact.listing.kernel import CELL, CLASS, OUTPUT, PICK, STATUS, list_deals
from drawodds.exact.listing.plan import Case, Listing, Reading, Split
from drawodds.games.model import Counts, copies_in
from drawodds.games.situation import Table
from drawodds.kernels.host import executor
from drawodds.questions.functions.total import Total
from drawodds.questions.tree import Query

_MOST_VALUES = 1 << 17
_POLL_SECONDS = 0.1


class Runner:
    """Runs listings of the same queries. They share programs, which ignore what seats hold."""

    def __init__(self, queries: Sequence[Query], seats: Set[int], cards: Counts) -> None:
        """No table may read other `seats`, or have more than these `cards` in all."""
        self._queries, self._seats = queries, tuple(sorted(seats))
        self._cards = cards
        self._programs: dict[Reading, tuple[Program, Memory]] = {}
        values = max(query.question.high - query.question.low + 1 for query in queries)
        self._slots = 2 << min(values, _MOST_VALUES).bit_length()

    def run(self, listing: Listing, progress: Callable[[float], None]) -> list[dict[int, int]]:
        """Each query's ways by value. The listing was planned for their roots, in this order."""
        shape = listing.digits, len(self._queries), self._slots
        cells, status = np.zeros(shape, CELL), np.zeros(1, STATUS)
        rows = max(sum(case.rows for case in listing.cases), 1) * listing.digits
        # Working on another thread leaves this one free to see Ctrl-C.
        thread = executor(1)
        try:
            for case, digit in product(listing.cases, range(listing.digits)):
                done = thread.submit(self._run_case, listing, case, digit, cells[digit], status)
                while not wait([done], _POLL_SECONDS).done:
                    progress(status["rows"][0] / rows)
                done.result()
        finally:
            status["must_stop"] = 1
            thread.shutdown(wait=False)
        found: list[Counter[int]] = [Counter() for _ in self._queries]
        for digit, by_query in enumerate(cells):
            for total, row in zip(found, by_query, strict=True):
                for value, ways in row[row["ways"] != 0][["value", "ways"]].tolist():
                    total[value] += ways * listing.base**digit
        if status["overflowed"][0] or max(map(len, found)) > _MOST_VALUES:
            raise TooLargeError(
                tr("the question takes over {limit:,} different values", limit=_MOST_VALUES)
            )
        return [dict(sorted(total.items())) for total in found]

    def _run_case(
        self, listing: Listing, case: Case, digit: int, cells: Records, status: Records
    ) -> None:
        table, reading = listing.table, case.reading
        program, memory = self._program(reading)
        targets = [
            (at, q.sign * case.copies) for q in reading.questions for at in range(len(cells))
        ]
        outputs = [
            (a.column, a.given, *to) for a, to in zip(program.answers, targets, strict=False)
        ]
        work = memory.columns, memory.code, np.array(outputs, OUTPUT), cells, status
        column_of = {cards: FIRST_COUNT + at for at, cards in enumerate(program.classes)}
        classes = [(column_of[c], copies_in(c, table.pile)) for part in reading.parts for c in part]
        held = [copies_in(c, table.held[seat]) for seat in program.seats for c in program.classes]
        offsets = {seat: at * len(classes) for at, seat in enumerate(program.seats)}
        ranged = [offsets[each.seat] for each in table.ranges for _ in each.hands[0]]
        listed = [offsets[seat] for seat in listing.seats]
        starts = [0, *accumulate(map(len, reading.parts))]
        for batch in case.batches:
            if status["must_stop"][0]:
                return
            kinds = [[kind for hand in matchup for kind in hand] for matchup in batch.matchups]
            ways = [each // listing.base**digit % listing.base for each in batch.matchups.values()]
            known = _integers(ranged), _integers(kinds), _integers(ways)
            splits = np.array([list(_picks(split, listed, starts)) for split in batch.splits], PICK)
            list_deals(work, np.array(classes, CLASS), known, splits, _integers(held))

    def _program(self, reading: Reading) -> tuple[Program, Memory]:
        if reading not in self._programs:
            program = _program(reading, (*self._queries,), self._seats, self._cards)
            self._programs[reading] = program, Memory(program, 0)
        return self._programs[reading]


@lru_cache(maxsize=32)
def _program(
    reading: Reading, queries: Sequence[Query], seats: tuple[int, ...], cards: Counts
) -> Program:
    signed = []
    for question in reading.questions:
        roots = iter(question.roots)
        signed += [Query(*(next(roots) for _ in query.roots)) for query in queries]
    # One more query, never tallied, gives every seat and class of the listing a column.
    weights = tuple((each, 1) for part in reading.parts for each in part)
    every_class = Query(Total(0, 0, False, seats, weights))
    nothing, all_seats = (0,) * len(cards), max(seats, default=0) + 1
    any_table = Table(cards, (nothing,) * all_seats, ((1,) * all_seats,))
    return build_program([*signed, every_class], any_table, 0)


def _integers(numbers: Sequence[int] | Sequence[Sequence[int]]) -> Integers:
    return np.array(numbers, np.int64)


def _picks(
    split: Split, offsets: Sequence[int], starts: Sequence[int]
) -> Iterator[tuple[int, ...]]:
    for offset, counts in zip(offsets, split, strict=True):
        for part, count in enumerate(counts):
            for left in range(count, 0, -1):
                yield offset, starts[part], starts[part + 1], left == count, left
