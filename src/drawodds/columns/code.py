"""The form of a program: its operations, and the records that the kernel reads."""

from enum import IntEnum
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from drawodds.games.model import CardSet
from drawodds.kernels.lanes import COLUMN_BYTES

Cards = NDArray[np.int16]  # each row is a deal's cards, seat by seat
Integers = NDArray[np.int64]
Columns = NDArray[np.signedinteger[Any]]
Records = NDArray[np.void]
Entries = NDArray[np.uint16]


class Routine(Protocol):
    """Work that the operations cannot express, such as a search. It is a named tuple of arrays.

    Kernels are compiled apart for each class of routine, so a program that has none never waits
    for their code.
    """

    def with_new_scratch(self) -> "Routine":
        """A copy for another thread."""

    def run(self, columns: Columns, out: int, operands: Records) -> None:
        """Fill the column `out`. It is compiled into kernels, by `run_method`."""


Code = tuple[Records, Records, Entries, Routine | None]  # lines, operands, the tables end to end

LIVE = 0  # the column that is -1 for each lane that counts
FIRST_COUNT = 1  # then a column for each seat and class, then the program's own
DENSE_VALUES = 1 << 12  # a question with more possible values is listed, not tallied

LOOK_UP_OPERANDS = 3


class Op(IntEnum):
    SUM = 0  # the line's number, plus each operand times its factor
    SETS = 1  # how many operands reach the number
    RUN = 2  # the most operands in a row that reach it
    MAX = 3
    MIN = 4
    AT_LEAST = 5
    EQUAL = 6
    MULTIPLY = 7
    DIVIDE = 8  # by the number
    CHOOSE = 9  # the second operand where the first is true, else the third
    WILD_RUN = 10  # as RUN, with the first operand to make up the gaps; its factor caps the length
    HIGH_RUN = 11  # the place of the last operand that ends a run of the number, none of them 0
    MASK = 12  # a bit for each operand that reaches the number
    HIGH = 13  # from each mask in turn, the place of the highest unused bit, as digits in that base
    LOOK_UP = 14  # the table entry at the SUM of three operands, which are read as unsigned
    ROUTINE = 15  # what the program's routine makes of the operands; the number is its work a lane


def record(*fields: str) -> np.dtype[np.void]:
    return np.dtype([(field, np.int64) for field in fields], align=True)


LINE = record("op", "out", "number", "start", "end")  # its operands run from start to end
OPERAND = record("column", "factor")
TALLY = record("column", "given", "low", "values", "start")  # its cells begin at start


class Answer(NamedTuple):
    column: int
    given: int  # a column of 0 and 1
    low: int
    values: int  # how many it can take, or DENSE_VALUES + 1 for any more


class Program(NamedTuple):
    """It starts from a column for each of `seats` and each of `classes`."""

    seats: tuple[int, ...]
    classes: tuple[CardSet, ...]  # without steps, the one with the most cards comes last
    width: int  # bytes in a lane
    columns: int
    constants: tuple[tuple[int, int], ...]  # column and value
    code: tuple[Records, Records, Entries]
    routine: Routine | None
    answers: tuple[Answer, ...]

    @property
    def lanes(self) -> int:
        return COLUMN_BYTES // self.width

    @property
    def passes(self) -> int:
        """The work of running and tallying it, in passes over a column."""
        tallying = sum(min(answer.values, self.lanes) for answer in self.answers)
        lines, operands, _ = self.code
        slow = sum(lane_passes(op, number, self.lanes) for op, _, number, *_ in lines.tolist())
        return len(operands) + 2 * len(lines) + slow + tallying


def lane_passes(op: int, number: int, lanes: int) -> int:
    """The work of a line that goes lane by lane."""
    return lanes // 4 if op == Op.LOOK_UP else lanes * number if op == Op.ROUTINE else 0
