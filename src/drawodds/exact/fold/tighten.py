"""Forget what cannot matter any more, given the classes and the places that are left."""

from collections.abc import Mapping

from drawodds.base.budget import Budget
from drawodds.exact.fold.polynomials import Degrees
from drawodds.exact.fold.readers.accumulator import Reader
from drawodds.exact.fold.residual import LEAF, MAX, MIN, Algebra, Residual, span

_Bounded = tuple[Residual, int, int]


class Tightener:
    """Simplifies states after one position of the fold, for one number of free places by pool."""

    def __init__(
        self,
        algebra: Algebra,
        budget: Budget,
        readers: Mapping[int, Reader],
        position: int,
        places: Degrees,
    ) -> None:
        self._algebra, self._budget, self._readers = algebra, budget, readers
        self._position, self._places = position, places
        self._done: dict[Residual, _Bounded] = {}

    def tighten(self, node: Residual) -> _Bounded:
        """A residual that agrees with this one on every deal still possible, and its bounds."""
        done = self._done
        if node.kind == LEAF:
            number, memory = node.detail
            reader = self._readers[number]
            self._budget.spend(3 + len(reader.roles))
            low, high = reader.reach(memory, self._position, self._places)
            simpler = node
        elif not node.parts:
            return node, node.low, node.high
        else:
            self._budget.spend(2.5 + len(node.parts) / 3)
            bounded = [done.get(part) or self.tighten(part) for part in node.parts]
            low, high = span(node.kind, node.number, node.detail, [b[1:] for b in bounded])
            simpler = node if low == high else self._rebuild(node, bounded, low, high)
        result = done[node] = (self._algebra.constant(low) if low == high else simpler), low, high
        return result

    def _rebuild(self, node: Residual, bounded: list[_Bounded], low: int, high: int) -> Residual:
        if node.kind == MAX:
            parts = tuple([part for part, _, most in bounded if most > low])
        elif node.kind == MIN:
            parts = tuple([part for part, least, _ in bounded if least < high])
        else:
            parts = tuple([part for part, _, _ in bounded])
        if parts == node.parts:
            return node
        if node.kind in (MAX, MIN):
            return self._algebra.extreme(node.kind, parts, low if node.kind == MAX else high)
        return self._algebra.rebuild(node, parts)
