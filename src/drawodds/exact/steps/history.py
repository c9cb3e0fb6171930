"""What the steps did, for a player to read."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from drawodds.base.gmp import mpq
from drawodds.exact.steps.graph import StepGraph, Values
from drawodds.exact.steps.moves import Move
from drawodds.exact.steps.states import State
from drawodds.games.model import Counts
from drawodds.questions.steps.model import Draw, Mulligan, Step, is_best
from drawodds.results.types.odds import Decision, History, Stopping

_FIRST_HANDS, _LATER_HANDS = 12, 4  # how many to show for the first choice, and for each other
_MOST_CHOICES = 4


def history(
    graph: StepGraph,
    steps: Sequence[Step],
    values: Values,
    chances: Mapping[State, mpq],
    spell: Callable[[Counts], str],
    tie: Callable[[Move], float],
) -> History:
    """`tie` is the chance that a choice is left to chance."""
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
            elif move.is_choice:
                by_chance[state.step] += float(chances[state]) * tie(move) / reaching[state.step]
    fresh = {state.hand[-1]: state for state in reversed(graph.moves) if state.step == 0}
    worth = [float(values[fresh[n]]) for n in sorted(fresh)[1:]] if is_best(first) else []
    draws = [own for (at, _), own in faced.items() if isinstance(steps[at], Draw)]
    return History(
        mulligans=tuple(mulligans),
        forced=forced,
        by_chance=tuple(by_chance),
        mulligan_values=tuple(worth),
        decisions=tuple(_decisions(graph, list(faced.values()), values, chances, spell)),
        stopping=tuple(row for states in draws for row in _stopping(graph, states, values)) or None,
    )


def _stopping(graph: StepGraph, states: Sequence[State], values: Values) -> Iterator[Stopping]:
    worths: dict[int, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for state in states:
        if_stopped = values[graph.moves[state].options[0].after]
        worths[sum(state.hand[:-1])][values[state] > if_stopped].append(float(if_stopped))
    for cards, both in sorted(worths.items()):
        stops, draws = ((min(own), max(own)) if own else None for own in both)
        yield Stopping(step=states[0].step + 1, cards=cards, draws_at=draws, stops_at=stops)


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
            thrown, taken = (tuple(max(n * sign, 0) for n in option.thrown) for sign in (1, -1))
            yield Decision(
                step=state.step + 1,
                mulligans=state.hand[-1],
                hand=spell(state.hand),
                probability=float(chances[state]) / total if total else 0,
                mulligan=again,
                throw="" if again else spell(thrown),
                take=spell(taken) or None,
                draw=None if option.thrown else bool(option.size),
                value=float(values[state]),
            )
