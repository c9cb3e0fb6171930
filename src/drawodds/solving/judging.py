"""Spending a budget of states on several questions at once, so that a hard one starves none."""

from itertools import count

import numpy as np

from drawodds.base import progress
from drawodds.climbing.search import Integers
from drawodds.solving.states import States
from drawodds.strategy.climbing.open_hands import UNDECIDED, decide, new_solver

_FIRST_SLICE, _LARGEST_SLICE = 2_000, 200_000  # Ctrl-C is seen between slices
_LARGEST_TABLE_BITS = 23


class Judge:
    """Whether the player's side wins. `alone` counts on no help from a partner."""

    def __init__(self, states: States, budget: int, *, alone: bool = False) -> None:
        self.budget, self.spent = budget, 0
        self.helpers = 1 if alone else int(states.setting.sides[0])
        cards = sum(states.table.sizes[0])
        bits = min(8 + cards // 3 + states.hidden // 3, budget.bit_length(), _LARGEST_TABLE_BITS)
        self._solver = new_solver(states.setting, self.helpers, states.first, bits)

    def _spend(self, states: Integers, results: Integers, allowance: int) -> None:
        progress.report("searching", self.spent, self.budget)
        allowance = min(allowance, _LARGEST_SLICE, self.budget - self.spent)
        self.spent += decide(self._solver, states, results, allowance)

    def each(self, states: Integers, until: int | None = None) -> Integers:
        """In rounds, of which the first states get most. It can stop at the first such result."""
        results = np.full(len(states), UNDECIDED, np.int64)
        for rounds in count():
            waiting = np.flatnonzero(results == UNDECIDED).tolist()
            for place, at in enumerate(waiting, 1):
                if self.spent >= self.budget:
                    return results
                share = min(_FIRST_SLICE << rounds, _LARGEST_SLICE) // place
                self._spend(states[at : at + 1], results[at : at + 1], max(share, _FIRST_SLICE))
                if results[at] == until:
                    return results
            if not waiting:
                break
        return results

    def all(self, states: Integers, grace: int) -> Integers | None:
        """Every result, or None once the pace so far would pass the budget by `grace`."""
        results = np.full(len(states), UNDECIDED, np.int64)
        while waiting := int(np.count_nonzero(results == UNDECIDED)):
            due = self.budget * (len(states) - waiting + 1) // len(states)
            if self.spent >= min(due + grace, self.budget):
                return None
            self._spend(states, results, due + grace - self.spent)
        return results
