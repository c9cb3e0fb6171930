"""Kernels that find the targets nearest to a hand.

A hand's stock is itself plus the wall. A target's tiles beyond the stock are dead, and it can be
made only if the stock has a wild tile for each. Wild tiles are otherwise left to the caller.
"""

import numpy as np

from drawodds.kernels.jit import inlined, kernel
from drawodds.kernels.picks import bit_count
from drawodds.mahjong.shapes import Goal
from drawodds.mahjong.tiles import KINDS, SUITS
from drawodds.strategy.graph.model import Integers

FAR = 63  # tiles lacking, for a shape that cannot be made
KIND_BITS = (1 << KINDS) - 1
SCATTER = 0x2545F4914F6CDD1D
START, END = range(2)  # the columns of `Goal.spans`
_FEWEST, _WANTED = range(2)  # the columns of a table of what is lacking: tiles, and their kinds
_MEMO = 1 << 9  # suits remembered, for each of the four
_MOST_DEAD = 17  # all of the largest target


@inlined
def kinds_among(tiles: int) -> int:
    tiles |= tiles >> 18
    return (tiles | tiles >> 9) & KIND_BITS


@inlined
def _survey(parts: Integers, spans: Integers, hand: int, stock: int, table: Integers) -> None:
    """Fill in [shape, most dead]: the fewest tiles lacking, and the kinds that those parts lack."""
    for shape in range(len(spans)):
        for most_dead in range(table.shape[1]):
            fewest, tiles = FAR, 0
            for at in range(spans[shape, START], spans[shape, END]):
                lacked = parts[np.uint64(at)] & ~hand
                count = bit_count(lacked)
                if count <= fewest and bit_count(lacked & ~stock) <= most_dead:
                    tiles = lacked | (tiles if count == fewest else 0)
                    fewest = count
            table[shape, most_dead, _FEWEST] = fewest
            table[shape, most_dead, _WANTED] = kinds_among(tiles)


@inlined
def _combine(
    rows: Integers, a: Integers, b: Integers, c: Integers, d: Integers, wilds: int, fewest: int
) -> tuple[int, int]:
    """The same for a whole hand, over each way to share the wild tiles among the suits."""
    wanted = 0
    for row in range(len(rows)):
        w, x, y, z = rows[row, 0], rows[row, 1], rows[row, 2], rows[row, 3]
        least = a[w, wilds, _FEWEST] + b[x, wilds, _FEWEST]
        if least + c[y, wilds, _FEWEST] + d[z, wilds, _FEWEST] > fewest:
            continue
        for i in range(wilds + 1):
            for j in range(wilds + 1 - i):
                for k in range(wilds + 1 - i - j):
                    m = wilds - i - j - k
                    lacking = a[w, i, _FEWEST] + b[x, j, _FEWEST]
                    lacking += c[y, k, _FEWEST] + d[z, m, _FEWEST]
                    if lacking < fewest:
                        fewest, wanted = lacking, 0
                    if lacking == fewest:
                        wanted |= a[w, i, _WANTED] | b[x, j, _WANTED] << KINDS
                        wanted |= c[y, k, _WANTED] << 2 * KINDS | d[z, m, _WANTED] << 3 * KINDS
    return fewest, wanted


@kernel
def _measure(
    goal: Goal, hands: Integers, stocks: Integers, wilds: Integers, memo: tuple[Integers, ...]
) -> None:
    keys, tables, slots, found = memo
    for row in range(len(hands)):
        for suit in range(SUITS):
            hand, stock = hands[row, suit], stocks[row, suit]
            slot = slots[suit] = (hand * SCATTER + stock) * SCATTER >> 40 & keys.shape[1] - 1
            if keys[suit, slot, 0] != hand or keys[suit, slot, 1] != stock:
                keys[suit, slot, 0], keys[suit, slot, 1] = hand, stock
                _survey(goal.parts, goal.spans[suit], hand, stock, tables[suit, slot])
        a, b = tables[0, slots[0]], tables[1, slots[1]]
        c, d = tables[2, slots[2]], tables[3, slots[3]]
        found[row, _FEWEST], found[row, _WANTED] = _combine(
            goal.combinations, a, b, c, d, wilds[row], found[row, _FEWEST]
        )


def measure(
    goals: list[Goal], hands: Integers, stocks: Integers, wilds: Integers
) -> list[Integers]:
    """For each goal and hand: the fewest tiles lacking (or FAR), and a bit for each kind lacked.

    The goals share their parts. `wilds` has the wild tiles in each stock.
    """
    wilds = np.minimum(wilds, _MOST_DEAD)
    keys, slots = np.full((SUITS, _MEMO, 2), -1, np.int64), np.empty(SUITS, np.int64)
    shape = SUITS, _MEMO, goals[0].spans.shape[1], wilds.max(initial=0) + 1, 2
    tables, found = np.empty(shape, np.int64), np.full((len(goals), len(hands), 2), FAR, np.int64)
    for goal, own in zip(goals, found, strict=True):
        _measure(goal, hands, stocks, wilds, (keys, tables, slots, own))
    return list(found)


@kernel
def _fewest(goal: Goal, hand: Integers, stock: Integers, table: Integers) -> None:
    for suit in range(SUITS):
        _survey(goal.parts, goal.spans[suit], hand[suit], stock[suit], table[suit])


@kernel
def _keep_near(
    goal: Goal, hand: Integers, stock: Integers, wilds: int, allowed: Integers, near: Goal
) -> int:
    kept = 0
    for suit in range(SUITS):
        absent, gone = ~hand[suit], ~stock[suit]
        for shape in range(goal.spans.shape[1]):
            near.spans[suit, shape, START], most = kept, allowed[suit, shape]
            if most >= 0:
                for at in range(goal.spans[suit, shape, START], goal.spans[suit, shape, END]):
                    part = goal.parts[np.uint64(at)]
                    if bit_count(part & absent) <= most and bit_count(part & gone) <= wilds:
                        near.parts[kept] = part
                        kept += 1
            near.spans[suit, shape, END] = kept
    return kept


def narrow(goal: Goal, hand: Integers, stock: Integers, most_lacking: int, wilds: int = 0) -> Goal:
    """The goal without the parts and combinations that are farther than this, or too dead."""
    table = np.empty((*goal.spans.shape[:2], 1, 2), np.int64)
    _fewest(goal, hand, np.full_like(stock, -1) if wilds else stock, table)
    suits = np.arange(SUITS)
    lacking = table[suits, goal.combinations, 0, _FEWEST]
    slack = most_lacking - lacking.sum(axis=1, keepdims=True)
    live = slack[:, 0] >= 0
    allowed = np.full(goal.spans.shape[:2], -1, np.int64)
    np.maximum.at(allowed, (suits, goal.combinations[live]), (lacking + slack)[live])
    near = goal._replace(
        parts=np.empty_like(goal.parts),
        spans=np.empty_like(goal.spans),
        combinations=goal.combinations[live],
    )
    return near._replace(parts=near.parts[: _keep_near(goal, hand, stock, wilds, allowed, near)])
