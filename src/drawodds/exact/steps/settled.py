"""Hands whose value no further card can change, such as one that is bust. They need not draw on."""

from collections.abc import Sequence
from functools import cache

from drawodds.base.budget import Budget
from drawodds.exact.steps.view import Reader, View
from drawodds.games.model import Counts
from drawodds.questions.functions.most import Most
from drawodds.questions.functions.run import Run
from drawodds.questions.functions.sets import Sets
from drawodds.questions.functions.total import Total
from drawodds.questions.tree import Leaf, Node, Operation, leaves, value_range, walk


def _never_falls(leaf: Leaf) -> bool:
    adds_up = isinstance(leaf, Total) and all(weight >= 0 for _, weight in leaf.weights)
    return leaf.seats == (0,) and (adds_up or isinstance(leaf, Sets | Most | Run))


class Settled:
    def __init__(self, root: Node, view: View, budget: Budget) -> None:
        self._nodes, self._budget = walk(root), budget
        self._rising = list(filter(_never_falls, leaves(root)))
        self._readers = [Reader(view, leaf, budget) for leaf in self._rising]
        self._is_fixed = cache(self._has_one_value)
        self._known: dict[Counts, bool] = {}

    def __call__(self, hands: Sequence[Counts]) -> list[bool]:
        if new := [hand for hand in hands if hand not in self._known]:
            rows = zip(new, *(read(new) for read in self._readers), strict=True)
            self._known |= {row[0]: self._is_fixed(row[1:]) for row in rows}
        return [self._known[hand] for hand in hands]

    def _has_one_value(self, so_far: tuple[int, ...]) -> bool:
        self._budget.spend(2 * len(self._nodes))
        bounds: dict[Node, tuple[int, int]] = {node: (node.low, node.high) for node in self._nodes}
        bounds |= {leaf: (low, leaf.high) for leaf, low in zip(self._rising, so_far, strict=True)}
        for node in self._nodes:
            if isinstance(node, Operation):
                bounds[node] = value_range(node.operator, [bounds[part] for part in node.operands])
        low, high = bounds[self._nodes[-1]]
        return low == high
