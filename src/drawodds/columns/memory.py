"""One thread's working memory for one program: its columns, and the cells that it tallies in."""

import numpy as np

from drawodds.columns.code import DENSE_VALUES, TALLY, Code, Columns, Program
from drawodds.columns.tally import Tally
from drawodds.kernels.lanes import COLUMN_BYTES

_CACHE_LINE = 64


def new_columns(count: int, program: Program) -> Columns:
    space = np.zeros(count * COLUMN_BYTES + _CACHE_LINE, np.int8)
    start = -space.ctypes.data % _CACHE_LINE
    aligned = space[start : start + count * COLUMN_BYTES]
    return aligned.view(f"i{program.width}").reshape(count, program.lanes)


class Memory:
    def __init__(self, program: Program, most_deals: int) -> None:
        self.columns = new_columns(program.columns, program)
        for column, value in program.constants:
            self.columns[column] = value
        answers, cells = [], 0
        for answer in program.answers:
            answers.append((*answer, cells))
            cells += answer.values if answer.values <= DENSE_VALUES else 1 + most_deals
        self._answers = answers
        self.code: Code = *program.code, program.routine and program.routine.with_new_scratch()
        self.answers = np.array(answers, TALLY)
        self.cells = np.zeros(cells, np.int64)

    def tallies(self) -> list[Tally]:
        """What the cells hold: for each answer, the hits of each value."""
        counted = []
        for _, _, low, possible, start in self._answers:
            if possible <= DENSE_VALUES:
                cells = self.cells[start : start + possible]
                offsets = np.flatnonzero(cells)
                values, hits = offsets.astype(np.int64) + low, cells[offsets]
            else:
                listed = self.cells[start + 1 : start + 1 + self.cells[start]]
                values, hits = np.unique(listed, return_counts=True)
            counted.append(Tally(values, hits))
        return counted
