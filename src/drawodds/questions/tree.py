"""A checked question. Names are gone: cards are sets, seats are numbers, and ranges are known.

A node may be shared by several parents, so nodes compare by identity and walks remember them.
"""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import ClassVar, Literal, TypeVar, assert_never, dataclass_transform

from drawodds.games.model import CardSet

Operator = Literal["sum", "negate", "multiply", "divide", "modulo", "min", "max", ">=", "==", "if"]
Caps = Callable[[CardSet], int]  # the most cards of a set that a hand can hold
_Class = TypeVar("_Class")


@dataclass_transform(frozen_default=True, eq_default=False)
def frozen(cls: type[_Class]) -> type[_Class]:
    return dataclass(frozen=True, eq=False)(cls)


@frozen
class Node:
    low: int
    high: int
    true_or_false: bool


@frozen
class Constant(Node):
    """Its value is `low`."""


@frozen
class Leaf(Node):
    """A function of how many cards some pooled seats hold of each of its sets of cards."""

    seats: tuple[int, ...]

    @property
    def hands(self) -> Sequence[tuple[int, ...]]:
        """The seats, in the pools that it counts apart."""
        return (self.seats,)

    @property
    @abstractmethod
    def card_sets(self) -> Sequence[CardSet]: ...

    @property
    def work(self) -> float:
        """The microseconds that a kernel takes for one hand, if it has to search."""
        return 0

    @abstractmethod
    def value(self, held: Sequence[int]) -> int:
        """The definition, from the count of each of `card_sets` in each of `hands`."""

    def values(self, held: Sequence[list[int]]) -> list[int]:
        """`value` for many hands, from a list of counts for each set."""
        return list(map(self.value, zip(*held, strict=True)))

    @abstractmethod
    def signature(self, labels: Sequence[int]) -> Hashable:
        """Equal for two leaves of this type that are one function of the sets so labelled."""

    def ceiling(self, most: Caps) -> int:  # noqa: ARG002
        """A bound on its value in hands that keep within these caps."""
        return self.high


@frozen
class Grouped(Leaf):
    """A function of the count of each value of an attribute."""

    ordered: ClassVar[bool] = False  # whether the order of the groups matters

    groups: tuple[CardSet, ...]
    copies: int = 0  # N, for a function that only asks whether a count reaches it

    @property
    def card_sets(self) -> Sequence[CardSet]:
        return self.groups

    @property
    def cards(self) -> CardSet:
        return reduce(or_, self.groups)

    def signature(self, labels: Sequence[int]) -> Hashable:
        return self.copies, tuple(labels if self.ordered else sorted(labels))


class WithWilds(Grouped):
    """The first group is the wild cards. Each may join any other group, even an empty one."""

    def signature(self, labels: Sequence[int]) -> Hashable:
        return labels[0], super().signature(labels[1:])


@frozen
class Operation(Node):
    """`and` is `min`, `or` is `max`, and `not x` is `x == 0`."""

    operator: Operator
    operands: tuple[Node, ...]


def constant(value: int) -> Constant:
    return Constant(int(value), int(value), isinstance(value, bool))


def operation(operator: Operator, *operands: Node) -> Node:
    low, high = value_range(operator, [(node.low, node.high) for node in operands])
    if operator in ("min", "max", "if"):
        values = operands[1:] if operator == "if" else operands
        true_or_false = all(node.true_or_false for node in values)
    else:
        true_or_false = operator in (">=", "==")
    if all(isinstance(node, Constant) for node in operands):
        return Constant(low, high, true_or_false)
    return Operation(low, high, true_or_false, operator, operands)


def truth(node: Node) -> Node:
    if node.true_or_false:
        return node
    return operation(">=", node, constant(1)) if node.low >= 0 else opposite(opposite(node))


def opposite(node: Node) -> Node:
    return operation("==", node, constant(0))


def value_range(operator: Operator, ranges: Sequence[tuple[int, int]]) -> tuple[int, int]:
    """Bounds on an operation's value. They meet whenever every operand's bounds do."""
    lows, highs = zip(*ranges, strict=True)
    match operator:
        case "sum":
            return sum(lows), sum(highs)
        case "min":
            return min(lows), min(highs)
        case "max":
            return max(lows), max(highs)
        case "negate":
            return -highs[0], -lows[0]
        case "multiply":
            corners = [a * b for a in ranges[0] for b in ranges[1]]
            return min(corners), max(corners)
        case "divide":
            ends = lows[0] // lows[1], highs[0] // lows[1]
            return min(ends), max(ends)
        case "modulo":
            divisor = lows[1]
            if lows[0] // divisor == highs[0] // divisor:
                return lows[0] % divisor, highs[0] % divisor
            return (0, divisor - 1) if divisor > 0 else (divisor + 1, 0)
        case ">=":
            return int(lows[0] >= highs[1]), int(highs[0] >= lows[1])
        case "==":
            return int(min(lows) == max(highs)), int(max(lows) <= min(highs))
        case "if":
            if lows[0] == highs[0]:
                return ranges[1 if lows[0] else 2]
            return min(lows[1:]), max(highs[1:])
    assert_never(operator)


def walk(*roots: Node) -> list[Node]:
    """Every node once, each after its operands."""
    order: dict[Node, None] = {}

    def visit(nodes: Sequence[Node]) -> None:
        for node in nodes:
            if node not in order:
                if isinstance(node, Operation):
                    visit(node.operands)
                order[node] = None

    visit(roots)
    return list(order)


def leaves(*roots: Node) -> list[Leaf]:
    return [node for node in walk(*roots) if isinstance(node, Leaf)]


@dataclass(frozen=True)
class Query:
    """One answer's question, and the condition on the deals that count."""

    question: Node
    given: Node | None = None

    @property
    def roots(self) -> tuple[Node, ...]:
        return (self.question,) if self.given is None else (self.question, self.given)
