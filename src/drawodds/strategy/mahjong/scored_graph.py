"""A graph of hands with riichi's score on each winning edge.

The search knows nothing of red fives. They do not change a hand's shape, and a plain five is always
thrown before a red one, so each node is valued once for each set of red fives that it could hold.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.kernels.jit import inlined, kernel
from drawodds.mahjong.shapes import Goal
from drawodds.mahjong.tiles import FORMS, KINDS, PAIRS, TILES
from drawodds.strategy.graph.model import WIN, Integers
from drawodds.strategy.mahjong.backward import RED_COUNTS, Paying, five_bit
from drawodds.strategy.mahjong.expand import copies_held
from drawodds.strategy.mahjong.hand_graph import GraphTiles, Start, explore
from drawodds.strategy.mahjong.quick_score import Packed, quick_points

POINT_UNIT = 100  # every payment is a multiple of it, and a graph's payoffs count these

_TILES, _HONOUR = len(TILES), 3 * KINDS
_ORPHAN_KINDS = 13
_CHUNK = 50_000  # nodes for one call of the kernel, so that Ctrl-C is seen


class Scoring(NamedTuple):
    conditions: Packed
    undeclared: Packed  # the same without riichi
    held_reds: int  # a bit for each red five in the concealed hand
    wall_reds: int
    melded_reds: int  # how many
    allowed: int  # a bit for each tile that a win may have
    runs: bool  # whether it may have them


class _Hands(NamedTuple):
    by_node: Integers
    record_suit: Integers
    size: int
    tiles: NDArray[np.int8]  # scratch, for one of them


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
    payoffs = np.zeros((graph.first_edge[nodes], max(RED_COUNTS) + 1), np.int16)
    # In direct play and in the last layer, a ready hand only waits, so it loses nothing by riichi.
    may_change = graph.first_node[-2] if scoring.conditions.declared and detours else 0
    undeclared = np.zeros((graph.first_edge[may_change], payoffs.shape[1]), np.int16)
    paying = Paying(graph, np.zeros(nodes, np.uint8), payoffs, undeclared)
    hands = _Hands(node_hand, tiles.record_suit, sum(start.hands[0]), np.zeros(_TILES, np.int8))
    in_goal = tuple(form in forms for form in FORMS)
    for first in range(0, nodes, _CHUNK):
        _score_wins(paying, scoring, in_goal, hands, first, min(first + _CHUNK, nodes))
    return paying, tiles


@inlined
def _has_form(tiles: NDArray[np.int8], in_goal: tuple[bool, ...]) -> bool:
    """Whether a hand that wins in some form does so in one of the goal's."""
    standard, seven_pairs, orphans = in_goal
    kinds = pairs = doubled_runs = in_row = simples = 0
    for tile in range(_TILES):
        kinds += tiles[tile] > 0
        pairs += tiles[tile] == 2
        simples += tiles[tile] > 0 and tile < _HONOUR and 0 < tile % KINDS < KINDS - 1
        in_row = (in_row if tile % KINDS else 0) + 1 if tiles[tile] == 2 and tile < _HONOUR else 0
        if in_row == 3:
            doubled_runs, in_row = doubled_runs + 1, 0
    if pairs == PAIRS:
        return seven_pairs or (standard and doubled_runs == 2)
    return orphans if kinds == _ORPHAN_KINDS and not simples else standard


@inlined
def _is_all_triplets(tiles: NDArray[np.int8]) -> bool:
    pairs = others = 0
    for tile in range(_TILES):
        pairs += tiles[tile] == 2
        others += tiles[tile] % 3 == 1
    return pairs == 1 and others == 0


@inlined
def _is_goal(tiles: NDArray[np.int8], in_goal: tuple[bool, ...], runs: bool) -> bool:
    """A detour can complete a hand in a way that the goal does not take."""
    return _has_form(tiles, in_goal) if runs else _is_all_triplets(tiles)


@kernel
def _score_wins(
    paying: Paying,
    scoring: Scoring,
    in_goal: tuple[bool, ...],
    hands: _Hands,
    first: int,
    end: int,
) -> None:
    graph, tiles = paying.graph, hands.tiles
    in_play = scoring.held_reds | scoring.wall_reds
    for node in range(first, end):
        held = fives = 0
        for tile in range(_TILES):
            copies = copies_held(
                hands.record_suit, hands.by_node[node], tile // KINDS, tile % KINDS
            )
            tiles[tile] = copies
            held += copies * (scoring.allowed >> tile & 1)
            fives |= five_bit(tile) if copies else 0
        paying.fives[node] = fives & in_play
        if held < hands.size:
            continue
        is_last = node >= graph.first_node[-2]
        for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
            tile = np.int64(graph.edge_tile[edge])  # type: ignore[assignment]
            tiles[tile] += 1
            for reds in range(RED_COUNTS[(fives | five_bit(tile)) & in_play] + 1):
                all_reds = reds + scoring.melded_reds
                points = quick_points(tiles, tile, all_reds, scoring.conditions)
                if not points or not (reds or is_last or _is_goal(tiles, in_goal, scoring.runs)):
                    break
                paying.payoffs[edge, reds] = points // POINT_UNIT
                if edge < len(paying.undeclared):
                    points = quick_points(tiles, tile, all_reds, scoring.undeclared)
                    paying.undeclared[edge, reds] = points // POINT_UNIT
            tiles[tile] -= 1
            if paying.payoffs[edge, 0] or is_last:
                graph.edge_choice[edge] = WIN
                graph.edge_copies[edge] *= paying.payoffs[edge, 0] > 0
