"""The scores of `mahjong.scoring.score`, for kernels.

A grade is a win's yakuman, fu and han in one small number, without riichi and concealed red fives.
Each further han adds 1 to it, so one reading serves for them all, and a table gives the points.

A mask has a bit for each tile, and a run is marked at its lowest tile. The concealed tiles are four
masks: those held at least once, twice, three times and four times. Once the pair is chosen, the
lowest tile left starts a triplet if it can, and else a run. That misses only the readings in which
three triplets in a row are three equal runs, which are tried afterwards.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.kernels.jit import inlined, kernel
from drawodds.kernels.picks import bit_count
from drawodds.mahjong import tiles as names
from drawodds.mahjong.scoring import Conditions, conditions, payment, yaku
from drawodds.mahjong.scoring.fu import (
    BASE_FU,
    CLOSED_FU,
    LEAST_FU,
    SELF_DRAW_FU,
    SEVEN_PAIRS_FU,
    WAIT_FU,
    set_fu,
)
from drawodds.mahjong.scoring.readings import set_of
from drawodds.mahjong.scoring.yaku import YAKUMAN_HAN
from drawodds.mahjong.tiles import FULL_HAND_SETS, KINDS, PAIRS


def mask_of(tiles: Iterable[int]) -> int:
    return sum(1 << tile for tile in set(tiles))


TILES = len(names.TILES)
WINDS, DRAGONS = mask_of(conditions.WINDS), mask_of(conditions.DRAGONS)
HONOURS, ORPHANS, GREEN = WINDS | DRAGONS, mask_of(names.ORPHANS), mask_of(yaku.GREEN)
SUIT, ONES = mask_of(range(KINDS)), mask_of(yaku.SUIT_STARTS)
SEVENS, RUN_STARTS = ONES << 6, mask_of(filter(names.is_run, range(TILES)))
RUN = 0b111
DORA_BITS, MOST_DORA = 6, 10

FU_STEP, MOST_FU = 5, 170
_NO_YAKU, _YAKU, _YAKUMAN = range(3)  # a grade's first digit; each further yakuman adds 1
_MOST_YAKUMAN = 4
_FU_STEPS = MOST_FU // FU_STEP + 1  # of its second digit
_HANS = YAKUMAN_HAN + 4  # of its last, with room for three red fives
WITH_YAKU = _YAKU * _FU_STEPS * _HANS  # the least grade that has one. 0 is no complete hand.

Masks = tuple[int, int, int, int]
_Sets = tuple[int, int, int, int]  # concealed: runs, triplets, how many runs come twice, the pair


class Packed(NamedTuple):
    dealer: int
    closed: int
    on_discards: int  # whether to grade a win on a discard too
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
    dora_held: int  # with their red fives


def masks_of(tiles: Sequence[int]) -> Masks:
    once, twice, thrice, four_times = (
        mask_of(tile for tile, copies in enumerate(tiles) if copies > fewer) for fewer in range(4)
    )
    return once, twice, thrice, four_times


@cache
def points_by_grade(dealer: bool, on_discard: bool, declared_han: int) -> NDArray[np.int64]:
    """`declared_han` is 0 without riichi. With it, it is 1, and more for ura dora and ippatsu."""

    def collected(basic: int) -> int:
        return payment.collected(basic, dealer, on_discard)

    points = np.zeros((_YAKUMAN + _MOST_YAKUMAN, _FU_STEPS, _HANS), np.int64)
    for fu in SEVEN_PAIRS_FU, *range(BASE_FU, MOST_FU + 1, 10):
        by_han = [collected(payment.basic_points(han + declared_han, fu)) for han in range(_HANS)]
        points[_NO_YAKU if declared_han else _YAKU : _YAKUMAN, fu // FU_STEP] = by_han
    for more in range(_MOST_YAKUMAN):
        points[_YAKUMAN + more] = collected((1 + more) * payment.YAKUMAN)
    return points.ravel()


def packed(given: Conditions, melded_reds: int = 0, *, on_discards: bool = True) -> Packed:
    if len(given.dora) > MOST_DORA:
        raise ValueError(f"at most {MOST_DORA} dora can be scored, not {len(given.dora)}")
    sets = [set_of(meld) for meld in given.melds]
    return Packed(
        dealer=int(given.dealer),
        closed=int(given.closed),
        on_discards=int(on_discards),
        seat_wind=1 << given.seat_wind,
        round_wind=1 << given.round_wind,
        dora=sum((tile + 1) << (DORA_BITS * place) for place, tile in enumerate(given.dora)),
        melds=len(sets),
        tiles=mask_of(tile for each in sets for tile in each.tiles),
        runs=mask_of(each.low for each in sets if each.run),
        triplets=mask_of(each.low for each in sets if not each.run),
        kans=sum(each.kan for each in sets),
        closed_kans=sum(each.concealed for each in sets),
        fu=sum(map(set_fu, sets)),
        dora_held=melded_reds + sum(each.tiles.count(tile) for each in sets for tile in given.dora),
    )


@kernel
def quick_grades(held: Masks, won: int, given: Packed) -> tuple[int, int]:
    """By self-draw, and on a discard. `won` is the mask of the winning tile."""
    once, twice, thrice, _ = held
    drawn = thrown = 0  # the best reading's ranks
    if not once & won:
        return 0, 0
    if not (given.melds or thrice):
        if once == ORPHANS and bit_count(twice) == 1:
            drawn = thrown = _rank(1, 0, 0)
        elif once == twice and bit_count(twice) == PAIRS:
            drawn = thrown = _rank(0, 2, SEVEN_PAIRS_FU)
    while twice:
        pair = twice & -twice
        twice ^= pair
        runs, triplets, twins = _split(_take(_take(held, pair), pair), given.melds)
        if twins < 0:
            continue
        rows = triplets & triplets >> 1 & triplets >> 2 & RUN_STARTS
        row = 0  # the triplets that are read as runs: at first none
        while True:
            sets = runs | row, triplets ^ (row * RUN), twins + (row != 0) + (row & runs != 0), pair
            by_draw, by_discard = _ranks(sets, won, given)
            drawn, thrown = max(drawn, by_draw), max(thrown, by_discard)
            if not rows:
                break
            row = rows & -rows
            rows ^= row
    if not drawn:
        return 0, 0
    han, yakuman = _tile_yaku(once | given.tiles, thrice, given)
    dora = _dora(held, given)
    drawn = _grade(drawn + _rank(yakuman, han + given.closed, 0), dora)  # menzen tsumo
    return drawn, _grade(thrown + _rank(yakuman, han, 0), dora) if given.on_discards else 0


@inlined
def _rank(yakuman: int, han: int, fu: int) -> int:
    """No reading has over twice another's fu, so one with more han never scores less."""
    return yakuman << 16 | han << 8 | fu


@inlined
def _grade(rank: int, dora: int) -> int:
    yakuman, han, fu = rank >> 16, rank >> 8 & 0xFF, rank & 0xFF
    kind = _YAKU + yakuman if han or yakuman else _NO_YAKU
    return (kind * _FU_STEPS + fu // FU_STEP) * _HANS + min(han + dora, YAKUMAN_HAN)


@inlined
def _dora(held: Masks, given: Packed) -> int:
    count, dora = given.dora_held, given.dora
    while dora:
        for tiles in held:
            count += tiles >> (dora & (1 << DORA_BITS) - 1) - 1 & 1
        dora >>= DORA_BITS
    return count


@inlined
def _ranks(sets: _Sets, won: int, given: Packed) -> tuple[int, int]:
    """Of one reading, with the wait that pays best: by self-draw, and on a discard."""
    runs, triplets, _, pair = sets
    concealed = bit_count(triplets) + given.closed_kans
    han, yakuman = _set_yaku(sets, concealed, given)
    valued = (pair & DRAGONS != 0) + (pair == given.seat_wind) + (pair == given.round_wind)
    fu = given.fu + 4 * (bit_count(triplets) + bit_count(triplets & ORPHANS)) + 2 * valued
    if given.closed and not fu and won & (runs & ~SEVENS | (runs & ~ONES) << 2):
        return _rank(yakuman, han + 1, BASE_FU), _rank(yakuman, han + 1, LEAST_FU)  # pinfu
    if won & (pair | runs << 1 | runs & SEVENS | (runs & ONES) << 2):
        fu += WAIT_FU
    drawn = _rank(yakuman, han, _rounded(fu + SELF_DRAW_FU))
    if given.on_discards and won & triplets & ~(runs | runs << 1 | runs << 2):
        han, yakuman = _set_yaku(sets, concealed - 1, given)  # the discard opens its triplet
        fu -= 4 if won & ORPHANS else 2
    return drawn, _rank(yakuman, han, _rounded(fu + CLOSED_FU * given.closed))


@inlined
def _rounded(fu: int) -> int:
    return max((BASE_FU + fu + 9) // 10 * 10, LEAST_FU)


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
    han = (tiles & ORPHANS == 0) + 2 * (tiles & ~ORPHANS == 0)  # tanyao, honroutou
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
def _set_yaku(sets: _Sets, concealed: int, given: Packed) -> tuple[int, int]:
    """The han and the yakuman of the concealed sets and the melds together, but for pinfu."""
    runs, triplets, twins, pair = sets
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
    dragons, winds = bit_count(triplets & DRAGONS), bit_count(triplets & WINDS)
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
def _in_three_suits(mask: int) -> bool:
    return mask & mask >> KINDS & mask >> 2 * KINDS & SUIT != 0
