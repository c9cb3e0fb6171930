"""Following the strategy that a plan's values give, to find its chance of winning on each draw.

The chance of being at each row spreads forward from the starting hand. Few rows are reached, so
they wait in a queue, which is in the order of their layers. The starting hands reach much the same
rows, so each row's steps are worked out once, and kept.
"""

from typing import NamedTuple

import numpy as np

from drawodds.kernels.jit import inlined, kernel
from drawodds.strategy.graph.model import WIN, Floats, Integers, Links
from drawodds.strategy.mahjong.backward import (
    FREE,
    LOCKED,
    MOST_DRAWS,
    ByThrown,
    Plan,
    copies_drawn,
    declares,
    folds,
    lasts,
    row_of,
    thrown_by_another,
    wins_of,
)

THROW = WIN - 1  # the drawn tile is not kept
_MOST_STEPS = 1 << 20  # that are kept


class Moves(NamedTuple):
    """Scratch for the strategy's moves at one row."""

    option: Integers  # by tiles thrown: WIN, THROW, or the option that is kept
    payoff: Floats  # of the best option so far, by tiles thrown


def new_moves(plan: Plan) -> Moves:
    columns = plan.nodes.payoff.shape[1] - 1
    return Moves(np.empty(columns, np.int64), np.empty(columns))


@inlined
def choose(plan: Plan, row: np.uint64, edge: int, reds: int, moves: Moves) -> None:
    """Fill in the moves after one draw. `reds` include it."""
    graph, payoff, columns = plan.paying.graph, plan.nodes.payoff, np.uint64(len(moves.payoff))
    choice, chosen, most = graph.edge_choice[edge], moves.option, moves.payoff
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


class _Steps(NamedTuple):
    """A step is a draw that is kept, with the same discard over a range of tiles thrown."""

    by_row: Links  # its first step, the end of them, its useful copies, and its winning ones
    table: Links  # by step: the node, reds and row that it reaches, its copies, and the range
    used: Integers  # how many are kept. A row whose first step is 0 has none kept.
    most_kept: int
    # Scratch, by tiles thrown:
    leaving: Floats  # the copies that are not thrown
    each: Floats  # the chance of being at the row and free, and of drawing one given copy


class Follower:
    def __init__(self, plan: Plan) -> None:
        (rows, columns), kind = plan.nodes.payoff.shape, plan.nodes.payoff.dtype
        place, node, reds = np.zeros((3, rows + 1), np.int64)
        queue = _Queue(place, node, reds, np.zeros((rows + 1, columns), kind))
        most_kept = min(4 * rows, _MOST_STEPS)
        table = np.empty((most_kept + 2 * MOST_DRAWS * columns, 6), np.int32)
        by_row, used = np.zeros((rows, 4), np.int32), np.ones(1, np.int64)
        steps = _Steps(by_row, table, used, most_kept, np.empty(columns), np.empty(columns))
        self._plan = plan
        self._scratch = queue, steps, new_moves(plan)

    def win_by(self, root: int, reds: int) -> Floats:
        wins = np.zeros(self._plan.terms.draws)
        _follow(self._plan, root, reds, wins, *self._scratch)
        return wins.cumsum().clip(0, 1)


@inlined
def _find_steps(
    plan: Plan, node: int, reds: int, in_time: int, steps: _Steps, moves: Moves
) -> tuple[int, int, int, int]:
    """A row's entry of `steps.by_row`, which is kept there while there is room."""
    graph, row = plan.paying.graph, row_of(plan.nodes, node, reds)
    known = steps.by_row[row]
    if known[0]:
        return np.int64(known[0]), np.int64(known[1]), np.int64(known[2]), np.int64(known[3])  # type: ignore[return-value]
    first = end = steps.used[0]
    useful = winning = 0
    for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
        useful += graph.edge_copies[edge]
        if graph.edge_choice[edge] == WIN:
            winning += graph.edge_copies[edge]
            continue
        for is_red in range(2):
            copies, red = copies_drawn(graph, edge, plan.terms.wall_reds & ~reds, is_red)
            if not copies:
                continue
            choose(plan, row, edge, reds | red, moves)
            start = 0
            for stop in range(1, in_time + 1):
                option = moves.option[start]
                if stop < in_time and moves.option[stop] == option:
                    continue
                if option != THROW:
                    kept, step = graph.option_node[option], steps.table[end]
                    step[0], step[1] = kept, (reds | red) & plan.paying.fives[kept]
                    step[2], step[3] = row_of(plan.nodes, kept, reds | red), copies
                    step[4], step[5], end = start, stop, end + 1
                start = stop
    if first < steps.most_kept:
        known[0], known[1], known[2], known[3], steps.used[0] = first, end, useful, winning, end
    return first, end, useful, winning


@kernel
def _follow(
    plan: Plan, root: int, root_reds: int, wins: Floats, queue: _Queue, steps: _Steps, moves: Moves
) -> None:
    graph, terms = plan.paying.graph, plan.terms
    place = last = 1
    layer = 0
    queue.node[place], queue.reds[place], queue.mass[place, 0] = root, root_reds, 1
    while place <= last:
        node, reds = queue.node[place], queue.reds[place]
        layer += node >= graph.first_node[layer + 1]
        row, in_time = row_of(plan.nodes, node, reds), min(len(moves.payoff), terms.draws - layer)
        first, end, useful, winning = _find_steps(plan, node, reds, in_time, steps, moves)
        steps.leaving[:] = winning
        for step in steps.table[first:end]:
            for cell in range(np.uint64(step[4]), np.uint64(step[5])):
                steps.leaving[cell] += step[3]
        to_free = wins_of(plan, node, reds, FREE).thrown if winning else 0.0
        to_locked = wins_of(plan, node, reds, LOCKED).thrown if winning else 0.0
        here = locked = 0.0
        for thrown in range(in_time):
            drawn, here = layer + thrown, here + queue.mass[place, thrown]
            if drawn and folds(plan, row, thrown):
                here = 0.0
            per_copy = 1 / max(terms.wall - drawn, useful)
            if winning and declares(plan, row, thrown):
                here, locked = 0.0, locked + here
            here *= lasts(terms.turn, FREE, terms.draws - drawn)
            if winning:
                locked *= lasts(terms.turn, LOCKED, terms.draws - drawn)
                free_won = here * thrown_by_another(to_free * per_copy)
                locked_won = locked * thrown_by_another(to_locked * per_copy)
                locked_won += (locked - locked_won) * winning * per_copy
                here, locked = here - free_won, locked - locked_won
                wins[drawn] += free_won + locked_won + here * winning * per_copy
            steps.each[thrown] = here * per_copy
            here *= max(1 - per_copy * steps.leaving[thrown], 0.0)
        for step in steps.table[first:end]:
            reached = queue.place[step[2]] or last + 1
            total = 0.0
            for cell in range(np.uint64(step[4]), np.uint64(step[5])):
                queue.mass[reached, cell] += steps.each[cell] * step[3]
                total += steps.each[cell]
            if total and reached > last:
                last = queue.place[step[2]] = reached
                queue.node[last], queue.reds[last] = step[0], step[1]
        queue.place[row] = 0
        queue.mass[place] = 0
        place += 1
