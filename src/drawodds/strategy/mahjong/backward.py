"""The one backward pass: the payoff that each hand of a graph can expect within the draws.

A row is a node with a set of red fives, so a game with no scores has one row for each node. A row
in layer d that has thrown u drawn tiles faces a wall of w - d - u. Its value is that of a turn: the
round may end, another player may throw its wait, and it draws. A win that pays is always taken.
A player alone is a turn whose rates are zero.

After any discard, a ready and closed hand may declare riichi. That locks it: it takes the same
turns, but can neither change nor fold.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.base import progress
from drawodds.kernels.jit import inlined, kernel
from drawodds.mahjong.opponents import OPPONENTS
from drawodds.mahjong.tiles import FIVE, KINDS, SUITS, TILES
from drawodds.strategy.graph.model import WIN, Floats, Graph, Integers

RED_COUNTS = np.array([reds.bit_count() for reds in range(8)], np.int64)
MOST_DRAWS = SUITS * KINDS + 3  # of one node: each kind, and each red five
SELF_DRAW, ON_DISCARD = range(2)  # the ways to win
_STATES: Any = np.arange(2, dtype=np.int64)  # Numba compiles a helper for each plain constant
FREE, LOCKED = _STATES

# [fives, reds]: which of a node's rows has those red fives. Any that it cannot hold are ignored.
_ROW = np.array(
    [
        [sum(subset & ~fives == 0 for subset in range(reds & fives)) for reds in range(8)]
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
    """A graph with a grade on each winning edge. A win that pays nothing has no copies."""

    graph: Graph
    fives: Fives  # by node
    waits: Integers  # by node: a bit for each tile that completes it. Only scores need them.
    grades: NDArray[np.int16]  # [edge, way to win]; each concealed red five adds 1


def paying_one(graph: Graph) -> Paying:
    """For `FIRST_WIN`: every win has the one grade."""
    nodes = graph.first_node[-1]
    grades = np.zeros((graph.first_edge[nodes], 2), np.int16)
    return Paying(graph, np.zeros(nodes, np.uint8), np.zeros(nodes, np.int64), grades)


class Turn(NamedTuple):
    """The rates and payoffs of a turn."""

    payoffs: Floats  # [FREE or LOCKED, way to win, grade]
    lasts: Floats  # [FREE or LOCKED, draws left - 1]: the chance that the round goes on
    thrown: Floats  # [FREE or LOCKED, tile]: how readily another player throws it
    ready: float = 0.0  # what a ready hand collects after the last draw
    risk: float = 0.0  # the cost of each later discard. A free hand may fold instead, for 0.
    stake: float = 0.0  # what a locked hand loses unless it wins
    may_declare: bool = False


# A player alone, whose win pays 1. So the expected payoff is the chance to win.
FIRST_WIN = Turn(np.ones((2, 2, 1)), np.ones((2, 1)), np.zeros((2, len(TILES))))


class Terms(NamedTuple):
    """What holds for every hand of a plan."""

    wall: int
    wall_reds: int  # a bit for each red five in the wall
    draws: int
    forced: bool  # direct play: every draw that has an edge is kept
    turn: Turn


class Values(NamedTuple):
    """The expected payoffs of some nodes, or of some choices."""

    fives: Fives
    first_row: Integers
    payoff: ByThrown


class Plan(NamedTuple):
    """Each horizon is a number of draws. It has its own columns, of which the last has no turn."""

    paying: Paying
    terms: Terms
    horizons: Integers
    first_column: Integers  # by horizon, and then the total
    nodes: Values
    declares: NDArray[np.bool_]  # as `nodes.payoff`; empty if no hand may
    locked: Floats  # for the first layer's rows: the payoff of declaring at once


class _Scratch(NamedTuple):
    copies: Floats  # by draw that leads to a choice
    choice_row: NDArray[np.uint64]
    kept: Floats  # by column: in direct play, the sum over those draws


def make_plan(
    paying: Paying, terms: Terms, distance: int, most_bytes: float, horizons: Sequence[int] = ()
) -> Plan | None:
    """No hand of the graph wins in fewer draws than `distance`. None if the values are too many.

    A plan that is to be followed has the one horizon of `terms.draws`.
    """
    each = np.array(horizons or [terms.draws], np.int64)
    soonest = distance - 1 if terms.turn.ready else distance  # that anything is collected
    first_column = np.append(0, np.cumsum(np.maximum(each - soonest + 1, 0) + 1)).astype(np.int64)
    kind = np.dtype(np.float64 if terms.forced else np.float32)
    nodes = _values(paying.fives, int(first_column[-1]), kind, most_bytes)
    if nodes is None:
        return None
    rows, columns = nodes.payoff.shape
    declares = np.zeros((rows if terms.turn.may_declare else 0, columns), np.bool_)
    locked = np.zeros(nodes.first_row[paying.graph.first_node[1]])
    plan = Plan(paying, terms, each, first_column, nodes, declares, locked)
    every_node = np.arange(len(paying.fives), dtype=np.int64)
    return plan if _value(plan, every_node, most_bytes - nodes.payoff.nbytes) else None


def staying_silent(plan: Plan, waits: int) -> Plan:
    """The plan of a player who declares riichi on any waits but these."""
    silent = plan._replace(
        terms=plan.terms._replace(turn=plan.terms.turn._replace(may_declare=False)),
        nodes=plan.nodes._replace(payoff=plan.nodes.payoff.copy()),
    )
    _value(silent, np.flatnonzero(plan.paying.waits == waits).astype(np.int64), np.inf)
    return silent


def root_row(plan: Plan, root: int, reds: int) -> int:
    return int(plan.nodes.first_row[root] + _ROW[plan.nodes.fives[root], reds])


def _values(fives: Fives, columns: int, kind: np.dtype[Any], most_bytes: float) -> Values | None:
    first_row = np.zeros(len(fives) + 1, np.int64)
    np.cumsum((1 << RED_COUNTS)[fives], out=first_row[1:])
    if first_row[-1] * columns * kind.itemsize > most_bytes:
        return None
    return Values(fives, first_row, np.zeros((first_row[-1], columns), kind))


def _value(plan: Plan, nodes: Integers, most_bytes: float) -> bool:
    """Value these nodes, from the last layer back. False if a layer's choices are too many."""
    payoff, starts = plan.nodes.payoff, np.searchsorted(nodes, plan.paying.graph.first_node)
    scratch = _Scratch(
        np.empty(MOST_DRAWS), np.empty(MOST_DRAWS, np.uint64), np.zeros(payoff.shape[1])
    )
    for layer in reversed(range(len(starts) - 1)):
        fives = _fives_of_choices(plan.paying, layer)
        if (choices := _values(fives, payoff.shape[1], payoff.dtype, most_bytes)) is None:
            return False
        in_layer = nodes[starts[layer] : starts[layer + 1]]
        _value_choices(plan, layer, choices, in_layer, np.zeros(len(fives), np.bool_))
        for start in range(0, len(in_layer), _CHUNK):
            progress.report("searching")
            _value_nodes(plan, layer, choices, in_layer[start : start + _CHUNK], scratch)
        del choices  # before the next layer's are made
    return True


def _fives_of_choices(paying: Paying, layer: int) -> Fives:
    """Those that any of a choice's options could hold."""
    graph = paying.graph
    starts = graph.first_option[graph.first_choice[layer] : graph.first_choice[layer + 1] + 1]
    fives = np.zeros(len(starts) - 1, np.uint8)
    if paying.fives.any():
        offered = paying.fives[graph.option_node[starts[0] : starts[-1]]]
        has_options = np.diff(starts) > 0
        fives[has_options] = np.bitwise_or.reduceat(offered, starts[:-1][has_options] - starts[0])
    return fives


@inlined
def declares(plan: Plan, row: np.uint64, thrown: int) -> bool:
    return plan.terms.turn.may_declare and plan.declares[row, thrown]


@inlined
def folds(plan: Plan, row: np.uint64, thrown: int) -> bool:
    """Whether a free hand that has just drawn gives up, in place of a discard that leads here."""
    risk = plan.terms.turn.risk
    return risk > 0 and plan.nodes.payoff[row, thrown] <= risk


@inlined
def lasts(turn: Turn, state: int, draws_left: int) -> float:
    return turn.lasts[state, min(draws_left, turn.lasts.shape[1]) - 1]  # type: ignore[no-any-return]


@inlined
def thrown_by_another(share: float) -> float:
    """The chance of a win on one of a turn's discards, each of which wins with chance `share`."""
    passes = 1.0
    for _ in range(OPPONENTS):
        passes *= max(1 - share, 0.0)
    return 1 - passes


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


class Wins(NamedTuple):
    """Sums over the copies that a row wins on."""

    drawn: float  # how many
    paid_drawn: float
    thrown: float  # how many, each weighed by how readily it is thrown
    paid_thrown: float


@inlined
def wins_of(plan: Plan, node: int, reds: int, state: int) -> Wins:
    paying, graph, turn = plan.paying, plan.paying.graph, plan.terms.turn
    drawn = paid_drawn = thrown = paid_thrown = 0.0
    for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
        for is_red in range(2 if graph.edge_choice[edge] == WIN else 0):
            copies, red = copies_drawn(graph, edge, plan.terms.wall_reds & ~reds, is_red)
            if not copies:
                continue
            bonus, grades = RED_COUNTS[reds | red], paying.grades[edge]
            drawn += copies
            paid_drawn += copies * turn.payoffs[state, SELF_DRAW, grades[SELF_DRAW] + bonus]
            if grades[ON_DISCARD]:
                paid = turn.payoffs[state, ON_DISCARD, grades[ON_DISCARD] + bonus]
                weight = copies * turn.thrown[state, graph.edge_tile[edge]] * (paid > 0)
                thrown, paid_thrown = thrown + weight, paid_thrown + weight * paid
    return Wins(drawn, paid_drawn, thrown, paid_thrown)


@inlined
def _before_drawing(wins: Wins, per_copy: float, drawing: float) -> float:
    """From a row's payoff as it draws, to its payoff before the others' discards."""
    if not wins.thrown:
        return drawing
    chance = thrown_by_another(wins.thrown * per_copy)
    return drawing + chance * (wins.paid_thrown / wins.thrown - drawing)


@inlined
def _value_choice(plan: Plan, choice: int, choices: Values, item: int) -> None:
    graph, best, after = plan.paying.graph, choices.payoff, plan.nodes.payoff
    fives, columns, risk = (
        np.int64(choices.fives[item]),
        np.uint64(best.shape[1]),
        plan.terms.turn.risk,
    )
    for reds in range(fives + 1):
        if reds & ~fives:
            continue
        row = row_of(choices, item, reds)
        for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
            kept = row_of(plan.nodes, graph.option_node[option], reds)
            for column in range(columns):
                so_far, other = best[row, column], after[kept, column]
                best[row, column] = other if other > so_far else so_far
        if risk:
            for column in range(columns):
                best[row, column] = max(best[row, column] - risk, 0.0)


@kernel
def _value_choices(
    plan: Plan, layer: int, choices: Values, nodes: Integers, is_reached: NDArray[np.bool_]
) -> None:
    """Those that the nodes lead to."""
    graph, first = plan.paying.graph, plan.paying.graph.first_choice[layer]
    for node in nodes:
        for choice in graph.edge_choice[graph.first_edge[node] : graph.first_edge[node + 1]]:
            if choice != WIN:
                is_reached[choice - first] = True
    for item in range(len(is_reached)):
        if is_reached[item]:
            _value_choice(plan, first + item, choices, item)


@kernel
def _value_nodes(
    plan: Plan, layer: int, choices: Values, nodes: Integers, scratch: _Scratch
) -> None:
    graph, terms = plan.paying.graph, plan.terms
    for node in nodes:
        fives = np.int64(plan.paying.fives[node])
        for reds in range(fives + 1):
            if reds & ~fives:
                continue
            useful = kept = draws = 0
            for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                useful += graph.edge_copies[edge]
                choice = graph.edge_choice[edge]
                if choice == WIN:
                    continue
                item = choice - graph.first_choice[layer]
                for is_red in range(2):
                    copies, red = copies_drawn(graph, edge, terms.wall_reds & ~reds, is_red)
                    if copies:
                        scratch.copies[draws] = copies
                        scratch.choice_row[draws] = row_of(choices, item, reds | red)
                        kept, draws = kept + copies, draws + 1
            _value_row(plan, layer, choices, scratch, (node, reds, useful, kept, draws))


@inlined
def _value_row(
    plan: Plan, layer: int, choices: Values, scratch: _Scratch, found: tuple[int, ...]
) -> None:
    """The row has `useful` copies, of which `kept` lead to choices, by the `draws` in `scratch`."""
    node, reds, useful, kept, draws = found
    terms, turn, payoff = plan.terms, plan.terms.turn, plan.nodes.payoff
    row, is_ready = row_of(plan.nodes, node, reds), plan.paying.waits[node] != 0
    may_declare = turn.may_declare and is_ready and useful > kept
    wins = wins_of(plan, node, reds, FREE) if useful > kept else Wins(0.0, 0.0, 0.0, 0.0)
    locked_wins = wins_of(plan, node, reds, LOCKED) if may_declare else wins
    if terms.forced and draws:
        scratch.kept[:] = 0
        for draw in range(draws):
            copies, payoffs = scratch.copies[draw], choices.payoff[scratch.choice_row[draw]]
            for cell in range(np.uint64(len(payoffs))):
                scratch.kept[cell] += copies * payoffs[cell]
    for horizon in range(len(plan.horizons)):
        first, left = plan.first_column[horizon], plan.horizons[horizon] - layer
        turns = min(plan.first_column[horizon + 1] - first - 1, left)
        best = turn.ready if is_ready else 0.0
        locked = best - turn.stake
        if best and turns >= 0:
            payoff[row, first + turns] = best
        for thrown in range(turns - 1, -1, -1):
            column = np.uint64(first + thrown)
            per_copy = 1 / max(terms.wall - layer - thrown, useful)  # no smaller wall can arise
            goes_on, missed = lasts(turn, FREE, left - thrown), max(best - turn.risk, 0.0)
            paid = wins.paid_drawn
            if not terms.forced:
                for draw in range(draws):
                    after = choices.payoff[scratch.choice_row[draw], column]
                    paid += scratch.copies[draw] * (after if after > missed else missed)
            elif draws:
                paid += scratch.kept[column]
            drawing = paid * per_copy + missed * (1 - useful * per_copy)
            best = goes_on * _before_drawing(wins, per_copy, drawing)
            if may_declare:
                goes_on, locked = lasts(turn, LOCKED, left - thrown), locked - turn.risk
                locked += (locked_wins.paid_drawn - locked_wins.drawn * locked) * per_copy
                locked = goes_on * _before_drawing(locked_wins, per_copy, locked)
                locked -= (1 - goes_on) * turn.stake
                plan.declares[row, column] = locked >= best
                best = max(best, locked)
            payoff[row, column] = best
        if may_declare and not layer:
            plan.locked[row] = locked
