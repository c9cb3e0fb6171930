"""A question split into its one-seat parts and the rest, and the seats that may swap in it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import fields
from typing import NamedTuple

from drawodds.base.budget import Budget
from drawodds.exact.fold.residual import LEAF, Algebra, Residual
from drawodds.exact.fold.translate import Translator
from drawodds.games.situation import Table
from drawodds.questions.classes import card_sets, partition
from drawodds.questions.symmetry import Symmetry
from drawodds.questions.tree import Leaf, Node, Operation, leaves, walk


class Kind(NamedTuple):
    """Seats that may swap, and the parts that read the first of them, by shape."""

    seats: list[int]
    parts: Mapping[int, Node]


class Seating(Translator):
    """A question whose leaves each read one seat. `rest` has a leaf for each seat's each part."""

    def __init__(self, root: Node, table: Table, budget: Budget) -> None:
        super().__init__(Algebra(budget), table)
        self._budget = budget
        self._seats: dict[Node, frozenset[int]] = {}
        self._shapes: dict[Node, int] = {}  # what a node asks, whichever seat it asks of
        numbers: dict[object, int] = {}
        for node in walk(root):
            self._seats[node], shape = self._describe(node)
            self._shapes[node] = numbers.setdefault(shape, len(numbers))
        self._parts: dict[int, dict[int, Node]] = {}  # by seat, then by shape
        self.rest = self._above_parts(root, {})
        self.kinds = self._kinds(root)

    def _describe(self, node: Node) -> tuple[frozenset[int], object]:
        if node.low == node.high:
            return frozenset(), node.low
        if isinstance(node, Operation):
            seats = frozenset[int]().union(*[self._seats[part] for part in node.operands])
            return seats, (node.operator, *[self._shapes[part] for part in node.operands])
        assert isinstance(node, Leaf)
        settings = [getattr(node, field.name) for field in fields(node) if field.name != "seats"]
        return frozenset(node.seats), (type(node), *settings)

    def _above_parts(self, node: Node, done: dict[Node, Residual]) -> Residual:
        if node.low == node.high:
            return self.algebra.constant(node.low)
        if len(self._seats[node]) == 1:
            (seat,), shape = self._seats[node], self._shapes[node]
            self._parts.setdefault(seat, {})[shape] = node
            return self.algebra.leaf(seat, shape, (node.low, node.high))
        assert isinstance(node, Operation)
        if node not in done:
            done[node] = self._operation(node, [self._above_parts(n, done) for n in node.operands])
        return done[node]

    def _kinds(self, root: Node) -> list[Kind]:
        symmetry = Symmetry([root], partition(card_sets(leaves(root))))
        alike: dict[Hashable, list[Kind]] = {}
        for seat, parts in sorted(self._parts.items()):
            sizes = tuple(deal[seat] for deal in self.table.sizes)
            kinds = alike.setdefault((frozenset(parts), self.table.held[seat], sizes), [])
            for kind in kinds:
                self._budget.spend(symmetry.size)
                if symmetry.allows({}, {seat: kind.seats[0], kind.seats[0]: seat}):
                    kind.seats.append(seat)
                    break
            else:
                kinds.append(Kind([seat], parts))
        return [kind for kinds in alike.values() for kind in kinds]

    def answered(self, rest: Residual, kind: Kind, seat: int, values: Sequence[int]) -> Residual:
        """What is left to ask, once one seat's parts have these values."""
        by_shape, done = dict(zip(kind.parts, values, strict=True)), dict[Residual, Residual]()

        def put(node: Residual) -> Residual:
            if not node.reads >> seat & 1:
                return node
            if node.kind == LEAF:
                return self.algebra.constant(by_shape[node.detail[1]])
            if node not in done:
                self._budget.spend(4 + len(node.parts) / 2)
                done[node] = self.algebra.rebuild(node, [put(part) for part in node.parts])
            return done[node]

        return put(rest)
