"""A function of a hand that is given by tables, so that the engines need not know its rules."""

from collections.abc import Hashable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from drawodds.games.model import CardSet
from drawodds.questions.tree import Leaf, frozen

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@frozen
class Tabled(Leaf):
    """The deck is split into blocks, and each block into sets of cards.

    A block's table turns the counts of its sets into a number. Each merge in turn takes the number
    so far and the next block's, and the last one gives the value.
    """

    blocks: tuple[tuple[CardSet, ...], ...]
    tables: "tuple[NDArray[np.uint16], ...]"
    merges: "tuple[NDArray[np.uint16], ...]"

    @property
    def card_sets(self) -> Sequence[CardSet]:
        return [cards for block in self.blocks for cards in block]

    def value(self, held: Sequence[int]) -> int:
        counts = iter(held)
        so_far, *others = [table[tuple(islice(counts, table.ndim))] for table in self.tables]
        for merge, number in zip(self.merges, others, strict=True):
            so_far = merge[so_far, number]
        return int(so_far)

    def signature(self, labels: Sequence[int]) -> Hashable:
        return tuple(map(id, self.tables + self.merges)), tuple(labels)
