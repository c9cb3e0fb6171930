"""A comparison's report, rows and chart."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, cast

from drawodds.base.language import tr
from drawodds.base.text import counted, printable
from drawodds.results.document import (
    Document,
    Grid,
    Row,
    percent,
    percent_tick,
    ratio,
    scale_as_chances,
    setup_rows,
)
from drawodds.results.types.comparison import Comparison, ComparisonRow
from drawodds.results.types.odds import Answer, figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FEW_ROWS = 8  # these need no highlights
_MOST_ROWS_OF_BARS, _MOST_POINTS = 12, 40
_LABEL_WIDTH, _INCHES_A_LINE, _MOST_INCHES = 40, 0.19, 30


def _remarked(text: str, line: ComparisonRow) -> str:
    return f"{text} ({line.remark})" if line.remark else text


def _heading(line: ComparisonRow) -> str:
    """Over the rows for each card, which need not repeat it."""
    return _remarked(line.name, line) if line.card else ""


def _label(line: ComparisonRow, *, named: bool = True) -> str:
    name = _remarked(" ".join(line.name.split()), line) if named or not line.card else ""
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
    for name, group in groupby(lines, _heading):
        document.append(_grid(result, group, name, named=False))
    return [*document, _understood(result)]


def _situation(line: ComparisonRow) -> list[tuple[str, str]]:
    """What differs is said for each deck, as in `Deal: a.toml: hand 5; b.toml: hand 7`."""
    if not line.setups:
        return setup_rows(line.setup)[1:]
    by_deck = {deck: setup_rows(setup)[1:] for deck, setup in line.setups.items()}
    situation = []
    for label in dict.fromkeys(label for facts in by_deck.values() for label, _ in facts):
        said = {deck: [fact for fact in by_deck[deck] if fact[0] == label] for deck in by_deck}
        shared = [
            fact for fact in next(iter(said.values())) if all(fact in s for s in said.values())
        ]
        different = [
            tr("{label}: {text}", label=deck, text=fact[1])
            for deck, facts in said.items()
            for fact in facts
            if fact not in shared
        ]
        situation += [*shared, (label, "; ".join(different))] if different else shared
    return situation


def _understood(result: Comparison) -> list[str]:
    sizes = zip(result.decks, result.sizes, strict=True)
    facts = [(tr("Decks"), ", ".join(f"{name} ({counted(size, 'card')})" for name, size in sizes))]
    situations = [_situation(line) for line in result.lines]
    shared = [row for first in situations[:1] for row in first if all(row in s for s in situations)]
    facts += shared
    described: dict[object, tuple[str, str]] = {}
    some_have_steps = any(line.then for line in result.lines)
    for line, situation in zip(result.lines, situations, strict=True):
        parts = [] if line.question == line.name else [line.question]
        if some_have_steps and not line.then:
            parts.append(tr("no steps, so only the cards that are dealt"))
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
        *("value", "numerator", "denominator", "low", "high", "difference", "remark"),
    ]
    for line in _readings(result.lines):
        differences = None, *line.differences
        for deck, answer, difference in zip(result.decks, line.answers, differences, strict=True):
            if answer:
                is_chance = answer.kind == "probability"
                exactly = ratio(answer.fraction if is_chance else answer.mean_fraction)
                ends = answer.interval or answer.mean_interval or (None, None)
                about = line.name, line.card, line.case, line.question, deck, answer.method
                yield [*about, figure(answer), *exactly, *ends, difference, line.remark]


def draw(axes: "Axes", result: Comparison) -> tuple[str, str]:
    """The first question that has a row for each card, or else all the chances."""
    first = next((line for line in result.lines if line.card), None)
    lines = [line for line in result.lines if first and line.card and line.name == first.name]
    lines = lines or [line for line in result.lines if line.is_chance] or list(result.lines)
    are_chances = all(line.is_chance for line in lines)
    decks = [printable(deck).lstrip("_") for deck in result.decks]
    if len(lines) <= _MOST_ROWS_OF_BARS:
        _draw_bars(axes, lines, decks)
        if are_chances:
            axes.xaxis.set_major_formatter(percent_tick)
    else:
        _draw_curves(axes, lines, decks)
        if are_chances:
            scale_as_chances(axes)
    title = tr("The chance for each deck") if are_chances else tr("The mean for each deck")
    method = tr("exact") if result.seed is None else tr("estimate")
    return (_heading(first) if first else title), method


def _draw_bars(axes: "Axes", lines: Sequence[ComparisonRow], decks: Sequence[str]) -> None:
    """They lie flat, so that there is room for whole labels and for the values."""
    thickness, handles = 0.8 / len(decks), []
    for deck in range(len(decks)):
        answers = [line.answers[deck] for line in lines]
        places = [at - 0.4 + (deck + 0.5) * thickness for at in range(len(lines))]
        bars = axes.barh(places, [figure(answer) or 0 for answer in answers], thickness)
        axes.bar_label(bars, list(map(_cell, answers)), padding=3, fontsize="small")
        handles.append(bars[0])
    labels = [textwrap.wrap(printable(_label(line, named=False)), _LABEL_WIDTH) for line in lines]
    axes.set_yticks(range(len(lines)), ["\n".join(label) for label in labels], fontsize="small")
    axes.set_ylim(len(lines) - 0.5, -0.5)
    axes.margins(x=0.15)  # for the longest bar's value
    axes.grid(axis="x", alpha=0.3)
    chart = cast("Figure", axes.figure)
    chart.legend(handles, decks, loc="outside lower center", ncols=2, frameon=False)
    lines_of_text = len(lines) * (max(len(decks), *map(len, labels)) + 1) + len(decks) / 2
    chart.set_figheight(min(1.6 + _INCHES_A_LINE * lines_of_text, _MOST_INCHES))


def _draw_curves(axes: "Axes", lines: Sequence[ComparisonRow], decks: Sequence[str]) -> None:
    for deck, label in enumerate(decks):
        points = {
            at: y for at, line in enumerate(lines) if (y := figure(line.answers[deck])) is not None
        }
        axes.plot(list(points), list(points.values()), "o-", label=label)
    shorten = partial(textwrap.shorten, width=28)
    short = (replace(x, name=shorten(x.name), card=x.card and shorten(x.card)) for x in lines)
    labels = [printable(_label(line, named=False)) for line in short]
    size = "small" if len(lines) <= _MOST_POINTS else 4
    axes.set_xticks(range(len(lines)), labels, rotation=50, ha="right", fontsize=size)
