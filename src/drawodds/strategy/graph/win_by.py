"""The chance to win by each draw, when every edge's draw is kept and leads one layer on."""

from functools import cache

import numpy as np

from drawodds.kernels.jit import kernel
from drawodds.strategy.graph.model import WIN, Floats, Graph, Integers

_LAYER_CELLS = 12_000_000  # chances held for one layer at a time


def win_by_each_draw(graph: Graph, wall: int, draws: int) -> Floats:
    """For each starting hand and each n, the best chance to win within n draws."""
    distance, sizes = len(graph.first_node) - 1, np.diff(graph.first_node)
    win_by = np.zeros((sizes[0], draws))
    most_misses = draws - distance
    together = max(_LAYER_CELLS // (int(sizes.max()) * max(most_misses + 1, 1)), 1)
    for fewest in range(0, most_misses + 1, together):
        misses = range(fewest, min(fewest + together, most_misses + 1))
        thrown, after_miss = _cells(misses)
        chances = np.empty((0, 0))
        for layer in reversed(range(distance)):
            below, chances = chances, np.zeros((sizes[layer] + 1, len(thrown) + 1))
            _fill_layer(graph, layer, below, wall - layer - thrown, after_miss, chances)
        columns = slice(distance - 1 + misses.start, distance - 1 + misses.stop)
        win_by[:, columns] = chances[:-1, -1 - len(misses) : -1]
    return win_by


@cache
def _cells(misses: range) -> tuple[Floats, Integers]:
    """Cells for the horizons that allow these many thrown tiles. None thrown comes last."""
    cells = [(thrown, most) for thrown in reversed(range(misses.stop)) for most in misses]
    place = {cell: at for at, cell in enumerate(cell for cell in cells if cell[0] <= cell[1])}
    after_miss = [place.get((thrown + 1, most), len(place)) for thrown, most in place]
    return np.array([thrown for thrown, _ in place], np.float64), np.array(after_miss, np.int64)


@kernel
def _fill_layer(
    graph: Graph, layer: int, below: Floats, walls: Floats, after_miss: Integers, chances: Floats
) -> None:
    """One layer's `chances`, from those of the layer `below`. Their last row is scratch.

    A cell is a horizon and a number of tiles thrown. `walls` has each cell's wall, and `after_miss`
    the earlier cell that one more thrown tile leads to (or the last, which is 0).
    """
    first, end = graph.first_node[layer], graph.first_node[layer + 1]
    cells, best = len(walls), chances[-1]
    for node in range(first, end):
        own, useful = chances[node - first], 0
        for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
            copies, choice = np.float64(graph.edge_copies[edge]), graph.edge_choice[edge]
            useful += graph.edge_copies[edge]
            if choice == WIN:
                for cell in range(cells):
                    own[cell] += copies
                continue
            start, stop = graph.first_option[choice], graph.first_option[choice + 1]
            after = below[graph.option_node[start] - end]
            for option in range(start + 1, stop):
                other = below[graph.option_node[option] - end]
                for cell in range(cells):
                    best[cell] = after[cell] if after[cell] > other[cell] else other[cell]
                after = best
            for cell in range(cells):
                own[cell] += copies * after[cell]
        for cell in range(cells):
            wall = max(walls[cell], useful)  # a smaller wall cannot arise
            own[cell] = (own[cell] + (wall - useful) * own[after_miss[cell]]) / wall
