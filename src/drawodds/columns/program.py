"""From checked questions to a program: plain arrays, which can travel to any worker."""

from collections.abc import Sequence
from typing import assert_never

import numpy as np

from drawodds.columns.chosen import write_chosen
from drawodds.columns.code import DENSE_VALUES, LINE, OPERAND, Answer, Op, Program
from drawodds.columns.functions import PIECES
from drawodds.columns.writer import Writer
from drawodds.games.model import copies_in
from drawodds.games.situation import Table
from drawodds.questions.chosen import Chosen
from drawodds.questions.classes import card_sets, partition
from drawodds.questions.tree import Grouped, Leaf, Node, Operation, Query, leaves, walk


def build_program(queries: Sequence[Query], table: Table, deal: int) -> Program:
    """The program that answers every query on one deal of the sweep."""
    read = leaves(*(root for query in queries for root in query.roots))
    seats = sorted({seat for leaf in read for seat in leaf.seats if table.places(seat, deal)})
    classes = sorted(partition(card_sets(read)), key=lambda cards: copies_in(cards, table.pile))
    writer = Writer(table, seats, classes)
    return finish_program(writer, write_answers(writer, queries))


def write_trees(writer: Writer, *roots: Node) -> list[int]:
    """The column of each tree's value."""
    columns: dict[Node, int] = {}
    for node in walk(*roots):
        columns[node] = _write(writer, node, columns)
        writer.largest = max(writer.largest, _magnitude(node))
    return [columns[root] for root in roots]


def write_answers(writer: Writer, queries: Sequence[Query]) -> list[Answer]:
    roots = [root for query in queries for root in query.roots]
    columns = dict(zip(roots, write_trees(writer, *roots), strict=True))
    return [
        Answer(
            columns[query.question],
            writer.constant(1) if query.given is None else columns[query.given],
            query.question.low,
            min(query.question.high - query.question.low + 1, DENSE_VALUES + 1),
        )
        for query in queries
    ]


def finish_program(writer: Writer, answers: Sequence[Answer]) -> Program:
    return Program(
        seats=writer.seats,
        classes=writer.classes,
        width=next(width for width in (1, 2, 4, 8) if writer.largest < 1 << 8 * width - 1),
        columns=writer.columns,
        constants=tuple((column, value) for value, column in writer.constants.items()),
        code=(np.array(writer.code, LINE), np.array(writer.operands, OPERAND), writer.entries),
        routine=writer.routines[max(writer.routines)]() if writer.routines else None,
        answers=tuple(answers),
    )


def _magnitude(node: Node) -> int:
    return max(node.high, -node.low, node.copies if isinstance(node, Grouped) else 0)


def _write(writer: Writer, node: Node, columns: dict[Node, int]) -> int:
    if node.low == node.high:
        return writer.constant(node.low)
    if isinstance(node, Leaf):
        held = [writer.count(cards, seats) for seats in node.hands for cards in node.card_sets]
        if isinstance(node, Chosen):
            return write_chosen(writer, node, held, build_program)
        return PIECES[type(node)](writer, node, held)
    if isinstance(node, Operation):
        return _operate(writer, node, [columns[operand] for operand in node.operands])
    raise NotImplementedError(type(node))


def _operate(writer: Writer, node: Operation, parts: Sequence[int]) -> int:
    match node.operator:
        case "sum":
            return writer.sum(0, [(part, 1) for part in parts])
        case "negate":
            return writer.sum(0, [(parts[0], -1)])
        case "multiply":
            return writer.apply(Op.MULTIPLY, parts)
        case "divide":
            return writer.apply(Op.DIVIDE, parts[:1], node.operands[1].low)
        case "modulo":
            divisor = node.operands[1].low
            quotient = writer.apply(Op.DIVIDE, parts[:1], divisor)
            return writer.sum(0, [(parts[0], 1), (quotient, -divisor)])
        case "min":
            return writer.apply(Op.MIN, parts)
        case "max":
            return writer.apply(Op.MAX, parts)
        case ">=":
            return writer.apply(Op.AT_LEAST, parts)
        case "==":
            return writer.apply(Op.EQUAL, parts)
        case "if":
            return writer.apply(Op.CHOOSE, parts)
    assert_never(node.operator)
