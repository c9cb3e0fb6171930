"""Running a program on one column's worth of deals, and tallying its answers.

The question is data, so one compile serves every question of a column width.
"""

from typing import Any

import numpy as np

from drawodds.columns.code import DENSE_VALUES, LIVE, Code, Columns, Entries, Integers, Op, Records
from drawodds.kernels.jit import inlined, run_method
from drawodds.kernels.lanes import (
    add,
    bit_length,
    both,
    count_true,
    equal,
    larger,
    less,
    load,
    multiply,
    shift_left,
    smaller,
    splat,
    store,
    subtract,
)

_FEW_VALUES = 24  # up to here, comparing with each value beats a loop over the lanes


@inlined
def run_code(columns: Columns, code: Code) -> None:
    lines, operands, entries, routine = code
    for line in lines:
        op, out, number = line["op"], line["out"], line["number"]
        start, end = line["start"], line["end"]
        if op == Op.SUM:
            value = splat(columns, number)
            for at in range(start, end):
                term, factor = load(columns, operands[at]["column"]), operands[at]["factor"]
                value = add(value, term if factor == 1 else multiply(term, splat(columns, factor)))
        elif op == Op.SETS:
            value, short = splat(columns, 0), splat(columns, number - 1)
            for at in range(start, end):
                value = subtract(value, less(short, load(columns, operands[at]["column"])))
        elif op == Op.RUN:
            value = run = splat(columns, 0)
            short = splat(columns, number - 1)
            for at in range(start, end):
                enough = less(short, load(columns, operands[at]["column"]))
                run = both(subtract(run, enough), enough)
                value = larger(value, run)
        elif op == Op.MAX:
            value = load(columns, operands[start]["column"])
            for at in range(start + 1, end):
                value = larger(value, load(columns, operands[at]["column"]))
        elif op == Op.MIN:
            value = load(columns, operands[start]["column"])
            for at in range(start + 1, end):
                value = smaller(value, load(columns, operands[at]["column"]))
        elif op == Op.WILD_RUN:
            value = _wild_run(columns, operands[start:end], number)
        elif op == Op.HIGH_RUN:
            value = _high_run(columns, operands[start:end], number)
        elif op == Op.MASK:
            value, short = splat(columns, 0), splat(columns, number - 1)
            for at in range(end - 1, start - 1, -1):
                value = subtract(
                    add(value, value), less(short, load(columns, operands[at]["column"]))
                )
        elif op == Op.HIGH:
            value = _high(columns, operands[start:end], number)
        elif op == Op.LOOK_UP:
            _look_up(columns, out, operands[start:end], entries[number:])
            continue
        elif op == Op.ROUTINE:
            run_method(routine, columns, out, operands[start:end])
            continue
        elif op == Op.DIVIDE:
            _divide(columns, out, operands[start]["column"], number)
            continue
        else:
            first, second = (
                load(columns, operands[start]["column"]),
                load(columns, operands[start + 1]["column"]),
            )
            if op == Op.AT_LEAST:
                value = add(splat(columns, 1), less(first, second))
            elif op == Op.EQUAL:
                value = subtract(splat(columns, 0), equal(first, second))
            elif op == Op.MULTIPLY:
                value = multiply(first, second)
            elif op == Op.CHOOSE:  # the difference may wrap round; the sum wraps back
                change = subtract(load(columns, operands[start + 2]["column"]), second)
                value = add(second, both(change, equal(first, splat(columns, 0))))
            else:
                raise NotImplementedError("unknown operation")
        store(columns, out, value)


@inlined
def _wild_run(columns: Columns, operands: Records, needed: int) -> Any:
    wilds, longest = operands[0]["column"], operands[0]["factor"]
    value, full = splat(columns, 0), splat(columns, needed)
    for start in range(1, len(operands)):
        run, left = splat(columns, 0), load(columns, wilds)
        for at in range(start, min(start + longest, len(operands))):
            left = add(left, subtract(smaller(load(columns, operands[at]["column"]), full), full))
            run = subtract(run, less(splat(columns, -1), left))
        value = larger(value, run)
    return value


@inlined
def _high_run(columns: Columns, operands: Records, length: int) -> Any:
    value = run = splat(columns, 0)
    for at in range(len(operands)):
        held = less(splat(columns, 0), load(columns, operands[at]["column"]))
        run = both(subtract(run, held), held)
        value = larger(value, both(less(splat(columns, length - 1), run), splat(columns, at + 1)))
    return value


@inlined
def _high(columns: Columns, masks: Records, base: int) -> Any:
    value, unused, one = splat(columns, 0), splat(columns, -1), splat(columns, 1)
    for mask in masks:
        left = both(load(columns, mask["column"]), unused)
        place = bit_length(left)
        highest = shift_left(one, subtract(larger(place, one), one))
        unused = subtract(unused, both(left, highest))
        value = add(multiply(value, splat(columns, base)), place)
    return value


@inlined
def _look_up(columns: Columns, out: int, operands: Records, table: Entries) -> None:
    a, b, c = operands[0]["column"], operands[1]["column"], operands[2]["column"]
    per_a, per_b, per_c = operands[0]["factor"], operands[1]["factor"], operands[2]["factor"]
    bits = 0xFF if columns.itemsize == 1 else 0xFFFF
    for lane in range(columns.shape[1]):
        at = (columns[a, lane] & bits) * per_a + (columns[b, lane] & bits) * per_b
        at += (columns[c, lane] & bits) * per_c
        columns[out, lane] = table[np.uint64(min(at, len(table) - 1))]  # a dead lane holds anything


@inlined
def _divide(columns: Columns, out: int, row: int, divisor: int) -> None:
    if columns.itemsize < 8:  # floats are exact at this width, and they vectorise
        for lane in range(columns.shape[1]):
            columns[out, lane] = np.int32(np.floor(columns[row, lane] / divisor))
    else:
        for lane in range(columns.shape[1]):
            columns[out, lane] = columns[row, lane] // divisor


@inlined
def tally(columns: Columns, answers: Records, tallies: Integers) -> None:
    for answer in answers:
        row, given, low = answer["column"], answer["given"], answer["low"]
        values, at = answer["values"], answer["start"]
        if values <= _FEW_VALUES:
            counts = both(load(columns, LIVE), subtract(splat(columns, 0), load(columns, given)))
            for offset in range(values):
                hits = equal(load(columns, row), splat(columns, low + offset))
                tallies[at + offset] += count_true(both(hits, counts))
        elif values <= DENSE_VALUES:
            for lane in range(columns.shape[1]):
                tallies[at + columns[row, lane] - low] += columns[given, lane] & columns[LIVE, lane]
        else:
            for lane in range(columns.shape[1]):
                if columns[given, lane] & columns[LIVE, lane]:
                    tallies[at] += 1
                    tallies[at + tallies[at]] = columns[row, lane]
