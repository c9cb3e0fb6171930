"""A riichi table's rates and costs, as the arrays of the backward pass."""

from functools import cache

import numpy as np

from drawodds.mahjong.opponents import Opponents
from drawodds.mahjong.tiles import TILES
from drawodds.strategy.graph.model import Floats
from drawodds.strategy.mahjong.backward import Turn
from drawodds.strategy.mahjong.quick_score import points_by_grade

POINT_UNIT = 100  # every payment is a multiple of it, and a plan's payoffs count these


def turn_of(opponents: Opponents, *, dealer: bool, closed: bool, danger: float | None) -> Turn:
    """`danger` is that of a random unseen tile, if another player has declared riichi."""
    ends = [
        opponents.endings(against_riichi=danger is not None, declared=declared)
        for declared in (False, True)
    ]
    thrown = [
        [opponents.readiness(tile, closed=closed, declared=declared) for tile in range(len(TILES))]
        for declared in (False, True)
    ]
    return Turn(
        payoffs=_payoffs(opponents, dealer),
        lasts=1 - np.array(ends, np.float64),
        thrown=np.array(thrown, np.float64),
        ready=opponents.ready / POINT_UNIT,
        risk=opponents.later_risk(danger or 0) / POINT_UNIT,
        stake=opponents.declaring / POINT_UNIT,
        may_declare=closed,
    )


@cache
def _payoffs(opponents: Opponents, dealer: bool) -> Floats:
    def points(han: int) -> Floats:
        return np.array([points_by_grade(dealer, way, han) for way in (False, True)], np.float64)

    declared = sum(chance * points(1 + han) for han, chance in enumerate(opponents.extra_han))
    scores = np.array([points(0), declared])
    return np.asarray((scores + opponents.win * (scores > 0)) / POINT_UNIT)
