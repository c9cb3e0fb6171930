"""Detours: the player may keep draws that do not shorten the distance, and throw ones that do.

A thrown tile can then matter later, and the search does not remember it. So these values are
estimates. One strategy, the best for the last draw, serves for every number of draws.
"""

import numpy as np

from drawodds.mahjong.shapes import Goal
from drawodds.strategy.chances import Chances
from drawodds.strategy.graph.merge import merge_equals
from drawodds.strategy.graph.model import states
from drawodds.strategy.graph.values import expected_portions, timed_chances, winning_draws
from drawodds.strategy.mahjong.explore import Start, explore
from drawodds.strategy.mahjong.playout import strategies


def solve_detours(
    goal: Goal, start: Start, draws: int, detours: int, most_states: float
) -> tuple[list[Chances], int] | None:
    """Each hand's chances, and the states used; None if there are too many."""
    explored = explore(goal, start, detours, most_states)
    if explored is None:
        return None
    wall, used, graph = sum(start.wall), states(explored[0]), merge_equals(explored[0])
    del explored
    portions = expected_portions(graph, False)
    chances = timed_chances(graph, wall, draws, forced=False)
    mass = np.zeros(chances.shape, np.float32)
    strategy = strategies(goal, start, detours, draws)

    def chances_of(root: int) -> Chances:
        win_by = np.cumsum(winning_draws(graph, chances, mass, root, wall))
        # Later digits are single-precision noise, which would rank equal discards apart.
        rounded = tuple(float(f"{chance:.6g}") for chance in win_by)
        return Chances(float(portions[root] * (wall + 1)), None, rounded, strategy(root))

    return [chances_of(root) for root in range(len(start.hands))], used
