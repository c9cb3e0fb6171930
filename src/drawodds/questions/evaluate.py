"""The plain evaluator of one deal. It is the definition that the engines are tested against."""

from collections.abc import Sequence
from typing import assert_never

from drawodds.games.model import Counts, copies_in
from drawodds.questions.tree import Constant, Leaf, Node, Operation, walk


def evaluate(question: Node, hands: Sequence[Counts]) -> int:
    """The question's value when seat i holds `hands[i]`."""
    values: dict[Node, int] = {}
    for node in walk(question):
        match node:
            case Leaf():
                held = [
                    sum(copies_in(cards, hands[seat]) for seat in node.seats)
                    for cards in node.card_sets
                ]
                values[node] = node.value(held)
            case Operation():
                values[node] = _operate(node, [values[operand] for operand in node.operands])
            case Constant():
                values[node] = node.low
            case _:
                raise NotImplementedError(type(node))
    return values[question]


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
