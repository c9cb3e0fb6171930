"""Playing a graph's strategy out on shuffled walls."""

import numpy as np

from drawodds.base.jit import inlined, kernel
from drawodds.mahjong.rules import KINDS, SUITS
from drawodds.strategy.chances import Walls
from drawodds.strategy.graph.model import WIN, Graph, Integers
from drawodds.strategy.graph.values import TimedChances, next_node
from drawodds.strategy.mahjong.explore import Honours


@inlined
def _sort_honours(pairs: Integers, held: Integers, real: Integers) -> None:
    for pair in range(len(pairs)):
        low, high = pairs[pair, 0], pairs[pair, 1]
        if held[low] < held[high]:
            held[low], held[high] = held[high], held[low]
            real[low], real[high] = real[high], real[low]


@kernel
def play_out(
    graph: Graph, honours: Honours, chances: TimedChances, root: int, walls: Walls, forced: bool
) -> int:
    """How many of these shuffled walls the strategy wins on. Each row is the tiles drawn."""
    wins, last_suit = 0, (SUITS - 1) * KINDS
    real, held = np.empty(SUITS * KINDS, np.int64), np.empty(KINDS, np.int64)
    for wall in walls:
        node, thrown = root, 0
        for tile in range(len(real)):
            real[tile] = tile  # the real tile that each of the graph's stands for
        for drawn in wall:
            after, tile = node, 0
            for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                if real[graph.edge_tile[edge]] == drawn:
                    after, tile = (
                        next_node(graph, chances, node, edge, thrown, forced),
                        graph.edge_tile[edge],
                    )
            if after == WIN:
                wins += 1
                break
            if after == node:
                thrown += 1
                continue
            still_fits = True
            for kind in range(KINDS):
                held[kind] = honours.counts[node, kind] + (tile == last_suit + kind)
                still_fits &= held[kind] >= honours.counts[after, kind]
            if not still_fits:
                _sort_honours(honours.pairs, held, real[last_suit:])
            node = after
    return wins
