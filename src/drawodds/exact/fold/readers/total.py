"""`count` and `total` in the fold."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from drawodds.exact.fold.readers.accumulator import Accumulator, Layout, Memory, Reader
from drawodds.exact.fold.residual import Algebra, Range, Residual
from drawodds.games.model import CardSet
from drawodds.questions.functions.total import Weights, total_range


@dataclass(frozen=True)
class Weighing(Accumulator):
    """Adds up a weight for each card dealt. Each seat has weights of its own."""

    by_seat: tuple[tuple[int, Weights], ...]

    @property
    def card_sets(self) -> list[CardSet]:
        return [cards for _, weights in self.by_seat for cards, _ in weights]

    def reading(self, seat: int) -> Hashable:
        return dict(self.by_seat).get(seat)

    def reader(self, number: int, bounds: Range, layout: Layout) -> Reader:
        return _WeighingReader(number, self, bounds, layout)


class _Role(NamedTuple):
    factors: tuple[int, ...]
    last: bool


class _WeighingReader:
    def __init__(self, number: int, weighing: Weighing, bounds: Range, layout: Layout) -> None:
        self.number, self.bounds, self.layout = number, bounds, layout
        factors: dict[int, list[int]] = {}
        for seat, weights in weighing.by_seat:
            for cards, weight in weights:
                for position in layout.classes.within(cards):
                    factors.setdefault(position, [0] * layout.pools)[layout.pool_of[seat]] = weight
        last = max(factors)
        self.roles = {at: _Role(tuple(row), at == last) for at, row in factors.items()}

    def read(self, algebra: Algebra, memory: Memory, role: _Role, added: int) -> Residual:
        if role.last:
            return algebra.constant(added)
        return algebra.sum(added, [(algebra.leaf(self.number, memory, self.bounds), 1)])

    def reach(self, _memory: Memory, position: int, places: Sequence[int]) -> Range:
        low = high = 0
        later = [(role, self.layout.copies[at]) for at, role in self.roles.items() if at > position]
        for pool, free in enumerate(places):
            stock = [(role.factors[pool], copies) for role, copies in later]
            least, most = total_range(stock, free)
            low, high = low + least, high + most
        return low, high
