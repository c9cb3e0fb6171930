"""Kernels that value a paying graph.

A row is a node with a set of red fives. One in layer d that has thrown u drawn tiles faces a wall
of w - d - u. A win with a yaku is always taken.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.kernels.jit import inlined, kernel
from drawodds.strategy.graph.model import WIN, Integers, over_options
from drawodds.strategy.mahjong.payoffs import POINT_UNIT, RED_COUNTS, Paying, five_bit
from drawodds.strategy.points.model import CARDS

# [fives, reds]: which of a node's rows has those red fives. Any that it cannot hold are ignored.
_ROW = np.array(
    [
        [sum(own & ~fives == 0 for own in range(reds & fives)) for reds in range(8)]
        for fives in range(8)
    ]
)
_CHUNK = 50_000

Table = NDArray[np.floating[Any]]  # [row, tiles thrown]


class Rules(NamedTuple):
    wall: int
    wall_reds: int  # a bit for each red five in the wall
    draws: int
    forced: bool  # direct play: every draw that has an edge is kept


class Values(NamedTuple):
    """The points of some nodes, or of some choices."""

    fives: NDArray[np.uint8]  # a bit for each suit in which each could hold the red five
    first_row: Integers
    points: Table


class Plan(NamedTuple):
    paying: Paying
    rules: Rules
    nodes: Values  # their last column is too late to win


def make_plan(paying: Paying, rules: Rules, distance: int, most_bytes: float) -> Plan | None:
    """No hand of the graph wins in fewer draws than `distance`. None if the values are too many."""
    graph, columns = paying.graph, max(rules.draws - distance + 1, 0) + 1
    kind = np.dtype(np.float64 if rules.forced else np.float32)

    def values(fives: NDArray[np.uint8], held_bytes: int) -> Values | None:
        first_row = np.append(0, np.cumsum((1 << RED_COUNTS)[fives]))
        if held_bytes + first_row[-1] * columns * kind.itemsize > most_bytes:
            return None
        return Values(fives, first_row, np.zeros((first_row[-1], columns), kind))

    if (nodes := values(paying.fives, 0)) is None:
        return None
    plan, draws = Plan(paying, rules, nodes), np.empty((2, len(CARDS)), np.uint64)
    for layer in reversed(range(len(graph.first_node) - 1)):
        choices = values(
            over_options(graph, layer, np.bitwise_or, nodes.fives), nodes.points.nbytes
        )
        if choices is None:
            return None
        _value_choices(plan, layer, choices)
        first, end = graph.first_node[layer : layer + 2]
        for start in range(first, end, _CHUNK):
            _value_nodes(plan, layer, choices, (start, min(start + _CHUNK, end)), draws)
        del choices  # before the next layer's are made
    return plan


def points_of(plan: Plan, root: int, reds: int) -> float:
    fives, first_row, points = plan.nodes
    return float(points[first_row[root] + _ROW[fives[root], reds], 0])


@inlined
def row_of(values: Values, item: int, reds: int) -> np.uint64:
    """Unsigned, as are the columns, so that Numba need not allow for a negative index."""
    return np.uint64(values.first_row[item] + _ROW[values.fives[item], reds])


@inlined
def copies_drawn(plan: Plan, edge: int, reds: int, is_red: int) -> tuple[int, int]:
    """The plain or the red copies of an edge's tile, and the red fives held after drawing one."""
    graph = plan.paying.graph
    copies = np.int64(graph.edge_copies[edge])
    red = five_bit(graph.edge_tile[edge]) & plan.rules.wall_reds & ~reds if copies else 0
    red_copies = 1 if red else 0
    return (red_copies, reds | red) if is_red else (copies - red_copies, reds)  # type: ignore[return-value]


@inlined
def chances_left(plan: Plan, layer: int) -> np.uint64:
    """How many numbers of thrown tiles still allow a win."""
    return np.uint64(max(min(plan.nodes.points.shape[1] - 1, plan.rules.draws - layer), 0))


@inlined
def wall_left(plan: Plan, layer: int, thrown: int, useful: int) -> int:
    return max(plan.rules.wall - layer - thrown, useful)  # a smaller wall cannot arise


@kernel
def _value_choices(plan: Plan, layer: int, choices: Values) -> None:
    graph, best, spare = plan.paying.graph, choices.points, chances_left(plan, layer)
    for own in range(len(choices.fives)):
        choice = graph.first_choice[layer] + own
        for reds in range(len(RED_COUNTS)):
            if reds & ~np.int64(choices.fives[own]):
                continue
            row = row_of(choices, own, reds)
            for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
                after = row_of(plan.nodes, graph.option_node[option], reds)
                for thrown in range(spare):
                    best[row, thrown] = max(best[row, thrown], plan.nodes.points[after, thrown])


@kernel
def _value_nodes(
    plan: Plan, layer: int, choices: Values, nodes: tuple[int, int], draws: NDArray[np.uint64]
) -> None:
    """`draws` is scratch, for the copies and the row of each draw that leads to a choice."""
    paying, graph = plan.paying, plan.paying.graph
    least_change = -np.inf if plan.rules.forced else 0.0
    for node in range(nodes[0], nodes[1]):
        for reds in range(len(RED_COUNTS)):
            if reds & ~np.int64(paying.fives[node]):
                continue
            useful = winning = paid = others = 0
            for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                choice = graph.edge_choice[edge]
                for is_red in range(2):
                    copies, held = copies_drawn(plan, edge, reds, is_red)
                    useful += copies
                    if copies and choice == WIN:
                        winning += copies
                        paid += copies * POINT_UNIT * paying.payoffs[edge, RED_COUNTS[held]]
                    elif copies:
                        draws[0, others] = copies
                        draws[1, others] = row_of(choices, choice - graph.first_choice[layer], held)
                        others += 1
            row, waiting = row_of(plan.nodes, node, reds), 0.0
            for thrown in range(np.int64(chances_left(plan, layer)) - 1, -1, -1):
                gain, column = paid - winning * waiting, np.uint64(thrown)
                for draw in range(others):
                    change = choices.points[draws[1, draw], column] - waiting
                    gain += np.int64(draws[0, draw]) * max(change, least_change)
                waiting += gain * (1 / wall_left(plan, layer, thrown, useful))
                plan.nodes.points[row, column] = waiting
