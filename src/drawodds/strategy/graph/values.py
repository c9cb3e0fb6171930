"""The expected draws of a graph's nodes, from its last layer back."""

import numpy as np

from drawodds.kernels.jit import kernel
from drawodds.strategy.graph.model import Floats, Graph

NO_WIN = 1.0  # the portion of a hand that draws all of its wall


def expected_portions(graph: Graph, forced: bool) -> Floats:
    """The portion of its wall that each node expects to draw: draws / (wall's size + 1).

    That portion is the same on every wall: e = (1 + sum of c e') / (1 + sum of c) over kept kinds.
    `forced` is direct play. Otherwise a draw is kept only if it is better than drawing again.
    """
    portions = np.empty(graph.first_node[-1])
    _fill_portions(graph, forced, portions, np.zeros(graph.first_choice[-1] + 1))
    return portions


@kernel
def _fill_portions(graph: Graph, forced: bool, portions: Floats, best: Floats) -> None:
    """`best` is by choice; its last entry is WIN's."""
    for layer in range(len(graph.first_node) - 2, -1, -1):
        for choice in range(graph.first_choice[layer], graph.first_choice[layer + 1]):
            best[choice] = NO_WIN
            for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
                best[choice] = min(best[choice], portions[graph.option_node[option]])
        for node in range(graph.first_node[layer], graph.first_node[layer + 1]):
            portion = NO_WIN
            while True:  # refuse the draws that are worse than the average, until none is
                total = weight = 1.0
                for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                    after = best[graph.edge_choice[edge]]
                    if forced or after < portion:
                        total += graph.edge_copies[edge] * after
                        weight += graph.edge_copies[edge]
                if total / weight >= portion:
                    break
                portion = total / weight
                if forced:
                    break
            portions[node] = portion
