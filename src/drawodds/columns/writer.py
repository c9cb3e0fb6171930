"""Writing a program's lines. Every value gets a column, and equal values are computed once."""

from collections.abc import Callable, Iterable, Sequence
from math import prod

import numpy as np

from drawodds.columns.code import FIRST_COUNT, LOOK_UP_OPERANDS, Entries, Op, Routine
from drawodds.games.model import CardSet, copies_in
from drawodds.games.situation import Table
from drawodds.questions.classes import ClassIndex


class Writer:
    def __init__(self, table: Table, seats: Sequence[int], classes: Sequence[CardSet]) -> None:
        """`seats` are those that get a column for each class, on top of what they hold."""
        self.seats, self.classes = tuple(seats), tuple(classes)
        self._table, self._index = table, ClassIndex(classes)
        self._first = {seat: FIRST_COUNT + at * len(classes) for at, seat in enumerate(seats)}
        self.columns = FIRST_COUNT + len(seats) * len(classes)
        self.constants: dict[int, int] = {}
        self.code: list[tuple[int, int, int, int, int]] = []
        self.operands: list[tuple[int, int]] = []
        self.largest = sum(map(sum, table.held)) + sum(table.pile)  # that a lane must hold
        self.entries: Entries = np.zeros(0, np.uint16)
        # By the most cards that each can read. Only the largest is made, and it serves every line.
        self.routines: dict[int, Callable[[], Routine]] = {}
        self._starts: dict[int, tuple[int, Entries]] = {}  # of each table, by its identity
        self._counts: dict[object, int] = {}
        self._lines: dict[object, int] = {}

    def new_column(self, count: int = 1) -> int:
        """The first of so many in a row."""
        self.columns += count
        return self.columns - count

    def first_count(self, seat: int) -> int:
        return self._first[seat]

    def forget(self) -> None:
        """Columns have changed, so later values are computed afresh."""
        self._counts.clear()
        self._lines.clear()

    def assign(self, column: int, known: int, *terms: tuple[int, int]) -> int:
        """Overwrite a column with a sum."""
        start = len(self.operands)
        self.code.append((Op.SUM, column, known, start, start + len(terms)))
        self.operands += terms
        self.forget()
        return column

    def constant(self, value: int) -> int:
        if value not in self.constants:
            self.constants[value] = self.new_column()
        return self.constants[value]

    def line(self, op: Op, number: int, operands: Iterable[tuple[int, int]]) -> int:
        key = op, number, (terms := tuple(operands))
        if key not in self._lines:
            self._lines[key], start = self.new_column(), len(self.operands)
            self.code.append((op, self._lines[key], number, start, start + len(terms)))
            self.operands += terms
        return self._lines[key]

    def apply(self, op: Op, columns: Iterable[int], number: int = 0) -> int:
        return self.line(op, number, [(column, 1) for column in columns])

    def sum(self, known: int, terms: Sequence[tuple[int, int]]) -> int:
        if not terms:
            return self.constant(known)
        if known == 0 and len(terms) == 1 and terms[0][1] == 1:
            return terms[0][0]
        return self.line(Op.SUM, known, terms)

    def look_up(self, table: Entries, indices: Sequence[int]) -> int:
        """There is a column for each axis. Most of the index is summed in whole columns."""
        if id(table) not in self._starts:
            self._starts[id(table)] = len(self.entries), table
            self.entries = np.append(self.entries, table)
        shape, step = table.shape, -(-table.ndim // LOOK_UP_OPERANDS)
        operands = []
        for start in range(0, step * LOOK_UP_OPERANDS, step):
            end = min(start + step, table.ndim)
            digits = [(indices[at], prod(shape[at + 1 : end])) for at in range(start, end)]
            operands.append((self.sum(0, digits), prod(shape[end:])))
            self.largest = max(self.largest, (prod(shape[start:end]) - 1) // 2)  # it has no sign
        return self.line(Op.LOOK_UP, self._starts[id(table)][0], operands)

    def most_of(self, cards: CardSet) -> int:
        return sum(copies_in(cards, counts) for counts in (self._table.pile, *self._table.held))

    def count(self, cards: CardSet, seats: tuple[int, ...]) -> int:
        if (cards, seats) not in self._counts:
            self._counts[cards, seats] = self._count(cards, seats)
        return self._counts[cards, seats]

    def _count(self, cards: CardSet, seats: Sequence[int]) -> int:
        held = sum(copies_in(cards, self._table.held[seat]) for seat in seats)
        classes = self._index.within(cards)
        firsts = [self._first[seat] for seat in seats if seat in self._first]
        return self.sum(held, [(first + kind, 1) for first in firsts for kind in classes])
