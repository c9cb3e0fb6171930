"""Seeded winning hands, built so that every yaku occurs, and the `mahjong` package's scores.

A theme is a pool of sets and a pair to draw from, and some sets that the hand must have.
"""

import random
from collections import Counter
from itertools import cycle, islice
from typing import NamedTuple

from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld as TheirMeld

from drawodds.mahjong.scoring import Conditions, Meld, dora_of
from drawodds.mahjong.tiles import ORPHANS, is_run
from drawodds.strategy.mahjong.quick_score import masks_of, packed, points_by_grade, quick_grades

ALL, SUITS, FIVES = range(34), (0, 9, 18), (4, 13, 22)
WINDS, DRAGONS, HONOURS = range(27, 31), range(31, 34), range(27, 34)
SIMPLES = [tile for tile in ALL if tile not in ORPHANS]
GREEN = (19, 20, 21, 23, 25, 32)

CLOSED_ONLY = {
    *("riichi", "menzen tsumo", "pinfu", "iipeikou", "ryanpeikou", "chiitoitsu"),
    *("kokushi musou", "suuankou", "chuuren poutou"),
}
OPEN_TOO = {
    *("tanyao", "seat wind", "round wind", "haku", "hatsu", "chun", "sanshoku", "ittsu", "chanta"),
    *("toitoi", "sanankou", "sankantsu", "sanshoku doukou", "honroutou", "shousangen", "junchan"),
    *("honitsu", "chinitsu", "daisangen", "shousuushii", "daisuushii", "tsuuiisou", "chinroutou"),
    *("ryuuiisou", "suukantsu", "dora", "red fives"),
}
# With whether the hand is closed.
EVERY_YAKU = {(name, True) for name in CLOSED_ONLY | OPEN_TOO} | {
    (name, False) for name in OPEN_TOO
}


class Win(NamedTuple):
    tiles: tuple
    winning_tile: int
    red_suits: tuple  # the five of each suit that has a red one
    conditions: Conditions
    indicators: tuple

    @property
    def arguments(self):
        return self.tiles, self.winning_tile, len(self.red_suits), self.conditions


def counts(tiles):
    held = Counter(tiles)
    return tuple(held[tile] for tile in ALL)


def run(low):
    return [low, low + 1, low + 2]


def runs(tiles):
    return [run(low) for low in tiles if is_run(low) and set(run(low)) <= set(tiles)]


def triplets(tiles):
    return [[tile] * 3 for tile in tiles]


def themes(rng):
    """Each is a hand's groups of tiles, with the pair last, or one group that cannot be melded."""
    start, number, low = rng.choice(SUITS), rng.randrange(9), rng.randrange(7)
    suit = range(start, start + 9)
    terminals = [tile for tile in ORPHANS if tile not in HONOURS]
    edges = [run(first + n) for first in SUITS for n in (0, 6)]

    def standard(tiles=ALL, given=(), pool=None, pairs=None):
        pool = pool or 2 * runs(tiles) + triplets(tiles)
        return [*given, *rng.choices(pool, k=4 - len(given)), [rng.choice(pairs or tiles)] * 2]

    def seven_pairs():
        return [2 * rng.sample(rng.choice([ALL, SIMPLES, ORPHANS, HONOURS, suit, mixed]), 7)]

    mixed, narrow = [*suit, *HONOURS], suit[min(low, 4) :][:5]
    return [
        standard,
        lambda: standard(pool=runs(ALL)),
        lambda: standard(pool=triplets(ALL)),
        lambda: standard(SIMPLES),
        lambda: standard(suit),
        lambda: standard(narrow),
        lambda: standard(mixed),
        lambda: standard(rng.choice([GREEN, HONOURS, ORPHANS, terminals])),
        lambda: standard(ORPHANS, pool=edges + triplets(ORPHANS)),
        lambda: standard(terminals, pool=edges + triplets(terminals)),
        lambda: standard(given=2 * rng.choices(runs(ALL), k=rng.choice([1, 2]))),
        lambda: standard(given=[run(first + low) for first in SUITS]),
        lambda: standard(given=[run(start + n) for n in (0, 3, 6)]),
        lambda: standard(given=triplets(first + number for first in SUITS)),
        lambda: standard(rng.choice([ALL, ORPHANS]), given=triplets(run(start + low))),
        lambda: standard(given=triplets(rng.sample(DRAGONS, 2)), pairs=DRAGONS),
        lambda: standard(given=triplets(DRAGONS)),
        lambda: standard(given=triplets(rng.sample(WINDS, rng.choice([3, 4]))), pairs=HONOURS),
        seven_pairs,
        lambda: [[*ORPHANS, rng.choice(ORPHANS)]],
        lambda: [[*suit, *2 * [suit[0], suit[-1]], rng.choice(suit)]],
    ]


def dealt(rng, groups):
    """The groups as a win, with some of them melded. None if that needs a fifth copy."""
    open_rate, kan_rate = rng.choice([0, 0, 0.3, 0.7]), rng.choice([0, 0, 0.2, 0.9])
    concealed, melds = list(groups[-1]), []
    for group in groups[:-1]:
        kan, called = group[0] == group[1] and rng.random() < kan_rate, rng.random() < open_rate
        if kan or called:
            melds.append(Meld(counts(group + group[:kan]), closed=not called))
        else:
            concealed += group
    tiles = counts(concealed)
    whole = [sum(copies) for copies in zip(tiles, *(meld.tiles for meld in melds), strict=True)]
    if max(whole) > 4:
        return None
    reds = tuple(five for five in FIVES if rng.random() < whole[five] / 4)
    indicators = tuple(rng.choices(ALL, k=rng.choice([0, 1, 1, 2, 5])))
    winds = rng.choices(WINDS, k=2)
    declared, on_discard = rng.random() < 0.6, rng.random() < 0.5
    conditions = Conditions(
        tuple(melds), *winds, tuple(map(dora_of, indicators)), declared, on_discard
    )
    return Win(tiles, rng.choice(concealed), reds, conditions, indicators)


def winning_hands(count, seed):
    rng = random.Random(seed)
    tries = (dealt(rng, themes(rng)[theme]()) for theme in cycle(range(len(themes(rng)))))
    return list(islice(filter(None, tries), count))


def their_score(win):
    """The package's han, fu and points, or None for no yaku. It numbers all 136 tiles."""
    # A five's first copy is the red one. Without it, a hand has at most three.
    copies = [iter(range(tile in FIVES and tile not in win.red_suits, 4)) for tile in ALL]

    def numbered(tiles):
        return [4 * tile + next(copies[tile]) for tile in ALL for _ in range(tiles[tile])]

    def their_meld(meld):
        kind = {1: TheirMeld.CHI, 3: TheirMeld.PON, 4: TheirMeld.KAN}[max(meld.tiles)]
        return TheirMeld(kind, numbered(meld.tiles), opened=not meld.closed)

    concealed, melds = numbered(win.tiles), list(map(their_meld, win.conditions.melds))
    result = HandCalculator().estimate_hand_value(
        concealed + [tile for meld in melds for tile in meld.tiles],
        next(tile for tile in concealed if tile // 4 == win.winning_tile),
        melds=melds,
        dora_indicators=[4 * tile for tile in win.indicators],
        config=HandConfig(
            is_tsumo=not win.conditions.on_discard,
            is_riichi=win.conditions.declared and not any(meld.opened for meld in melds),
            player_wind=win.conditions.seat_wind,
            round_wind=win.conditions.round_wind,
            options=OptionalRules(
                has_open_tanyao=True, has_aka_dora=True, has_double_yakuman=False
            ),
        ),
    )
    if result.error == HandCalculator.ERR_NO_YAKU:
        return None
    assert not result.error, result.error
    return result.han, result.fu, result.cost["total"]


def kernel_arguments(tiles, winning_tile, conditions):
    return masks_of(tiles), 1 << winning_tile, packed(conditions)


def quick(tiles, winning_tile, red_fives, conditions):
    """The points by the search's kernel."""
    grades = quick_grades(*kernel_arguments(tiles, winning_tile, conditions))
    declared = int(conditions.declared and conditions.closed)
    points = points_by_grade(conditions.dealer, conditions.on_discard, declared)
    return points[grades[conditions.on_discard] + red_fives]


def figures(own):
    return own and (own.han, own.fu, own.points)


def yaku_seen(wins, scores):
    return Counter(
        (name, win.conditions.closed)
        for win, own in zip(wins, scores, strict=True)
        if own
        for name in own.yaku
    )
