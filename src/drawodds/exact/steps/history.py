"""What the steps did, for a player to read."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from drawodds.base.gmp import mpq
from drawodds.exact.steps.graph import StepGraph, Values
from drawodds.exact.steps.states import State
from drawodds.games.model import Counts
from drawodds.questions.steps.model import Mulligan, Step, is_best
from drawodds.results.types.odds import Decision, History

_FIRST_HANDS, _LATER_HANDS = 12, 4  # how many to show for the first choice, and for each other
_MOST_CHOICES = 4


def history(
    graph: StepGraph,
    steps: Sequence[Step],
    values: Values,
    chances: Mapping[State, mpq],
    spell: Callable[[Counts], str],
) -> History:
    first = steps[0]
    mulligans = [0.0] * (first.most + 1 if isinstance(first, Mulligan) else 0)
    dropped = [state for state, move in graph.moves.items() if not move.options]
    for state in [*graph.ends, *dropped] if mulligans else ():
        mulligans[state.hand[-1]] += float(chances.get(state, 0))
    reaching = [
        float(1 - sum(chances.get(state, 0) for state in dropped if state.step < step))
        for step in range(len(steps))
    ]
    forced, by_chance = 0.0, [0.0] * len(steps)
    faced: dict[tuple[int, int], list[State]] = defaultdict(list)
    for state, move in graph.moves.items():
        if state in chances:
            forced += float(chances[state]) * move.forced
            if move.by_best and len(move.options) > 1:
                faced[state.step, state.hand[-1] * isinstance(steps[state.step], Mulligan)].append(
                    state
                )
            elif move.is_choice and len(move.options) > 1:
                by_chance[state.step] += float(chances[state]) / reaching[state.step]
    fresh = {state.hand[-1]: state for state in reversed(graph.moves) if state.step == 0}
    worth = [float(values[fresh[n]]) for n in sorted(fresh)[1:]] if is_best(first) else []
    return History(
        mulligans=tuple(mulligans),
        forced=forced,
        by_chance=tuple(by_chance),
        mulligan_values=tuple(worth),
        decisions=tuple(_decisions(graph, list(faced.values()), values, chances, spell)),
    )


def _decisions(
    graph: StepGraph,
    faced: Sequence[Sequence[State]],
    values: Values,
    chances: Mapping[State, mpq],
    spell: Callable[[Counts], str],
) -> Iterator[Decision]:
    for place, states in enumerate(faced[:_MOST_CHOICES]):
        total = sum(float(chances[state]) for state in states)
        shown = _LATER_HANDS if place else _FIRST_HANDS
        for state in heapq.nlargest(shown, states, key=chances.__getitem__):
            option = graph.taken(state, values)[0]
            again = option.after.hand[-1] > state.hand[-1]
            yield Decision(
                step=state.step + 1,
                mulligans=state.hand[-1],
                hand=spell(state.hand),
                probability=float(chances[state]) / total if total else 0,
                mulligan=again,
                throw="" if again else spell(option.thrown),
                value=float(values[state]),
            )
