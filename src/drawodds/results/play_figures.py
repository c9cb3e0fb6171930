"""Whether a figure of best play is exact, a floor or an estimate, and how it is written."""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from drawodds.base.language import tr
from drawodds.results.document import (
    percent,
)
from drawodds.results.types.play import Play, Prospects

_USEFUL_WIDTH = 38
_SHOWN_STEP = Fraction(1, 10_000)  # of a chance with two places


def is_scored(hand: Prospects) -> bool:
    return hand.points is not None


def has_floors(result: Play, hand: Prospects) -> bool:
    """Whether its values are those of direct play, which best play may beat."""
    return result.play != "optimal" and not hand.estimate and bool(hand.distance)


def is_all_floors(result: Play) -> bool:
    """Whether all its values are floors."""
    return result.play == "direct" and not result.opponents


def grouped(cards: Iterable[str]) -> str:
    """Tiles of one suit share its letter: `147m 25p`."""
    return re.sub(r"(?<=\b\d)([mpsz]) (?=\d\1\b)", "", " ".join(cards))


def useful_tiles(useful: Mapping[str, int] | None, *, full: bool) -> str:
    if not useful:
        return tr("none")
    kinds = " ".join(f"{card}({copies})" for card, copies in useful.items())
    brief = textwrap.shorten(grouped(useful), _USEFUL_WIDTH, placeholder=" ...")
    return f"{sum(useful.values())}: {kinds if full else brief}"


def points_text(points: float | None) -> str:
    return f"{points or 0:,.1f}"


def chance_text(win_by: Sequence[float] | None) -> str:
    return percent(win_by[-1], 2) if win_by else ""


def least_chance_text(win_by: Sequence[float]) -> str:
    """To follow "at least", where "<0.01%" and ">99.99%" would not do."""
    chance = win_by[-1]
    if chance < _SHOWN_STEP:
        return percent(0, 2)
    return percent(1 if chance == 1 else min(Fraction(chance), 1 - _SHOWN_STEP), 2)
