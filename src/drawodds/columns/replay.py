"""Running a program on deals that are already known."""

import numpy as np

from drawodds.columns.code import FIRST_COUNT, Cards, Code, Columns, Integers, Program
from drawodds.columns.kernel import run_code
from drawodds.columns.memory import Memory
from drawodds.games.model import members
from drawodds.games.situation import Table
from drawodds.kernels.jit import kernel

_CHUNK = 1 << 14  # deals for one call of the kernel, so that Ctrl-C is seen


def replay(program: Program, table: Table, deals: Cards) -> Integers:
    """Each answer's value in each deal. The table holds nothing beforehand."""
    memory = Memory(program, 0)
    class_of = np.full(len(table.pile), -1, np.int64)
    for index, cards in enumerate(program.classes):
        class_of[list(members(cards))] = index
    firsts = {
        seat: FIRST_COUNT + at * len(program.classes) for at, seat in enumerate(program.seats)
    }
    first_of = np.repeat([firsts.get(seat, -1) for seat in range(len(table.held))], table.sizes[0])
    counts = len(program.seats) * len(program.classes)
    read = np.array([answer.column for answer in program.answers], np.int64)
    values = np.empty((len(deals), len(read)), np.int64)
    where = class_of, first_of.astype(np.int64), counts
    for start in range(0, len(deals), _CHUNK):
        part = slice(start, start + _CHUNK)
        chunk = np.ascontiguousarray(deals[part])
        _run(memory.columns, memory.code, chunk, where, read, values[part])
    return values


@kernel
def _run(
    columns: Columns,
    code: Code,
    deals: Cards,
    where: tuple[Integers, Integers, int],
    read: Integers,
    values: Integers,
) -> None:
    class_of, first_of, counts = where
    for start in range(0, len(deals), columns.shape[1]):
        lanes = min(columns.shape[1], len(deals) - start)
        for column in range(FIRST_COUNT, FIRST_COUNT + counts):
            for lane in range(columns.shape[1]):
                columns[column, lane] = 0
        for lane in range(lanes):
            for place in range(len(first_of)):
                kind = class_of[deals[start + lane, place]]
                if kind >= 0 and first_of[place] >= 0:
                    columns[first_of[place] + kind, lane] += 1
        run_code(columns, code)
        for lane in range(lanes):
            for answer in range(len(read)):
                values[start + lane, answer] = columns[read[answer], lane]
