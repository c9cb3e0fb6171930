"""The report, rows and chart of the choices of a first step."""

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from drawodds.base.language import tr
from drawodds.base.text import counted, printable
from drawodds.results.document import (
    Document,
    Grid,
    Row,
    action,
    bar_lengths,
    percent_tick,
    ratio,
    restatement,
    worth,
)
from drawodds.results.types.choices import Choice, Choices

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_CHOICES = 12  # in a chart
_MOST_ROWS = 8
_MOST_TIES = 5


def report(result: Choices) -> Document:
    return _report(result, len(result.choices))


def brief(result: Choices) -> Document:
    return _report(result, _MOST_ROWS)


def _report(result: Choices, most: int) -> Document:
    is_chance = result.kind == "probability"
    heading, shown = tr("chance") if is_chance else tr("mean"), result.choices[:most]
    opening = [
        *restatement(result.setup, dealt=len(result.setup.seats) > 1),
        tr("Hand: {hand}", hand=result.hand),
        tr("Goal: {goal}", goal=" ".join(result.goal.split())),
    ]
    value = worth(result.fraction, is_chance=is_chance)
    summary = [
        tr(
            "Best: {best}",
            best=_best([each for each in result.choices if each.fraction == result.fraction]),
        ),
        f"{heading.capitalize()}: {value} = {result.fraction}",
    ]
    rows = [
        [
            action(each),
            "" if each.mulligan else each.keep,
            worth(each.fraction, is_chance=is_chance),
        ]
        for each in shown
    ]
    bars = bar_lengths([each.value for each in shown])
    closing = [tr("Method: exact count of all deals.")]
    if hidden := len(result.choices) - len(shown):
        closing.append(
            tr("--all lists {more_choices}.", more_choices=counted(hidden, "more choice")),
        )
    return [
        summary,
        Grid([tr("choice"), tr("leaves"), heading], "<<>", rows, "", bars, 3),
        [*opening, *closing],
    ]


def _best(tied: list[Choice]) -> str:
    names = list(map(action, tied[:_MOST_TIES]))
    if len(tied) > _MOST_TIES:
        names.append(tr("{number:,} more", number=len(tied) - _MOST_TIES))
    return tr("; or ").join(names) + (tr(" (equally good)") if len(tied) > 1 else "")


def rows(result: Choices) -> Iterator[Row]:
    yield ["mulligan", "throw", "keep", "value", "numerator", "denominator"]
    for each in result.choices:
        yield [
            each.mulligan,
            each.throw,
            each.keep,
            each.value,
            *ratio(each.fraction),
        ]


def draw(axes: "Axes", result: Choices) -> tuple[str, str]:
    shown, is_chance = result.choices[:_MOST_CHOICES], result.kind == "probability"
    names = [textwrap.fill(printable(action(each)), 40, max_lines=2) for each in shown]
    bars = axes.barh(range(len(shown)), [each.value for each in shown], 0.6, tick_label=names)
    axes.bar_label(bars, [worth(each.fraction, is_chance=is_chance) for each in shown], padding=2)
    axes.invert_yaxis()
    axes.set_xlabel(tr("chance") if is_chance else tr("mean"))
    if is_chance:
        axes.xaxis.set_major_formatter(percent_tick)
    some = tr(
        ", the best {count} of {total:,} choices",
        count=len(shown),
        total=len(result.choices),
    )
    return tr("{hand}, goal {goal}", hand=result.hand, goal=result.goal), tr("exact") + some * (
        shown != result.choices
    )
