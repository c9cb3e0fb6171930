"""The points of `mahjong.scoring.score`, for kernels.

A mask has a bit for each tile, and a run is marked at its lowest tile. The concealed tiles are four
masks: those held at least once, twice, three times and four times. Once the pair is chosen, the
lowest tile left starts a triplet if it can, and else a run. That misses only the readings in which
three triplets in a row are three equal runs, which are tried afterwards.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.kernels.jit import inlined, kernel
from drawodds.mahjong import tiles as names
from drawodds.mahjong.scoring import Conditions, conditions, payment, yaku
from drawodds.mahjong.scoring.fu import BASE_FU, SELF_DRAW_FU, SEVEN_PAIRS_FU, WAIT_FU, set_fu
from drawodds.mahjong.scoring.readings import set_of
from drawodds.mahjong.scoring.yaku import YAKUMAN_HAN
from drawodds.mahjong.tiles import FULL_HAND_SETS, KINDS, PAIRS


def _mask(tiles: Iterable[int]) -> int:
    return sum(1 << tile for tile in set(tiles))


TILES = len(names.TILES)
WINDS, DRAGONS = _mask(conditions.WINDS), _mask(conditions.DRAGONS)
HONOURS, ORPHANS, GREEN = WINDS | DRAGONS, _mask(names.ORPHANS), _mask(yaku.GREEN)
SUIT, ONES = _mask(range(KINDS)), _mask(yaku.SUIT_STARTS)
SEVENS, RUN_STARTS = ONES << 6, _mask(filter(names.is_run, range(TILES)))
RUN = 0b111
DORA_BITS, MOST_DORA = 6, 10

FU_STEP, MOST_FU = 5, 170
POINTS = np.array(  # by dealer, han and fu
    [
        [
            [
                payment.collected(payment.basic_points(han, fu), dealer)
                for fu in range(0, MOST_FU + 1, FU_STEP)
            ]
            for han in range(YAKUMAN_HAN + 1)
        ]
        for dealer in (False, True)
    ],
    np.int32,
)

Masks = tuple[int, int, int, int]


class Packed(NamedTuple):
    dealer: int
    closed: int
    declared: int
    seat_wind: int  # a mask
    round_wind: int  # a mask
    dora: int  # each tile plus one, in `DORA_BITS` bits
    # The rest is of the melds.
    melds: int
    tiles: int  # a mask
    runs: int  # a mask
    triplets: int  # a mask
    kans: int
    closed_kans: int
    fu: int
    dora_held: int


def packed(given: Conditions) -> Packed:
    if len(given.dora) > MOST_DORA:
        raise ValueError(f"at most {MOST_DORA} dora can be scored, not {len(given.dora)}")
    sets = [set_of(meld) for meld in given.melds]
    return Packed(
        dealer=int(given.dealer),
        closed=int(given.closed),
        declared=int(given.closed and given.declared),
        seat_wind=1 << given.seat_wind,
        round_wind=1 << given.round_wind,
        dora=sum((tile + 1) << (DORA_BITS * place) for place, tile in enumerate(given.dora)),
        melds=len(sets),
        tiles=_mask(tile for each in sets for tile in each.tiles),
        runs=_mask(each.low for each in sets if each.run),
        triplets=_mask(each.low for each in sets if not each.run),
        kans=sum(each.kan for each in sets),
        closed_kans=sum(each.concealed for each in sets),
        fu=sum(map(set_fu, sets)),
        dora_held=sum(each.tiles.count(tile) for each in sets for tile in given.dora),
    )


@kernel
def quick_points(tiles: NDArray[np.int8], winning_tile: int, red_fives: int, given: Packed) -> int:
    """0 where the hand is no win or has no yaku."""
    once = twice = thrice = four_times = 0
    for tile in range(TILES):
        copies = tiles[tile]
        once |= (copies > 0) << tile
        twice |= (copies > 1) << tile
        thrice |= (copies > 2) << tile
        four_times |= (copies > 3) << tile
    bonus, dora = red_fives + given.dora_held, given.dora
    while dora:
        bonus += tiles[(dora & ((1 << DORA_BITS) - 1)) - 1]
        dora >>= DORA_BITS
    return _best_points((once, twice, thrice, four_times), 1 << winning_tile, bonus, given)


@inlined
def _best_points(held: Masks, won: int, bonus: int, given: Packed) -> int:
    once, twice, thrice, _ = held
    if not once & won:
        return 0
    best = 0
    tile_han, tile_yakuman = _tile_yaku(once | given.tiles, thrice, given)
    if not (given.melds or thrice):
        if once == ORPHANS and _count(twice) == 1:
            return _points(1, 0, 0, given)
        if once == twice and _count(twice) == PAIRS:
            best = _points(tile_yakuman, tile_han + 2 + bonus, SEVEN_PAIRS_FU, given)
    while twice:
        pair = twice & -twice
        twice ^= pair
        runs, triplets, twins = _split(_take(_take(held, pair), pair), given.melds)
        if twins < 0:
            continue
        rows = triplets & triplets >> 1 & triplets >> 2 & RUN_STARTS
        row = 0  # the triplets that are read as runs: at first none
        while True:
            all_twins = twins + (row != 0) + (row & runs != 0)
            own_runs, own_triplets = runs | row, triplets ^ (row * RUN)
            han, yakuman = _set_yaku(own_runs, own_triplets, all_twins, pair, given)
            fu = _fu(own_runs, own_triplets, pair, won, given)
            han += tile_han + (fu == BASE_FU)  # pinfu
            yakuman += tile_yakuman
            if han or yakuman:
                best = max(best, _points(yakuman, han + bonus, fu, given))
            if not rows:
                break
            row = rows & -rows
            rows ^= row
    return best


@inlined
def _split(held: Masks, melds: int) -> tuple[int, int, int]:
    """The runs, the triplets and how many runs come twice: -1 if the tiles are not all in sets."""
    runs = triplets = twins = 0
    for _ in range(FULL_HAND_SETS - melds):
        low = held[0] & -held[0]
        if low & held[2]:
            triplets |= low
            held = _take(_take(_take(held, low), low), low)
        elif low & RUN_STARTS & held[0] >> 1 & held[0] >> 2:
            twins += runs & low != 0
            runs |= low
            held = _take(held, low * RUN)
        else:
            return 0, 0, -1
    return runs, triplets, -1 if held[0] else twins


@inlined
def _take(held: Masks, tiles: int) -> Masks:
    """Less one copy of each of the tiles."""
    once, twice, thrice, four_times = held
    kept = ~tiles
    return once & kept | twice, twice & kept | thrice, thrice & kept | four_times, four_times & kept


@inlined
def _tile_yaku(tiles: int, thrice: int, given: Packed) -> tuple[int, int]:
    """The han and the yakuman that every reading shares."""
    han = given.declared + given.closed  # riichi, menzen tsumo
    han += (tiles & ORPHANS == 0) + 2 * (tiles & ~ORPHANS == 0)  # tanyao, honroutou
    yakuman = (
        (tiles & ~HONOURS == 0)  # tsuuiisou
        + (tiles & (HONOURS | ~ORPHANS) == 0)  # chinroutou
        + (tiles & ~GREEN == 0)  # ryuuiisou
    )
    for start in range(0, 3 * KINDS, KINDS):
        suit = SUIT << start
        if not tiles & ~(suit | HONOURS):
            han += given.closed + (2 if tiles & HONOURS else 5)  # honitsu, chinitsu
            ends = suit & ORPHANS
            yakuman += (tiles == suit) & (thrice & ends == ends) & (given.melds == 0)  # chuuren
    return han, yakuman


@inlined
def _set_yaku(runs: int, triplets: int, twins: int, pair: int, given: Packed) -> tuple[int, int]:
    """The han and the yakuman of the concealed sets and the melds together, but for pinfu."""
    concealed = _count(triplets) + given.closed_kans
    runs |= given.runs
    triplets |= given.triplets
    closed = given.closed
    han = closed * (3 if twins == 2 else twins)  # ryanpeikou, iipeikou
    han += (1 + closed) * _in_three_suits(runs)  # sanshoku
    han += (1 + closed) * (runs & runs >> 3 & runs >> 6 & ONES != 0)  # ittsu
    if runs and not (runs & ~(ONES | SEVENS) | (triplets | pair) & ~ORPHANS):
        han += closed + (1 if (triplets | pair) & HONOURS else 2)  # chanta, junchan
    if not triplets:
        return han, 0
    dragons, winds = _count(triplets & DRAGONS), _count(triplets & WINDS)
    han += dragons + (triplets & given.seat_wind != 0) + (triplets & given.round_wind != 0)
    han += 2 * (
        (runs == 0)  # toitoi
        + (concealed == 3)  # sanankou
        + (given.kans == 3)  # sankantsu
        + _in_three_suits(triplets)  # sanshoku doukou
        + ((dragons == 2) & (pair & DRAGONS != 0))  # shousangen
    )
    four_winds = winds + (pair & WINDS != 0) == 4  # shousuushii, daisuushii
    return han, (concealed == 4) + (given.kans == 4) + (dragons == 3) + four_winds


@inlined
def _fu(runs: int, triplets: int, pair: int, won: int, given: Packed) -> int:
    """With the wait that pays best. Only pinfu has the bare `BASE_FU`."""
    valued = (pair & DRAGONS != 0) + (pair == given.seat_wind) + (pair == given.round_wind)
    fu = given.fu + 4 * (_count(triplets) + _count(triplets & ORPHANS)) + 2 * valued
    if given.closed and not fu and won & (runs & ~SEVENS | (runs & ~ONES) << 2):
        return BASE_FU
    if won & (pair | runs << 1 | runs & SEVENS | (runs & ONES) << 2):
        fu += WAIT_FU
    return (BASE_FU + SELF_DRAW_FU + fu + 9) // 10 * 10


@inlined
def _points(yakuman: int, han: int, fu: int, given: Packed) -> int:
    counted = YAKUMAN_HAN if yakuman else min(han, YAKUMAN_HAN)
    points: int = POINTS[given.dealer, counted, fu // FU_STEP]
    return max(yakuman, 1) * points


@inlined
def _in_three_suits(mask: int) -> bool:
    return mask & mask >> KINDS & mask >> 2 * KINDS & SUIT != 0


@inlined
def _count(mask: int) -> int:
    count = 0
    while mask:  # LLVM makes one instruction of this loop
        mask &= mask - 1
        count += 1
    return count
