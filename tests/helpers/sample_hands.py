"""Seeded mahjong hands of the kinds that trouble a distance."""

import random

from drawodds.mahjong.shapes import goal_for
from drawodds.mahjong.tiles import FORMS
from drawodds.strategy.mahjong.outlook import distances


def hands(kinds, size, quads=0):
    shuffler = random.Random(f"{kinds} {size} {quads}")
    for _ in range(500):
        fours = shuffler.sample(kinds, quads)
        rest = [kind for kind in kinds if kind not in fours] * 4
        tiles = fours * 4 + shuffler.sample(rest, size - 4 * quads)
        yield tuple(tiles.count(kind) for kind in range(34))


def measured(hand, forms=FORMS):
    return distances([goal_for(forms, sum(hand) // 3)], [hand], [4 - held for held in hand])[0][0]


SAMPLES = {
    "random": (range(34), 13),
    "random, 14 tiles": (range(34), 14),
    "one suit": (range(9), 13),
    "one suit, 14 tiles": (range(9), 14),
    "honours": (range(27, 34), 13),
    "one quad": (range(34), 13, 1),
    "two quads": (range(18, 34), 14, 2),
    "three quads": (range(22, 34), 13, 3),
    "two melds called": (range(20, 34), 7),
    "a quad and three melds": (range(34), 4, 1),
}
