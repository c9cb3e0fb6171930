"""The report on the choices of a first step."""

from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.results.document import Document, Table, action, bar_lengths, restatement, worth
from drawodds.results.types import Choice, Choices

_MOST_ROWS = 32  # every way to hold five cards
_MOST_TIES = 5


def choices_report(result: Choices) -> Document:
    is_chance = result.kind == "probability"
    heading, shown = tr("chance") if is_chance else tr("mean"), result.choices[:_MOST_ROWS]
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
        closing.insert(
            0,
            tr(
                "--json and --csv list {more_choices}.", more_choices=counted(hidden, "more choice")
            ),
        )
    return [
        opening,
        summary,
        Table([tr("choice"), tr("leaves"), heading], "<<>", rows, "", bars, 3),
        closing,
    ]


def _best(tied: list[Choice]) -> str:
    names = list(map(action, tied[:_MOST_TIES]))
    if len(tied) > _MOST_TIES:
        names.append(tr("{number:,} more", number=len(tied) - _MOST_TIES))
    return tr("; or ").join(names) + (tr(" (equally good)") if len(tied) > 1 else "")
