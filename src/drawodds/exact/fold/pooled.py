"""The plain fold: deal the classes one by one, keeping a weight for each residual question.

After the last class every state is a constant, and its weight counts the deals with that value.
The cost follows the number of states, not the number of deals.
"""

from drawodds.base.budget import Budget
from drawodds.exact.fold.forecast import Forecast
from drawodds.exact.fold.plan import Plan
from drawodds.exact.fold.polynomials import Degrees
from drawodds.exact.fold.residual import CONSTANT, Algebra, Residual
from drawodds.exact.fold.tighten import Tightener
from drawodds.exact.fold.transitions import Transitions
from drawodds.exact.fold.weights import States, Weights

_TIGHTEN_ABOVE = 40  # with fewer states, tightening costs more than it saves

Counts = list[dict[int, int]]  # for each deal of a sweep, the ways to each value


class Fold:
    def __init__(self, algebra: Algebra, plan: Plan, budget: Budget) -> None:
        self.algebra, self.plan, self.budget, self.room = algebra, plan, budget, plan.room
        self.weights = Weights(plan, budget)
        self.forecast = Forecast(plan, budget, len(self.room) - 1)
        self._transitions: dict[object, Transitions] = {}
        # The first value to settle is never tracked: it gets whatever deals the others leave.
        self.untracked: Residual | None = None

    def run(self, start: Residual) -> list[dict[int, int]]:
        states = {start: self.weights.one()}
        for position in range(len(self.plan.copies)):
            self.forecast.before(position, len(states))
            states = self._deal(states, position)
            if len(states) > _TIGHTEN_ABOVE and position < len(self.plan.copies) - 1:
                states = self._tighten(states, position)
            self.forecast.after(position)
        self.forecast.adding_up(len(states))
        return [self._count(states, sizes) for sizes in self.plan.sizes]

    def _deal(self, states: States, position: int) -> States:
        """Each state's weight, times the ways to split the class, goes to the state after."""
        transitions = self._transitions_at(position)
        self.forecast.splitting(len(states), transitions.splits)
        return self.weights.add_products(
            [
                (weight, move, after)
                for state, weight in states.items()
                for after, move in transitions.of(state)
                if after.reads or self._tracked(after)
            ]
        )

    def _tighten(self, states: States, position: int) -> States:
        """Merge the states that differ only in what the free places can no longer reach."""
        tighteners: dict[Degrees, Tightener] = {}
        merged: States = {}
        for state, weight in states.items():
            used = self.weights.form.least_degrees(weight)
            if used not in tighteners:
                places = tuple(room - n for room, n in zip(self.room, (*used, 0), strict=True))
                tighteners[used] = Tightener(
                    self.algebra, self.budget, self.plan.readers, position, places
                )
            simpler = tighteners[used].tighten(state)[0]
            if self._tracked(simpler):
                self.weights.add(merged, simpler, weight)
        self.budget.spend(len(states) * len(self.room))
        return merged

    def _count(self, states: States, sizes: tuple[int, ...]) -> dict[int, int]:
        ways = self.weights.whole_deals(states, sizes)
        counts = {state.number: count for state, count in ways.items()}
        if self.untracked is not None:
            counts[self.untracked.number] = self.plan.all_deals(sizes) - sum(counts.values())
        return counts

    def _tracked(self, state: Residual) -> bool:
        if self.untracked is None and state.kind == CONSTANT:
            self.untracked = state
        return state is not self.untracked

    def _transitions_at(self, position: int) -> Transitions:
        readings, copies = self.plan.readings(position), self.plan.copies[position]
        key = copies, tuple(readings.items())
        if key not in self._transitions:
            made = Transitions(self.algebra, self.budget, readings, copies, self.room)
            self._transitions[key] = made
        return self._transitions[key]
