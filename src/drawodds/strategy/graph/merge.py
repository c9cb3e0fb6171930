"""Merging the nodes of a graph that have the same future, whatever their tiles.

Most hands near a win differ only in sets that are already complete. Two nodes are equal if as many
copies lead to each choice, and two choices are equal if they offer equal nodes. Each is summed
into a 128-bit fingerprint, from the last layer back.
"""

import numpy as np

from drawodds.base.jit import inlined, kernel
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
def _table_for(items: int) -> Links:
    slots = 2
    while slots < 2 * items:
        slots *= 2
    return np.zeros(slots, np.int32)


@kernel
def _representatives(graph: Graph, prints: Integers) -> tuple[Links, Links]:
    """The first equal of each node and choice. `prints` has room for the largest layer."""
    nodes = np.arange(graph.first_node[-1]).astype(np.int32)
    choices = np.full(graph.first_choice[-1] + 1, WIN, np.int32)
    for layer in range(len(graph.first_node) - 2, 0, -1):
        first, end = graph.first_choice[layer], graph.first_choice[layer + 1]
        table = _table_for(end - first)
        for choice in range(first, end):
            low = high = 0
            for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
                node, is_new = nodes[graph.option_node[option]], True
                for earlier in range(graph.first_option[choice], option):
                    is_new &= nodes[graph.option_node[earlier]] != node
                if is_new:
                    low, high = low + _scatter(node, 0), high + _scatter(node, 1)
            prints[choice - first, 0], prints[choice - first, 1] = low, high
            choices[choice] = _first_alike(table, prints, choice, first)
        first, end = graph.first_node[layer], graph.first_node[layer + 1]
        table = _table_for(end - first)
        for node in range(first, end):
            low = high = 0
            for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                choice, copies = choices[graph.edge_choice[edge]], graph.edge_copies[edge]
                low, high = low + copies * _scatter(choice, 0), high + copies * _scatter(choice, 1)
            prints[node - first, 0], prints[node - first, 1] = low, high
            nodes[node] = _first_alike(table, prints, node, first)
    for choice in range(graph.first_choice[1]):
        choices[choice] = choice
    return nodes, choices


@kernel
def _renumber(representatives: Links, count: int, bounds: Integers) -> Links:
    """Number the representatives in order, in place, and list them. `bounds` follows suit."""
    kept, found, bound = np.empty(count, np.int32), 0, 0
    for item in range(count + 1):
        while bound < len(bounds) and bounds[bound] == item:
            bounds[bound] = found
            bound += 1
        if item == count:
            break
        if representatives[item] == item:
            representatives[item], kept[found] = found, item
            found += 1
        else:
            representatives[item] = representatives[representatives[item]]
    return kept[:found]


@kernel
def _gather(first: Links, kept: Links) -> tuple[Links, Links]:
    """Where each kept item's links will start, and which links those are."""
    starts = np.zeros(len(kept) + 1, np.int32)
    for at, item in enumerate(kept):
        starts[at + 1] = starts[at] + first[item + 1] - first[item]
    links = np.empty(starts[-1], np.int32)
    for at, item in enumerate(kept):
        for step in range(starts[at + 1] - starts[at]):
            links[starts[at] + step] = first[item] + step
    return starts, links


def merge_equals(graph: Graph) -> Graph:
    """A graph with the same values. Its first layer is unchanged; its tiles mean nothing."""
    first_node, first_choice = graph.first_node.copy(), graph.first_choice.copy()
    widest = np.diff([first_node, first_choice]).max()
    nodes, choices = _representatives(graph, np.empty((widest, 2), np.int64))
    first_edge, edges = _gather(graph.first_edge, _renumber(nodes, len(nodes), first_node))
    first_option, options = _gather(
        graph.first_option, _renumber(choices, len(choices) - 1, first_choice)
    )
    return Graph(
        first_edge,
        graph.edge_tile[edges],
        graph.edge_copies[edges],
        choices[graph.edge_choice[edges]],
        first_option,
        nodes[graph.option_node[options]],
        first_node,
        first_choice,
    )
