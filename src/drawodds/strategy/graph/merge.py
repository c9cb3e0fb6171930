"""Merging the nodes of a graph that have the same future, whatever their tiles.

Most hands near a win differ only in sets that are already complete. Two nodes are equal if as many
copies lead to each choice, and two choices are equal if they offer equal nodes. Each is summed
into a 128-bit fingerprint, from the last layer back.
"""

import numpy as np

from drawodds.kernels.jit import inlined, kernel
from drawodds.strategy.graph.model import WIN, Graph, Integers, Links

_ODD = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D


@inlined
def _scatter(number: int, half: int) -> int:
    word = (number + 2) * _ODD[half]
    word = (word ^ word >> 31 & 0x1FFFFFFFF) * _ODD[1 - half]
    return word ^ word >> 29 & 0x7FFFFFFFF


@inlined
def _first_alike(table: Links, prints: Integers, item: int, first: int) -> int:
    """The first item of the layer with this one's fingerprint."""
    own = item - first
    slot = prints[own, 0] >> 20 & len(table) - 1
    while table[slot]:
        other = table[slot] - 1
        if prints[other, 0] == prints[own, 0] and prints[other, 1] == prints[own, 1]:
            return first + other  # type: ignore[no-any-return]
        slot = slot + 1 & len(table) - 1
    table[slot] = own + 1
    return item


@kernel
def _merge_layer(
    graph: Graph, layer: int, nodes: Links, choices: Links, prints: Integers, tables: Links
) -> None:
    """Point each of the layer's choices, and then each of its nodes, at its first equal."""
    first = graph.first_choice[layer]
    for choice in range(first, graph.first_choice[layer + 1]):
        low = high = 0
        for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
            node, is_new = nodes[graph.option_node[option]], True
            for earlier in range(graph.first_option[choice], option):
                is_new &= nodes[graph.option_node[earlier]] != node
            if is_new:
                low, high = low + _scatter(node, 0), high + _scatter(node, 1)
        prints[choice - first, 0], prints[choice - first, 1] = low, high
        choices[choice] = _first_alike(tables[0], prints, choice, first)
    first = graph.first_node[layer]
    for node in range(first, graph.first_node[layer + 1]):
        low = high = 0
        for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
            choice, copies = choices[graph.edge_choice[edge]], graph.edge_copies[edge]
            low, high = low + copies * _scatter(choice, 0), high + copies * _scatter(choice, 1)
        prints[node - first, 0], prints[node - first, 1] = low, high
        nodes[node] = _first_alike(tables[1], prints, node, first)


def _renumber(equals: Links) -> tuple[Integers, Links]:
    """The items that are their own first equal, and each item's new number among those."""
    is_kept = equals == np.arange(len(equals), dtype=np.int32)
    return np.flatnonzero(is_kept), np.cumsum(is_kept, dtype=np.int32)[equals] - 1


def _gather(first: Links, kept: Integers) -> tuple[Links, Links]:
    """Where each kept item's links will start, and which links those are."""
    counts, starts = first[kept + 1] - first[kept], np.zeros(len(kept) + 1, np.int32)
    np.cumsum(counts, out=starts[1:])
    links = np.repeat(first[kept] - starts[:-1], counts)
    links += np.arange(starts[-1], dtype=np.int32)
    return starts, links


def merge_equals(graph: Graph) -> Graph:
    """A graph with the same values. Its first layer is unchanged; its tiles mean nothing."""
    nodes = np.arange(graph.first_node[-1], dtype=np.int32)
    choices = np.append(np.arange(graph.first_choice[-1], dtype=np.int32), np.int32(WIN))
    widths = np.diff([graph.first_node, graph.first_choice]).max(axis=0).tolist()
    for layer in range(len(widths) - 1, 0, -1):
        prints = np.empty((widths[layer], 2), np.int64)
        tables = np.zeros((2, 2 << widths[layer].bit_length()), np.int32)
        _merge_layer(graph, layer, nodes, choices, prints, tables)
    kept_nodes, nodes = _renumber(nodes)
    kept_choices, choices[:WIN] = _renumber(choices[:WIN])
    first_edge, edges = _gather(graph.first_edge, kept_nodes)
    first_option, options = _gather(graph.first_option, kept_choices)
    return Graph(
        first_edge,
        graph.edge_tile[edges],
        graph.edge_copies[edges],
        choices[graph.edge_choice[edges]],
        first_option,
        nodes[graph.option_node[options]],
        np.searchsorted(kept_nodes, graph.first_node).astype(np.int64),
        np.searchsorted(kept_choices, graph.first_choice).astype(np.int64),
    )
