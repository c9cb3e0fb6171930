"""A hand's score: that of its best reading."""

from collections.abc import Mapping
from dataclasses import dataclass

from drawodds.games.model import Counts
from drawodds.mahjong.scoring.conditions import Conditions
from drawodds.mahjong.scoring.fu import fu_of
from drawodds.mahjong.scoring.payment import YAKUMAN, basic_points, collected
from drawodds.mahjong.scoring.readings import Reading, readings
from drawodds.mahjong.scoring.yaku import yaku_of, yakuman_of


@dataclass(frozen=True)
class Score:
    yaku: Mapping[str, int]  # the han of each, with dora and red fives among them
    han: int
    fu: int
    points: int  # from all who pay, together


def score(tiles: Counts, winning_tile: int, red_fives: int, conditions: Conditions) -> Score | None:
    """None where the hand is no win or has no yaku.

    `tiles` are the concealed ones, with the winning tile. `red_fives` counts those in melds too.
    """
    found = list(readings(tiles, winning_tile, conditions))
    scores = [scored for each in found if (scored := _as_yakuman(each, conditions))] or [
        scored for each in found if (scored := _by_han(each, red_fives, conditions))
    ]
    return max(scores, key=lambda each: (each.points, each.han, each.fu), default=None)


def _as_yakuman(reading: Reading, conditions: Conditions) -> Score | None:
    if not (yakuman := yakuman_of(reading, conditions)):
        return None
    points = collected(YAKUMAN * len(yakuman), conditions.dealer, conditions.on_discard)
    return Score(yakuman, sum(yakuman.values()), fu_of(reading, conditions), points)


def _by_han(reading: Reading, red_fives: int, conditions: Conditions) -> Score | None:
    if not (yaku := yaku_of(reading, conditions)):
        return None
    bonuses = {"dora": sum(map(reading.tiles.count, conditions.dora)), "red fives": red_fives}
    yaku |= {name: han for name, han in bonuses.items() if han}
    han, fu = sum(yaku.values()), fu_of(reading, conditions)
    points = collected(basic_points(han, fu), conditions.dealer, conditions.on_discard)
    return Score(yaku, han, fu, points)
