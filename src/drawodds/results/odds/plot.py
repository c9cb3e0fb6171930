"""The chart of the answers to a question."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import gcd, lcm
from typing import TYPE_CHECKING

from drawodds.base.language import tr
from drawodds.base.statistics import wilson
from drawodds.base.text import counted, printable
from drawodds.results.data import as_number
from drawodds.results.document import scale_as_chances
from drawodds.results.odds.report import label
from drawodds.results.odds.sweeps import axes_of, lines_along
from drawodds.results.types.odds import Answer, Odds, Outcome

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BAR_SERIES = 4
_MOST_SERIES = 20
_MOST_BARS = 150  # in one series; more would each be thinner than a few pixels


def _heights(items: Sequence[Answer | Outcome]) -> list[float]:
    return [float("nan") if item.probability is None else item.probability for item in items]


def _errors(items: Sequence[Answer | Outcome]) -> list[list[float]] | None:
    if not any(item.interval for item in items):
        return None
    return [
        [
            abs(item.interval[end] - (item.probability or 0)) if item.interval else 0
            for item in items
        ]
        for end in (0, 1)
    ]


def draw(axes: "Axes", result: Odds) -> tuple[str, str]:
    answers, first = result.answers, result.answers[0]
    by_mean = first.kind == "distribution" and (first.draw is not None or bool(first.copies))
    axes.set_ylabel(tr("share") if result.share else tr("mean") if by_mean else tr("chance"))
    axes.locator_params("x", integer=True)
    if result.share or by_mean:
        answers = tuple(replace(a, probability=a.mean, interval=a.mean_interval) for a in answers)
    if first.kind == "distribution" and not (result.share or by_mean):
        _distributions(axes, result)
    elif swept := axes_of(first):
        lines = list(lines_along(result, answers, 0).items())
        shown = lines[:: -(-len(lines) // _MOST_SERIES)]
        for name, own in shown:
            places = [axes_of(each)[0].number for each in own]
            axes.errorbar(places, _heights(own), _errors(own), marker="o", label=printable(name))
        some = tr(" ({count} of {total:,} lines)", count=len(shown), total=len(lines)) * (
            shown != lines
        )
        axes.set_xlabel(printable(swept[0].meaning) + some)
    else:
        bars = axes.bar(range(len(answers)), _heights(answers), 0.6, yerr=_errors(answers))
        axes.set_xticks(range(len(answers)), [answer.seat or tr("the deal") for answer in answers])
        axes.bar_label(bars, fmt=lambda chance: f"{100 * chance:.4g}%", padding=2)
        axes.set_xlabel(tr("seat"))
    if result.target is not None:
        axes.axhline(float(result.target), color="black", linestyle="--", label=tr("target"))
    if result.share or not by_mean:
        scale_as_chances(axes)
    given = "".join(
        tr(", given {condition}", condition=condition) for condition in result.setup.given
    )
    given += (
        tr(", after {steps}", steps=counted(len(result.setup.steps), "step"))
        if result.setup.steps
        else ""
    )
    if result.method == "exact":
        return result.question + given, tr("exact")
    cut = "" if result.finished else tr(", cut short")
    return result.question + given, tr(
        "estimate from {dealt:,} deals{cut}, with 95% intervals", dealt=result.dealt, cut=cut
    )


def _distributions(axes: "Axes", result: Odds) -> None:
    answers = _spread_sample(result.answers)
    values = sorted({outcome.value for each in answers for outcome in each.distribution or ()})
    values = values or [0]
    unit = lcm(*(value.denominator for value in values))
    step = Fraction(gcd(*(int((value - values[0]) * unit) for value in values)) or 1, unit)
    span = _span_of_a_bar(values[-1] - values[0], step)
    origin, count = values[0] % step, len(answers)
    for index, answer in enumerate(answers):
        outcomes, name = _in_ranges(answer, origin, span), label(result, answer)
        centres = [float(outcome.value + (span - step) / 2) for outcome in outcomes]
        if count > _MOST_BAR_SERIES:
            axes.errorbar(centres, _heights(outcomes), _errors(outcomes), marker=".", label=name)
        else:
            width = 0.8 * float(span) / count
            places = [centre + (index - (count - 1) / 2) * width for centre in centres]
            axes.bar(places, _heights(outcomes), width, yerr=_errors(outcomes), label=name)
    ranges = tr(", in ranges of {span:,}", span=as_number(span)) if span > step else ""
    some = (
        tr(" ({count} of {total:,} answers)", count=count, total=len(result.answers))
        if count < len(result.answers)
        else ""
    )
    axes.set_xlabel(tr("value") + ranges + some)


def _spread_sample(answers: Sequence[Answer]) -> list[Answer]:
    """Every seat's answer, for as many evenly spaced sizes of a sweep as a legend can hold."""
    seats = len({answer.seat for answer in answers})
    sizes = len(answers) // seats
    shown = min(sizes, max(_MOST_SERIES // seats, 2))
    chosen = {(sizes - 1) * place // max(shown - 1, 1) for place in range(shown)}
    return [answer for index, answer in enumerate(answers) if index // seats in chosen]


def _span_of_a_bar(extent: int | Fraction, step: Fraction) -> Fraction:
    """A round multiple of the step between values, so that each bar covers as many of them."""
    if extent < step * _MOST_BARS:
        return step
    start = step if step.denominator == 1 else Fraction(1, 10**20)
    spans = (start * digit * 10**power for power in range(40) for digit in (1, 2, 5))
    return Fraction(next(span for span in spans if extent < span * _MOST_BARS))


def _in_ranges(answer: Answer, origin: Fraction, span: Fraction) -> list[Outcome]:
    """One outcome for each range of values, named by the first."""
    ranges: dict[Fraction, list[Outcome]] = {}
    for outcome in answer.distribution or ():
        ranges.setdefault(outcome.value - (outcome.value - origin) % span, []).append(outcome)
    return [
        Outcome(
            value=first,
            probability=sum(each.probability for each in outcomes),
            interval=wilson(sum(each.hits or 0 for each in outcomes), answer.trials)
            if answer.trials
            else None,
        )
        for first, outcomes in ranges.items()
    ]
