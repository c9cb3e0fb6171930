"""The fold: deal the classes one by one, keeping a weight for each residual question.

After the last class every state is a constant, and its weight counts the deals with that value.
The cost follows the number of states, not the number of deals.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from math import prod

from drawodds.base.errors import TooLargeError
from drawodds.counting.budget import Budget
from drawodds.counting.crowd import Crowd
from drawodds.counting.forecast import Forecast, work_per_value
from drawodds.counting.plan import Plan, make_plan
from drawodds.counting.polynomials import Degrees
from drawodds.counting.powers import Power, gains_of, innermost, value_with
from drawodds.counting.residual import CONSTANT, LEAF, SUM, Algebra, Residual
from drawodds.counting.seating import Seating
from drawodds.counting.tighten import Tightener
from drawodds.counting.transitions import Transitions
from drawodds.counting.translate import Translator
from drawodds.counting.weights import States, Weights
from drawodds.games.situation import Table
from drawodds.questions.tree import Node, Query, constant, leaves, operation

_TIGHTEN_ABOVE = 40  # with fewer states, tightening costs more than it saves
_CROWD = 4  # with fewer seats that may swap, polynomials are quicker than counting seats
_CROWDED_TABLE = 5  # pools, besides the last
_POWER_ABOVE = 4  # classes
_POWER_SHARE = 2 / 3  # of the cards; with fewer, the weights stay sparse and cheap
_POWER_TERMS = 500  # a weight with fewer is quick to multiply class by class
_WIDEST_GAIN = 16  # each number in between takes a field, whether it turns up or not

_Counts = list[dict[int, int]]


def count_deals(query: Query, table: Table, budget: Budget) -> list[dict[int, int]]:
    """For each deal of the sweep: the question's values, each with its share of the ways to deal.

    Only deals that meet the condition are counted. Raises `TooLargeError` past the budget.
    """
    root, excluded = query.question, query.question.low - 1
    if query.given is not None:
        root = operation("if", query.given, root, constant(excluded))
    algebra = Algebra(budget)
    translator = Translator(algebra, table)
    start = translator.translate(root)
    if start.kind == CONSTANT:
        counts = [{start.number: 1} for _ in table.sizes]
    else:
        plan = make_plan(translator, start.reads, budget)
        counts = (
            _attempt(lambda: _count_crowd(root, table, plan, budget), budget)
            or _attempt(lambda: _PowerFold(algebra, plan, budget).shortcut(start), budget)
            or _Fold(algebra, plan, budget).run(start)
        )
    return [
        {value: ways for value, ways in sorted(by_value.items()) if ways and value != excluded}
        for by_value in counts
    ]


def _attempt(shortcut: Callable[[], _Counts | None], budget: Budget) -> _Counts | None:
    """A shortcut that fails is not charged, so it never costs the plain fold an answer."""
    left, counts = budget.left, None
    with suppress(TooLargeError):
        counts = shortcut()
    if counts is None:
        budget.left = left
    return counts


def _count_crowd(root: Node, table: Table, plan: Plan, budget: Budget) -> _Counts | None:
    if len(plan.room) <= _CROWDED_TABLE or any(len(leaf.seats) != 1 for leaf in leaves(root)):
        return None
    seating = Seating(root, table, budget)
    if not seating.rest.reads or max(len(kind.seats) for kind in seating.kinds) < _CROWD:
        return None
    crowd = Crowd(seating, budget)
    return [crowd.count(deal) for deal in range(len(table.sizes))]


class _Fold:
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


class _PowerFold(_Fold):
    """Sets aside the classes that only add to a sum, and deals them last, all at once."""

    def _tracked(self, state: Residual) -> bool:  # noqa: ARG002
        return True

    def shortcut(self, start: Residual) -> _Counts | None:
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
        states = {core: self.weights.one()}
        for position in range(len(plan.copies)):
            self.forecast.before(position, len(states))
            if position not in alike:
                states = self._deal(states, position)
            elif any(gains_of(self._transitions_at(position), state) != gains for state in states):
                return None
        if plan.filler:
            unread = Transitions(self.algebra, self.budget, {}, plan.filler, self.room)
            products = [(w, m, after) for s, w in states.items() for after, m in unread.of(s)]
            states = self.weights.add_products(products)
        power.expand()
        terms = {state: list(self.weights.form.terms(weight)) for state, weight in states.items()}
        counts: _Counts = []
        for sizes in plan.sizes:
            counts.append(Counter())
            for state, weight in terms.items():
                for gain, ways in power.complete(weight, sizes).items():
                    self.budget.spend(work_per_value(plan))
                    counts[-1][value_with(start, {core: state.number + gain})] += ways
        return counts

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
