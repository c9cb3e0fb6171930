"""From a checked question to the fold's first state, and the accumulators that it reads."""

from typing import assert_never

from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr
from drawodds.exact.fold.readers import GROUPINGS
from drawodds.exact.fold.readers.accumulator import FRESH, Accumulator
from drawodds.exact.fold.readers.total import Weighing
from drawodds.exact.fold.residual import AT_LEAST, LEAF, MAX, MIN, SUM, Algebra, Range, Residual
from drawodds.games.model import CardSet, copies_in, members
from drawodds.games.situation import Table
from drawodds.questions.chosen import Chosen
from drawodds.questions.functions.plays import Plays
from drawodds.questions.functions.tabled import Tabled
from drawodds.questions.functions.total import Total, Weights, total_range
from drawodds.questions.tree import Grouped, Node, Operation, walk


class Translator:
    def __init__(self, algebra: Algebra, table: Table) -> None:
        self.algebra, self.table = algebra, table
        self.accumulators: list[Accumulator] = []
        self.bounds: list[Range] = []
        self._numbers: dict[Accumulator, int] = {}

    def translate(self, root: Node) -> Residual:
        made: dict[Node, Residual] = {}
        for node in walk(root):
            if node.low == node.high:
                made[node] = self.algebra.constant(node.low)
            elif isinstance(node, Total):
                made[node] = self._total(node)
            elif isinstance(node, Grouped):
                made[node] = self._leaf(GROUPINGS[type(node)].of(node), (0, node.high))
            elif isinstance(node, Operation):
                made[node] = self._operation(node, [made[part] for part in node.operands])
            elif isinstance(node, Tabled | Plays | Chosen):
                raise TooLargeError(tr("it tells too many cards apart to count them one by one"))
            else:
                raise NotImplementedError(type(node))
        return self._cheapen(made[root], {})

    def _leaf(self, accumulator: Accumulator, bounds: Range) -> Residual:
        number = self._numbers.setdefault(accumulator, len(self.accumulators))
        if number == len(self.accumulators):
            self.accumulators.append(accumulator)
            self.bounds.append(bounds)
        return self.algebra.leaf(number, FRESH, self.bounds[number])

    def _total(self, node: Total) -> Residual:
        table = self.table
        known = sum(
            weight * copies_in(cards, table.held[seat])
            for seat in node.seats
            if any(table.held[seat])
            for cards, weight in node.weights
        )
        rest = self._weighing(tuple((seat, node.weights) for seat in node.seats))
        return self.algebra.sum(known, [(rest, 1)])

    def _weighing(self, by_seat: tuple[tuple[int, Weights], ...]) -> Residual:
        by_seat = tuple((s, weights) for s, weights in by_seat if weights and self.table.places(s))
        if not by_seat:
            return self.algebra.constant(0)
        low = high = 0
        for seat, weights in by_seat:
            stock = [(weight, copies_in(cards, self.table.pile)) for cards, weight in weights]
            least, most = total_range(stock, self.table.places(seat))
            low, high = low + least, high + most
        return self._leaf(Weighing(by_seat), (low, high))

    def _operation(self, node: Operation, parts: list[Residual]) -> Residual:
        algebra = self.algebra
        match node.operator:
            case "sum":
                return algebra.sum(0, [(part, 1) for part in parts])
            case "negate":
                return algebra.sum(0, [(parts[0], -1)])
            case "multiply":
                return algebra.product(*parts)
            case "divide":
                return algebra.divide(parts[0], parts[1].number)
            case "modulo":
                return algebra.modulo(parts[0], parts[1].number)
            case "min" | "max":
                return algebra.extreme(MIN if node.operator == "min" else MAX, parts)
            case ">=":
                return algebra.at_least(algebra.sum(0, [(parts[0], 1), (parts[1], -1)]), 0)
            case "==":
                return algebra.equals(algebra.sum(0, [(parts[0], 1), (parts[1], -1)]), 0)
            case "if":
                return algebra.choose(*parts)
        assert_never(node.operator)

    def _cheapen(self, node: Residual, done: dict[Residual, Residual]) -> Residual:
        """Swap accumulators for ones that tell fewer cards and seats apart, or settle sooner."""
        if not node.parts:
            return node
        if node not in done:
            made = self.algebra.rebuild(node, [self._cheapen(part, done) for part in node.parts])
            if made.kind == SUM:
                made = self._merge_weighings(made)
            elif made.kind == AT_LEAST and made.parts[0].kind == LEAF:
                accumulator = self.accumulators[made.parts[0].detail[0]]
                made = accumulator.at_least(self.algebra, made.number, self._leaf) or made
            done[node] = made
        return done[node]

    def _merge_weighings(self, node: Residual) -> Residual:
        """`north.hcp + south.hcp` is one total, so the two seats can be pooled."""
        weighings, others = [], []
        for part, factor in zip(node.parts, node.detail, strict=True):
            accumulator = self.accumulators[part.detail[0]] if part.kind == LEAF else None
            if isinstance(accumulator, Weighing):
                weighings.append((accumulator, factor))
            else:
                others.append((part, factor))
        if len(weighings) < 2:
            return node
        by_card: dict[tuple[int, int], int] = {}
        for weighing, factor in weighings:
            for seat, weights in weighing.by_seat:
                for cards, weight in weights:
                    for card in members(cards):
                        by_card[seat, card] = by_card.get((seat, card), 0) + factor * weight
        by_seat: dict[int, dict[int, CardSet]] = {}
        for (seat, card), weight in sorted(by_card.items()):
            if weight:
                having = by_seat.setdefault(seat, {})
                having[weight] = having.get(weight, 0) | 1 << card
        merged = tuple(
            (seat, tuple((cards, weight) for weight, cards in having.items()))
            for seat, having in by_seat.items()
        )
        return self.algebra.sum(node.number, [*others, (self._weighing(merged), 1)])
