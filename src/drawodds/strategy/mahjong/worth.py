"""Direct play: keep each draw that shortens the distance, then make the best discard that keeps it.

After such a step the nearest targets are among those before, so a thrown tile is never useful
later. The copies of every useful tile then follow from the hand alone, and the values are exact
on the true wall.
"""

from drawodds.mahjong.shapes import Goal
from drawodds.strategy.chances import Chances
from drawodds.strategy.graph.fractions import ExactDraws
from drawodds.strategy.graph.merge import merge_equals
from drawodds.strategy.graph.model import states
from drawodds.strategy.graph.values import expected_portions
from drawodds.strategy.graph.win_by import win_by_each_draw
from drawodds.strategy.mahjong.explore import Start, explore
from drawodds.strategy.mahjong.playout import strategies

_FRACTION_NODES = 2_000  # past this, a graph's remaining hands get no exact fraction


def solve_direct(
    goal: Goal, start: Start, draws: int, most_states: float, *, fractions: bool = True
) -> tuple[list[Chances], int] | None:
    """Each hand's chances, and the states used; None if there are too many."""
    explored = explore(goal, start, None, most_states)
    if explored is None:
        return None
    wall, used, graph = sum(start.wall), states(explored[0]), merge_equals(explored[0])
    del explored
    portions = expected_portions(graph, True)
    win_by = win_by_each_draw(graph, wall, draws)
    exact = ExactDraws(graph, portions, _FRACTION_NODES if fractions else 0)
    strategy = strategies(goal, start, None, draws)

    def chances_of(root: int) -> Chances:
        fraction = exact.expected_draws(root, wall)
        expected = float(fraction or portions[root] * (wall + 1))
        return Chances(expected, fraction, tuple(win_by[root].tolist()), strategy(root))

    return [chances_of(root) for root in range(len(start.hands))], used
