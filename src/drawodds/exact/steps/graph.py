"""Every state that the steps can reach, with its value and its chance.

A state holds only what the player knows: the hand, and what the deck still has, never in what
order. Values go backwards from the endings, and `best` takes the options with the highest. Chances
then go forwards from the opening hand.
"""

import heapq
from collections.abc import Mapping

from drawodds.base.budget import Budget
from drawodds.base.gmp import mpq
from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.exact.steps.moves import Move, Option, Rules
from drawodds.exact.steps.states import State

_SAMPLE = 50  # states of a layer that show its pace
_SUM_WORK = 1.2

Values = Mapping[State, mpq]


class StepGraph:
    def __init__(self, rules: Rules, start: State, budget: Budget) -> None:
        self.start, self._budget = start, budget
        self.moves: dict[State, Move] = {}  # each before those that it leads to
        self.ends: list[State] = []
        self._options = 0
        budget.doing = lambda: tr(
            "following {states} through the steps", states=counted(len(self.moves), "state")
        )
        layers, waiting = {start.order: {start: None}}, [start.order]
        while waiting:
            layer = layers.pop(heapq.heappop(waiting))
            rules.read_ahead(layer)
            left = budget.left
            for done, state in enumerate(layer):
                if state.step == len(rules.steps):
                    self.ends.append(state)
                    continue
                if done == _SAMPLE:
                    budget.foresee((left - budget.left) / done * (len(layer) - done))
                move = self.moves[state] = rules.move(state, alone=len(layer) == 1)
                self._options += len(move.options)
                for option in move.options:
                    if (order := option.after.order) not in layers:
                        layers[order] = {}
                        heapq.heappush(waiting, order)
                    layers[order][option.after] = None

    def values(self, at_the_end: Values) -> Values:
        self._budget.spend(self._options * _SUM_WORK)
        values = dict(at_the_end)
        for state, move in reversed(self.moves.items()):
            if not move.options:  # the game fails a `given`, and no choice comes before that
                values[state] = mpq(0)
            elif move.by_best:
                values[state] = max([values[option.after] for option in move.options])
            else:
                total = sum([option.ways * values[option.after] for option in move.options])
                values[state] = total / sum([option.ways for option in move.options])
        return values

    def taken(self, state: State, values: Values) -> list[Option]:
        """The options among which chance decides. Of the best ones, they throw the fewest cards."""
        move = self.moves[state]
        if not move.by_best:
            return list(move.options)
        best = [option for option in move.options if values[option.after] == values[state]]
        fewest = min(option.size for option in best)
        return [option for option in best if option.size == fewest]

    def chances(self, values: Values) -> dict[State, mpq]:
        """Of passing through each state that play reaches."""
        self._budget.spend(self._options * _SUM_WORK)
        chances = {self.start: mpq(1)}
        for state, move in self.moves.items():
            if state in chances and move.options:
                options = self.taken(state, values)
                each = chances[state] / sum([option.ways for option in options])
                for option in options:
                    chances[option.after] = chances.get(option.after, 0) + each * option.ways
        return chances
