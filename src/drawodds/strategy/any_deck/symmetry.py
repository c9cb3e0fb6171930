"""Finding the classes of cards that can swap places without changing a goal."""

from collections.abc import Sequence

from drawodds.games.model import CardSet
from drawodds.questions.classes import ClassIndex, card_sets
from drawodds.questions.tree import Grouped, Leaf, Node, Operation, Total, leaves, walk

_SYMMETRY_STEPS = 1_000_000
_UNORDERED = ("sum", "multiply", "min", "max", "==", "sets", "most", "fewest")


class Symmetry:
    """The goal in terms of classes."""

    def __init__(self, goal: Node, classes: Sequence[CardSet]) -> None:
        self._nodes, self._classes = list(walk(goal)), len(classes)
        index = ClassIndex(classes)
        self._within = {cards: index.within(cards) for cards in card_sets(leaves(goal))}
        self._numbers: dict[object, int] = {}
        self.size = len(self._nodes) + sum(c.bit_count() for c in card_sets(leaves(goal)))

    def families(self) -> list[int]:
        """For each class, the first one that it can be swapped with."""
        plain, tries = self._signature({}), _SYMMETRY_STEPS // self.size
        families: list[int] = []
        for new in range(self._classes):
            family = new
            for old in list(dict.fromkeys(families))[: max(tries, 0)]:
                tries -= 1
                if self._signature({new: old, old: new}) == plain:
                    family = old
                    break
            families.append(family)
        return families

    def _signature(self, swap: dict[int, int]) -> int:
        def number(thing: object) -> int:
            return self._numbers.setdefault(thing, len(self._numbers))

        def swapped(cards: CardSet) -> frozenset[int]:
            return frozenset([swap.get(member, member) for member in self._within[cards]])

        signatures: dict[Node, int] = {}
        for node in self._nodes:
            name, detail, parts = "constant", node.low, []
            if isinstance(node, Total):
                name, parts = "sum", [number((swapped(c), weight)) for c, weight in node.weights]
            elif isinstance(node, Grouped):
                name, detail = node.function, node.copies
                parts = [number(swapped(cards)) for cards in node.groups]
            elif isinstance(node, Operation):
                name, parts = node.operator, [signatures[part] for part in node.operands]
            elif isinstance(node, Leaf):  # nothing is known of it, so none of its sets may move
                name, detail = "leaf", id(node)
                parts = [number(swapped(cards)) for cards in node.card_sets]
            signatures[node] = number(
                (name, detail, *(sorted(parts) if name in _UNORDERED else parts))
            )
        return signatures[self._nodes[-1]]
