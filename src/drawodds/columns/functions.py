"""The column program's piece of each function of a hand."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from math import ceil
from typing import Any

from drawodds.columns.code import Op
from drawodds.columns.plays import plays_routine
from drawodds.columns.writer import Writer
from drawodds.questions.functions.fewest import Fewest
from drawodds.questions.functions.high import High, HighRun
from drawodds.questions.functions.most import Most, WildMost
from drawodds.questions.functions.plays import Plays
from drawodds.questions.functions.run import Run, WildRun
from drawodds.questions.functions.sets import Sets, WildSets
from drawodds.questions.functions.tabled import Tabled
from drawodds.questions.functions.total import Total
from drawodds.questions.tree import Leaf

_PASSES_A_MICROSECOND = 300
_WIDEST = 1 << 31  # beside a search the width costs nothing, and one width is compiled only once


def _total(writer: Writer, leaf: Total, held: Sequence[int]) -> int:
    return writer.sum(0, [(n, weight) for n, (_, weight) in zip(held, leaf.weights, strict=True)])


def _wild_sets(writer: Writer, leaf: WildSets, held: Sequence[int]) -> int:
    """k sets lack as many cards as k passes sets(N), sets(N - 1) and so on, added up.

    So for each t, k is at most the wild cards plus the first t of those, divided by t.
    """
    wilds, *others = held
    bounds, total = [writer.constant(leaf.high)], wilds
    for turns in range(1, min(leaf.copies, writer.most_of(leaf.groups[0]) + 1) + 1):
        sets = writer.apply(Op.SETS, others, leaf.copies + 1 - turns)
        total = writer.sum(0, [(total, 1), (sets, 1)])
        bounds.append(writer.apply(Op.DIVIDE, [total], turns) if turns > 1 else total)
    return writer.apply(Op.MIN, bounds)


def _wild_run(writer: Writer, leaf: WildRun, held: Sequence[int]) -> int:
    writer.largest = max(writer.largest, leaf.copies * leaf.high)
    operands = [(held[0], leaf.high), *((column, 1) for column in held[1:])]
    return writer.line(Op.WILD_RUN, leaf.copies, operands)


def _wild_most(writer: Writer, _leaf: WildMost, held: Sequence[int]) -> int:
    return writer.sum(0, [(held[0], 1), (writer.apply(Op.MAX, held[1:]), 1)])


def _high(writer: Writer, leaf: High, held: Sequence[int]) -> int:
    writer.largest = max(writer.largest, 1 << len(held))
    masks = {copies: writer.apply(Op.MASK, held, copies) for copies in set(leaf.pattern)}
    return writer.apply(Op.HIGH, [masks[copies] for copies in leaf.pattern], leaf.base)


def _tabled(writer: Writer, leaf: Tabled, held: Sequence[int]) -> int:
    counts = iter(held)
    so_far, *others = [writer.look_up(each, [*islice(counts, each.ndim)]) for each in leaf.tables]
    for merge, number in zip(leaf.merges, others, strict=True):
        so_far = writer.look_up(merge, [so_far, number])
    return so_far


def _plays(writer: Writer, leaf: Plays, held: Sequence[int]) -> int:
    writer.routines[leaf.splitting.size] = partial(plays_routine, leaf.splitting)
    writer.largest = max(writer.largest, _WIDEST)
    return writer.apply(Op.ROUTINE, held, ceil(leaf.work * _PASSES_A_MICROSECOND))


# Each gets the columns that count the leaf's sets of cards, and gives the column of its value.
PIECES: Mapping[type[Leaf], Callable[[Writer, Any, Sequence[int]], int]] = {
    Total: _total,
    Sets: lambda writer, leaf, held: writer.apply(Op.SETS, held, leaf.copies),
    Run: lambda writer, leaf, held: writer.apply(Op.RUN, held, leaf.copies),
    Most: lambda writer, _, held: writer.apply(Op.MAX, held),
    Fewest: lambda writer, _, held: writer.apply(Op.MIN, held),
    WildSets: _wild_sets,
    WildRun: _wild_run,
    WildMost: _wild_most,
    High: _high,
    Tabled: _tabled,
    Plays: _plays,
    HighRun: lambda writer, leaf, held: writer.apply(Op.HIGH_RUN, held, leaf.copies),
}
