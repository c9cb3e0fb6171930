"""Kernels for the optimal search, whose nodes can be reached after different numbers of draws."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from drawodds.kernels.jit import inlined, kernel
from drawodds.strategy.chances import Hands, Walls
from drawodds.strategy.graph.model import WIN, Floats, Graph, Integers

HELD, FAMILY = 1 << 12, 1 << 24  # the units of a type's fields; below them, copies in the wall
_NEVER = 1 << 30


class Types(NamedTuple):
    """What a graph's edges draw, and what its options throw."""

    drawn: Integers
    thrown: Integers


class Survey(NamedTuple):
    """Draws, counted for each node but the last field."""

    earliest: Integers  # before a hand can be there
    latest: Integers
    distance: Integers
    distance_after: Integers  # by edge


class ChanceTable(NamedTuple):
    """Node i's chance to win in time, after t draws, is `chances[starts[i] + t - earliest[i]]`."""

    chances: Floats
    starts: Integers
    earliest: Integers


def survey(graph: Graph, roots: Sequence[int], wall: int) -> Survey:
    earliest, latest, distance = np.full((3, graph.first_node[-1]), _NEVER, np.int64)
    earliest[roots], latest[:] = 0, wall
    found = Survey(earliest, latest, distance, np.zeros(len(graph.edge_choice), np.int64))
    _fill_survey(graph, found)
    return found


@kernel
def _fill_survey(graph: Graph, found: Survey) -> None:
    earliest, latest, distance, distance_after = found
    for node in range(len(earliest)):
        for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
            latest[node] -= graph.edge_copies[edge]
            choice = graph.edge_choice[edge]
            if choice != WIN:
                for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
                    after = graph.option_node[option]
                    earliest[after] = min(earliest[after], earliest[node] + 1)
    for node in range(len(distance) - 1, -1, -1):
        for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
            choice = graph.edge_choice[edge]
            if choice != WIN:
                nearest = _NEVER
                for option in range(graph.first_option[choice], graph.first_option[choice + 1]):
                    nearest = min(nearest, distance[graph.option_node[option]])
                distance_after[edge] = nearest
            distance[node] = min(distance[node], 1 + distance_after[edge])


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


def chance_table(graph: Graph, times: Survey, wall: int, draws: int) -> ChanceTable:
    """The best chances to win within `draws` in all."""
    moments = (np.minimum(times.latest + 1, draws) - times.earliest).clip(0)
    table = ChanceTable(np.empty(moments.sum()), np.append(0, moments.cumsum()), times.earliest)
    _fill_chances(graph, table, times.latest, wall)
    return table


@kernel
def _fill_chances(graph: Graph, table: ChanceTable, latest: Integers, wall: int) -> None:
    for node in range(len(latest) - 1, -1, -1):
        later = 0.0
        for at in range(table.starts[node + 1] - 1, table.starts[node] - 1, -1):
            drawn = table.earliest[node] + at - table.starts[node]
            total = (latest[node] - drawn) * later  # the cards that do not matter
            for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                chance, choice = 1.0, graph.edge_choice[edge]
                if choice != WIN:
                    best = graph.option_node[_best_option(graph, table, choice, drawn + 1)]
                    chance = _chance(table, best, drawn + 1)
                total += graph.edge_copies[edge] * chance
            later = table.chances[at] = total / (wall - drawn)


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
    moves: Types,
    table: ChanceTable,
    root: int,
    start: Integers,
    kind_of: Integers,
    types: Integers,
    hands: Hands,
    walls: Walls,
    claims: Integers,
) -> None:
    """The `Strategy` from `root`, where the kinds have the types `start`. `types` is scratch."""
    for trial in range(len(walls)):
        node, hand = root, hands[trial]
        for kind in range(len(types)):
            types[kind] = start[kind]
        for drawn, card in enumerate(walls[trial]):
            edge, kind = graph.first_edge[node], kind_of[card]
            while edge < graph.first_edge[node + 1] and moves.drawn[edge] != types[kind]:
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
            thrown = _card_to_throw(hand, kind_of, types, moves.thrown[option])
            if thrown < 0:
                break
            hand[thrown] -= 1
            types[kind_of[thrown]] -= HELD
            node = graph.option_node[option]
