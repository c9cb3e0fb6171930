"""Kernels for the optimal search, whose nodes can be reached after different numbers of draws."""

from typing import NamedTuple

import numpy as np

from drawodds.base.jit import inlined, kernel
from drawodds.strategy.chances import NO_CLAIM, Hands, Walls
from drawodds.strategy.graph.model import WIN, Floats, Graph, Integers

HELD, FAMILY = 1 << 12, 1 << 24  # the units of a type's fields; below them, copies in the wall
_NEVER = 1 << 30
_EARLIEST, _LATEST = range(2)  # the columns of `times_in_play`


class ChanceTable(NamedTuple):
    """Node i's chance to win in time, after t draws, is `chances[starts[i] + t - earliest[i]]`."""

    chances: Floats
    starts: Integers
    earliest: Integers


@kernel
def distance_after(graph: Graph, distances: Integers, edge: int) -> int:
    choice = graph.edge_choice[edge]
    if choice == WIN:
        return 0
    nearest = _NEVER
    for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
        nearest = min(nearest, distances[graph.option_node[option]])
    return nearest


@kernel
def distances(graph: Graph) -> Integers:
    fewest = np.full(graph.first_node[-1], _NEVER, np.int64)
    for node in range(len(fewest) - 1, -1, -1):
        for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
            fewest[node] = min(fewest[node], 1 + distance_after(graph, fewest, edge))
    return fewest


@kernel
def times_in_play(graph: Graph, roots: Integers, wall: int) -> Integers:
    """For each node, the fewest and the most draws after which a hand can be there."""
    times = np.full((graph.first_node[-1], 2), _NEVER, np.int64)
    for root in roots:
        times[root, _EARLIEST] = 0
    for node in range(len(times)):
        times[node, _LATEST] = wall
        for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
            times[node, _LATEST] -= graph.edge_copies[edge]
            choice = graph.edge_choice[edge]
            if choice != WIN:
                for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
                    after = graph.option_node[option]
                    times[after, _EARLIEST] = min(
                        times[after, _EARLIEST], times[node, _EARLIEST] + 1
                    )
    return times


@inlined
def _chance(table: ChanceTable, node: int, drawn: int) -> float:
    at = table.starts[node] + drawn - table.earliest[node]
    return table.chances[at] if at < table.starts[node + 1] else 0.0


@inlined
def _best_option(graph: Graph, table: ChanceTable, choice: int, drawn: int) -> int:
    best, highest = -1, -1.0
    for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
        chance = _chance(table, graph.option_node[option], drawn)
        if chance > highest:
            best, highest = option, chance
    return best


@kernel
def chance_table(graph: Graph, times: Integers, wall: int, draws: int) -> ChanceTable:
    """The best chances to win within `draws` in all."""
    starts = np.zeros(len(times) + 1, np.int64)
    for node in range(len(times)):
        moments = min(times[node, _LATEST] + 1, draws) - times[node, _EARLIEST]
        starts[node + 1] = starts[node] + max(moments, 0)
    table = ChanceTable(np.empty(starts[-1]), starts, times[:, _EARLIEST].copy())
    for node in range(len(times) - 1, -1, -1):
        later = 0.0
        for at in range(starts[node + 1] - 1, starts[node] - 1, -1):
            drawn = times[node, _EARLIEST] + at - starts[node]
            total = (times[node, _LATEST] - drawn) * later  # the cards that do not matter
            for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                chance, choice = 1.0, graph.edge_choice[edge]
                if choice != WIN:
                    best = graph.option_node[_best_option(graph, table, choice, drawn + 1)]
                    chance = _chance(table, best, drawn + 1)
                total += graph.edge_copies[edge] * chance
            later = table.chances[at] = total / (wall - drawn)
    return table


@inlined
def _card_to_throw(hand: Hands, kind_of: Integers, types: Integers, wanted: int) -> int:
    """A card of this type. A search that stops counting a kind's copies matches by those held."""
    found = -1
    for card in range(len(hand)):
        if hand[card] and types[kind_of[card]] == wanted:
            return card
        if hand[card] and types[kind_of[card]] // HELD == wanted // HELD:
            found = card
    return found


@kernel
def play_out(
    graph: Graph,
    option_type: Integers,
    table: ChanceTable,
    root: int,
    start: Integers,
    kind_of: Integers,
    hands: Hands,
    walls: Walls,
) -> Integers:
    """The `Strategy` from `root`, where the kinds have the types `start`."""
    claims, types = np.full(len(walls), NO_CLAIM, np.int64), start.copy()
    for trial in range(len(walls)):
        types[:], node, hand = start, root, hands[trial]
        for drawn, card in enumerate(walls[trial]):
            edge, kind = graph.first_edge[node], kind_of[card]
            while edge < graph.first_edge[node + 1] and graph.edge_tile[edge] != types[kind]:
                edge += 1
            types[kind] -= 1
            if edge == graph.first_edge[node + 1]:
                continue
            hand[card] += 1
            types[kind] += HELD
            if graph.edge_choice[edge] == WIN:
                claims[trial] = drawn + 1
                break
            option = _best_option(graph, table, graph.edge_choice[edge], drawn + 1)
            thrown = _card_to_throw(hand, kind_of, types, option_type[option])
            if thrown < 0:
                break
            hand[thrown] -= 1
            types[kind_of[thrown]] -= HELD
            node = graph.option_node[option]
    return claims
