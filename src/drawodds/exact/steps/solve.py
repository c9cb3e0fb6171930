"""A question with steps, on one table: its exact answers, or the value of each first choice."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from math import lcm

from drawodds.base.budget import WORK, Budget
from drawodds.base.garbage import take_apart
from drawodds.base.gmp import mpq
from drawodds.base.language import tr
from drawodds.exact.route import Counter
from drawodds.exact.steps.endings import Ending, Endings
from drawodds.exact.steps.graph import StepGraph, Values
from drawodds.exact.steps.history import history
from drawodds.exact.steps.moves import Option, Rules, is_blind
from drawodds.exact.steps.refining import Refining, is_worth_refining
from drawodds.exact.steps.settled import Settled
from drawodds.exact.steps.states import Families, State
from drawodds.exact.steps.view import View
from drawodds.games.model import Counts
from drawodds.games.situation import Situation, Table
from drawodds.questions.functions.total import Total
from drawodds.questions.ratio import Ratio
from drawodds.questions.restate import class_name
from drawodds.questions.steps.model import (
    Draw,
    Mulligan,
    Search,
    Step,
    Steps,
    is_best,
    picked_cards,
    trees,
    with_counter,
)
from drawodds.questions.tree import Node, Query, constant, operation
from drawodds.results.types.odds import History


def solvers(
    queries: Sequence[Query], steps: Steps, table: Table, work: float = WORK
) -> Iterator["Solver"]:
    """One for each deal of the sweep, all on one budget."""
    table, budget = with_counter(table), Budget(work)
    counter = Counter([Query(_whole_question(query)) for query in queries], table, budget)
    for sizes in table.sizes:
        yield Solver(queries, steps, replace(table, sizes=(sizes,)), counter, budget)


def _whole_question(query: Query) -> Node:
    """One below its range stands for a deal that is left out."""
    left_out = constant(query.question.low - 1)
    return operation("if", query.given, query.question, left_out) if query.given else query.question


class Solver:
    def __init__(
        self,
        queries: Sequence[Query],
        steps: Steps,
        table: Table,
        counter: Counter,
        budget: Budget,
    ) -> None:
        """The table has one deal, and a place for the counter."""
        self._queries, self._steps, self._table, self._budget = queries, steps, table, budget
        roots = list(map(_whole_question, queries))
        by_steps = _reads(steps.variants[-1])
        ratio = queries[0].question if isinstance(queries[0].question, Ratio) else None
        fine, coarse = View([*roots, *by_steps], table), View(by_steps, table)
        self._endings = Endings(roots, ratio, fine, table, counter, budget)
        self._others = self._endings.places_of_others()
        looks = steps.best is None and not all(map(is_blind, steps.variants[-1]))
        refines = looks and is_worth_refining(roots, coarse, fine, table)
        self._refining = Refining(roots, coarse, fine, table, budget) if refines else None
        self.view = coarse if refines else fine
        self._families = Families(None if refines else [*roots, *by_steps], self.view, table)
        self._settled = Settled(roots[0], fine, budget)
        first, hand = steps.variants[0][0], self.view.counts(table.held[0])
        hand = (*hand[:-1], first.taken if isinstance(first, Mulligan) else 0)
        self._start = State(0, hand, self.view.counts(table.pile), table.places(0))
        self._graph, self._rules = cache(self._build), list[Rules]()

    def answers(self, situation: Situation) -> Iterator[tuple[list[dict[int, int]], History]]:
        """For each variant of the steps: each query's ways by value, and what the steps did.

        The solver is then spent.
        """
        name = cache(partial(class_name, situation))

        def spell(counts: Counts) -> str:
            held = zip(self.view.classes[:-1], counts, strict=False)
            return ",".join(f"{name(cards)}={count}" for cards, count in held if count)

        chances_without_best = cache(lambda graph: graph.chances({}))
        for steps in self._steps.variants:
            graph, ending = self._graph_of(steps)
            values = self._values(graph, ending) if any(map(is_best, steps)) else {}
            chances = graph.chances(values) if values else chances_without_best(graph)
            reached: dict[Ending, mpq] = {}
            for state in graph.ends:
                if state in chances:
                    key = ending(state)
                    reached[key] = reached.get(key, 0) + chances[state]
            refining = self._refining
            ways = list(map(_ways, self._queries, (refining or self._endings).chances(reached)))
            tie = refining.tie if refining else lambda move: len(move.options) > 1
            yield ways, history(graph, steps, values, chances, spell, tie)
        take_apart(*self._rules, self._endings, self._settled, self)

    def first_choices(self) -> list[tuple[Option, mpq]]:
        """With the first seat's cards all known. Options that lead to one state come once."""
        if self._others and isinstance(self._steps.variants[0][0], Search):
            raise self._steps.sees_others(0)  # the choices depend on what the search finds
        graph, ending = self._graph_of(self._steps.variants[0])
        values = self._values(graph, ending)
        options = {each.after: each for each in reversed(graph.moves[graph.start].options)}
        return [(option, values[after]) for after, option in reversed(options.items())]

    def _graph_of(self, steps: tuple[Step, ...]) -> tuple[StepGraph, Callable[[State], Ending]]:
        """Fixed draws at the end stay out of the graph, so a range of them shares one."""
        last = 0
        while steps and isinstance(step := steps[-1], Draw) and is_blind(step):
            steps, last = steps[:-1], last + step.count.low
        rules, graph = self._graph(steps)

        def ending(state: State) -> Ending:
            owed = state.owed + min(last, rules.room(state))
            if self._refining:
                return state.hand, state.deck, owed, ()
            return self._endings.ending(state, owed)

        return graph, ending

    def _build(self, steps: tuple[Step, ...]) -> tuple[Rules, StepGraph]:
        families, start = self._families, self._start
        rules = Rules(
            steps, self._steps, self.view, families, self._others, self._budget, self._settled
        )
        self._rules.append(rules)
        rules.foresee([start])
        return rules, StepGraph(
            rules, families.sorted(start) if start.owed else start, self._budget
        )

    def _values(self, graph: StepGraph, ending: Callable[[State], Ending]) -> Values:
        endings = {state: ending(state) for state in graph.ends}
        self._budget.doing = lambda: tr(
            "valuing the {count:,} ways that the steps can end", count=len(endings)
        )
        self._budget.spend(3 * len(endings))
        self._endings.prepare(set(endings.values()))
        return graph.values(
            dict(zip(endings, map(self._endings.mean, endings.values()), strict=True))
        )


def _reads(steps: Sequence[Step]) -> list[Node]:
    picked = [Total(0, 1, False, (0,), ((cards, 1),)) for cards in picked_cards(steps)]
    return [*(tree for step in steps for tree in trees(step)), *picked]


def _ways(query: Query, chances: dict[int, mpq]) -> dict[int, int]:
    scale = lcm(*(int(chance.denominator) for chance in chances.values()))
    possible = sorted(value for value in chances if value >= query.question.low)
    return {value: int(chances[value] * scale) for value in possible}
