"""Kernels that follow the strategy which a plan's values give: in chances, or with real tiles."""

from typing import NamedTuple

import numpy as np

from drawodds.kernels.jit import allocating_kernel, inlined
from drawodds.mahjong.tiles import KINDS
from drawodds.strategy.chances import NO_CLAIM, Hands, Walls
from drawodds.strategy.graph.model import WIN, Floats, Integers
from drawodds.strategy.mahjong.payoffs import Paying, five_bit
from drawodds.strategy.mahjong.plan import (
    Plan,
    Table,
    chances_left,
    copies_drawn,
    row_of,
    wall_left,
)
from drawodds.strategy.mahjong.search import copies_held
from drawodds.strategy.points.model import FIRST_RED, TILE_OF

_TILE_OF = np.array(TILE_OF)


@inlined
def _choose(
    plan: Plan, node: int, row: np.uint64, edge: int, reds: int, after: Integers, most: Floats
) -> None:
    """Where a draw leads, by tiles thrown: WIN, another node, or `node` if it is thrown too.

    `reds` include the draw, and `most` is scratch.
    """
    graph, points, columns = plan.paying.graph, plan.nodes.points, np.uint64(len(after))
    choice = graph.edge_choice[edge]
    for thrown in range(columns):
        after[thrown] = WIN if choice == WIN and graph.edge_copies[edge] else node
        most[thrown] = -1.0 if plan.rules.forced else points[row, thrown + np.uint64(1)]
    if choice != WIN:
        for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
            kept = graph.option_node[option]
            own = row_of(plan.nodes, kept, reds)
            for thrown in range(columns):
                is_better = points[own, thrown] > most[thrown]
                after[thrown] = kept if is_better else after[thrown]
                most[thrown] = points[own, thrown] if is_better else most[thrown]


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
    columns = plan.nodes.points.shape[1] - 1
    after, most = np.empty((len(draws), columns), np.int64), np.empty(columns)
    leaving, each = np.empty(columns), np.empty(columns)  # copies kept; the chance of each copy
    place = _enqueue(plan, queue, root, root_reds, 0)
    queue.mass[place, 0] = 1
    while place <= queue.states[0, 0]:
        node, reds, layer = queue.states[place, 0], queue.states[place, 1], queue.states[place, 2]
        row, spare = row_of(plan.nodes, node, reds), chances_left(plan, layer)
        count, useful = _list_draws(plan, node, reds, draws)
        leaving[:] = here = 0.0
        for draw in range(count):
            _choose(plan, node, row, draws[draw, 0], draws[draw, 2], after[draw], most)
            for thrown in range(spare):
                leaving[thrown] += draws[draw, 1] * (after[draw, thrown] != node)
        for thrown in range(np.int64(spare)):
            here += queue.mass[place, thrown]
            each[thrown] = max(here, 0.0) / wall_left(plan, layer, thrown, useful)
            here -= each[thrown] * leaving[thrown]
        for draw in range(count):
            last, reached = node, 0
            for thrown in range(spare):
                kept, moved = after[draw, thrown], each[thrown] * draws[draw, 1]
                if kept == WIN:
                    wins[layer + np.int64(thrown)] += moved
                elif kept != node and moved:
                    if kept != last:
                        last, reached = kept, _enqueue(plan, queue, kept, draws[draw, 2], layer + 1)
                    queue.mass[reached, thrown] += moved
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
    columns = plan.nodes.points.shape[1] - 1
    leads_to, most = np.empty(columns, np.int64), np.empty(columns)
    for trial in range(len(walls)):
        node, reds, thrown = root, root_reds, 0
        for draw, card in enumerate(walls[trial]):
            if thrown == columns:
                break
            edge, end = graph.first_edge[node], graph.first_edge[node + 1]
            while edge < end and graph.edge_tile[edge] != _TILE_OF[card]:
                edge += 1
            held = reds | five_bit(_TILE_OF[card]) if card >= FIRST_RED else reds
            if edge < end:
                _choose(plan, node, row_of(plan.nodes, node, reds), edge, held, leads_to, most)
            after = leads_to[thrown] if edge < end else node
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
