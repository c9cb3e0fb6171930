"""The plain evaluator of one deal. It is the definition that the engines are tested against."""

from collections.abc import Callable, Sequence
from typing import TypeVar, assert_never

from drawodds.games.model import Counts, copies_in
from drawodds.questions.tree import Constant, Leaf, Node, Operation, walk

Hands = TypeVar("Hands")


def evaluate(question: Node, hands: Sequence[Counts]) -> int:
    """The question's value when seat i holds `hands[i]`."""

    def held(leaf: Leaf) -> Callable[[Sequence[Counts]], list[int]]:
        return lambda known: [
            sum(copies_in(cards, known[seat]) for seat in leaf.seats) for cards in leaf.card_sets
        ]

    return evaluator(question, held)(hands)


def evaluator(
    question: Node, held: Callable[[Leaf], Callable[[Hands], Sequence[int]]]
) -> Callable[[Hands], int]:
    """For hands in any form. `held` says how to count a leaf's sets of cards in them."""
    nodes = walk(question)
    counters = {node: held(node) for node in nodes if isinstance(node, Leaf)}

    def value(hands: Hands) -> int:
        values: dict[Node, int] = {}
        for node in nodes:
            if isinstance(node, Operation):
                values[node] = _operate(node, [values[operand] for operand in node.operands])
            elif isinstance(node, Constant):
                values[node] = node.low
            elif isinstance(node, Leaf):
                values[node] = node.value(counters[node](hands))
            else:
                raise NotImplementedError(type(node))
        return values[question]

    return value


def _operate(node: Operation, values: list[int]) -> int:
    match node.operator:
        case "sum":
            return sum(values)
        case "min":
            return min(values)
        case "max":
            return max(values)
        case "negate":
            return -values[0]
        case "multiply":
            return values[0] * values[1]
        case "divide":
            return values[0] // values[1]
        case "modulo":
            return values[0] % values[1]
        case ">=":
            return int(values[0] >= values[1])
        case "==":
            return int(values[0] == values[1])
        case "if":
            return values[1] if values[0] else values[2]
    assert_never(node.operator)
