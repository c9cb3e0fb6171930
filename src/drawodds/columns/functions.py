"""The column program's piece of each function of a hand."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from drawodds.columns.code import Op
from drawodds.columns.writer import Writer
from drawodds.questions.functions.fewest import Fewest
from drawodds.questions.functions.most import Most
from drawodds.questions.functions.run import Run
from drawodds.questions.functions.sets import Sets
from drawodds.questions.functions.total import Total
from drawodds.questions.tree import Leaf


def _total(writer: Writer, leaf: Total, held: Sequence[int]) -> int:
    return writer.sum(0, [(n, weight) for n, (_, weight) in zip(held, leaf.weights, strict=True)])


# Each gets the columns that count the leaf's sets of cards, and gives the column of its value.
PIECES: Mapping[type[Leaf], Callable[[Writer, Any, Sequence[int]], int]] = {
    Total: _total,
    Sets: lambda writer, leaf, held: writer.apply(Op.SETS, held, leaf.copies),
    Run: lambda writer, leaf, held: writer.apply(Op.RUN, held, leaf.copies),
    Most: lambda writer, _, held: writer.apply(Op.MAX, held),
    Fewest: lambda writer, _, held: writer.apply(Op.MIN, held),
}
