"""Finding the classes of cards, and the seats, that can swap places without changing a question."""

from collections.abc import Mapping, Sequence
from itertools import count

from drawodds.games.model import CardSet
from drawodds.questions.chosen import Chosen
from drawodds.questions.classes import ClassIndex, card_sets
from drawodds.questions.tree import Constant, Leaf, Node, Operation, walk

_WORK = 1_000_000
_UNORDERED = ("sum", "multiply", "min", "max", "==")


class Symmetry:
    """Some trees in terms of classes. A swap that it accepts leaves each tree's value alone."""

    def __init__(self, roots: Sequence[Node], classes: Sequence[CardSet]) -> None:
        self._roots, self._nodes, self._classes = roots, walk(*roots), len(classes)
        self._nodes[:0] = walk(*(node.term for node in self._nodes if isinstance(node, Chosen)))
        index = ClassIndex(classes)
        sets = list(card_sets(node for node in self._nodes if isinstance(node, Leaf)))
        self._within = {cards: index.within(cards) for cards in set(sets)}
        self._numbers: dict[object, int] = {}
        self._fresh = count()  # threads may share it
        self.size = len(self._nodes) + sum(cards.bit_count() for cards in sets)
        self._plain = self._signature({}, {})

    def allows(self, classes: Mapping[int, int], seats: Mapping[int, int]) -> bool:
        """Each mapping says where those that move go."""
        return self._signature(classes, seats) == self._plain

    def families(self) -> list[int]:
        """For each class, the first one that it can be swapped with."""
        tries = _WORK // self.size
        masks = {sum(1 << member for member in within) for within in self._within.values()}
        families: list[int] = []
        for new in range(self._classes):
            family = new
            for old in list(dict.fromkeys(families))[: max(tries, 0)]:
                pair = 1 << new | 1 << old
                # A quick test that most pairs fail: each set must turn into one of the sets.
                if any(mask ^ pair not in masks for mask in masks if 0 < mask & pair < pair):
                    continue
                tries -= 1
                if self.allows({new: old, old: new}, {}):
                    family = old
                    break
            families.append(family)
        return families

    def _number(self, thing: object) -> int:
        return self._numbers.setdefault(thing, next(self._fresh))

    def _signature(self, classes: Mapping[int, int], seats: Mapping[int, int]) -> list[int]:
        labels = {
            cards: self._number(frozenset([classes.get(member, member) for member in within]))
            for cards, within in self._within.items()
        }
        numbers: dict[Node, int] = {}
        for node in self._nodes:
            match node:
                case Leaf():
                    hands = [frozenset([seats.get(s, s) for s in hand]) for hand in node.hands]
                    term = numbers[node.term] if isinstance(node, Chosen) else None
                    reads = node.signature([labels[cards] for cards in node.card_sets])
                    numbers[node] = self._number((type(node), reads, term, *hands))
                case Operation():
                    parts = [numbers[part] for part in node.operands]
                    parts = sorted(parts) if node.operator in _UNORDERED else parts
                    numbers[node] = self._number((node.operator, *parts))
                case Constant():
                    numbers[node] = self._number(node.low)
                case _:
                    raise NotImplementedError(type(node))
        return [numbers[root] for root in self._roots]
