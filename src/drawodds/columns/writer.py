"""Writing a program's lines. Every value gets a column, and equal values are computed once."""

from collections.abc import Iterable, Sequence

from drawodds.columns.code import FIRST_COUNT, Op
from drawodds.games.model import CardSet, copies_in
from drawodds.games.situation import Table
from drawodds.questions.classes import ClassIndex


class Writer:
    def __init__(self, table: Table, seats: Sequence[int], classes: Sequence[CardSet]) -> None:
        """`seats` are those that get a column for each class, on top of what they hold."""
        self._table, self._index = table, ClassIndex(classes)
        self._first = {seat: FIRST_COUNT + at * len(classes) for at, seat in enumerate(seats)}
        self.columns = FIRST_COUNT + len(seats) * len(classes)
        self.constants: dict[int, int] = {}
        self.code: list[tuple[int, int, int, int, int]] = []
        self.operands: list[tuple[int, int]] = []
        self.largest = 0  # of the values that only the lines themselves know of
        self._lines: dict[object, int] = {}

    def new_column(self) -> int:
        self.columns += 1
        return self.columns - 1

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

    def most_of(self, cards: CardSet) -> int:
        return sum(copies_in(cards, counts) for counts in (self._table.pile, *self._table.held))

    def count(self, cards: CardSet, seats: Sequence[int]) -> int:
        held = sum(copies_in(cards, self._table.held[seat]) for seat in seats)
        classes = self._index.within(cards)
        firsts = [self._first[seat] for seat in seats if seat in self._first]
        return self.sum(held, [(first + kind, 1) for first in firsts for kind in classes])
