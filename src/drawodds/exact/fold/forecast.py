"""Giving up early: what the rest of a fold is likely to cost, from its pace so far."""

from drawodds.base.budget import Budget
from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.exact.fold.plan import Plan

_LONGEST_PEAK = 40  # classes
_HOPELESS = 4  # give up when the rest seems to need this many times the budget that is left
_LEAST_SPLIT_WORK = 0.02
_TRIFLE = 100  # no number of classes at this cost could pass a budget


def work_per_value(plan: Plan) -> float:
    """Each value ends as a fraction in lowest terms, which costs more the longer it is."""
    typical = plan.sizes[len(plan.sizes) // 2]
    return 15 + plan.all_deals(typical).bit_length() / 20


class Forecast:
    def __init__(self, plan: Plan, budget: Budget, hands: int) -> None:
        self._plan, self._budget, self._hands = plan, budget, hands
        self._costs, self._left = [0.0], budget.left

    def before(self, position: int, states: int) -> None:
        self._left = self._budget.left
        self._budget.doing = lambda: tr(
            "following {states} at class {number} of {count}, with {hand_sizes} to track",
            states=counted(states, "state"),
            number=position + 1,
            count=len(self._plan.copies),
            hand_sizes=counted(self._hands, "hand size"),
        )

    def after(self, position: int) -> None:
        costs, ahead = self._costs, len(self._plan.copies) - 1 - position
        costs.append(self._left - self._budget.left)
        if costs[-1] < _TRIFLE:
            return
        # One dear class may be a passing peak; several in a row set the pace to the end.
        likely = max(costs[-1] * min(ahead, _LONGEST_PEAK), min(costs[-3:]) * ahead)
        self._budget.foresee(likely / _HOPELESS)

    def splitting(self, states: int, splits: int) -> None:
        self._budget.foresee(states * splits * _LEAST_SPLIT_WORK)

    def adding_up(self, values: int) -> None:
        self._budget.doing = lambda: tr(
            "adding up {values} for each size of deal", values=counted(values, "value")
        )
        work = len(self._plan.sizes) * values * work_per_value(self._plan)
        self._budget.foresee(work / _HOPELESS)
