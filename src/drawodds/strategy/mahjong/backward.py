"""Kernels that value a paying graph: the payoff that each hand can expect within the draws.

A row is a node with a set of red fives, so a game with no scores has one row for each node. A row
in layer d that has thrown u drawn tiles faces a wall of w - d - u. A win that pays is always taken.

A ready hand that could still change its wait is worth the more of two things: to declare riichi and
only wait, or to draw once more without it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.base import progress
from drawodds.kernels.jit import inlined, kernel
from drawodds.mahjong.tiles import FIVE, KINDS, SUITS
from drawodds.strategy.graph.model import WIN, Graph, Integers

RED_COUNTS = np.array([reds.bit_count() for reds in range(8)], np.int64)
MOST_DRAWS = SUITS * KINDS + 3  # of one node: each kind, and each red five

# [fives, reds]: which of a node's rows has those red fives. Any that it cannot hold are ignored.
_ROW = np.array(
    [
        [sum(own & ~fives == 0 for own in range(reds & fives)) for reds in range(8)]
        for fives in range(8)
    ],
    np.int64,
)
_FIVE_BITS = np.zeros(SUITS * KINDS, np.int64)
_FIVE_BITS[FIVE : 3 * KINDS : KINDS] = 1, 2, 4
_CHUNK = 50_000  # nodes for one call of the kernel, so that Ctrl-C is seen

ByThrown = NDArray[np.floating[Any]]  # [row, tiles thrown]
Fives = NDArray[np.uint8]  # a bit for each suit in which the red five could be held


class Paying(NamedTuple):
    """A graph with a payoff on each winning edge. A win that pays nothing has no copies."""

    graph: Graph
    fives: Fives  # by node
    payoffs: NDArray[np.int16]  # [edge, concealed red fives]
    undeclared: NDArray[np.int16]  # the same without riichi, for the first edges, if any


def paying_one(graph: Graph) -> Paying:
    """Every win pays 1, so the expected payoff is the chance to win."""
    nodes = graph.first_node[-1]
    payoffs = np.ones((graph.first_edge[nodes], 1), np.int16)
    return Paying(graph, np.zeros(nodes, np.uint8), payoffs, payoffs[:0])


class Terms(NamedTuple):
    """What holds for every hand of a plan."""

    wall: int
    wall_reds: int  # a bit for each red five in the wall
    draws: int
    forced: bool  # direct play: every draw that has an edge is kept


class Values(NamedTuple):
    """The expected payoffs of some nodes, or of some choices."""

    fives: Fives
    first_row: Integers
    payoff: ByThrown


class Plan(NamedTuple):
    paying: Paying
    terms: Terms
    nodes: Values  # their last column is too late to win
    undeclared: ByThrown  # for the first rows, if any: a ready hand's payoff if it holds off riichi


def make_plan(paying: Paying, terms: Terms, distance: int, most_bytes: float) -> Plan | None:
    """No hand of the graph wins in fewer draws than `distance`. None if the values are too many."""
    graph, columns = paying.graph, max(terms.draws - distance + 1, 0) + 1
    kind = np.dtype(np.float64 if terms.forced else np.float32)

    def values(fives: Fives, held_bytes: int) -> Values | None:
        first_row = np.append(0, np.cumsum((1 << RED_COUNTS)[fives]))
        if held_bytes + first_row[-1] * columns * kind.itemsize > most_bytes:
            return None
        return Values(fives, first_row, np.zeros((first_row[-1], columns), kind))

    if (nodes := values(paying.fives, 0)) is None:
        return None
    free_rows = nodes.first_row[graph.first_node[-2]] if len(paying.undeclared) else 0
    plan = Plan(paying, terms, nodes, np.zeros((free_rows, columns), kind))
    scratch = np.empty((2, MOST_DRAWS), np.uint64)
    for layer in reversed(range(len(graph.first_node) - 1)):
        if (choices := values(_fives_of_choices(paying, layer), nodes.payoff.nbytes)) is None:
            return None
        _value_choices(plan, layer, choices)
        first, end = graph.first_node[layer : layer + 2]
        for start in range(first, end, _CHUNK):
            progress.report("searching")
            _value_nodes(plan, layer, choices, (start, min(start + _CHUNK, end)), *scratch)
        del choices  # before the next layer's are made
    return plan


def _fives_of_choices(paying: Paying, layer: int) -> Fives:
    """Those that any of a choice's options could hold."""
    graph = paying.graph
    starts = graph.first_option[graph.first_choice[layer] : graph.first_choice[layer + 1] + 1]
    offered = paying.fives[graph.option_node[starts[0] : starts[-1]]]
    fives, has_options = np.zeros(len(starts) - 1, np.uint8), np.diff(starts) > 0
    fives[has_options] = np.bitwise_or.reduceat(offered, starts[:-1][has_options] - starts[0])
    return fives


def payoffs_of(plan: Plan, root: int, reds: int) -> tuple[float, float]:
    """At its best, and if it holds off a riichi that it could declare (or else 0)."""
    fives, first_row, payoff = plan.nodes
    row = first_row[root] + _ROW[fives[root], reds]
    return float(payoff[row, 0]), float(plan.undeclared[row, 0]) if len(plan.undeclared) else 0


@inlined
def declares(plan: Plan, row: np.uint64, thrown: int) -> bool:
    """Whether a hand that could change its wait gives that up now."""
    if row >= len(plan.undeclared):
        return False
    return 0 < plan.undeclared[row, thrown] < plan.nodes.payoff[row, thrown]  # type: ignore[no-any-return]


@inlined
def five_bit(tile: int) -> int:
    return _FIVE_BITS[tile]  # type: ignore[no-any-return]


@inlined
def row_of(values: Values, item: int, reds: int) -> np.uint64:
    """Unsigned, as are the columns, so that Numba need not allow for a negative index."""
    return np.uint64(values.first_row[item] + _ROW[values.fives[item], reds])


@inlined
def copies_drawn(graph: Graph, edge: int, to_draw: int, is_red: int) -> tuple[int, int]:
    """The plain or the red copies of an edge's tile, and the red five that drawing one adds.

    `to_draw` has a bit for each red five that is still in the wall.
    """
    copies = np.int64(graph.edge_copies[edge])
    red = five_bit(graph.edge_tile[edge]) & to_draw if copies else 0
    red_copies = 1 if red else 0
    return (red_copies, red) if is_red else (copies - red_copies, 0)  # type: ignore[return-value]


@kernel
def _value_choices(plan: Plan, layer: int, choices: Values) -> None:
    graph, best, after = plan.paying.graph, choices.payoff, plan.nodes.payoff
    for own in range(len(choices.fives)):
        choice, fives = graph.first_choice[layer] + own, np.int64(choices.fives[own])
        for reds in range(fives + 1):
            if reds & ~fives:
                continue
            row = row_of(choices, own, reds)
            for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
                kept = row_of(plan.nodes, graph.option_node[option], reds)
                for thrown in range(np.uint64(best.shape[1])):
                    best[row, thrown] = max(best[row, thrown], after[kept, thrown])


@kernel
def _value_nodes(
    plan: Plan,
    layer: int,
    choices: Values,
    nodes: tuple[int, int],
    draw_copies: NDArray[np.uint64],
    draw_row: NDArray[np.uint64],
) -> None:
    """The last two are scratch, for each draw that leads to a choice."""
    paying, graph, terms = plan.paying, plan.paying.graph, plan.terms
    least_change = -np.inf if terms.forced else 0.0
    in_time = min(plan.nodes.payoff.shape[1] - 1, terms.draws - layer)
    may_change = graph.first_edge[nodes[0]] < len(paying.undeclared)
    free_payoffs = paying.undeclared if may_change else paying.payoffs
    for node in range(nodes[0], nodes[1]):
        fives = np.int64(paying.fives[node])
        for reds in range(fives + 1):
            if reds & ~fives:
                continue
            useful = winning = paid = paid_free = others = 0
            for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                choice = graph.edge_choice[edge]
                for is_red in range(2):
                    copies, red = copies_drawn(graph, edge, terms.wall_reds & ~reds, is_red)
                    useful += copies
                    if copies and choice == WIN:
                        winning += copies
                        held = RED_COUNTS[reds | red]
                        paid += copies * paying.payoffs[edge, held]
                        paid_free += copies * free_payoffs[edge, held]
                    elif copies:
                        own = choice - graph.first_choice[layer]
                        draw_copies[others] = copies
                        draw_row[others] = row_of(choices, own, reds | red)
                        others += 1
            row, waiting, declared = row_of(plan.nodes, node, reds), 0.0, 0.0
            for thrown in range(in_time - 1, -1, -1):
                gain, column = paid_free - winning * waiting, np.uint64(thrown)
                for draw in range(others):
                    change = choices.payoff[draw_row[draw], column] - waiting
                    gain += np.int64(draw_copies[draw]) * max(change, least_change)
                wall = max(terms.wall - layer - thrown, useful)  # a smaller one cannot arise
                waiting += gain * (1 / wall)
                if may_change and winning:
                    plan.undeclared[row, column] = waiting
                    declared += (paid - winning * declared) * (1 / wall)
                    waiting = max(waiting, declared)
                plan.nodes.payoff[row, column] = waiting
