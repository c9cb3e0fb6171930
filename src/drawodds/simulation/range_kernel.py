"""The hot loop for deals with ranges. It deals lane by lane, and then runs the same program.

A walk through the ranges' graph gives the ranged seats their hands. A Fisher-Yates shuffle that
passes over the copies they took fills the other places.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.columns.code import FIRST_COUNT, LIVE, Code, Columns, Integers, Records
from drawodds.columns.kernel import run_code, tally
from drawodds.kernels.jit import inlined, kernel
from drawodds.kernels.lanes import splat, store
from drawodds.kernels.picks import random_bits
from drawodds.simulation.range_graph import RangeGraph

Stream = NDArray[np.uint64]


class Places(NamedTuple):
    """The pile, and the places to deal it to. Those of ranged seats come first."""

    pile: Integers  # the copies of each card
    card: Integers  # of each copy in the pile
    number: Integers  # of each copy, among those of its card
    kind: Integers  # each card's class, or -1
    row: Integers  # the first count column of each place's seat, or -1
    counts: int  # how many count columns there are


@inlined
def _below(stream: Stream, bound: int) -> int:
    """Exactly uniform, by Lemire's method."""
    while True:
        product = random_bits(stream, 32) * bound
        low = product & 0xFFFFFFFF
        if low >= bound or low >= (1 << 32) % bound:
            return product >> 32


@inlined
def _edge(stream: Stream, graph: RangeGraph, node: int) -> int:
    chance = random_bits(stream, 53) / (1 << 53)
    edge: int = graph.first_edge[node]
    choices = graph.first_edge[node + 1] - edge
    while choices > 1:
        half = choices >> 1
        edge += half * (graph.reach[edge + half - 1] <= chance)
        choices -= half
    return edge


@inlined
def _walk(
    stream: Stream, graph: RangeGraph, taken: Integers, pile: Integers, deal: Integers
) -> int:
    """Give the ranged seats their cards. Returns how many, or 0 with none taken on a collision."""
    node = place = group = 0
    for seat in range(len(graph.sizes)):
        if graph.starts_group[seat]:
            group = place
        edge = _edge(stream, graph, node)
        node = graph.target[edge]
        for at in range(graph.hand[edge], graph.hand[edge] + graph.sizes[seat]):
            card = graph.cards[at]
            if taken[card]:
                own = 0
                for earlier in range(group, place):
                    own += deal[earlier] == card
                # This is any of the copies that its group left, and another group may have it.
                if own < taken[card] and _below(stream, pile[card] - own) < taken[card] - own:
                    for earlier in range(place):
                        taken[deal[earlier]] = 0
                    return 0
            taken[card] += 1
            deal[place] = card
            place += 1
    return place


@kernel
def count_walks(
    stream: Stream, graph: RangeGraph, pile: Integers, tries: int, taken: Integers, deal: Integers
) -> int:
    """How many of these tries end without a collision. The last two are zeroed scratch."""
    walks = 0
    for _ in range(tries):
        if _walk(stream, graph, taken, pile, deal):
            walks += 1
            for card in deal:
                taken[card] = 0
    return walks


@inlined
def _fill(
    stream: Stream,
    graph: RangeGraph,
    layout: Places,
    taken: Integers,
    order: Integers,
    deal: Integers,
) -> None:
    ranged = top = 0
    while not ranged:
        ranged = _walk(stream, graph, taken, layout.pile, deal)
    place = ranged
    while place < len(deal):
        other = top + _below(stream, len(order) - top)
        copy = order[other]
        order[other], order[top] = order[top], copy
        top += 1
        deal[place] = layout.card[copy]
        place += layout.number[copy] >= taken[layout.card[copy]]
    for place in range(ranged):
        taken[deal[place]] = 0


@kernel
def run_ranged_deals(
    columns: Columns,
    dealt: Integers,
    stream: Stream,
    graph: RangeGraph,
    layout: Places,
    code: Code,
    answers: Records,
    tallies: Integers,
    deals: int,
    stop_at_hit: bool,
    taken: Integers,
    order: Integers,
) -> int:
    """As `run_deals`. `dealt` gets each lane's card for each place. The last two are scratch."""
    lanes = columns.shape[1]
    store(columns, LIVE, splat(columns, -1))
    for done in range(0, deals, lanes):
        for lane in range(deals - done, lanes):
            columns[LIVE, lane] = 0
        for row in range(FIRST_COUNT, FIRST_COUNT + layout.counts):
            store(columns, row, splat(columns, 0))
        for lane in range(lanes):
            _fill(stream, graph, layout, taken, order, dealt[lane])
            for place in range(len(layout.row)):
                row, kind = layout.row[place], layout.kind[dealt[lane, place]]
                if row >= 0 and kind >= 0:
                    columns[row + kind, lane] += 1
        run_code(columns, code)
        tally(columns, answers, tallies)
        if stop_at_hit and tallies[0]:
            return min(done + lanes, deals)
    return deals
