"""Giving up early: what the rest of a fold is likely to cost, from its pace so far."""

from collections.abc import Iterator
from contextlib import contextmanager

from drawodds.base.text import counted
from drawodds.counting.budget import Budget
from drawodds.counting.plan import Plan

_LONGEST_PEAK = 40  # classes
_HOPELESS = 4  # give up when the rest seems to need this many times the budget that is left
_LEAST_SPLIT_WORK = 0.02


def work_per_value(plan: Plan) -> float:
    """Each value ends as a fraction in lowest terms, which costs more the longer it is."""
    typical = plan.sizes[len(plan.sizes) // 2]
    return 15 + plan.all_deals(typical).bit_length() / 20


class Forecast:
    def __init__(self, plan: Plan, budget: Budget) -> None:
        self._plan, self._budget, self._hands = plan, budget, len(plan.sizes[0]) - 1
        self._costs = [0.0]

    @contextmanager
    def dealing(self, position: int, states: int) -> Iterator[None]:
        budget, costs, classes = self._budget, self._costs, len(self._plan.copies)
        budget.doing = (
            f"following {counted(states, 'state')} at class {position + 1} of "
            f"{classes}, with {counted(self._hands, 'hand size')} to track"
        )
        before = budget.left
        yield
        costs.append(before - budget.left)
        # One dear class may be a passing peak; several in a row set the pace to the end.
        ahead = classes - 1 - position
        likely = max(costs[-1] * min(ahead, _LONGEST_PEAK), min(costs[-3:]) * ahead)
        budget.foresee(likely / _HOPELESS)

    def splitting(self, states: int, splits: int) -> None:
        self._budget.foresee(states * splits * _LEAST_SPLIT_WORK)

    def adding_up(self, values: int) -> None:
        self._budget.doing = f"adding up {counted(values, 'value')} for each size of deal"
        work = len(self._plan.sizes) * values * work_per_value(self._plan)
        self._budget.foresee(work / _HOPELESS)
