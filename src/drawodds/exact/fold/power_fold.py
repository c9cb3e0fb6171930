"""The fold for a sum over many like classes: it sets those aside, and deals them last, at once."""

from collections import Counter
from math import prod

from drawodds.base.budget import Budget
from drawodds.exact.fold.attempts import attempt
from drawodds.exact.fold.forecast import work_per_value
from drawodds.exact.fold.plan import Plan
from drawodds.exact.fold.pooled import Counts, Fold
from drawodds.exact.fold.powers import Power, gains_of, innermost, value_with
from drawodds.exact.fold.residual import LEAF, SUM, Algebra, Residual

_POWER_ABOVE = 4  # classes
_POWER_SHARE = 2 / 3  # of the cards; with fewer, the weights stay sparse and cheap
_POWER_TERMS = 500  # a weight with fewer is quick to multiply class by class
_WIDEST_GAIN = 16  # each number in between takes a field, whether it turns up or not


class PowerFold(Fold):
    """A class that only adds to every state can wait: what it adds is added at the end instead."""

    def __init__(self, algebra: Algebra, plan: Plan, budget: Budget) -> None:
        super().__init__(algebra, plan.with_filler_dealt(), budget)
        self._plain_plan = plan

    def _tracked(self, state: Residual) -> bool:  # noqa: ARG002
        return True

    def shortcut(self, start: Residual) -> Counts | None:
        plan = self.plan
        if len(plan.copies) <= _POWER_ABOVE or prod(n + 1 for n in self.room[:-1]) < _POWER_TERMS:
            return None
        core = innermost(start, {})
        if core.kind not in (SUM, LEAF) or not (alike := self._most_alike()):
            return None
        gains = gains_of(self._transitions_at(alike[0]), core)
        if gains is None or max(gains) - min(gains) > _WIDEST_GAIN:
            return None
        power = Power(gains, len(alike), plan, self.budget)
        self.budget.foresee(power.work)
        if core is not start and (plain := self._plainly_within(start, power.work)):
            return plain
        states = {core: self.weights.one()}
        for position in range(len(plan.copies)):
            self.forecast.before(position, len(states))
            if position not in alike:
                states = self._deal(states, position)
            elif any(gains_of(self._transitions_at(position), state) != gains for state in states):
                return None
        power.expand()
        terms = {state: list(self.weights.form.terms(weight)) for state, weight in states.items()}
        counts: Counts = []
        for sizes in plan.sizes:
            counts.append(Counter())
            for state, weight in terms.items():
                for gain, ways in power.complete(weight, sizes).items():
                    self.budget.spend(work_per_value(plan))
                    counts[-1][value_with(start, {core: state.number + gain})] += ways
        return counts

    def _plainly_within(self, start: Residual, work: float) -> Counts | None:
        """A comparison may settle so early that the plain fold is the cheaper."""
        algebra, plan = self.algebra, self._plain_plan
        return attempt(
            lambda trial: Fold(algebra, plan, trial).run(start), algebra, self.budget, work
        )

    def _most_alike(self) -> list[int]:
        """The positions of the commonest sort of class, if there are enough of them to gain by."""
        plan = self.plan
        alike: dict[object, list[int]] = {}
        for position, copies in enumerate(plan.copies):
            if copies <= self.room[-1]:
                alike.setdefault((copies, *plan.readings(position).items()), []).append(position)
        most: list[int] = max(alike.values(), key=len, default=[])
        cards = sum(plan.copies[position] for position in most)
        return most if len(most) >= _POWER_ABOVE and cards >= plan.cards * _POWER_SHARE else []
