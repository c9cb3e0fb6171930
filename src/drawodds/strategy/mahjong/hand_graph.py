"""The graph of hands that play can reach, grown by the search kernels within a budget of states."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from drawodds.base import progress
from drawodds.games.model import members
from drawodds.mahjong.shapes import Goal, as_bits, within_wilds
from drawodds.mahjong.tiles import KINDS, SUITS
from drawodds.strategy.graph.model import Graph, Integers
from drawodds.strategy.mahjong import expand
from drawodds.strategy.mahjong.expand import CHOICES, NODES, WILD, WILDS, Work
from drawodds.strategy.mahjong.nearest import narrow
from drawodds.strategy.mahjong.outlook import Tiles, part_wilds

_CHUNK = 20_000  # nodes for one call of the kernel, so that Ctrl-C is seen
_ARRAYS = (  # by tally
    ("node_hand", "first_edge"),
    ("edge_tile", "edge_copies", "edge_choice"),
    ("first_option",),
    ("option_node", "option_hand"),
    ("record_suit", "summaries", "neighbours"),
)
_TABLES = {NODES: "node_table", CHOICES: "choice_table"}


class Start(NamedTuple):
    """Hands about to draw, which are `origin` or `origin` less one discard, and their wall."""

    origin: Tiles
    hands: Sequence[Tiles]
    wall: Tiles
    distance: int  # the least among the hands


class GraphTiles(NamedTuple):
    """What a playout needs to follow a graph with real tiles. `copies_held` reads the hands."""

    first_hands: Integers
    option_hand: Integers
    record_suit: Integers
    alike_honours: Integers


def explore(
    goal: Goal, start: Start, detours: int | None, most_states: float, *, tiles: bool = False
) -> tuple[Graph, GraphTiles] | None:
    """The graph of direct play (`detours` is None) or of detours; None if it is too large.

    Its options' hands take memory, so they are kept only with `tiles`.
    """
    keeps = start.distance + goal.short_by + (detours or 0)
    origin, wall = np.zeros((2, SUITS * KINDS), np.int64)
    (origin[:WILD], wall[:WILD]), wilds = part_wilds(goal, [start.origin, start.wall])
    stock_bits, in_stock = as_bits(origin + wall), int(wilds.sum())
    goal = narrow(goal, as_bits(origin), stock_bits, keeps + int(wilds[0]), in_stock)
    if in_stock:
        goal = within_wilds(goal, stock_bits, in_stock)
    origin[WILD], wall[WILD] = wilds
    holding = np.arange(max(in_stock, 4) + 1)[:, None]
    left_when_holding = np.maximum(wall - np.maximum(holding - origin, 0), 0)
    stock = list(zip(origin[-KINDS:], wall[-KINDS:], strict=True))
    alike = [(a, b) for a, b in combinations(members(goal.alike), 2) if stock[a] == stock[b]]
    size = sum(start.hands[0]) + 1
    space = _Space(goal, size, detours or 0, np.array(alike, np.int64).reshape(-1, 2), tiles)
    hands = part_wilds(goal, start.hands)
    bits = as_bits(hands.natural)
    bits[:, -1] |= hands.wilds << WILDS
    expand.add_first_layer(space.work, goal, bits)
    first_node, first_choice = [0], [0]
    for left in range(keeps, goal.short_by, -1):
        layer = expand.Layer(left_when_holding, size, left, detours is None)
        node, end = first_node[-1], int(space.work.used[NODES])
        # Layers grow until the last, so a graph that is sure to be too large ends early.
        if space.states() + (end - node) * max(left - goal.short_by - 2, 0) * 3 > most_states:
            return None
        space.open_layer(end - node)
        while node < end:
            progress.report("searching")
            room = space.make_room()
            if room is None or space.states() > most_states:
                return None
            node = expand.expand(space.work, goal, layer, (node, min(end, node + _CHUNK)), room)
        first_node.append(end)
        first_choice.append(int(space.work.used[CHOICES]))
    if space.states() > most_states:
        return None
    work = space.work
    graph = Graph(
        work.first_edge, work.edge_tile, work.edge_copies, work.edge_choice,
        work.first_option, work.option_node,
        np.array(first_node, np.int64), np.array(first_choice, np.int64),
    )  # fmt: skip
    first_hands = work.node_hand[: len(start.hands)].copy()
    return graph, GraphTiles(first_hands, work.option_hand, work.record_suit, work.alike_honours)


class _Space:
    """The kernels' arrays, which grow between calls."""

    def __init__(
        self, goal: Goal, hand_size: int, slack: int, alike: Integers, tiles: bool
    ) -> None:
        size, records = 1 << 14, 1 << 12
        live = np.empty((len(expand.LIVE_LISTS), len(goal.combinations)), np.int64)
        live[0] = goal.combinations @ 256 ** np.arange(SUITS, dtype=np.int64)
        self.work = Work(
            used=np.array([0, 0, 0, 0, 1], np.int64),  # record 0 means "not yet known"
            node_hand=np.empty(size, np.int64),
            first_edge=np.zeros(size, np.int32),
            edge_tile=np.empty(size, np.int8),
            edge_copies=np.empty(size, np.int8),
            edge_choice=np.empty(size, np.int32),
            first_option=np.zeros(size, np.int32),
            option_node=np.empty(size, np.int32),
            option_hand=np.empty(size if tiles else 0, np.int64),
            record_suit=np.empty(records, np.int64),
            summaries=np.empty((records, slack + 1, goal.spans.shape[1]), np.int64),
            neighbours=np.zeros((records, 2, KINDS), np.uint16),
            record_table=np.zeros(2 * expand.MOST_RECORDS, np.uint16),
            node_table=np.empty((0, 2), np.int64),
            choice_table=np.empty((0, 2), np.int64),
            live=live,
            alike_honours=alike,
        )
        self._layer_start = self.work.used.copy()
        self._most_added = expand.most_added(hand_size)

    def states(self) -> int:
        return int(self.work.used[NODES] + self.work.used[CHOICES])

    def open_layer(self, nodes: int) -> None:
        self._layer_start = self.work.used.copy()
        slots = 1 << max(12, (4 * nodes).bit_length())
        tables: dict[str, Any] = {name: np.zeros((slots, 2), np.int64) for name in _TABLES.values()}
        self.work = self.work._replace(**tables)

    def make_room(self) -> Integers | None:
        """How far each tally may go, once all have room for another node. None if one cannot."""
        room = []
        for tally, used in enumerate(self.work.used.tolist()):
            margin = self._most_added[tally] + 1
            capacity = len(getattr(self.work, _ARRAYS[tally][0]))
            if used + margin > capacity:
                capacity *= 4
                if tally == expand.RECORDS and capacity > expand.MOST_RECORDS:
                    return None
                for name in _ARRAYS[tally]:
                    self._lengthen(name, capacity, used + 1)
            if tally in _TABLES:
                capacity = min(capacity, self._table_room(tally, used + margin))
            room.append(capacity - margin)
        return np.array(room, np.int64)

    def _lengthen(self, name: str, capacity: int, used: int) -> None:
        old = getattr(self.work, name)
        if not len(old):
            return
        new: Any = np.zeros((capacity, *old.shape[1:]), old.dtype)
        new[:used] = old[:used]
        self.work = self.work._replace(**{name: new})

    def _table_room(self, tally: int, wanted: int) -> int:
        """The tally at which its hash table is half full."""
        table, start = getattr(self.work, _TABLES[tally]), int(self._layer_start[tally])
        if wanted > start + len(table) // 2:
            old, table = table, np.zeros((2 * len(table), 2), np.int64)
            expand.rehash(old, table)
            self.work = self.work._replace(**{_TABLES[tally]: table})
        return start + len(table) // 2
