"""The ranges of a deal as a graph, in which a walk gives each ranged seat a hand.

A node is the cards that earlier seats took, and an edge is a hand that is still possible. An edge's
chance is in proportion to the weight of the deals that go through it. When a seat would make the
graph too large, it starts a new group, which forgets what was taken: the kernel then starts again
if two groups collide, which keeps the deals in proportion.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.columns.code import Integers
from drawodds.games.model import Counts
from drawodds.games.situation import Range

_MOST_EDGES = 500_000  # for one seat
_MOST_CELLS = 20_000_000  # edges times the cards that they must remember

Floats = NDArray[np.float64]


class RangeGraph(NamedTuple):
    """Node 0 is the start. Seats come in the order of the ranges given."""

    first_edge: Integers  # of each node, and one more
    reach: Floats  # the chance of each edge and those before it at its node
    hand: Integers  # where each edge's hand starts in `cards`
    target: Integers  # each edge's next node
    cards: Integers
    sizes: Integers  # of each seat's hands
    starts_group: NDArray[np.bool_]  # for each seat


class _Layer(NamedTuple):
    """One seat's edges, by node."""

    nodes: int
    source: Integers
    hand: Integers
    ways: Floats  # to pick the hand's copies, up to a factor that all edges share
    target: Integers  # in the next layer; all 0 where a group ends


@lru_cache(maxsize=1)  # the deals of a sweep share it
def build_graph(ranges: tuple[Range, ...], pile: Counts) -> RangeGraph:
    hands = [np.array(each.hands, np.int64) for each in ranges]
    wanted = np.unique(np.concatenate([each.ravel() for each in hands]))
    whole = np.array(pile, np.int16)[None, wanted]
    most_edges = min(_MOST_EDGES, _MOST_CELLS // len(wanted))
    layers, starts_group, left = [], [], whole
    for seat, each in enumerate(ranges):
        starts_group.append(left is whole)
        cards = np.searchsorted(wanted, hands[seat])
        layer = _layer(left, whole[0], cards, _ways(each, pile))
        after = whole
        if seat + 1 < len(ranges) and len(layer.hand) <= most_edges:
            piles, target = _piles_after(left, layer, cards)
            if len(piles) * len(hands[seat + 1]) <= most_edges:
                after, layer = piles, layer._replace(target=target)
        layers.append(layer)
        left = after
    nodes = np.cumsum([0, *(layer.nodes for layer in layers)], dtype=np.int64)
    starts = np.cumsum([0, *(each.size for each in hands)])
    sources = np.concatenate([layer.source + nodes[at] for at, layer in enumerate(layers)])
    sizes = np.array([each.shape[1] for each in hands], np.int64)
    return RangeGraph(
        np.searchsorted(sources, np.arange(nodes[-1] + 1)).astype(np.int64),
        _reaches(layers),
        np.concatenate([starts[at] + layer.hand * sizes[at] for at, layer in enumerate(layers)]),
        np.concatenate([nodes[at + 1] + layer.target for at, layer in enumerate(layers)]),
        np.concatenate([each.ravel() for each in hands]),
        sizes,
        np.array(starts_group),
    )


def _ways(hands: Range, pile: Counts) -> Floats:
    ways = [
        weight * prod(comb(pile[card], copies) for card, copies in Counter(hand).items())
        for hand, weight in zip(hands.hands, hands.weights, strict=True)
    ]
    most = max(ways)
    return np.array([each / most for each in ways])


def _layer(
    left: NDArray[np.int16], whole: NDArray[np.int16], cards: Integers, ways: Floats
) -> _Layer:
    """`left` has each node's pile, and `ways` are those of the whole pile."""
    table = np.tile(ways, (len(left), 1))
    for place, card in enumerate(cards.T):
        earlier = (cards[:, :place] == card[:, None]).sum(axis=1)
        table *= np.maximum(left[:, card] - earlier, 0) / (whole[card] - earlier)
    source, hand = np.nonzero(table)
    return _Layer(len(left), source, hand, table[source, hand], np.zeros_like(source))


def _piles_after(
    left: NDArray[np.int16], layer: _Layer, cards: Integers
) -> tuple[NDArray[np.int16], Integers]:
    """The different piles that the edges leave, and which one each edge leaves."""
    piles = np.ascontiguousarray(left[layer.source])
    for card in cards[layer.hand].T:
        piles[np.arange(len(piles)), card] -= 1
    as_bytes = piles.view(f"V{piles[0].nbytes}").ravel()
    _, firsts, target = np.unique(as_bytes, return_index=True, return_inverse=True)
    return piles[firsts], target


def _reaches(layers: Sequence[_Layer]) -> Floats:
    reaches, onward = [], np.ones(1)
    for layer in reversed(layers):
        place = np.arange(len(layer.source)) - np.searchsorted(layer.source, layer.source)
        table = np.zeros((layer.nodes, place.max() + 1))
        table[layer.source, place] = layer.ways * onward[layer.target]
        sums = table.cumsum(axis=1)
        totals = sums[:, -1]
        reaches.append(sums[layer.source, place] / np.where(totals, totals, 1)[layer.source])
        onward = totals / totals.max()
    return np.concatenate(reaches[::-1])
