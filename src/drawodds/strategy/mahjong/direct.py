"""Direct play: keep each draw that shortens the distance, then make the best discard that keeps it.

After such a step the nearest targets are among those before, so a thrown tile is never useful
later. The copies of every useful tile then follow from the hand alone, and the values are exact
on the true wall.
"""

from functools import cache

from drawodds.mahjong.shapes import Goal
from drawodds.strategy.chances import Chances, Walls, tidy_chances
from drawodds.strategy.graph.fractions import ExactDraws
from drawodds.strategy.graph.merge import merge_equals
from drawodds.strategy.graph.model import Graph, states
from drawodds.strategy.graph.values import TimedChances, expected_portions, timed_chances
from drawodds.strategy.graph.win_by import win_by_each_draw
from drawodds.strategy.mahjong.explore import Honours, Start, explore
from drawodds.strategy.mahjong.playout import play_out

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

    @cache
    def strategy() -> tuple[Graph, Honours, TimedChances]:
        # Searching again is cheaper than holding every discard's graph until one is verified.
        again = explore(goal, start, None, most_states)
        assert again is not None
        return *again, timed_chances(again[0], wall, draws, forced=True)

    def chances_of(root: int) -> Chances:
        def wins_on(walls: Walls) -> int:
            return play_out(*strategy(), root, walls, True)

        fraction = exact.expected_draws(root, wall)
        expected = float(fraction or portions[root] * (wall + 1))
        return Chances(expected, fraction, tidy_chances(win_by[root].tolist()), wins_on)

    return [chances_of(root) for root in range(len(start.hands))], used
