"""One seat of a crowd: its state, and where each number of cards of a class takes it."""

from collections.abc import Sequence
from typing import NamedTuple

from drawodds.base.budget import Budget
from drawodds.exact.fold.plan import Plan
from drawodds.exact.fold.residual import LEAF, Algebra, Residual
from drawodds.exact.fold.tighten import Tightener


class Seat(NamedTuple):
    kind: int
    free: int  # places still to fill; 0 once it is settled, as no card can then matter
    parts: tuple[Residual, ...]


class Seats:
    def __init__(self, algebra: Algebra, plan: Plan, budget: Budget) -> None:
        self._algebra, self._plan, self._budget = algebra, plan, budget
        self._pools = len(plan.sizes[0])
        self._tighteners: dict[tuple[int, int], Tightener] = {}
        # Classes that play the same part share what has been worked out.
        shared: dict[object, dict[tuple[Residual, int], Residual]] = {}
        self._read_at = [
            shared.setdefault(tuple(plan.readings(position).items()), {})
            for position in range(len(plan.copies))
        ]

    def after(self, seat: Seat, position: int, cards: int) -> Seat:
        parts = [self._read(part, position, cards) for part in seat.parts]
        return self.simplest(seat.kind, seat.free - cards, parts, position)

    def simplest(self, kind: int, free: int, parts: Sequence[Residual], position: int) -> Seat:
        """The state after `position`, without what the free places cannot reach."""
        self._budget.spend(5 + len(parts))
        if not free:
            for later in range(position + 1, len(self._plan.copies)):
                self._budget.spend(1 + len(parts) / 2)
                parts = [self._read(part, later, 0) for part in parts]
        elif position >= 0:
            if (position, free) not in self._tighteners:
                self._tighteners[position, free] = Tightener(
                    self._algebra, self._budget, self._plan.readers, position, (free,) * self._pools
                )
            parts = [self._tighteners[position, free].tighten(part)[0] for part in parts]
        return Seat(kind, free if any(part.reads for part in parts) else 0, tuple(parts))

    def _read(self, node: Residual, position: int, cards: int) -> Residual:
        if not node.reads:
            return node
        done = self._read_at[position]
        if (node, cards) not in done:
            self._budget.spend(5 + len(node.parts))
            after = node
            if node.kind != LEAF:
                parts = [self._read(part, position, cards) for part in node.parts]
                after = self._algebra.rebuild(node, parts)
            elif position in (reader := self._plan.readers[node.detail[0]]).roles:
                role = reader.roles[position]  # of its factors, all but this seat's are 0
                after = reader.read(self._algebra, node.detail[1], role, cards * sum(role.factors))
            done[node, cards] = after
        return done[node, cards]
