"""Kernels that find the hands which play can reach, one layer of kept draws at a time.

A hand is four suits. A suit is 36 bits: bit 9n + k is set if it holds more than n of kind k, so
the tiles that a part lacks are `part & ~suit`. Each suit met gets a record of how it stands against
every shape, and a hand is four record numbers in one word.

A target is live while the hand lacks no more of its tiles than there are draws left to keep.
Tiles that no live target uses are dropped from the hand, which merges the hands that differ only
in them. Honours that neither goal, hand nor wall tells apart have their counts kept sorted, which
merges the hands that differ by a swap of them.

Wild tiles are counted in the last suit's record, which lacks one tile fewer for each.
None is ever thrown.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.kernels.jit import inlined, kernel
from drawodds.kernels.picks import bit_count
from drawodds.mahjong.shapes import Goal
from drawodds.mahjong.tiles import HONOURS, KINDS, SUITS, TILES
from drawodds.strategy.graph.model import WIN, Integers, Links
from drawodds.strategy.mahjong.nearest import END, FAR, KIND_BITS, SCATTER, START, kinds_among

WILD = len(TILES)  # the tile of an edge that draws a wild one
WILDS = 38  # the place of their count in a record
MOST_RECORDS = 1 << 16
NODES, EDGES, CHOICES, OPTIONS, RECORDS = range(5)  # the tallies in `Work.used`


def _numbers(count: int) -> tuple[Any, ...]:
    """Numba compiles a helper again for each plain constant it is passed, but not for these."""
    return tuple(np.arange(count, dtype=np.int64))


# The rows of `Work.live`. Each has the combinations of the one before that are still live.
_AT_START, _BEFORE_DRAW, _AFTER_DRAW, _AFTER_DISCARD = LIVE_LISTS = _numbers(4)
_KEY, _NUMBER = range(2)  # the columns of a hash table
_ADD, _REMOVE = _numbers(2)
_SUITS = _numbers(SUITS)
_LAST_SUIT = _SUITS[-1]

# A summary is one word: the tiles that targets use, the kinds that they lack, the kinds that some
# target can spare, and the fewest tiles lacking.
_USED = (1 << 36) - 1
_LACKED, _SPARE, _LACKING = 36, 45, 56
_COPIES = 1 | 1 << 9 | 1 << 18 | 1 << 27  # every copy of kind 0


class Work(NamedTuple):
    """The graph so far. A node is about to draw; a choice is about to discard."""

    used: Integers
    node_hand: Integers
    first_edge: Links
    edge_tile: NDArray[np.int8]
    edge_copies: NDArray[np.int8]
    edge_choice: Links
    first_option: Links
    option_node: Links
    option_hand: Integers  # what is kept, which a merged node forgets; empty unless asked for
    record_suit: Integers  # its bits, and above them which suit it is and its wild tiles
    summaries: Integers  # [record, slack, shape]: over the parts within `slack` of the nearest
    neighbours: NDArray[np.uint16]  # [record, _ADD or _REMOVE, kind]
    record_table: NDArray[np.uint16]
    node_table: Integers  # this layer's keys and numbers
    choice_table: Integers
    live: Integers  # scratch: lists of combinations
    alike_honours: Integers  # pairs of kinds, in an order that sorts them


def most_added(size: int) -> dict[int, int]:
    """What expanding one node can add to each tally, when a hand about to discard has this size."""
    draws = SUITS * KINDS
    discards = draws * size
    # Each changes one suit, and may then drop unused tiles from every suit.
    records = (draws + discards) * (1 + SUITS)
    return {NODES: discards, EDGES: draws, CHOICES: draws, OPTIONS: discards, RECORDS: records}


@inlined
def _lowest(kinds: int) -> int:
    return bit_count((kinds & -kinds) - 1)  # type: ignore[no-any-return]


@inlined
def _summarise(parts: Integers, start: int, end: int, suit: int, lacking: int) -> int:
    used = lacked = spare = 0
    for at in range(start, end):
        part = parts[at]
        if bit_count(part & ~suit) <= lacking:
            used |= part & suit
            lacked |= part & ~suit
            spare |= suit & ~part
    return used | kinds_among(lacked) << _LACKED | kinds_among(spare) << _SPARE


@kernel
def _describe(parts: Integers, spans: Integers, key: int, summaries: Integers) -> None:
    tiles = key & _USED
    for shape in range(len(spans)):
        start, end, fewest = spans[shape, START], spans[shape, END], FAR
        for at in range(start, end):
            fewest = min(fewest, bit_count(parts[at] & ~tiles))
        for slack in range(len(summaries)):
            summary = _summarise(parts, start, end, tiles, fewest + slack)
            summaries[slack, shape] = summary | fewest - (key >> WILDS) << _LACKING


@inlined
def _record(work: Work, goal: Goal, suit: int, tiles: int) -> int:
    key, table = tiles | suit << 36, work.record_table
    slot = key * SCATTER >> 40 & len(table) - 1
    while table[slot]:
        if work.record_suit[table[slot]] == key:
            return np.int64(table[slot])  # type: ignore[return-value]
        slot = slot + 1 & len(table) - 1
    record: int = work.used[RECORDS]
    work.used[RECORDS] += 1
    table[slot], work.record_suit[record] = record, key
    _describe(goal.parts, goal.spans[suit], key, work.summaries[record])
    return record


@inlined
def _record_of(hand: int, suit: int) -> int:
    return hand >> 16 * suit & 0xFFFF


@inlined
def _wilds(work: Work, hand: int) -> int:
    return work.record_suit[_record_of(hand, _LAST_SUIT)] >> WILDS  # type: ignore[no-any-return]


@inlined
def _with_record(hand: int, suit: int, record: int) -> int:
    return hand & ~(0xFFFF << 16 * suit) | record << 16 * suit


@inlined
def _changed(work: Work, goal: Goal, hand: int, suit: int, kind: int, remove: int) -> int:
    """The hand with one more, or one fewer, of a kind."""
    record = _record_of(hand, suit)
    if not work.neighbours[record, remove, kind]:
        tiles, copies = work.record_suit[record], _COPIES << kind
        moved = (tiles & _USED) >> KINDS if remove else tiles << KINDS | KIND_BITS
        if suit * KINDS + kind == WILD:
            tiles += 1 << WILDS
        else:
            tiles = tiles & ~copies | moved & copies
        for pair in range(len(work.alike_honours) if suit == SUITS - 1 else 0):
            low, high = work.alike_honours[pair, 0], work.alike_honours[pair, 1]
            extra = tiles >> high & ~(tiles >> low) & _COPIES
            tiles ^= extra << low | extra << high
        work.neighbours[record, remove, kind] = _record(work, goal, suit, tiles)
    return _with_record(hand, suit, np.int64(work.neighbours[record, remove, kind]))  # type: ignore[arg-type]


_Summaries = tuple[int, int, int, int]


@inlined
def _live_targets(
    work: Work, hand: int, keeps: int, stage: int, count: int
) -> tuple[int, int, _Summaries]:
    """Sift the last stage's `count` combinations: how many live, the distance, and summaries."""
    summaries, live = work.summaries, work.live
    a, b = _record_of(hand, _SUITS[0]), _record_of(hand, _SUITS[1])
    c, d = _record_of(hand, _SUITS[2]), _record_of(hand, _SUITS[3])
    first = second = third = fourth = kept = 0
    distance = FAR
    for at in range(count):
        shapes = live[stage - 1, at]
        w, x, y, z = shapes & 0xFF, shapes >> 8 & 0xFF, shapes >> 16 & 0xFF, shapes >> 24
        lacking = (summaries[a, 0, w] >> _LACKING) + (summaries[b, 0, x] >> _LACKING)
        lacking += (summaries[c, 0, y] >> _LACKING) + (summaries[d, 0, z] >> _LACKING)
        if lacking <= keeps:
            slack, distance = keeps - lacking, min(distance, lacking)
            first |= summaries[a, slack, w]
            second |= summaries[b, slack, x]
            third |= summaries[c, slack, y]
            fourth |= summaries[d, slack, z]
            live[stage, kept] = shapes
            kept += 1
    return kept, distance, (first, second, third, fourth)


@inlined
def _core(work: Work, goal: Goal, hand: int, summaries: _Summaries) -> int:
    """The hand without the tiles that no live target uses."""
    for suit in range(SUITS):
        tiles = work.record_suit[_record_of(hand, suit)]
        unused = tiles & _USED & ~summaries[suit]
        if unused:
            hand = _with_record(hand, suit, _record(work, goal, suit, tiles ^ unused))
    return hand


@inlined
def _slot(table: Integers, key: int) -> int:
    mixed = (key ^ key >> 29) * SCATTER
    slot = mixed >> 34 & len(table) - 1
    while table[slot, _KEY] and table[slot, _KEY] != key:
        slot = slot + 1 & len(table) - 1
    return slot


@inlined
def _node(work: Work, key: int, hand: int) -> int:
    slot = _slot(work.node_table, key)
    if not work.node_table[slot, _KEY]:
        work.node_table[slot, _KEY], work.node_table[slot, _NUMBER] = key, work.used[NODES]
        work.node_hand[work.used[NODES]] = hand
        work.used[NODES] += 1
    return work.node_table[slot, _NUMBER]  # type: ignore[no-any-return]


@inlined
def _add_option(work: Work, key: int, hand: int) -> None:
    work.option_node[work.used[OPTIONS]] = _node(work, key, hand)
    if len(work.option_hand):
        work.option_hand[work.used[OPTIONS]] = hand
    work.used[OPTIONS] += 1


@inlined
def suit_held(record_suit: Integers, hand: int, suit: int) -> int:
    return record_suit[_record_of(hand, suit)] & _USED  # type: ignore[no-any-return]


@inlined
def copies_held(record_suit: Integers, hand: int, suit: int, kind: int) -> int:
    return bit_count(suit_held(record_suit, hand, suit) & _COPIES << kind)  # type: ignore[no-any-return]


@inlined
def _copies(work: Work, wall: Integers, hand: int, suit: int, kind: int) -> int:
    """Copies in the wall of a kind that the hand lacks. `wall` is [by copies held, tile]."""
    tile = suit * KINDS + kind
    held = _wilds(work, hand) if tile == WILD else copies_held(work.record_suit, hand, suit, kind)
    return wall[held, tile]  # type: ignore[no-any-return]


@inlined
def _waits(work: Work, wall: Integers, hand: int, summaries: _Summaries) -> int:
    """The live kinds lacked, under their number of copies: a larger key is a better last wait."""
    waits = copies = 0
    for suit in range(SUITS):
        kinds = summaries[suit] >> _LACKED & KIND_BITS
        while kinds:
            left = _copies(work, wall, hand, suit, _lowest(kinds))
            if left:
                waits, copies = waits | (kinds & -kinds) << suit * KINDS, copies + left
            kinds &= kinds - 1
    return waits | copies << 36


class Layer(NamedTuple):
    """What holds for every hand of one layer."""

    wall: Integers  # [copies held, tile]: the copies left
    size: int  # of a hand about to discard
    keeps: int  # draws that this layer's hands may still keep
    forced: bool  # direct play: every draw that shortens the distance is kept


@inlined
def _add_discards(
    work: Work, goal: Goal, layer: Layer, hand: int, count: int, summaries: _Summaries
) -> None:
    keeps, held = layer.keeps - 1, _wilds(work, hand)
    for suit in range(SUITS):
        held += bit_count(summaries[suit] & _USED)
    last = keeps == goal.short_by + 1  # then only the number of winning tiles matters
    best_waits, best_hand = -1, hand
    if held < layer.size:
        if last:
            best_waits = _waits(work, layer.wall, hand, summaries)
        else:
            _add_option(work, hand, hand)
    # A player who may refuse any draw loses nothing by throwing an unused tile. One who must keep
    # can gain by giving up a target that would force a poor wait.
    if held == layer.size or (layer.forced and not last):
        for suit in range(SUITS):
            kinds = summaries[suit] >> _SPARE & KIND_BITS
            while kinds:
                after = _changed(work, goal, hand, suit, _lowest(kinds), _REMOVE)
                kinds &= kinds - 1
                _, _, remaining = _live_targets(work, after, keeps, _AFTER_DISCARD, count)
                if not last:
                    after = _core(work, goal, after, remaining)
                    _add_option(work, after, after)
                    continue
                waits = _waits(work, layer.wall, after, remaining)
                if waits > best_waits:
                    best_waits, best_hand = waits, after
    if last:
        # The last suit stays in the key, so that a playout can tell which honour is which.
        key = best_waits << 16 | _record_of(best_hand, _LAST_SUIT)
        _add_option(work, key, best_hand)


@inlined
def _choice(work: Work, goal: Goal, layer: Layer, hand: int, count: int) -> int:
    count, distance, summaries = _live_targets(work, hand, layer.keeps - 1, _AFTER_DRAW, count)
    if distance <= goal.short_by:
        return WIN
    hand = _core(work, goal, hand, summaries)
    slot = _slot(work.choice_table, hand)
    if not work.choice_table[slot, _KEY]:
        work.choice_table[slot, _KEY], work.choice_table[slot, _NUMBER] = hand, work.used[CHOICES]
        _add_discards(work, goal, layer, hand, count, summaries)
        work.used[CHOICES] += 1
        work.first_option[work.used[CHOICES]] = work.used[OPTIONS]
    return work.choice_table[slot, _NUMBER]  # type: ignore[no-any-return]


@kernel
def expand(work: Work, goal: Goal, layer: Layer, nodes: tuple[int, int], room: Integers) -> int:
    """Give these nodes their draws. Stops early once a tally passes `room`, and says where."""
    for node in range(nodes[0], nodes[1]):
        for tally in range(len(room)):
            if work.used[tally] > room[tally]:
                return node
        hand = work.node_hand[node]
        count, _, summaries = _live_targets(
            work, hand, layer.keeps, _BEFORE_DRAW, len(goal.combinations)
        )
        for suit in range(SUITS):
            kinds = summaries[suit] >> _LACKED & KIND_BITS
            if suit == SUITS - 1 and count and goal.wild:
                kinds |= 1 << HONOURS
            while kinds:
                kind = _lowest(kinds)
                kinds &= kinds - 1
                copies = _copies(work, layer.wall, hand, suit, kind)
                if copies:
                    drawn, edge = _changed(work, goal, hand, suit, kind, _ADD), work.used[EDGES]
                    work.edge_tile[edge], work.edge_copies[edge] = suit * KINDS + kind, copies
                    work.edge_choice[edge] = _choice(work, goal, layer, drawn, count)
                    work.used[EDGES] += 1
        work.first_edge[node + 1] = work.used[EDGES]
    return nodes[1]


@kernel
def add_first_layer(work: Work, goal: Goal, hands: Integers) -> None:
    """Make each hand a node of the first layer."""
    for row in range(len(hands)):
        work.node_hand[row] = 0
        for suit in range(SUITS):
            record = _record(work, goal, suit, hands[row, suit])
            work.node_hand[row] = _with_record(work.node_hand[row], suit, record)
    work.used[NODES] = len(hands)


@kernel
def rehash(old: Integers, new: Integers) -> None:
    for at in range(len(old)):
        if old[at, _KEY]:
            slot = _slot(new, old[at, _KEY])
            new[slot, _KEY], new[slot, _NUMBER] = old[at, _KEY], old[at, _NUMBER]
