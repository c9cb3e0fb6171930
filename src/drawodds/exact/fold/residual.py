"""Residual questions: what is still to be asked once some classes have been dealt.

The fold's state is the question itself, with everything known so far put in and simplified.
Residuals are interned, so equal ones are one object, and deals that leave the same thing to ask
merge. That caps every count at what the question can notice, and settles a state (as a constant)
the moment its answer is known.
"""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from drawodds.base.budget import Budget
from drawodds.questions.tree import value_range

CONSTANT, LEAF, SUM, AT_LEAST, MAX, MIN, PRODUCT, DIVIDE, MODULO, IF = range(10)

_NEW_NODE_WORK = 8
_by_serial = attrgetter("serial")

Range = tuple[int, int]


class Residual:
    """`number` is a constant, the known part of a sum, max or min, a threshold or a divisor.

    `detail` is a sum's coefficients, or a leaf's accumulator and memory. `reads` has a bit for
    each accumulator below. `low` and `high` hold wherever in the fold the node turns up.
    """

    __slots__ = ("detail", "high", "kind", "low", "number", "parts", "reads", "serial")

    kind: int
    number: int
    parts: tuple["Residual", ...]
    detail: Any
    low: int
    high: int
    reads: int
    serial: int


def span(kind: int, number: int, detail: Any, ranges: Sequence[Range]) -> Range:
    """Bounds on a node's value, from bounds on its parts."""
    if kind == AT_LEAST:
        return int(ranges[0][0] >= number), int(ranges[0][1] >= number)
    if kind == IF:
        test, then, otherwise = ranges
        if test[0] == test[1]:
            return then if test[0] else otherwise
        return min(then[0], otherwise[0]), max(then[1], otherwise[1])
    if kind == SUM:
        low = high = number
        for factor, (least, most) in zip(detail, ranges, strict=True):
            low += factor * (least if factor > 0 else most)
            high += factor * (most if factor > 0 else least)
        return low, high
    if kind in (MAX, MIN):
        pick = max if kind == MAX else min
        lows, highs = zip(*ranges, strict=True)
        return pick(number, *lows), pick(number, *highs)
    if kind in (DIVIDE, MODULO):
        return value_range("divide" if kind == DIVIDE else "modulo", [*ranges, (number, number)])
    if kind == PRODUCT:
        return value_range("multiply", ranges)
    raise NotImplementedError(kind)


class Algebra:
    """Makes residuals, each in its simplest form."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._interned: dict[object, Residual] = {}
        self._thresholds: dict[tuple[Residual, int], Residual] = {}
        self._serial = 0

    def _new(
        self, kind: int, number: int, parts: tuple[Residual, ...], detail: Any, bounds: Range
    ) -> Residual:
        self.budget.spend(_NEW_NODE_WORK + len(parts) / 4)
        node = Residual()
        node.kind, node.number, node.parts, node.detail = kind, number, parts, detail
        node.low, node.high = bounds
        node.serial = self._serial = self._serial + 1
        reads = 0
        for part in parts:
            reads |= part.reads
        node.reads = reads
        return node

    def _make(
        self, kind: int, number: int, parts: tuple[Residual, ...], detail: Any = None
    ) -> Residual:
        key = kind, number, parts, detail
        node = self._interned.get(key)
        if node is None:
            low, high = span(kind, number, detail, [(part.low, part.high) for part in parts])
            if low == high:
                node = self.constant(low)
            else:
                node = self._new(kind, number, parts, detail, (low, high))
            self._interned[key] = node
        return node

    def constant(self, value: int) -> Residual:
        node = self._interned.get(value)
        if node is None:
            node = self._interned[value] = self._new(CONSTANT, value, (), None, (value, value))
        return node

    def leaf(self, accumulator: int, memory: object, bounds: Range) -> Residual:
        """What an accumulator will gather from the classes still to come."""
        key = accumulator, memory
        node = self._interned.get(key)
        if node is None:
            node = self._interned[key] = self._new(LEAF, 0, (), key, bounds)
            node.reads = 1 << accumulator
        return node

    def sum(self, known: int, terms: Iterable[tuple[Residual, int]]) -> Residual:
        factors: dict[Residual, int] = {}
        for part, factor in terms:
            if part.kind == CONSTANT:
                known += factor * part.number
            elif part.kind == SUM:
                known += factor * part.number
                for inner, inner_factor in zip(part.parts, part.detail, strict=True):
                    factors[inner] = factors.get(inner, 0) + factor * inner_factor
            else:
                factors[part] = factors.get(part, 0) + factor
        parts = [part for part, factor in factors.items() if factor]
        if not parts:
            return self.constant(known)
        if len(parts) > 1:
            parts.sort(key=_by_serial)
        elif known == 0 and factors[parts[0]] == 1:
            return parts[0]
        return self._make(SUM, known, tuple(parts), tuple([factors[part] for part in parts]))

    def opposite(self, truth: Residual) -> Residual:
        return self.sum(1, [(truth, -1)])

    def extreme(self, kind: int, values: Iterable[Residual], known: int | None = None) -> Residual:
        """The MAX or MIN of some values, and of `known`."""
        found: list[Residual] = []
        bounds = [] if known is None else [known]
        for value in values:
            bounds.append(value.low if kind == MAX else value.high)
            if value.kind == kind:
                found += value.parts
            elif value.kind != CONSTANT:
                found.append(value)
        if kind == MAX:
            known = max(bounds)
            parts = {part for part in found if part.high > known}
        else:
            known = min(bounds)
            parts = {part for part in found if part.low < known}
        if not parts:
            return self.constant(known)
        if len(parts) == 1:
            (only,) = parts
            if known == (only.low if kind == MAX else only.high):
                return only
        return self._make(kind, known, tuple(sorted(parts, key=_by_serial)))

    def at_least(self, value: Residual, threshold: int) -> Residual:
        if not value.low < threshold <= value.high:
            return self.constant(int(value.low >= threshold))
        node = self._thresholds.get((value, threshold))
        if node is None:
            node = self._thresholds[value, threshold] = self._push_threshold(value, threshold)
        return node

    def _push_threshold(self, value: Residual, threshold: int) -> Residual:
        """Move the comparison inwards, so that what it cannot notice is forgotten."""
        kind, parts = value.kind, value.parts
        if (value.low, value.high) == (0, 1):
            return value
        if kind == SUM:
            threshold -= value.number
            if len(parts) > 1:
                value = self._make(SUM, 0, parts, value.detail)
            elif (factor := value.detail[0]) > 0:
                return self.at_least(parts[0], -(-threshold // factor))
            else:
                return self.opposite(self.at_least(parts[0], threshold // factor + 1))
        elif kind in (MAX, MIN):
            tests = [self.at_least(part, threshold) for part in parts]
            return self.extreme(kind, tests, int(value.number >= threshold))
        elif kind == IF:
            branches = self.at_least(parts[1], threshold), self.at_least(parts[2], threshold)
            return self.choose(parts[0], *branches)
        elif kind == DIVIDE and value.number > 0:
            return self.at_least(parts[0], threshold * value.number)
        return self._make(AT_LEAST, threshold, (value,))

    def equals(self, value: Residual, number: int) -> Residual:
        too_large = self.at_least(value, number + 1)
        return self.extreme(MIN, [self.at_least(value, number), self.opposite(too_large)])

    def choose(self, test: Residual, then: Residual, otherwise: Residual) -> Residual:
        if test.kind == CONSTANT:
            return then if test.number else otherwise
        if then is otherwise:
            return then
        return self._make(IF, 0, (test, then, otherwise))

    def product(self, first: Residual, second: Residual) -> Residual:
        if first.kind == CONSTANT:
            return self.sum(0, [(second, first.number)])
        if second.kind == CONSTANT:
            return self.sum(0, [(first, second.number)])
        return self._make(PRODUCT, 0, (first, second))

    def divide(self, value: Residual, divisor: int) -> Residual:
        return self._make(DIVIDE, divisor, (value,))

    def modulo(self, value: Residual, divisor: int) -> Residual:
        if value.kind == SUM:
            value = self.sum(value.number % divisor, zip(value.parts, value.detail, strict=True))
        return self._make(MODULO, divisor, (value,))

    def rebuild(self, node: Residual, parts: Sequence[Residual]) -> Residual:
        """The same operation on other parts."""
        kind = node.kind
        if kind == AT_LEAST:
            return self.at_least(parts[0], node.number)
        if kind == IF:
            return self.choose(*parts)
        if kind == SUM:
            return self.sum(node.number, zip(parts, node.detail, strict=True))
        if kind in (MAX, MIN):
            return self.extreme(kind, parts, node.number)
        if kind == PRODUCT:
            return self.product(*parts)
        if kind in (DIVIDE, MODULO):
            return (self.divide if kind == DIVIDE else self.modulo)(parts[0], node.number)
        raise NotImplementedError(kind)
