"""Following a graph with real tiles.

The graph's hands leave out unused tiles, and have their alike honours sorted. So the player keeps
track of which real tile each of the graph's stands for, and throws one that the next hand lacks.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from drawodds.kernels.jit import allocating_kernel, inlined
from drawodds.mahjong.shapes import Goal
from drawodds.mahjong.tiles import KINDS, SUITS
from drawodds.strategy.chances import NO_CLAIM, Hands, Strategy, Walls
from drawodds.strategy.graph.model import WIN, Graph, Integers
from drawodds.strategy.graph.values import TimedChances, best_option, next_node, timed_chances
from drawodds.strategy.mahjong.explore import GraphTiles, Start, explore
from drawodds.strategy.mahjong.search import WILD, copies_held

_LAST_SUIT = SUITS - 1
_FIRST_HONOUR = _LAST_SUIT * KINDS


def strategies(
    goal: Goal, start: Start, detours: int | None, draws: int
) -> Callable[[int], Strategy]:
    """The strategy from each of the starting hands, by its number."""
    forced = detours is None

    @cache
    def plan() -> tuple[Graph, GraphTiles, TimedChances]:
        # Searching again is cheaper than holding every graph until one is verified.
        explored = explore(goal, start, detours, np.inf, tiles=True)
        assert explored is not None
        return *explored, timed_chances(explored[0], sum(start.wall), draws, forced=forced)

    return lambda root: lambda hands, walls: _play_out(*plan(), root, forced, hands, walls)


@inlined
def _match_honours(
    tiles: GraphTiles, before: int, tile: int, after: int, held: Integers, real: Integers
) -> None:
    """Sort the real honours as the search did, unless the next hand fits them as they stand."""
    fits = True
    for kind in range(KINDS):
        held[kind] = copies_held(tiles.record_suit, before, _LAST_SUIT, kind)
        held[kind] += tile == _FIRST_HONOUR + kind
        fits &= held[kind] >= copies_held(tiles.record_suit, after, _LAST_SUIT, kind)
    for pair in range(0 if fits else len(tiles.alike_honours)):
        low, high = tiles.alike_honours[pair, 0], tiles.alike_honours[pair, 1]
        if held[low] < held[high]:
            held[low], held[high] = held[high], held[low]
            low, high = _FIRST_HONOUR + low, _FIRST_HONOUR + high
            real[low], real[high] = real[high], real[low]


@inlined
def _throw(tiles: GraphTiles, kept: int, real: Integers, hand: Hands) -> bool:
    """Throw a tile that is not to be kept, if there is one."""
    for tile in range(len(hand)):
        if tiles.wild >> real[tile] & 1:
            continue
        if hand[real[tile]] > copies_held(tiles.record_suit, kept, tile // KINDS, tile % KINDS):
            hand[real[tile]] -= 1
            return True
    return False


@allocating_kernel
def _play_out(
    graph: Graph,
    tiles: GraphTiles,
    chances: TimedChances,
    root: int,
    forced: bool,
    hands: Hands,
    walls: Walls,
) -> Integers:
    claims = np.full(len(walls), NO_CLAIM, np.int64)
    real, honours = np.empty(SUITS * KINDS, np.int64), np.empty(KINDS, np.int64)
    for trial in range(len(walls)):
        node, kept, thrown = root, tiles.first_hands[root], 0
        for tile in range(len(real)):
            real[tile] = tile
        for draw, drawn in enumerate(walls[trial]):
            edge, end = graph.first_edge[node], graph.first_edge[node + 1]
            wanted = WILD if tiles.wild >> drawn & 1 else drawn
            while edge < end and real[graph.edge_tile[edge]] != wanted:
                edge += 1
            after = next_node(graph, chances, node, edge, thrown, forced) if edge < end else node
            if after == node:
                thrown += 1
                continue
            hands[trial, drawn] += 1
            if after == WIN:
                claims[trial] = draw + 1
                break
            keep = tiles.option_hand[best_option(graph, chances, graph.edge_choice[edge], thrown)]
            _match_honours(tiles, kept, graph.edge_tile[edge], keep, honours, real)
            if not _throw(tiles, keep, real, hands[trial]):
                break
            node, kept = after, keep
    return claims
