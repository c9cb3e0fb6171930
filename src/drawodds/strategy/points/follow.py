"""Kernels that follow the strategy which a plan's values give: in chances, or with real tiles."""

from typing import NamedTuple

import numpy as np

from drawodds.base.jit import allocating_kernel, inlined
from drawodds.mahjong.tiles import KINDS
from drawodds.strategy.chances import NO_CLAIM, Hands, Walls
from drawodds.strategy.graph.model import WIN, Floats, Integers
from drawodds.strategy.mahjong.search import copies_held
from drawodds.strategy.points.model import FIRST_RED, TILE_OF
from drawodds.strategy.points.payoffs import Paying, five_bit
from drawodds.strategy.points.plan import Plan, Table, chances_left, copies_drawn, row_of, wall_left

_TILE_OF = np.array(TILE_OF)


@inlined
def _next_node(plan: Plan, node: int, row: np.uint64, edge: int, reds: int, thrown: int) -> int:
    """Where a draw leads: WIN, another node, or `node` if it is thrown. `reds` include it."""
    graph = plan.paying.graph
    choice = graph.edge_choice[edge]
    if choice == WIN:
        return WIN if graph.edge_copies[edge] else node
    best, most = node, -1.0 if plan.rules.forced else plan.nodes.points[row, thrown + 1]
    for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
        after: int = graph.option_node[option]
        points = plan.nodes.points[row_of(plan.nodes, after, reds), thrown]
        if points > most:
            best, most = after, points
    return best


class Queue(NamedTuple):
    """Scratch for the rows that a strategy reaches. It is all zero before and after."""

    place: Integers  # by row
    states: Integers  # [place]: the node, its red fives and its layer
    mass: Table  # by place


def new_queue(plan: Plan) -> Queue:
    rows, columns = plan.nodes.points.shape
    states, mass = (
        np.zeros((rows + 1, 3), np.int64),
        np.zeros((rows + 1, columns), plan.nodes.points.dtype),
    )
    return Queue(np.zeros(rows, np.int64), states, mass)


@inlined
def _enqueue(plan: Plan, queue: Queue, node: int, reds: int, layer: int) -> int:
    """The row's place. The first place holds only the number of the last."""
    row = row_of(plan.nodes, node, reds)
    if not queue.place[row]:
        queue.states[0, 0] += 1
        place = queue.place[row] = queue.states[0, 0]
        queue.states[place, 0], queue.states[place, 2] = node, layer
        queue.states[place, 1] = reds & plan.paying.fives[node]
    return queue.place[row]  # type: ignore[no-any-return]


@inlined
def _list_draws(plan: Plan, node: int, reds: int, draws: Integers) -> tuple[int, int]:
    """Fill in the edge, copies and red fives of each draw. Returns how many, and all the copies."""
    count = useful = 0
    for edge in range(plan.paying.graph.first_edge[node], plan.paying.graph.first_edge[node + 1]):
        for is_red in range(2):
            copies, held = copies_drawn(plan, edge, reds, is_red)
            if copies:
                draws[count, 0], draws[count, 1], draws[count, 2] = edge, copies, held
                count, useful = count + 1, useful + copies
    return count, useful


@allocating_kernel
def follow(plan: Plan, queue: Queue, root: int, root_reds: int) -> Floats:
    """The chance that a starting hand's strategy wins on each draw."""
    wins, draws = np.zeros(plan.rules.draws), np.empty((len(_TILE_OF), 3), np.int64)
    place = _enqueue(plan, queue, root, root_reds, 0)
    queue.mass[place, 0] = 1
    while place <= queue.states[0, 0]:
        node, reds, layer = queue.states[place, 0], queue.states[place, 1], queue.states[place, 2]
        row, here = row_of(plan.nodes, node, reds), 0.0
        count, useful = _list_draws(plan, node, reds, draws)
        for thrown in range(np.int64(chances_left(plan, layer))):
            here += queue.mass[place, thrown]
            each = here / wall_left(plan, layer, thrown, useful)
            for draw in range(count if each > 0 else 0):
                moved, held = each * draws[draw, 1], draws[draw, 2]
                after = _next_node(plan, node, row, draws[draw, 0], held, thrown)
                if after == WIN:
                    wins[layer + thrown] += moved
                elif after != node:
                    queue.mass[_enqueue(plan, queue, after, held, layer + 1), thrown] += moved
                if after != node:
                    here -= moved
        queue.place[row] = 0
        for thrown in range(queue.mass.shape[1]):
            queue.mass[place, thrown] = 0
        place += 1
    queue.states[0, 0] = 0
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
            if thrown == plan.nodes.points.shape[1] - 1:
                break
            edge, end = graph.first_edge[node], graph.first_edge[node + 1]
            while edge < end and graph.edge_tile[edge] != _TILE_OF[card]:
                edge += 1
            held = reds | five_bit(_TILE_OF[card]) if card >= FIRST_RED else reds
            row = row_of(plan.nodes, node, reds)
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
