"""Kernels that value a graph from its last layer back.

A node in layer d that has thrown u drawn tiles faces a wall of w - d - u. `forced` is direct play;
otherwise the player keeps a draw only if it is better than drawing again.
"""

import numpy as np
from numpy.typing import NDArray

from drawodds.kernels.jit import inlined, kernel
from drawodds.strategy.graph.model import WIN, Floats, Graph

TimedChances = NDArray[np.float32]  # [node, tiles thrown]


def expected_portions(graph: Graph, forced: bool) -> Floats:
    """The portion of its wall that each node expects to draw: draws / (wall's size + 1).

    That portion is the same on every wall: e = (1 + sum of c e') / (1 + sum of c) over kept kinds.
    It is infinite where no win is left.
    """
    portions = np.empty(graph.first_node[-1])
    _fill_portions(graph, forced, portions, np.zeros(graph.first_choice[-1] + 1))
    return portions


@kernel
def _fill_portions(graph: Graph, forced: bool, portions: Floats, best: Floats) -> None:
    """`best` is by choice; its last entry is WIN's."""
    for layer in range(len(graph.first_node) - 2, -1, -1):
        for choice in range(graph.first_choice[layer], graph.first_choice[layer + 1]):
            best[choice] = np.inf
            for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
                best[choice] = min(best[choice], portions[graph.option_node[option]])
        for node in range(graph.first_node[layer], graph.first_node[layer + 1]):
            portion = np.inf
            while True:  # refuse the draws that are worse than the average, until none is
                total = weight = 1.0
                for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                    after = best[graph.edge_choice[edge]]
                    if after < portion:
                        total += graph.edge_copies[edge] * after
                        weight += graph.edge_copies[edge]
                if weight == 1 or total / weight >= portion:
                    break
                portion = total / weight
                if forced:
                    break
            portions[node] = portion


@inlined
def best_option(graph: Graph, chances: TimedChances, choice: int, thrown: int) -> int:
    best = graph.first_option[choice]
    for option in range(best + 1, graph.first_option[choice + 1]):
        if chances[graph.option_node[option], thrown] > chances[graph.option_node[best], thrown]:
            best = option
    return best  # type: ignore[no-any-return]


@inlined
def _useful(graph: Graph, node: int) -> int:
    copies = 0
    for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
        copies += graph.edge_copies[edge]
    return copies


@kernel
def _timed_layer(
    graph: Graph, layer: int, chances: TimedChances, best: TimedChances, wall: int, forced: bool
) -> None:
    """Fill in one layer of `chances`, and `best`, which is the same for its choices."""
    spare, first_choice = best.shape[1], graph.first_choice[layer]
    for choice in range(first_choice, graph.first_choice[layer + 1]):
        row = best[choice - first_choice]
        for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
            after = chances[graph.option_node[option]]
            for thrown in range(spare):
                row[thrown] = after[thrown] if after[thrown] > row[thrown] else row[thrown]
    for node in range(graph.first_node[layer], graph.first_node[layer + 1]):
        useful, waiting = _useful(graph, node), np.float32(0)
        for thrown in range(spare - 1, -1, -1):
            gain = np.float32(0)
            for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                choice = graph.edge_choice[edge]
                change = best[WIN if choice == WIN else choice - first_choice, thrown] - waiting
                gain += np.float32(graph.edge_copies[edge]) * (
                    change if forced else max(change, np.float32(0))
                )
            waiting += gain / np.float32(max(wall - layer - thrown, useful))
            chances[node, thrown] = waiting


@inlined
def next_node(
    graph: Graph, chances: TimedChances, node: int, edge: int, thrown: int, forced: bool
) -> int:
    """Where the strategy goes on this draw: WIN, another node, or `node` if it throws the tile."""
    if graph.edge_choice[edge] == WIN:
        return WIN
    after: int = graph.option_node[best_option(graph, chances, graph.edge_choice[edge], thrown)]
    return after if forced or chances[after, thrown] > chances[node, thrown + 1] else node


def winning_draws(
    graph: Graph, chances: TimedChances, mass: TimedChances, root: int, wall: int
) -> Floats:
    """The chance that the detour strategy wins on each draw. `mass` is zero before and after."""
    wins, reached = np.zeros(chances.shape[1] - 1), np.zeros(len(chances), np.bool_)
    mass[root, 0], reached[root] = 1, True
    _spread(graph, chances, mass, reached, wall, wins)
    return wins


@kernel
def _spread(
    graph: Graph,
    chances: TimedChances,
    mass: TimedChances,
    reached: NDArray[np.bool_],
    wall: int,
    wins: Floats,
) -> None:
    draws = len(wins)
    for layer in range(min(len(graph.first_node) - 1, draws)):
        for node in range(graph.first_node[layer], graph.first_node[layer + 1]):
            if not reached[node]:
                continue
            useful, here = _useful(graph, node), 0.0
            for thrown in range(draws - layer):
                here += mass[node, thrown]
                mass[node, thrown] = 0
                each = here / max(wall - layer - thrown, useful)
                if each <= 0:
                    continue
                for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                    after = next_node(graph, chances, node, edge, thrown, False)
                    moved = each * graph.edge_copies[edge]
                    if after == WIN:
                        wins[layer + thrown] += moved
                    elif after != node:
                        mass[after, thrown] += moved
                        reached[after] = True
                    if after != node:
                        here -= moved


def timed_chances(graph: Graph, wall: int, draws: int, *, forced: bool) -> TimedChances:
    """Each node's chance to win within `draws` in all."""
    chances = np.zeros((graph.first_node[-1], draws + 1), np.float32)
    for layer, choices in reversed(list(enumerate(np.diff(graph.first_choice)[:draws]))):
        best = np.zeros((choices + 1, draws - layer), np.float32)
        best[WIN] = 1
        _timed_layer(graph, layer, chances, best, wall, forced)
    return chances
