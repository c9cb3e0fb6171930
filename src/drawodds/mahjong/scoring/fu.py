"""Fu, the small points of a reading."""

from drawodds.mahjong.scoring.conditions import DRAGONS, Conditions
from drawodds.mahjong.scoring.readings import ONE_TILE, TWO_SIDED, Reading, Set
from drawodds.mahjong.tiles import ORPHANS, SEVEN_PAIRS, THIRTEEN_ORPHANS

BASE_FU, SEVEN_PAIRS_FU, SELF_DRAW_FU, WAIT_FU = 20, 25, 2, 2
CLOSED_FU = 10  # of a closed hand that wins on a discard
LEAST_FU = 30  # but for seven pairs, and pinfu by self-draw


def fu_of(reading: Reading, conditions: Conditions) -> int:
    if reading.form == THIRTEEN_ORPHANS:
        return 0
    if reading.form == SEVEN_PAIRS:
        return SEVEN_PAIRS_FU
    if is_pinfu(reading, conditions):
        return LEAST_FU if conditions.on_discard else BASE_FU
    fu = BASE_FU + sum(map(set_fu, reading.sets)) + _pair_fu(reading, conditions)
    fu += CLOSED_FU * conditions.closed if conditions.on_discard else SELF_DRAW_FU
    fu += WAIT_FU if reading.wait == ONE_TILE else 0
    return max(fu + -fu % 10, LEAST_FU)


def is_pinfu(reading: Reading, conditions: Conditions) -> bool:
    return (
        conditions.closed
        and reading.wait == TWO_SIDED
        and not reading.triplets
        and not _pair_fu(reading, conditions)
    )


def set_fu(group: Set) -> int:
    return 0 if group.run else 2 << ((group.low in ORPHANS) + group.concealed + 2 * group.kan)


def _pair_fu(reading: Reading, conditions: Conditions) -> int:
    valued = *DRAGONS, conditions.seat_wind, conditions.round_wind
    return 2 * valued.count(reading.pair)
