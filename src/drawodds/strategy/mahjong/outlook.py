"""How hands stand before any search: their distance, useful tiles, waits and upgrades."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from drawodds.games.model import members
from drawodds.mahjong.shapes import Goal, as_bits, top_copies
from drawodds.mahjong.tiles import TILES
from drawodds.strategy.advice import KeptHand
from drawodds.strategy.graph.model import Integers
from drawodds.strategy.mahjong.nearest import FAR, measure, narrow

Tiles = Sequence[int]  # copies of each kind

_EACH = np.arange(len(TILES), dtype=np.int64)


class Parted(NamedTuple):
    """Hands, or a wall, with the wild tiles counted apart."""

    natural: Integers
    wilds: Integers


def part_wilds(goal: Goal, tiles: ArrayLike) -> Parted:
    counts, is_wild = np.asarray(tiles, np.int64), goal.wild >> _EACH & 1
    return Parted(counts * (1 - is_wild), counts @ is_wild)


def distances(goals: Sequence[Goal], hands: Sequence[Tiles], wall: Tiles) -> list[list[KeptHand]]:
    """Each hand's distance, useful tiles and waits for each goal. The goals share their parts."""
    held, left = part_wilds(goals[0], hands), part_wilds(goals[0], wall)
    stocks = as_bits(held.natural + left.natural)
    live = sum(1 << tile for tile, copies in enumerate(wall) if copies)

    def standing(goal: Goal, found: list[int], wilds: int) -> KeptHand:
        lacking, kinds = found
        if lacking == FAR:
            return KeptHand(None, ())
        useful, distance = tuple(members((kinds | goal.wild) & live)), lacking - wilds
        waits = useful if distance == 1 else None
        distance = max(distance - goal.short_by, 0)
        return KeptHand(distance, useful if distance else (), waits=waits)

    found = measure([*goals], as_bits(held.natural), stocks, held.wilds + left.wilds)
    return [
        [standing(goal, own, wilds) for goal, own in zip(goals, row, strict=True)]
        for wilds, *row in zip(held.wilds.tolist(), *(own.tolist() for own in found), strict=True)
    ]


def with_upgrades(
    goal: Goal, hands: Sequence[Tiles], wall: Tiles, standing: Sequence[KeptHand]
) -> list[KeptHand]:
    """Try every swap. A wild tile is in none: drawing or throwing one changes the distance."""
    held, left = part_wilds(goal, hands), part_wilds(goal, wall)
    lacking = held.wilds + [(own.distance or 0) + goal.short_by for own in standing]
    idle = np.tile(left.natural > 0, (len(hands), 1))
    for tiles, own in zip(idle, standing, strict=True):
        tiles[[*(own.waits or own.useful or ())]] = False
        tiles &= own.distance is not None
    width = np.array(
        [sum(wall[tile] for tile in own.waits or own.useful or ()) for own in standing]
    )

    whole, wilds = held.natural.max(axis=0), held.wilds + left.wilds
    near = narrow(
        goal, as_bits(whole), as_bits(whole + left.natural), int(lacking.max()) + 1, int(max(wilds))
    )
    swaps = idle[:, :, None] & (held.natural > 0)[:, None] & (_EACH[:, None] != _EACH)
    row, drawn, thrown = np.nonzero(swaps)
    stock = held.natural + left.natural
    after = as_bits(held.natural)[row] ^ top_copies(held.natural + 1)[row, drawn]
    after ^= top_copies(held.natural)[row, thrown]
    stocks = as_bits(stock)[row] ^ top_copies(stock)[row, thrown]
    (found,) = measure([near], after, stocks, wilds[row])

    keeps = found[:, 0] == lacking[row]
    row, drawn, kinds = row[keeps], drawn[keeps], found[keeps, 1]
    copies = (kinds[:, None] >> _EACH & 1) @ left.natural - (kinds >> drawn & 1) + left.wilds
    wider, upgrades = copies > width[row], np.zeros_like(idle)
    upgrades[row[wider], drawn[wider]] = True
    return [
        own._replace(upgrades=np.flatnonzero(tiles).tolist())
        for own, tiles in zip(standing, upgrades, strict=True)
    ]


def shantens(goal: Goal, hands: Sequence[Tiles], deck: Tiles) -> list[int | None]:
    """As players count it: with every tile of the deck still to be had."""
    held, whole = part_wilds(goal, hands), part_wilds(goal, [deck] * len(hands))
    (found,) = measure([goal], as_bits(held.natural), as_bits(whole.natural), whole.wilds)
    pairs = zip(found[:, 0].tolist(), held.wilds.tolist(), strict=True)
    return [None if lacking == FAR else max(lacking - wilds, 0) - 1 for lacking, wilds in pairs]
