"""The chart of best play: the chance to have won by each draw."""

from typing import TYPE_CHECKING

from drawodds.base.language import tr
from drawodds.base.text import printable
from drawodds.results.document import (
    scale_as_chances,
)
from drawodds.results.play_figures import has_floors
from drawodds.results.types.play import Play, Prospects

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_DISCARDS = 5  # in a chart


def _label(name: str, points: float | None, *, is_floor: bool) -> str:
    if points is None:
        return tr("{heading}, at least", heading=name) if is_floor else name
    if is_floor:
        return tr("{name}: at least {points:,.0f} points", name=name, points=points)
    return tr("{name}: {points:,.0f} points", name=name, points=points)


def draw(axes: "Axes", result: Play) -> tuple[str, str]:
    draws = range(1, result.draws + 1)
    curves: dict[str, Prospects] = {
        tr("discard {card}", card=each.card): each
        for each in (result.discards or ())[:_MOST_DISCARDS]
        if not each.forbidden
    }
    for name, hand in (curves or {tr("best play"): result}).items():
        if hand.win_by is not None:
            label = _label(printable(name), hand.points, is_floor=has_floors(result, hand))
            axes.plot(draws, hand.win_by, marker=".", label=label)
    if floor := result.floor:
        label = _label(tr("exact floor"), floor.points, is_floor=True)
        axes.plot(draws, floor.win_by, "k--", label=label)
    axes.set_xlabel(tr("draws"))
    axes.set_ylabel(tr("chance to have won"))
    axes.locator_params("x", integer=True)
    scale_as_chances(axes)
    method = tr("exact, optimal play") if result.play == "optimal" else tr("exact, direct play")
    if result.estimate:
        method = tr("estimate, at a table") if result.opponents else tr("estimate, with detours")
    return tr("{hand}, goal {goal}", hand=result.hand, goal=result.goal), method
