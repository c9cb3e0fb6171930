"""What each function of a hand needs to know of one block of cards, and how two blocks combine."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr
from drawodds.games.model import CardSet
from drawodds.questions.functions.fewest import Fewest
from drawodds.questions.functions.most import Most
from drawodds.questions.functions.run import Run
from drawodds.questions.functions.sets import Sets
from drawodds.questions.functions.tabled import Tabled
from drawodds.questions.functions.total import Total
from drawodds.questions.tree import Grouped, Leaf

Column = NDArray[Any]  # a whole number for each of many hands
Counter = Callable[[CardSet], Column]  # how many of these cards each hand has within the block


class Summary(NamedTuple):
    """Both functions start from the block's number. After the last block, it is the value."""

    of_block: Callable[[int, Counter], Column]
    merge: Callable[[int, Column, Column], Column]


def summary_of(leaf: Leaf, blocks: Sequence[CardSet], cap: int) -> Summary:
    """The question cannot tell values above `cap` from it."""
    if isinstance(leaf, Tabled) and list(map(sum, leaf.blocks)) == list(blocks):
        return Summary(
            lambda at, count: leaf.tables[at][tuple(map(count, leaf.blocks[at]))],
            lambda at, first, second: leaf.merges[at - 1][first, second],
        )
    if isinstance(leaf, Total):
        return Summary(
            lambda _, count: reduce(
                np.add,
                (count(cards) * np.int64(weight) for cards, weight in leaf.weights),
                count(0),
            ),
            lambda _, first, second: first + second,
        )
    if isinstance(leaf, Sets | Most | Fewest | Run) and _keeps_within(leaf, blocks):
        return _grouped(leaf, blocks, cap)
    raise TooLargeError(tr("it mixes functions of a hand that cannot be counted together"))


def _keeps_within(leaf: Grouped, blocks: Sequence[CardSet]) -> bool:
    linked = [a | b for a, b in pairwise(leaf.groups) if a and b] if leaf.ordered else []
    return all(any(not cards & ~block for block in blocks) for cards in (*leaf.groups, *linked))


def _grouped(leaf: Grouped, blocks: Sequence[CardSet], cap: int) -> Summary:
    def of_block(at: int, count: Counter) -> Column:
        nothing = count(0)
        counts = [count(cards) for cards in leaf.groups if not cards & ~blocks[at]]
        if isinstance(leaf, Sets):
            return np.minimum(sum((held >= leaf.copies for held in counts), nothing), cap)
        if isinstance(leaf, Most):
            return reduce(np.maximum, counts, nothing)
        if isinstance(leaf, Fewest):
            return reduce(np.minimum, counts, nothing + leaf.high)
        longest = run = nothing
        for held in counts:
            run = (run + 1) * (held >= leaf.copies)
            longest = np.maximum(longest, run)
        return longest

    def merge(_at: int, first: Column, second: Column) -> Column:
        if isinstance(leaf, Sets):
            merged: Column = np.minimum(first + second, cap)
        else:
            merged = (np.minimum if isinstance(leaf, Fewest) else np.maximum)(first, second)
        return merged

    return Summary(of_block, merge)
