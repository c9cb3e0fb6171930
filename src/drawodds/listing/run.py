"""Running a listing. Importing this module imports Numba."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import accumulate

import numpy as np

from drawodds.base.errors import TooLargeError
from drawodds.columns.code import FIRST_COUNT, Records
from drawodds.columns.memory import Memory
from drawodds.columns.program import Program, build_program
from drawodds.games.model import copies_in
from drawodds.listing.kernel import CELL, CLASS, OUTPUT, PICK, STATUS, list_deals
from drawodds.listing.plan import Case, Listing, Split
from drawodds.questions.functions.total import Total
from drawodds.questions.tree import Query

_MOST_VALUES = 1 << 17
_POLL_SECONDS = 0.1


def run_listing(
    listing: Listing, queries: Sequence[Query], progress: Callable[[float], None]
) -> list[dict[int, int]]:
    """Each query's ways by value. The listing was planned for their roots, in this order."""
    values = min(max(q.question.high - q.question.low + 1 for q in queries), _MOST_VALUES)
    cells, status = np.zeros((len(queries), 2 << values.bit_length()), CELL), np.zeros(1, STATUS)
    rows = max(sum(case.rows for case in listing.cases), 1)
    # Working on another thread leaves this one free to see Ctrl-C.
    thread = ThreadPoolExecutor(1)
    try:
        done = thread.submit(_run_cases, listing, queries, cells, status)
        while not wait([done], _POLL_SECONDS).done:
            progress(status["rows"][0] / rows)
        done.result()
    finally:
        status["must_stop"] = 1
        thread.shutdown(wait=False)
    found = [row[row["ways"] != 0] for row in cells]
    if status["overflowed"][0] or max(map(len, found)) > _MOST_VALUES:
        raise TooLargeError(f"the question takes over {_MOST_VALUES:,} different values")
    return [dict(sorted(row[["value", "ways"]].tolist())) for row in found]


def _run_cases(listing: Listing, queries: Sequence[Query], cells: Records, status: Records) -> None:
    table = listing.table
    for case in listing.cases:
        program = _program(listing, case, queries)
        factors = [(at, each.factor) for each in case.questions for at in range(len(queries))]
        outputs = [(a.column, a.given, *f) for a, f in zip(program.answers, factors, strict=False)]
        memory = Memory(program, 0)
        work = memory.columns, memory.code, np.array(outputs, OUTPUT), cells, status
        column_of = {cards: FIRST_COUNT + at for at, cards in enumerate(program.classes)}
        classes = [(column_of[c], copies_in(c, table.pile)) for part in case.parts for c in part]
        offsets = {seat: at * len(classes) for at, seat in enumerate(program.seats)}
        ranged = [each.seat for each in table.ranges]
        known_seats = [offsets[seat] for seat in ranged for _ in range(table.places(seat))]
        starts = [0, *accumulate(map(len, case.parts))]
        listed = [offsets.get(seat, 0) for seat in listing.seats]
        for batch in case.batches:
            if status["must_stop"][0]:
                return
            kinds = [[kind for hand in matchup for kind in hand] for matchup in batch.matchups]
            known = known_seats, kinds, list(batch.matchups.values())
            seats, kinds_array, ways = (np.array(each, np.int64) for each in known)
            splits = np.array([list(_picks(split, listed, starts)) for split in batch.splits], PICK)
            count_columns = len(offsets) * len(classes)
            list_deals(
                work, np.array(classes, CLASS), (seats, kinds_array, ways), splits, count_columns
            )


def _program(listing: Listing, case: Case, queries: Sequence[Query]) -> Program:
    signed = []
    for question in case.questions:
        roots = iter(question.roots)
        signed += [Query(*(next(roots) for _ in query.roots)) for query in queries]
    # One more query, never tallied, gives every seat and class of the listing a column.
    seats = tuple(range(len(listing.table.held)))
    every_class = Total(0, 0, False, seats, tuple((c, 1) for part in case.parts for c in part))
    return build_program([*signed, Query(every_class)], listing.table, 0)


def _picks(
    split: Split, offsets: Sequence[int], starts: Sequence[int]
) -> Iterator[tuple[int, ...]]:
    for offset, counts in zip(offsets, split, strict=True):
        for part, count in enumerate(counts):
            for left in range(count, 0, -1):
                yield offset, starts[part], starts[part + 1], left == count, left
