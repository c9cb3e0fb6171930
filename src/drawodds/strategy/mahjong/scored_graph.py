"""A graph of hands with the grade of riichi's score on each winning edge.

The search knows nothing of red fives. They do not change a hand's shape, and a plain five is always
thrown before a red one, so each node is valued once for each set of red fives that it could hold:
of those that it began with, or that some path to it draws.

A hand that holds fewer of a tile than the player began with has thrown one. So a node knows its own
furiten, but for the tiles that were drawn later and thrown again.
"""

from typing import NamedTuple

import numpy as np

from drawodds.kernels.jit import inlined, kernel
from drawodds.kernels.picks import bit_count
from drawodds.mahjong.shapes import Goal
from drawodds.mahjong.tiles import FIVE, FORMS, KINDS, PAIRS, SUITS
from drawodds.strategy.graph.model import WIN, Integers
from drawodds.strategy.mahjong.backward import ON_DISCARD, SELF_DRAW, Fives, Paying, Turn, five_bit
from drawodds.strategy.mahjong.expand import suit_held
from drawodds.strategy.mahjong.hand_graph import GraphTiles, Start, explore
from drawodds.strategy.mahjong.quick_score import (
    ORPHANS,
    RUN,
    RUN_STARTS,
    SUIT,
    WITH_YAKU,
    Masks,
    Packed,
    quick_grades,
)

_CHUNK = 50_000  # nodes for one call of the kernel, so that Ctrl-C is seen


class Scoring(NamedTuple):
    conditions: Packed
    turn: Turn
    first_held: Masks  # the concealed tiles, before the first discard
    discarded: int  # a bit for each tile that the player has thrown
    held_reds: int  # a bit for each red five in the concealed hand
    wall_reds: int
    allowed: int  # a bit for each tile that a win may have
    runs: bool  # whether it may have them


class _Hands(NamedTuple):
    by_node: Integers
    record_suit: Integers
    size: int


def scored_graph(
    goal: Goal,
    forms: tuple[str, ...],
    start: Start,
    detours: int | None,
    scoring: Scoring,
    most_states: float,
) -> tuple[Paying, GraphTiles] | None:
    """None if it takes too many states. Its last layer has only winning edges."""
    # The search merges hands that differ by a swap of honours, and last waits that have as many
    # copies. Both can score differently. So no honours are alike, and the search runs one step past
    # the win, where there is nothing left to merge.
    beyond = goal._replace(alike=0, short_by=goal.short_by - 1)
    start = start._replace(distance=start.distance + 1)
    explored = explore(beyond, start, detours, most_states, tiles=True)
    if explored is None:
        return None
    whole, tiles = explored
    graph = whole._replace(first_node=whole.first_node[:-1], first_choice=whole.first_choice[:-1])
    nodes, options = graph.first_node[-1], graph.first_option[graph.first_choice[-2]]
    node_hand = np.empty(nodes, np.int64)
    node_hand[graph.option_node[:options]] = tiles.option_hand[:options]
    node_hand[: len(start.hands)] = tiles.first_hands
    # No edge leads to the last layer's choices any more.
    graph.first_choice[-1] = graph.first_choice[-2]
    grades = np.zeros((graph.first_edge[nodes], 2), np.int16)
    paying = Paying(graph, np.zeros(nodes, np.uint8), np.zeros(nodes, np.int64), grades)
    hands = _Hands(node_hand, tiles.record_suit, sum(start.hands[0]))
    in_goal = tuple(form in forms for form in FORMS)
    for first in range(0, nodes, _CHUNK):
        _score_wins(paying, scoring, in_goal, hands, first, min(first + _CHUNK, nodes))
    _narrow_fives(
        paying, scoring, np.zeros(nodes, np.uint8), np.zeros(graph.first_choice[-1], np.uint8)
    )
    return paying, tiles


@inlined
def _held(hands: _Hands, node: int) -> Masks:
    once = twice = thrice = four_times = 0
    for suit in range(SUITS):
        tiles, start = suit_held(hands.record_suit, hands.by_node[node], suit), suit * KINDS
        once |= (tiles & SUIT) << start
        twice |= (tiles >> KINDS & SUIT) << start
        thrice |= (tiles >> 2 * KINDS & SUIT) << start
        four_times |= (tiles >> 3 * KINDS & SUIT) << start
    return once, twice, thrice, four_times


@inlined
def _with_tile(held: Masks, tile: int) -> Masks:
    once, twice, thrice, four_times = held
    return once | tile, twice | once & tile, thrice | twice & tile, four_times | thrice & tile


@inlined
def _is_goal(held: Masks, in_goal: tuple[bool, ...], runs: bool) -> bool:
    """A detour can complete a hand in a way that the goal does not take."""
    (once, twice, thrice, four_times), (standard, seven_pairs, orphans) = held, in_goal
    if not runs:
        return once == twice and not four_times and bit_count(twice ^ thrice) == 1
    if bit_count(twice) != PAIRS:
        return orphans if once == ORPHANS else standard
    doubled_runs = 0
    while twice:
        low = twice & -twice
        is_run = low & RUN_STARTS & twice >> 1 & twice >> 2 != 0
        doubled_runs, twice = doubled_runs + is_run, twice ^ (low * RUN if is_run else low)
    return seven_pairs or (standard and doubled_runs == 2)


@inlined
def _is_furiten(held: Masks, waits: int, tried: int, scoring: Scoring) -> bool:
    """A dead wait has no edge, so a thrown tile that was not `tried` is tried now."""
    thrown, once = scoring.discarded, held[0]
    for copy in range(len(held)):
        thrown |= scoring.first_held[copy] & ~held[copy]
    near = (
        once | once << 1 | once >> 1 if once & ~ORPHANS else once | once << 1 | once >> 1 | ORPHANS
    )
    untried = thrown & near & ~tried & ~held[3]
    while untried and not waits & thrown:
        tile = untried & -untried
        untried ^= tile
        if quick_grades(_with_tile(held, tile), tile, scoring.conditions)[SELF_DRAW]:
            waits |= tile
    return waits & thrown != 0


@kernel
def _score_wins(
    paying: Paying,
    scoring: Scoring,
    in_goal: tuple[bool, ...],
    hands: _Hands,
    first: int,
    end: int,
) -> None:
    graph, given = paying.graph, scoring.conditions
    for node in range(first, end):
        held = _held(hands, node)
        size = fives = waits = tried = 0
        for suit in range(SUITS - 1):
            fives |= (held[0] >> suit * KINDS + FIVE & 1) << suit
        paying.fives[node] = fives
        for tiles in held:
            size += bit_count(tiles & scoring.allowed)
        if size < hands.size:
            continue
        is_last = node >= graph.first_node[-2]
        for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
            tile = 1 << np.int64(graph.edge_tile[edge])
            whole = _with_tile(held, tile)  # type: ignore[arg-type]
            drawn, thrown = quick_grades(whole, tile, given)  # type: ignore[arg-type]
            tried, waits = tried | tile, waits | tile if drawn else waits  # type: ignore[assignment]
            if drawn >= WITH_YAKU and (is_last or _is_goal(whole, in_goal, scoring.runs)):
                graph.edge_choice[edge] = WIN
                paying.grades[edge, SELF_DRAW], paying.grades[edge, ON_DISCARD] = drawn, thrown
            elif is_last:
                graph.edge_choice[edge], graph.edge_copies[edge] = WIN, 0
        paying.waits[node] = waits
        if waits and given.on_discards and _is_furiten(held, waits, tried, scoring):
            for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                paying.grades[edge, ON_DISCARD] = 0


@kernel
def _narrow_fives(paying: Paying, scoring: Scoring, by_node: Fives, by_choice: Fives) -> None:
    """From the fives that each node holds, to those that could be red. The arrays are scratch."""
    graph = paying.graph
    by_node[: graph.first_node[1]] = scoring.held_reds
    for layer in range(len(graph.first_node) - 1):
        for node in range(graph.first_node[layer], graph.first_node[layer + 1]):
            paying.fives[node] &= by_node[node]
            for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                if graph.edge_choice[edge] != WIN:
                    drawn = five_bit(graph.edge_tile[edge]) & scoring.wall_reds
                    by_choice[graph.edge_choice[edge]] |= paying.fives[node] | drawn
        for choice in range(graph.first_choice[layer], graph.first_choice[layer + 1]):
            for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
                by_node[graph.option_node[option]] |= by_choice[choice]
