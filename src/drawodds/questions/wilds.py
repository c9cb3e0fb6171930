"""The name `wild`, and keeping a question honest about its wild cards."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from drawodds.questions.tree import Node, Operation, walk

WILD = "wild"
NATURAL = "natural_"  # a game's term with this prefix means to use no wild card
_AT_ONCE = ("sum", "multiply", "min")

Spenders = Mapping[Node, tuple[int, ...]]  # the calls that use wild cards, each with its seats


def spent_twice(roots: Sequence[Node], spenders: Spenders) -> bool:
    """Whether two different calls must both do their best with the same wild cards."""
    if len(spenders) < 2:
        return False
    below: dict[Node, set[Node]] = {}
    together = [roots]
    for node in walk(*roots):
        operands = node.operands if isinstance(node, Operation) else ()
        below[node] = {node} if node in spenders else set().union(*map(below.__getitem__, operands))
        if isinstance(node, Operation) and node.operator in _AT_ONCE and node not in spenders:
            together.append(operands)
    return any(
        first is not second and not set(spenders[first]).isdisjoint(spenders[second])
        for operands in together
        for first, second in _pairs([below[operand] for operand in operands if below[operand]])
    )


def _pairs(sides: Sequence[set[Node]]) -> Iterator[tuple[Node, Node]]:
    for left, right in combinations(sides, 2):
        yield from ((first, second) for first in left for second in right)
