"""Running a program on deals that are already known, as lists of cards or as counts of each.

One kernel reads both forms, so the program's operations are compiled once for the two.
"""

from collections.abc import Sequence
from functools import partial
from struct import Struct

import numpy as np

from drawodds.columns.code import FIRST_COUNT, Cards, Code, Columns, Integers, Program
from drawodds.columns.kernel import run_code
from drawodds.columns.memory import Memory
from drawodds.games.model import members
from drawodds.games.situation import Table
from drawodds.kernels.jit import inlined, kernel

# So that Ctrl-C is seen, one call of the kernel takes at most so many deals, and so much work.
_CHUNK = 1 << 14
_CHUNK_PASSES = 10_000_000

_NO_RULE = np.zeros(0, np.int16), 0, 0

# Each card's class, each place's or seat's first column, and how many columns hold counts.
Where = tuple[Integers, Integers, int]
# For rows of counts: the copies of each card, and the sizes of the first seat and the second.
Rule = tuple[Cards, int, int]


def replay(program: Program, table: Table, deals: Cards) -> Integers:
    """Each answer's value in each deal. The table holds nothing beforehand."""
    memory, read = Memory(program, 0), _answer_columns(program)
    where = _where(program, table, table.sizes[0])
    values = np.empty((len(deals), len(read)), np.int64)
    for start in range(0, len(deals), _CHUNK):
        part = slice(start, start + _CHUNK)
        chunk = np.ascontiguousarray(deals[part])
        _run(memory.columns, memory.code, where, _NO_RULE, read, chunk, values[part])
    return values


class CountedReplay:
    """Runs a program on rows of counts. It has working memory, so it serves one thread at a time.

    A row has a count of each card for the table's first seat, and then for the second if `seats`
    is 2. It must be a possible deal: no card beyond the pile's copies, and each seat full.
    """

    def __init__(self, program: Program, table: Table, seats: int) -> None:
        memory, read = Memory(program, 0), _answer_columns(program)
        sizes = table.sizes[0]
        rule = np.array(table.pile, np.int16), sizes[0], sizes[1] if seats > 1 else 0
        where = _where(program, table, [1] * seats)
        self._run = partial(_run, memory.columns, memory.code, where, rule, read)
        self._chunk = program.lanes * max(_CHUNK_PASSES // program.passes, 1)
        self._row = np.zeros((1, seats * len(table.pile)), np.int16)
        self._values = np.zeros((1, len(read)), np.int64)
        # These reach the same memory, and cost less than NumPy's indexing.
        self._fill_row = partial(Struct(f"{self._row.size}h").pack_into, self._row.data, 0)
        self._answers = self._values[0].data

    def one(self, row: Sequence[object]) -> list[int] | None:
        """Each answer's value, or None if it is no possible deal.

        It raises `struct.error` unless the row has its right number of small integers.
        """
        self._fill_row(*row)
        return self._answers.tolist() if self._run(self._row, self._values) else None

    def many(self, rows: Cards) -> Integers | None:
        """Each answer's value in each row, or None unless all are possible deals."""
        values = np.empty((len(rows), self._values.size), np.int64)
        for start in range(0, len(rows), self._chunk):
            part = slice(start, start + self._chunk)
            if not self._run(rows[part], values[part]):
                return None
        return values


def _answer_columns(program: Program) -> Integers:
    return np.array([answer.column for answer in program.answers], np.int64)


def _where(program: Program, table: Table, repeats: Sequence[int]) -> Where:
    """Each seat's first column is repeated so often. -1 is for what the program does not read."""
    classes = len(program.classes)
    class_of = np.full(len(table.pile), -1, np.int64)
    for index, cards in enumerate(program.classes):
        class_of[list(members(cards))] = index
    firsts = {seat: FIRST_COUNT + at * classes for at, seat in enumerate(program.seats)}
    first_of = np.repeat([firsts.get(seat, -1) for seat in range(len(repeats))], repeats)
    return class_of, first_of.astype(np.int64), len(program.seats) * classes


@kernel
def _run(
    columns: Columns,
    code: Code,
    where: Where,
    rule: Rule,
    read: Integers,
    deals: Cards,
    values: Integers,
) -> int:
    """1 once all are done, or 0 at a row of counts that breaks the rule."""
    class_of, first_of, counts = where
    for start in range(0, len(deals), columns.shape[1]):
        block = deals[start : start + columns.shape[1]]
        for column in range(FIRST_COUNT, FIRST_COUNT + counts):
            for lane in range(columns.shape[1]):
                columns[column, lane] = 0
        if len(rule[0]) == 0:
            _add_listed(columns, block, class_of, first_of)
        elif _keeps_rule(block, rule):
            _add_counted(columns, block, class_of, first_of)
        else:
            return 0
        run_code(columns, code)
        for lane in range(len(block)):
            for answer in range(len(read)):
                values[start + lane, answer] = columns[read[answer], lane]
    return 1


@inlined
def _add_listed(columns: Columns, deals: Cards, class_of: Integers, first_of: Integers) -> None:
    for lane in range(len(deals)):
        for place in range(len(first_of)):
            kind = class_of[deals[lane, place]]
            if kind >= 0 and first_of[place] >= 0:
                columns[first_of[place] + kind, lane] += 1


@inlined
def _add_counted(columns: Columns, rows: Cards, class_of: Integers, first_of: Integers) -> None:
    for seat in range(len(first_of)):
        for card in range(len(class_of)):
            if class_of[card] >= 0 and first_of[seat] >= 0:
                column = np.uint64(first_of[seat] + class_of[card])
                place = np.uint64(seat * len(class_of) + card)
                for lane in range(len(rows)):
                    columns[column, lane] += rows[lane, place]


@inlined
def _keeps_rule(rows: Cards, rule: Rule) -> bool:
    """It has no branch for a card, so it vectorises: any fault sets the sign of `faults`."""
    copies, first_size, second_size = rule
    second = np.uint64(rows.shape[1] - len(copies))  # where that seat starts; 0 if there is none
    faults = 0
    for lane in range(len(rows)):
        size, signs = np.int16(0), np.int16(0)
        for card in range(len(copies)):
            count = rows[lane, card]
            size = np.int16(size + count)
            signs = np.int16(signs | count | (copies[card] - count))
        faults |= int(signs) | -int(size != first_size)
        if second:
            size = np.int16(0)
            for card in range(len(copies)):
                count = rows[lane, second + np.uint64(card)]
                size = np.int16(size + count)
                signs = np.int16(signs | count | (copies[card] - rows[lane, card] - count))
            faults |= int(signs) | -int(size != second_size)
    return faults >= 0
