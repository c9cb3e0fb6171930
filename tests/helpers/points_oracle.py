"""Direct play for points by exhaustive search, which remembers every tile of a small wall."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np

from drawodds.mahjong.scoring import score
from drawodds.mahjong.tiles import TILES, is_run


@cache
def tile_of(card):
    return TILES.index(card.replace("0", "5"))


def without(cards, card):
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def targets_in(cards, sets, form):
    stock = Counter(map(tile_of, cards))
    pairs = [(tile,) * 2 for tile in stock if stock[tile] >= 2]
    if form == "seven-pairs":
        hands = combinations(pairs, 7)
    else:
        groups = [(tile,) * 3 for tile in stock if stock[tile] >= 3]
        if form != "triplets":
            groups += [
                (t, t + 1, t + 2) for t in stock if is_run(t) and stock[t + 1] and stock[t + 2]
            ]
        hands = ((*own, p) for own in combinations_with_replacement(groups, sets) for p in pairs)
    return [target for hand in hands if (target := Counter(sum(hand, ()))) <= stock]


def counts(cards):
    return np.bincount(list(map(tile_of, cards)), minlength=len(TILES))


def direct_points(hand, wall, draws, form, conditions, melded_reds):
    """The distance and points of a hand about to draw. Once it is ready, it only waits."""
    found = targets_in(hand + wall, len(hand) // 3, form)
    targets = np.array([[own[tile] for tile in range(len(TILES))] for own in found])

    @cache
    def distance(hand, wall):
        live = targets[(targets <= counts(hand + wall)).all(axis=1)]
        return (live - counts(hand)).clip(0).sum(axis=1).min() if len(live) else None

    def after_drawing(card, hand, wall, now, left):
        drawn = tuple(sorted((*hand, card)))
        if distance(drawn, wall) != now - 1:
            return points(hand, wall, now, left)
        if now > 1:
            kept = (without(drawn, discard) for discard in set(drawn))
            nearer = (own for own in kept if distance(own, wall) == now - 1)
            return max(points(own, wall, now - 1, left) for own in nearer)
        reds = sum(own[0] == "0" for own in drawn) + melded_reds
        won = score(tuple(counts(drawn).tolist()), tile_of(card), reds, conditions)
        return won.points if won else points(hand, wall, now, left)

    @cache
    def points(hand, wall, now, left):
        if left < now:
            return 0
        each = (after_drawing(card, hand, without(wall, card), now, left - 1) for card in wall)
        return sum(each) / len(wall)

    start = distance(hand, wall) if found else None
    return start, points(hand, wall, start, draws) if start else 0
