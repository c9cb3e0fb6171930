"""The form of a program: its operations, and the records that the kernel reads."""

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drawodds.climbing.search import Search

Cards = NDArray[np.int16]  # each row is a deal's cards, seat by seat
Integers = NDArray[np.int64]
Columns = NDArray[np.signedinteger[Any]]
Records = NDArray[np.void]
Entries = NDArray[np.uint16]
# The lines, their operands, the tables end to end, and what PLAYS needs. Kernels are compiled
# apart for the programs that need nothing there, so those never wait for the search's code.
Code = tuple[Records, Records, Entries, Search | None]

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
    PLAYS = 15  # the fewest plays, from the wild cards and each value; the number is their work


def record(*fields: str) -> np.dtype[np.void]:
    return np.dtype([(field, np.int64) for field in fields], align=True)


LINE = record("op", "out", "number", "start", "end")  # its operands run from start to end
OPERAND = record("column", "factor")
TALLY = record("column", "given", "low", "values", "start")  # its cells begin at start
