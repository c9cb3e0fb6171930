"""Results as a labelled PNG or SVG. Importing this module imports matplotlib."""

import io
import logging
import textwrap
import warnings
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import gcd, lcm
from pathlib import Path

from drawodds.base.errors import DrawoddsError, missing_extra
from drawodds.base.files import check_target, replace_file
from drawodds.base.results import Answer, Choices, Odds, Outcome, Play
from drawodds.base.statistics import wilson
from drawodds.base.text import counted, printable, quote
from drawodds.reports.data import as_number
from drawodds.reports.document import action, place_in_range, worth
from drawodds.reports.odds import label

try:
    import matplotlib as mpl
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.text import Text
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    from drawodds.reports.fonts import fonts_for
except ImportError:
    raise missing_extra("--plot", "plot") from None

_MOST_DISCARDS = 5
_MOST_CHOICES = 12
_MOST_BAR_SERIES = 4
_MOST_SERIES = 20
_MOST_BARS = 150  # in one series; more would each be thinner than a few pixels


def check_plot_path(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg"):
        raise DrawoddsError(f"--plot writes a .png or .svg file, not {quote(path)}")
    check_target(path)


def save_plot(result: Odds | Play | Choices, path: Path) -> list[str]:
    """Returns what the user should be told of the chart."""
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    image = io.BytesIO()
    with mpl.rc_context(), warnings.catch_warnings(action="ignore"):
        mpl.rcParams["text.parse_math"] = mpl.rcParams["text.usetex"] = False
        mpl.rcParams["svg.fonttype"] = "none"
        figure = Figure(figsize=(8, 4.8), dpi=150, layout="constrained")
        axes = figure.add_subplot()
        title, method = _draw(axes, result)
        figure.suptitle("\n".join(textwrap.wrap(printable(title), 70, max_lines=3)))
        axes.set_title(printable(f"{result.setup.game}; {method}"), fontsize="small")
        axes.set_axisbelow(True)
        axes.spines[["top", "right"]].set_visible(False)
        if axes.get_legend_handles_labels()[1]:
            axes.legend(frameon=False, fontsize="small")
        missing = _set_fonts(figure)
        figure.savefig(image, format=path.suffix.lower()[1:])
    replace_file(path, image.getvalue())
    if missing and path.suffix.lower() == ".png":  # an SVG is drawn with its viewer's fonts
        return [
            f"no installed font has {quote(missing)}, so the chart shows boxes. "
            "Install one, such as Noto Sans CJK for Chinese, or plot to an .svg file."
        ]
    return []


def _draw(axes: Axes, result: Odds | Play | Choices) -> tuple[str, str]:
    """Returns the chart's title and method."""
    if isinstance(result, Choices):
        return _choices(axes, result)
    titles = _odds(axes, result) if isinstance(result, Odds) else _play(axes, result)
    axes.grid(axis="y", alpha=0.3)
    if not (isinstance(result, Odds) and _shows_means(result)):
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_ylim(bottom=0)
    return titles


def _shows_means(result: Odds) -> bool:
    first = result.answers[0]
    return first.kind == "distribution" and first.draw is not None and not result.share


def _set_fonts(figure: Figure) -> str:
    """Returns the characters that no font has."""
    texts = figure.findobj(Text)
    families, missing = fonts_for("".join(text.get_text() for text in texts))
    for text in texts:
        text.set_fontfamily(families)
    return missing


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


def _odds(axes: Axes, result: Odds) -> tuple[str, str]:
    answers = result.answers
    axes.set_ylabel("chance")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    as_means = result.share or _shows_means(result)
    if as_means:
        answers = tuple(replace(a, probability=a.mean, interval=a.mean_interval) for a in answers)
        axes.set_ylabel("share" if result.share else "mean")
    if answers[0].kind == "distribution" and not as_means:
        _distributions(axes, result)
    elif place_in_range(answers[0]):
        for seat in dict.fromkeys(answer.seat for answer in answers):
            own = [answer for answer in answers if answer.seat == seat]
            places = [n for each in own for n in (each.deal or {}).values() or [each.draw or 0]]
            axes.errorbar(places, _heights(own), _errors(own), marker="o", label=seat)
        swept = answers[0].deal
        axes.set_xlabel(f"cards in {', '.join(swept)}" if swept else "cards drawn")
    else:
        bars = axes.bar(range(len(answers)), _heights(answers), 0.6, yerr=_errors(answers))
        axes.set_xticks(range(len(answers)), [answer.seat or "the deal" for answer in answers])
        axes.bar_label(bars, fmt=lambda chance: f"{100 * chance:.4g}%", padding=2)
        axes.set_xlabel("seat")
    given = "".join(f", given {condition}" for condition in result.setup.given)
    given += f", after {counted(len(result.setup.steps), 'step')}" if result.setup.steps else ""
    if result.method == "exact":
        return result.question + given, "exact"
    cut = "" if result.finished else ", cut short"
    return result.question + given, f"estimate from {result.dealt:,} deals{cut}, with 95% intervals"


def _distributions(axes: Axes, result: Odds) -> None:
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
    ranges = f", in ranges of {as_number(span):,}" if span > step else ""
    some = f" ({count} of {len(result.answers):,} answers)" if count < len(result.answers) else ""
    axes.set_xlabel(f"value{ranges}{some}")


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


def _choices(axes: Axes, result: Choices) -> tuple[str, str]:
    shown, is_chance = result.choices[:_MOST_CHOICES], result.kind == "probability"
    names = [textwrap.fill(printable(action(each)), 40, max_lines=2) for each in shown]
    bars = axes.barh(range(len(shown)), [each.value for each in shown], 0.6, tick_label=names)
    axes.bar_label(bars, [worth(each.fraction, is_chance=is_chance) for each in shown], padding=2)
    axes.invert_yaxis()
    axes.set_xlabel("chance" if is_chance else "mean")
    if is_chance:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    some = f", the best {len(shown)} of {len(result.choices):,} choices"
    return f"{result.hand}, goal {result.goal}", "exact" + some * (shown != result.choices)


def _play(axes: Axes, result: Play) -> tuple[str, str]:
    draws = range(1, result.draws + 1)
    curves = {f"discard {d.card}": d.win_by for d in (result.discards or ())[:_MOST_DISCARDS]}
    for name, chances in (curves or {"best play": result.win_by}).items():
        if chances is not None:
            axes.plot(draws, chances, marker=".", label=printable(name))
    if result.floor:
        axes.plot(draws, result.floor.win_by, "k--", label="exact floor")
    axes.set_xlabel("draws")
    axes.set_ylabel("chance to have won")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    method = "estimate, with detours" if result.estimate else f"exact, {result.play} play"
    return f"{result.hand}, goal {result.goal}", method
