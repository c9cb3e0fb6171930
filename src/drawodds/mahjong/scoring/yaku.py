"""The yaku and yakuman of a reading."""

from collections import Counter
from collections.abc import Collection

from drawodds.mahjong.scoring.conditions import DRAGONS, EAST, WINDS, Conditions
from drawodds.mahjong.scoring.fu import is_pinfu
from drawodds.mahjong.scoring.readings import Reading
from drawodds.mahjong.tiles import KINDS, ORPHANS, SEVEN_PAIRS, THIRTEEN_ORPHANS, TILES

YAKUMAN_HAN = 13
GREEN = {TILES.index(name) for name in ("2s", "3s", "4s", "6s", "8s", "6z")}
SUIT_STARTS = range(0, EAST, KINDS)
NINE_GATES = [Counter(start + int(n) - 1 for n in "1112345678999") for start in SUIT_STARTS]


def yaku_of(reading: Reading, conditions: Conditions) -> dict[str, int]:
    """Each yaku that the reading has, with its han."""
    tiles, triplets, runs = set(reading.tiles), reading.triplets, reading.runs
    closed = conditions.closed
    honours = max(tiles) >= EAST
    flush = len({tile // KINDS for tile in tiles if tile < EAST}) == 1
    twin_runs = sum(copies // 2 for copies in Counter(runs).values())
    outside = (
        bool(runs)
        and reading.pair in ORPHANS
        and all(set(each.tiles).intersection(ORPHANS) for each in reading.sets)
    )
    straight = any({start, start + 3, start + 6} <= set(runs) for start in SUIT_STARTS)
    white, green, red = (dragon in triplets for dragon in DRAGONS)
    rules = {  # whether it holds, its han when closed, and when open
        "riichi": (conditions.declared, 1, 0),
        "menzen tsumo": (not conditions.on_discard, 1, 0),
        "pinfu": (is_pinfu(reading, conditions), 1, 0),
        "iipeikou": (twin_runs == 1, 1, 0),
        "tanyao": (tiles.isdisjoint(ORPHANS), 1, 1),
        "seat wind": (conditions.seat_wind in triplets, 1, 1),
        "round wind": (conditions.round_wind in triplets, 1, 1),
        "haku": (white, 1, 1),
        "hatsu": (green, 1, 1),
        "chun": (red, 1, 1),
        "chiitoitsu": (reading.form == SEVEN_PAIRS, 2, 0),
        "sanshoku": (_in_three_suits(runs), 2, 1),
        "ittsu": (straight, 2, 1),
        "chanta": (outside and honours, 2, 1),
        "toitoi": (len(triplets) == 4, 2, 2),
        "sanankou": (reading.concealed_triplets == 3, 2, 2),
        "sankantsu": (reading.kans == 3, 2, 2),
        "sanshoku doukou": (_in_three_suits(triplets), 2, 2),
        "honroutou": (tiles.issubset(ORPHANS), 2, 2),
        "shousangen": (white + green + red == 2 and reading.pair in DRAGONS, 2, 2),
        "ryanpeikou": (twin_runs == 2, 3, 0),
        "junchan": (outside and not honours, 3, 2),
        "honitsu": (flush and honours, 3, 2),
        "chinitsu": (flush and not honours, 6, 5),
    }
    return {
        name: han
        for name, (holds, closed_han, open_han) in rules.items()
        if holds and (han := closed_han if closed else open_han)
    }


def yakuman_of(reading: Reading, conditions: Conditions) -> dict[str, int]:
    """Each yakuman that the reading has, with its han."""
    tiles, triplets = set(reading.tiles), reading.triplets
    winds, held = len(triplets.intersection(WINDS)), Counter(reading.tiles)
    rules = {
        "kokushi musou": reading.form == THIRTEEN_ORPHANS,
        "suuankou": reading.concealed_triplets == 4,
        "daisangen": triplets.issuperset(DRAGONS),
        "shousuushii": winds == 3 and reading.pair in WINDS,
        "daisuushii": winds == 4,
        "tsuuiisou": min(tiles) >= EAST,
        "chinroutou": tiles.issubset(ORPHANS) and max(tiles) < EAST,
        "ryuuiisou": tiles <= GREEN,
        "chuuren poutou": not conditions.melds and any(gates <= held for gates in NINE_GATES),
        "suukantsu": reading.kans == 4,
    }
    return {name: YAKUMAN_HAN for name, holds in rules.items() if holds}


def _in_three_suits(tiles: Collection[int]) -> bool:
    return any(all(start + n in tiles for start in SUIT_STARTS) for n in range(KINDS))
