"""Results as a labelled PNG or SVG. Importing this module imports matplotlib."""

import io
import logging
import textwrap
import warnings
from pathlib import Path
from typing import Any

from drawodds.base.errors import DrawoddsError, missing_extra
from drawodds.base.files import check_target, replace_file
from drawodds.base.language import tr
from drawodds.base.statistics import SUSPICIOUS
from drawodds.base.text import counted, printable, quote
from drawodds.results.document import action, worth
from drawodds.results.types import Audit, Choices, Deals, Odds, Play, Prospects, Result

try:
    import matplotlib as mpl
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.text import Text
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    from drawodds.results.fonts import fonts_for
    from drawodds.results.odds_plot import draw_odds, scale_as_chances
except ImportError:
    raise missing_extra("--plot", "plot") from None

_MOST_DISCARDS = 5
_MOST_CHOICES = 12
_MOST_TESTS = 24
_WIDEST = 5  # times the expected
_PLAIN_TEXT: Any = {"text.parse_math": False, "text.usetex": False, "svg.fonttype": "none"}


def check_plot_path(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg"):
        raise DrawoddsError(tr("--plot writes a .png or .svg file, not {path}", path=quote(path)))
    check_target(path)


def make_figure(result: Result) -> tuple[Figure, str]:
    """The chart, and the characters in it that no font has."""
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    with mpl.rc_context(_PLAIN_TEXT), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(8, 4.8), dpi=150, layout="constrained")
        axes = figure.add_subplot()
        title, method = _draw(axes, result)
        figure.suptitle("\n".join(textwrap.wrap(printable(title), 70, max_lines=3)))
        axes.set_title(printable(method), fontsize="small")
        axes.set_axisbelow(True)
        axes.spines[["top", "right"]].set_visible(False)
        if axes.get_legend_handles_labels()[1]:
            axes.legend(frameon=False, fontsize="small")
        return figure, _set_fonts(figure)


def save_plot(result: Result, path: Path) -> list[str]:
    """Returns what the user should be told of the chart."""
    (figure, missing), image = make_figure(result), io.BytesIO()
    with mpl.rc_context(_PLAIN_TEXT), warnings.catch_warnings(action="ignore"):
        figure.savefig(image, format=path.suffix.lower()[1:])
    replace_file(path, image.getvalue())
    if missing and path.suffix.lower() == ".png":  # an SVG is drawn with its viewer's fonts
        return [
            tr(
                "no installed font has {missing}, so the chart shows boxes. Install one, such as "
                "Noto Sans CJK for Chinese, or plot to an .svg file.",
                missing=quote(missing),
            )
        ]
    return []


def _draw(axes: Axes, result: Result) -> tuple[str, str]:
    """Returns the chart's title and subtitle."""
    match result:
        case Odds():
            title, method = draw_odds(axes, result)
        case Play():
            title, method = _play(axes, result)
        case Choices():
            title, method = _choices(axes, result)
        case Deals():
            title, method = _deals(axes, result)
        case Audit():
            title, method = _audit(axes, result)
        case _:
            raise NotImplementedError(type(result))
    return title, f"{result.setup.game}; {method}"


def _set_fonts(figure: Figure) -> str:
    """Returns the characters that no font has."""
    texts = figure.findobj(Text)
    families, missing = fonts_for("".join(text.get_text() for text in texts))
    for text in texts:
        text.set_fontfamily(families)
    return missing


def _audit(axes: Axes, result: Audit) -> tuple[str, str]:
    """The tests' scales differ, so each is drawn as a part of what was expected."""
    tests = [test for test in result.tests if test.expected > 1e-9 or test.observed][:_MOST_TESTS]
    for failed, colour, name in (
        (False, "C0", tr("observed")),
        (True, "C3", tr("observed: suspicious")),
    ):
        own = [(at, t) for at, t in enumerate(tests) if (t.adjusted_p < SUSPICIOUS) == failed]
        if own:
            parts = [min(t.observed / (t.expected or 1e-300), _WIDEST) for _, t in own]
            bars = axes.barh([at for at, _ in own], parts, 0.6, color=colour, label=name)
            axes.bar_label(
                bars,
                [f"{t.observed:.3g} / {t.expected:.3g}" for _, t in own],
                padding=3,
                fontsize="small",
            )
    axes.axvline(1, color="black", linestyle="--", linewidth=1, label=tr("expected"))
    axes.set_yticks(range(len(tests)), [textwrap.shorten(printable(t.name), 40) for t in tests])
    axes.invert_yaxis()
    axes.set_xlim(right=axes.get_xlim()[1] * 1.6)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel(tr("observed mean, as a part of the expected"))
    verdict = tr("Suspicious") if result.suspicious else tr("No evidence of bias")
    return f"{verdict}: {counted(result.deals, 'deal')}", counted(len(result.tests), "test")


def _deals(axes: Axes, result: Deals) -> tuple[str, str]:
    shown = result.deals[:_MOST_CHOICES]
    cells = [[printable(hand) for hand in deal.values()] for deal in shown]
    axes.table(cells, colLabels=list(result.setup.seats), cellLoc="left", loc="upper center")
    axes.set_axis_off()
    return tr(
        "{count} of {sample_deals}",
        count=len(shown),
        sample_deals=counted(len(result.deals), "sample deal"),
    ), tr("seed {seed}", seed=result.seed)


def _choices(axes: Axes, result: Choices) -> tuple[str, str]:
    shown, is_chance = result.choices[:_MOST_CHOICES], result.kind == "probability"
    names = [textwrap.fill(printable(action(each)), 40, max_lines=2) for each in shown]
    bars = axes.barh(range(len(shown)), [each.value for each in shown], 0.6, tick_label=names)
    axes.bar_label(bars, [worth(each.fraction, is_chance=is_chance) for each in shown], padding=2)
    axes.invert_yaxis()
    axes.set_xlabel(tr("chance") if is_chance else tr("mean"))
    if is_chance:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    some = tr(
        ", the best {count} of {total:,} choices",
        count=len(shown),
        total=len(result.choices),
    )
    return tr("{hand}, goal {goal}", hand=result.hand, goal=result.goal), tr("exact") + some * (
        shown != result.choices
    )


def _with_points(name: str, points: float | None) -> str:
    return name if points is None else tr("{name}: {points:,.0f} points", name=name, points=points)


def _play(axes: Axes, result: Play) -> tuple[str, str]:
    draws = range(1, result.draws + 1)
    curves: dict[str, Prospects] = {
        tr("discard {card}", card=each.card): each
        for each in (result.discards or ())[:_MOST_DISCARDS]
    }
    for name, own in (curves or {tr("best play"): result}).items():
        if own.win_by is not None:
            label = _with_points(printable(name), own.points)
            axes.plot(draws, own.win_by, marker=".", label=label)
    if floor := result.floor:
        axes.plot(draws, floor.win_by, "k--", label=_with_points(tr("exact floor"), floor.points))
    axes.set_xlabel(tr("draws"))
    axes.set_ylabel(tr("chance to have won"))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    scale_as_chances(axes)
    method = tr("exact, optimal play") if result.play == "optimal" else tr("exact, direct play")
    if result.estimate:
        method = tr("estimate, with detours")
    return tr("{hand}, goal {goal}", hand=result.hand, goal=result.goal), method
