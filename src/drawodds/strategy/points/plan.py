"""Kernels that value a paying graph, and follow the strategy that the values give.

A row is a node with a set of red fives. One in layer d that has thrown u drawn tiles faces a wall
of w - d - u. A win with a yaku is always taken.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.base.jit import allocating_kernel, inlined
from drawodds.mahjong.tiles import KINDS
from drawodds.strategy.chances import NO_CLAIM, Hands, Walls
from drawodds.strategy.graph.model import WIN, Floats, Integers
from drawodds.strategy.mahjong.search import copies_held
from drawodds.strategy.points.model import FIRST_RED, TILE_OF
from drawodds.strategy.points.payoffs import POINT_UNIT, RED_COUNTS, Paying, five_bit

# [fives, reds]: which of a node's rows has those red fives. Any that it cannot hold are ignored.
_ROW = np.array(
    [
        [sum(own & ~fives == 0 for own in range(reds & fives)) for reds in range(8)]
        for fives in range(8)
    ]
)
_TILE_OF = np.array(TILE_OF)
_CHUNK = 50_000


class Rules(NamedTuple):
    wall: int
    wall_reds: int  # a bit for each red five in the wall
    draws: int
    forced: bool  # direct play: every draw that has an edge is kept


class Plan(NamedTuple):
    paying: Paying
    rules: Rules
    first_row: Integers  # by node
    points: NDArray[np.floating[Any]]  # [row, tiles thrown]; the last column is too late to win


def make_plan(paying: Paying, rules: Rules, distance: int, most_bytes: float) -> Plan | None:
    """No hand of the graph wins in fewer draws than `distance`. None if the values are too many."""
    first_row = np.concatenate([[0], np.cumsum((1 << RED_COUNTS)[paying.fives])])
    shape = first_row[-1], max(rules.draws - distance + 1, 0) + 1
    kind = np.dtype(np.float64 if rules.forced else np.float32)
    if shape[0] * shape[1] * kind.itemsize > most_bytes:
        return None
    plan, first_node = (
        Plan(paying, rules, first_row, np.zeros(shape, kind)),
        paying.graph.first_node,
    )
    for layer in reversed(range(len(first_node) - 1)):
        for first in range(first_node[layer], first_node[layer + 1], _CHUNK):
            _value(plan, layer, first, min(first + _CHUNK, first_node[layer + 1]))
    return plan


def points_of(plan: Plan, root: int, reds: int) -> float:
    return float(plan.points[plan.first_row[root] + _ROW[plan.paying.fives[root], reds], 0])


@inlined
def row_of(plan: Plan, node: int, reds: int) -> int:
    return plan.first_row[node] + _ROW[plan.paying.fives[node], reds]  # type: ignore[no-any-return]


@inlined
def _draw(plan: Plan, edge: int, reds: int, is_red: int) -> tuple[int, int]:
    """The plain or the red copies of an edge's tile, and the red fives held after drawing one."""
    graph = plan.paying.graph
    copies = np.int64(graph.edge_copies[edge])
    red = five_bit(graph.edge_tile[edge]) & plan.rules.wall_reds & ~reds if copies else 0
    red_copies = 1 if red else 0
    return (red_copies, reds | red) if is_red else (copies - red_copies, reds)  # type: ignore[return-value]


@inlined
def _chances_left(plan: Plan, layer: int) -> int:
    """How many numbers of thrown tiles still allow a win."""
    return min(plan.points.shape[1] - 1, plan.rules.draws - layer)


@inlined
def _wall(plan: Plan, layer: int, thrown: int, useful: int) -> int:
    return max(plan.rules.wall - layer - thrown, useful)  # a smaller wall cannot arise


@allocating_kernel
def _value(plan: Plan, layer: int, first: int, end: int) -> None:
    paying, points, spare = plan.paying, plan.points, _chances_left(plan, layer)
    graph = paying.graph
    # Draws that must be kept are summed at once. The others are weighed against drawing again.
    taken, best = np.empty(points.shape[1]), np.empty((len(_TILE_OF), points.shape[1]))
    weights = np.empty(len(_TILE_OF))
    for node in range(first, end):
        for reds in range(len(RED_COUNTS)):
            if reds & ~np.int64(paying.fives[node]):
                continue
            useful = kept = optional = 0
            for thrown in range(spare):
                taken[thrown] = 0
            for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                choice = graph.edge_choice[edge]
                for is_red in range(2):
                    copies, held = _draw(plan, edge, reds, is_red)
                    if not copies:
                        continue
                    useful += copies
                    if choice == WIN:
                        payoff = POINT_UNIT * paying.payoffs[edge, RED_COUNTS[held]]
                        for thrown in range(spare):
                            taken[thrown] += copies * payoff
                        kept += copies
                        continue
                    for thrown in range(spare):
                        best[optional, thrown] = 0
                    for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
                        after = row_of(plan, graph.option_node[option], held)
                        for thrown in range(spare):
                            best[optional, thrown] = max(
                                best[optional, thrown], points[after, thrown]
                            )
                    if plan.rules.forced:
                        for thrown in range(spare):
                            taken[thrown] += copies * best[optional, thrown]
                        kept += copies
                    else:
                        weights[optional] = copies
                        optional += 1
            row, waiting = row_of(plan, node, reds), 0.0
            for thrown in range(spare - 1, -1, -1):
                gain = taken[thrown] - kept * waiting
                for draw in range(optional):
                    gain += weights[draw] * max(best[draw, thrown] - waiting, 0.0)
                waiting += gain * (1 / _wall(plan, layer, thrown, useful))
                points[row, thrown] = waiting


@inlined
def _next_node(plan: Plan, node: int, row: int, edge: int, reds: int, thrown: int) -> int:
    """Where a draw leads: WIN, another node, or `node` if it is thrown. `reds` include it."""
    graph = plan.paying.graph
    choice = graph.edge_choice[edge]
    if choice == WIN:
        return WIN if graph.edge_copies[edge] else node
    best, most = node, -1.0 if plan.rules.forced else plan.points[row, thrown + 1]
    for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
        after: int = graph.option_node[option]
        points = plan.points[row_of(plan, after, reds), thrown]
        if points > most:
            best, most = after, points
    return best


class Queue(NamedTuple):
    """Scratch for the rows that a strategy reaches. It is all zero before and after."""

    place: Integers  # by row
    states: Integers  # [place]: the node, its red fives and its layer
    mass: NDArray[np.floating[Any]]  # [place, tiles thrown]


def new_queue(plan: Plan) -> Queue:
    rows, columns = plan.points.shape
    states, mass = (
        np.zeros((rows + 1, 3), np.int64),
        np.zeros((rows + 1, columns), plan.points.dtype),
    )
    return Queue(np.zeros(rows, np.int64), states, mass)


@allocating_kernel
def follow(plan: Plan, queue: Queue, root: int, root_reds: int) -> Floats:
    """The chance that a starting hand's strategy wins on each draw."""
    graph, wins = plan.paying.graph, np.zeros(plan.rules.draws)
    queue.states[1, 0], queue.states[1, 1], queue.states[1, 2] = root, root_reds, 0
    queue.mass[1, 0] = 1
    place = end = 1
    while place <= end:
        node, reds = queue.states[place, 0], queue.states[place, 1]
        layer, row = queue.states[place, 2], row_of(plan, node, reds)
        first_edge, last_edge = graph.first_edge[node], graph.first_edge[node + 1]
        useful, here = 0, 0.0
        for edge in range(first_edge, last_edge):
            useful += graph.edge_copies[edge]
        for thrown in range(_chances_left(plan, layer)):
            here += queue.mass[place, thrown]
            each = here / _wall(plan, layer, thrown, useful)
            for edge in range(first_edge, last_edge if each > 0 else 0):
                for is_red in range(2):
                    copies, held = _draw(plan, edge, reds, is_red)
                    after = _next_node(plan, node, row, edge, held, thrown) if copies else node
                    if after == node:
                        continue
                    here -= each * copies
                    if after == WIN:
                        wins[layer + thrown] += each * copies
                        continue
                    reached = row_of(plan, after, held)
                    if not queue.place[reached]:
                        end += 1
                        queue.place[reached], queue.states[end, 0] = end, after
                        queue.states[end, 1] = held & plan.paying.fives[after]
                        queue.states[end, 2] = layer + 1
                    queue.mass[queue.place[reached], thrown] += each * copies
        queue.place[row] = 0
        for thrown in range(queue.mass.shape[1]):
            queue.mass[place, thrown] = 0
        place += 1
    return wins


@inlined
def _throw(paying: Paying, node: int, hand: Hands) -> None:
    """Throw a card that the node does not keep: a red five only if there is no other."""
    for card in range(len(_TILE_OF)):
        tile = _TILE_OF[card]
        held = hand[tile] + (hand[FIRST_RED + tile // KINDS] if five_bit(tile) else 0)
        kept = copies_held(paying.record_suit, paying.node_hand[node], tile // KINDS, tile % KINDS)
        if hand[card] and held > kept:
            hand[card] -= 1
            return


@allocating_kernel
def play_out(plan: Plan, root: int, root_reds: int, hands: Hands, walls: Walls) -> Integers:
    """The plan as a `Strategy`."""
    graph, claims = plan.paying.graph, np.full(len(walls), NO_CLAIM, np.int64)
    for trial in range(len(walls)):
        node, reds, thrown = root, root_reds, 0
        for draw, card in enumerate(walls[trial]):
            if thrown == plan.points.shape[1] - 1:
                break
            edge, end = graph.first_edge[node], graph.first_edge[node + 1]
            while edge < end and graph.edge_tile[edge] != _TILE_OF[card]:
                edge += 1
            held = reds | five_bit(_TILE_OF[card]) if card >= FIRST_RED else reds
            row = row_of(plan, node, reds)
            after = _next_node(plan, node, row, edge, held, thrown) if edge < end else node
            if after == node:
                thrown += 1
                continue
            hands[trial, card] += 1
            if after == WIN:
                claims[trial] = draw + 1
                break
            _throw(plan.paying, after, hands[trial])
            node, reds = after, held & plan.paying.fives[after]
    return claims
