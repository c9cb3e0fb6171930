"""Arithmetic on the states' weights, in whichever form is cheaper, charged to the budget."""

from typing import Any

from drawodds.base.budget import Budget
from drawodds.exact.fold.forecast import work_per_value
from drawodds.exact.fold.plan import Plan
from drawodds.exact.fold.polynomials import Degrees, Packed, Sparse, ways_to_deal
from drawodds.exact.fold.residual import Residual
from drawodds.exact.fold.transitions import Move

_SMALL_WEIGHT_BITS = 8192
_SPARSE_TERM_WORK = 0.2
_SPARSE_TERM_BYTES = 100

States = dict[Residual, Any]  # each with its weight
Products = list[tuple[Any, Move, Residual]]  # a weight, what to multiply it by, and where it goes


class Weights:
    def __init__(self, plan: Plan, budget: Budget) -> None:
        self._plan, self._budget, self._value_work = plan, budget, work_per_value(plan)
        tops = tuple(min(places, sum(plan.copies)) for places in plan.room[:-1])
        self._packed = Packed(tops, plan.copies)
        small = self._packed.length <= _SMALL_WEIGHT_BITS
        self.form: Packed | Sparse = self._packed if small else Sparse(tops)

    def one(self) -> Any:
        return {0: 1} if isinstance(self.form, Sparse) else 1

    def add(self, states: States, state: Residual, weight: Any) -> None:
        if state not in states:
            states[state] = weight
        elif isinstance(self.form, Sparse):
            self.form.add_product(states[state], weight, [(0, 1)])
        else:
            states[state] += weight

    def add_products(self, products: Products) -> States:
        """Weights stay sparse until packing them is cheaper, and then stay packed."""
        packed, form = self._packed, self.form
        packed_work = 0.0
        for _, move, _ in products:
            if move.work is None:
                move.work = packed.work(move.terms)
            packed_work += move.work
        if isinstance(form, Sparse):
            terms = sum(len(weight) * len(move.terms) for weight, move, _ in products)
            sparse_work = terms * (_SPARSE_TERM_WORK + packed.bits / 4000) + len(products)
            if sparse_work <= packed_work:
                self._budget.spend(sparse_work)
                return self._add_sparse(form, products)
            self._budget.foresee(packed_work)
            products = self._pack(form, products)
        self._budget.spend(packed_work)
        self._budget.hold(len({after for _, _, after in products}) * packed.length // 8)
        return self._add_packed(products)

    def _pack(self, form: Sparse, products: Products) -> Products:
        sparse = {id(weight): weight for weight, _, _ in products}
        self._budget.hold(len(sparse) * self._packed.length // 8)
        self._budget.spend(2 * sum(map(len, sparse.values())))
        self.form = self._packed
        dense = {key: self._packed.pack(list(form.terms(old))) for key, old in sparse.items()}
        return [(dense[id(weight)], move, after) for weight, move, after in products]

    def _add_sparse(self, form: Sparse, products: Products) -> States:
        states: dict[Residual, dict[int, int]] = {}
        terms = 0
        for weight, move, after in products:
            if move.form is not form:
                move.form, move.factor = form, form.factor(move.terms)
            total = states.setdefault(after, {})
            terms -= len(total)
            form.add_product(total, weight, move.factor)
            terms += len(total)
            self._budget.hold(terms * (_SPARSE_TERM_BYTES + self._packed.bits // 8))
        return {state: weight for state, weight in states.items() if weight}

    def _add_packed(self, products: Products) -> States:
        form, mask = self._packed, self._packed.mask()
        states: dict[Residual, int] = {}
        for weight, move, after in products:
            if move.form is not form:
                move.form, move.factor = form, form.factor(move.terms)
            total = states.get(after, 0)
            for shift, ways in move.factor:
                total += weight * ways << shift
            if total := total & mask:
                states[after] = total
        return states

    def whole_deals(self, states: States, sizes: tuple[int, ...]) -> dict[Residual, int]:
        """Each state's deals, once every pool is topped up with the cards that are never read."""
        filler, counts = self._plan.filler, {}
        top_ups: dict[Degrees, int] = {}
        for state, weight in states.items():
            if not filler:
                counts[state] = self.form.coefficient(weight, sizes[:-1])
                continue
            ways = terms = 0
            for degrees, before in self.form.terms(weight):
                if degrees not in top_ups:
                    missing = [size - had for size, had in zip(sizes, degrees, strict=False)]
                    top_ups[degrees] = ways_to_deal(filler, missing)
                ways += before * top_ups[degrees]
                terms += 1
            self._budget.spend(terms * (1 + self._value_work / 15))
            counts[state] = ways
        self._budget.spend(sum(map(bool, counts.values())) * self._value_work)
        return counts
