"""Following the strategy that a plan's values give, to find its chance of winning on each draw.

The chance of being at each row spreads forward from the starting hand. Few rows are reached, so
they wait in a queue, which is in the order of their layers.
"""

from typing import NamedTuple

import numpy as np

from drawodds.kernels.jit import inlined, kernel
from drawodds.strategy.graph.model import WIN, Floats, Integers
from drawodds.strategy.mahjong.backward import (
    MOST_DRAWS,
    ByThrown,
    Plan,
    copies_drawn,
    declares,
    row_of,
)

THROW = WIN - 1  # the drawn tile is not kept


class Moves(NamedTuple):
    """Scratch for the strategy's moves at one row."""

    option: Integers  # [draw, tiles thrown]: WIN, THROW, or the option that is kept
    payoff: Floats  # of the best option so far, by tiles thrown


def new_moves(plan: Plan) -> Moves:
    columns = plan.nodes.payoff.shape[1] - 1
    return Moves(np.empty((MOST_DRAWS, columns), np.int64), np.empty(columns))


@inlined
def choose(plan: Plan, row: np.uint64, edge: int, reds: int, moves: Moves, draw: int) -> None:
    """Fill in the moves after one draw. `reds` include it."""
    graph, payoff, columns = plan.paying.graph, plan.nodes.payoff, np.uint64(len(moves.payoff))
    choice, chosen, most = graph.edge_choice[edge], moves.option[draw], moves.payoff
    for thrown in range(columns):
        chosen[thrown] = WIN if choice == WIN and graph.edge_copies[edge] else THROW
        most[thrown] = -1.0 if plan.terms.forced else payoff[row, thrown + np.uint64(1)]
    if choice != WIN:
        for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
            kept = row_of(plan.nodes, graph.option_node[option], reds)
            for thrown in range(columns):
                is_better = payoff[kept, thrown] > most[thrown]
                chosen[thrown] = option if is_better else chosen[thrown]
                most[thrown] = payoff[kept, thrown] if is_better else most[thrown]


class _Queue(NamedTuple):
    """By place, from 1. `place` and `mass` are all zero before and after."""

    place: Integers  # by row
    node: Integers
    reds: Integers
    mass: ByThrown


class _Draws(NamedTuple):
    """Scratch for the draws of one row."""

    copies: Integers
    reds: Integers  # held after each
    each: (
        Floats  # by tiles thrown: the chance of being here and free, and of drawing one given copy
    )


class Follower:
    def __init__(self, plan: Plan) -> None:
        (rows, columns), kind = plan.nodes.payoff.shape, plan.nodes.payoff.dtype
        place, node, reds = np.zeros((3, rows + 1), np.int64)
        queue = _Queue(place, node, reds, np.zeros((rows + 1, columns), kind))
        copies, held = np.empty((2, MOST_DRAWS), np.int64)
        self._plan = plan
        self._scratch = queue, _Draws(copies, held, np.empty(columns)), new_moves(plan)

    def win_by(self, root: int, reds: int) -> Floats:
        wins = np.zeros(self._plan.terms.draws)
        _follow(self._plan, root, reds, wins, *self._scratch)
        return wins.cumsum().clip(0, 1)


@kernel
def _follow(
    plan: Plan, root: int, root_reds: int, wins: Floats, queue: _Queue, draws: _Draws, moves: Moves
) -> None:
    graph, terms = plan.paying.graph, plan.terms
    place = last = 1
    layer = 0
    queue.node[place], queue.reds[place], queue.mass[place, 0] = root, root_reds, 1
    while place <= last:
        node, reds = queue.node[place], queue.reds[place]
        layer += node >= graph.first_node[layer + 1]
        row, count, useful, winning = row_of(plan.nodes, node, reds), 0, 0, 0
        for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
            for is_red in range(2):
                copies, red = copies_drawn(graph, edge, terms.wall_reds & ~reds, is_red)
                if copies:
                    draws.copies[count], draws.reds[count] = copies, reds | red
                    choose(plan, row, edge, reds | red, moves, count)
                    count, useful = count + 1, useful + copies
                    winning += copies if graph.edge_choice[edge] == WIN else 0
        in_time, here, declared = min(len(moves.payoff), terms.draws - layer), 0.0, 0.0
        for thrown in range(in_time):
            leaving = 0
            for draw in range(count):
                leaving += draws.copies[draw] * (moves.option[draw, thrown] != THROW)
            here += queue.mass[place, thrown]
            wall = max(terms.wall - layer - thrown, useful)
            if declares(plan, row, thrown):
                here, declared = 0.0, declared + here
            if declared:
                wins[layer + thrown] += declared * winning / wall
                declared -= declared * winning / wall
            draws.each[thrown] = max(here, 0.0) / wall
            here -= draws.each[thrown] * leaving
        for draw in range(count):
            for thrown in range(in_time):
                option, moved = moves.option[draw, thrown], draws.each[thrown] * draws.copies[draw]
                if option == WIN:
                    wins[layer + thrown] += moved
                elif option != THROW and moved:
                    kept = graph.option_node[option]
                    reached = row_of(plan.nodes, kept, draws.reds[draw])
                    if not queue.place[reached]:
                        last += 1
                        queue.place[reached], queue.node[last] = last, kept
                        queue.reds[last] = draws.reds[draw] & plan.paying.fives[kept]
                    queue.mass[queue.place[reached], thrown] += moved
        queue.place[row] = 0
        for thrown in range(queue.mass.shape[1]):
            queue.mass[place, thrown] = 0
        place += 1
