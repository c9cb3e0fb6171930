"""One class of the fold: every way to split a class among the pools, and where each state goes."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from math import comb
from operator import mul
from typing import Any

from drawodds.base.budget import Budget
from drawodds.exact.fold.polynomials import Degrees, Terms
from drawodds.exact.fold.readers.accumulator import Reader
from drawodds.exact.fold.residual import LEAF, Algebra, Residual

_SPLIT_WORK = 6


def number_of_splits(copies: int, room: Sequence[int]) -> int:
    ways = [1] + [0] * copies
    for places in room:
        window, sums = 0, []
        for given, count in enumerate(ways):
            window += count - (ways[given - places - 1] if given > places else 0)
            sums.append(window)
        ways = sums
    return ways[copies]


def splits_of(copies: int, room: Sequence[int]) -> list[tuple[Degrees, int]]:
    """Each pool's count, and the ways to deal it."""
    partial: list[tuple[Degrees, int, int]] = [((), copies, 1)]
    later = sum(room)
    for places in room:
        later -= places
        partial = [
            ((*counts, count), left - count, ways * comb(left, count))
            for counts, left, ways in partial
            for count in range(max(left - later, 0), min(left, places) + 1)
        ]
    return [(counts, ways) for counts, _, ways in partial]


class Move:
    """Some of a class's splits, with their polynomial in the form that the weights now have."""

    __slots__ = ("factor", "form", "terms", "work")

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.form: object = None
        self.factor: Any = None
        self.work: float | None = None


class Transitions:
    """Classes with equal copies and roles share these, and all that has been worked out."""

    def __init__(
        self,
        algebra: Algebra,
        budget: Budget,
        readings: Mapping[int, tuple[Reader, Any]],
        copies: int,
        room: Sequence[int],
    ) -> None:
        self._algebra, self._budget, self._readings = algebra, budget, readings
        self._touched = sum(1 << number for number in readings)
        if len(room) > 2:
            budget.spend(number_of_splits(copies, room) * (_SPLIT_WORK + len(room)))
        splits = splits_of(copies, room)
        self.splits = len(splits)
        self._counts = [counts for counts, _ in splits]
        self._terms = [(counts[:-1], ways) for counts, ways in splits]
        self._added: dict[Degrees, list[int]] = {}
        self._outcomes: dict[Residual, list[Residual]] = {}
        self._moves: dict[tuple[int, ...], Move] = {}
        self._transitions: dict[Residual, list[tuple[Residual, Move]]] = {}

    def of(self, state: Residual) -> list[tuple[Residual, Move]]:
        found = self._transitions.get(state)
        if found is None:
            leading_to: dict[Residual, list[int]] = {}
            if state.reads & self._touched:
                for split, outcome in enumerate(self._outcome_of_each_split(state)):
                    leading_to.setdefault(outcome, []).append(split)
            else:
                leading_to[state] = list(range(self.splits))
            self._budget.spend(2 + self.splits / 8 + len(leading_to))
            found = [(after, self._move(tuple(splits))) for after, splits in leading_to.items()]
            self._transitions[state] = found
        return found

    def _move(self, splits: tuple[int, ...]) -> Move:
        if splits not in self._moves:
            self._budget.spend(3 * len(splits))
            self._moves[splits] = Move([self._terms[split] for split in splits])
        return self._moves[splits]

    def _outcome_of_each_split(self, node: Residual) -> list[Residual]:
        outcomes = self._outcomes.get(node)
        if outcomes is not None:
            return outcomes
        algebra = self._algebra
        inputs: list[Any]
        if node.kind == LEAF:
            number, memory = node.detail
            reader, role = self._readings[number]
            inputs = self._added_by_each_split(role.factors)
            made = {added: reader.read(algebra, memory, role, added) for added in set(inputs)}
        else:
            columns = [
                self._outcome_of_each_split(part)
                if part.reads & self._touched
                else repeat(part, self.splits)
                for part in node.parts
            ]
            inputs = list(zip(*columns, strict=True))
            made = {
                parts: node if parts == node.parts else algebra.rebuild(node, parts)
                for parts in dict.fromkeys(inputs)
            }
        width = len(node.parts)
        self._budget.spend(3 + self.splits * (4 + width) / 25 + len(made) * (1.5 + width / 3))
        outcomes = self._outcomes[node] = [made[each] for each in inputs]
        return outcomes

    def _added_by_each_split(self, factors: Degrees) -> list[int]:
        if factors not in self._added:
            self._budget.spend(self.splits)
            self._added[factors] = [sum(map(mul, factors, counts)) for counts in self._counts]
        return self._added[factors]
