"""The plain evaluator of one deal. It is the definition that the engines are tested against."""

import operator
from collections.abc import Callable, Mapping, Sequence

from drawodds.games.model import Counts, copies_in
from drawodds.questions.tree import Constant, Leaf, Node, Operation, Operator, walk

# Each takes its operands' values, and gives an int or a bool.
OPERATORS: Mapping[Operator, Callable[..., int]] = {
    "sum": lambda *values: sum(values),
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "negate": operator.neg,
    "multiply": operator.mul,
    "divide": operator.floordiv,
    "modulo": operator.mod,
    ">=": operator.ge,
    "==": operator.eq,
    "if": lambda test, then, otherwise: then if test else otherwise,
}

LeafCounts = Callable[[Leaf], Sequence[list[int]]]


def evaluate(question: Node, hands: Sequence[Counts]) -> int:
    """The question's value when seat i holds `hands[i]`."""

    def held(leaf: Leaf) -> list[list[int]]:
        return [
            [sum(copies_in(cards, hands[seat]) for seat in seats)]
            for seats in leaf.hands
            for cards in leaf.card_sets
        ]

    return evaluate_all(question, held, 1)[0]


def evaluate_all(question: Node, held: LeafCounts, deals: int) -> list[int]:
    """Its value in each of some deals. `held` gives each of a leaf's sets, counted in each deal."""
    values: dict[Node, list[int]] = {}
    for node in walk(question):
        if isinstance(node, Operation):
            values[node] = list(
                map(OPERATORS[node.operator], *map(values.__getitem__, node.operands))
            )
        elif isinstance(node, Constant):
            values[node] = [node.low] * deals
        elif isinstance(node, Leaf):
            values[node] = node.values(held(node))
        else:
            raise NotImplementedError(type(node))
    return list(map(int, values[question]))
