"""A comparison's report, rows and chart."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from drawodds.base.language import tr
from drawodds.base.text import counted, printable
from drawodds.results.document import (
    Document,
    Grid,
    Row,
    percent,
    ratio,
    scale_as_chances,
    setup_rows,
)
from drawodds.results.types.comparison import Comparison, ComparisonRow
from drawodds.results.types.odds import Answer, figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FEW_ROWS = 8  # these need no highlights
_MOST_POINTS = 40


def _label(line: ComparisonRow, *, named: bool = True) -> str:
    name = " ".join(line.name.split()) if named or not line.card else ""
    return ": ".join(filter(None, [name, line.card, line.case]))


def _cell(answer: Answer | None) -> str:
    if answer is None:
        return "-"
    if (value := figure(answer)) is None:
        return tr("no such deal")
    is_estimate = answer.method == "simulation"
    text = percent(value, 2 - is_estimate) if answer.kind == "probability" else f"{value:,.3f}"
    return ("~" if is_estimate else "") + text + ("*" if answer.meets_target else "")


def _difference(line: ComparisonRow, difference: float | None) -> str:
    if difference is None:
        return ""
    is_estimate = any(answer and answer.method == "simulation" for answer in line.answers)
    text = f"{100 * difference:+.{2 - is_estimate}f}" if line.is_chance else f"{difference:+,.3f}"
    unsigned = text if text.strip("+-0.") else text[1:]  # what rounds to nothing has no sign
    return "~" * is_estimate + (unsigned if difference else "0")


def _readings(lines: Iterable[ComparisonRow]) -> Iterator[ComparisonRow]:
    for line in lines:
        yield line
        if line.distinct_question:
            others = tuple(
                answer and answer.distinct and replace(answer.distinct, method=answer.method)
                for answer in line.answers
            )
            case = tr("with a different card for each role")
            yield replace(line, answers=others, case=", ".join(filter(None, [line.case, case])))


def _grid(result: Comparison, lines: Iterable[ComparisonRow], title: str, *, named: bool) -> Grid:
    changes = [tr("change")] if len(result.decks) == 2 else [f"{n} - 1" for n in range(2, 9)]
    headings = ["", *result.decks, *changes[: len(result.decks) - 1]]
    rows = [
        [
            _label(line, named=named),
            *map(_cell, line.answers),
            *(_difference(line, each) for each in line.differences),
        ]
        for line in _readings(lines)
    ]
    return Grid(headings, "<" + ">" * (len(headings) - 1), rows, title)


def report(result: Comparison) -> Document:
    lines, document = result.lines, Document()
    weakest = tr("Weakest cards of {deck}", deck=result.decks[-1])
    for title, places in ((tr("Largest differences"), result.largest), (weakest, result.weakest)):
        if places and len(lines) > _FEW_ROWS:
            document.append(_grid(result, (lines[at] for at in places), title, named=True))
    for name, group in groupby(lines, lambda line: line.name if line.card else ""):
        document.append(_grid(result, group, name, named=False))
    return [*document, _understood(result)]


def _situation(line: ComparisonRow) -> list[tuple[str, str]]:
    return setup_rows(line.setup)[1:]


def _understood(result: Comparison) -> list[str]:
    sizes = zip(result.decks, result.sizes, strict=True)
    facts = [(tr("Decks"), ", ".join(f"{name} ({counted(size, 'card')})" for name, size in sizes))]
    situations = [_situation(line) for line in result.lines]
    shared = [row for first in situations[:1] for row in first if all(row in s for s in situations)]
    facts += shared
    described: dict[object, tuple[str, str]] = {}
    for line, situation in zip(result.lines, situations, strict=True):
        parts = [] if line.question == line.name else [line.question]
        parts += [" ".join(row).strip() for row in situation if row not in shared]
        label = (
            tr("{name}, as for {card}", name=line.name, card=line.card) if line.card else line.name
        )
        text = " ".join("; ".join(parts).split())
        described.setdefault(line.name if line.card else (line.name, text), (label, text))
    facts += described.values()
    facts += [(tr("Note"), note) for note in result.setup.notes]
    method = tr("Method: exact count of all deals.")
    if result.seed is not None:
        method = tr(
            "Method: exact counts, but ~ marks an estimate by simulation. Seed {seed}.",
            seed=result.seed,
        )
    return [*(tr("{label}: {text}", label=name, text=text) for name, text in facts if text), method]


def rows(result: Comparison) -> Iterator[Row]:
    yield [
        *("name", "card", "case", "question", "deck", "method"),
        *("value", "numerator", "denominator", "low", "high", "difference"),
    ]
    for line in _readings(result.lines):
        differences = None, *line.differences
        for deck, answer, difference in zip(result.decks, line.answers, differences, strict=True):
            if answer:
                is_chance = answer.kind == "probability"
                exactly = ratio(answer.fraction if is_chance else answer.mean_fraction)
                ends = answer.interval or answer.mean_interval or (None, None)
                about = line.name, line.card, line.case, line.question, deck, answer.method
                yield [*about, figure(answer), *exactly, *ends, difference]


def draw(axes: "Axes", result: Comparison) -> tuple[str, str]:
    """The curve: the first question that has a row for each card, or else all the chances."""
    name = next((line.name for line in result.lines if line.card), None)
    lines = [line for line in result.lines if line.card and line.name == name]
    lines = lines or [line for line in result.lines if line.is_chance] or list(result.lines)
    for deck, label in enumerate(result.decks):
        points = {
            at: y for at, line in enumerate(lines) if (y := figure(line.answers[deck])) is not None
        }
        axes.plot(list(points), list(points.values()), "o-", label=printable(label).lstrip("_"))
    labels = [textwrap.shorten(printable(_label(line, named=False)), 28) for line in lines]
    size = "small" if len(lines) <= _MOST_POINTS else 4
    axes.set_xticks(range(len(lines)), labels, rotation=50, ha="right", fontsize=size)
    if all(line.is_chance for line in lines):
        scale_as_chances(axes)
    return name or tr("Comparison"), tr("exact") if result.seed is None else tr("estimate")
