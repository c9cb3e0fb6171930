"""The name `wild`, and keeping a question honest about its wild cards."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations, product

from drawodds.questions.tree import Node, Operation

WILD = "wild"
NATURAL = "natural_"  # a game's term with this prefix means to use no wild card
_AT_ONCE = ("sum", "multiply", "min")

Spenders = Mapping[Node, tuple[int, ...]]  # the calls that use wild cards, each with its seats


def spent_twice(root: Node, spenders: Spenders) -> bool:
    """Whether two different calls must both do their best with the same wild cards."""
    clashes: list[bool] = []

    @cache
    def spent(node: Node, wanted: bool) -> frozenset[Node]:
        """The calls whose wild cards help. None do in a part that must be false or small."""
        if node in spenders or not isinstance(node, Operation):
            return frozenset([node] if wanted and node in spenders else [])
        sides = [spent(part, wanted != _is_unwanted(node, part)) for part in node.operands]
        if wanted and node.operator in _AT_ONCE:
            clashes.extend(
                first is not second and not set(spenders[first]).isdisjoint(spenders[second])
                for left, right in combinations(filter(None, sides), 2)
                for first, second in product(left, right)
            )
        return frozenset().union(*sides)

    if len(spenders) > 1:
        spent(root, True)
    return any(clashes)


def _is_unwanted(node: Operation, part: Node) -> bool:
    last = node.operands[-1]
    is_not = node.operator == "==" and last.low == last.high == 0
    return node.operator == "negate" or is_not or (node.operator == ">=" and part is last)
