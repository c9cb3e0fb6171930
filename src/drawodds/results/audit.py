"""An audit's report, rows and chart."""

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from drawodds.base.language import marked, tr
from drawodds.base.statistics import SUSPICIOUS
from drawodds.base.text import counted, printable
from drawodds.results.document import (
    Document,
    Grid,
    Row,
    percent_tick,
    restatement,
)
from drawodds.results.types.audit import Audit, AuditTest

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_TESTS = 24  # in a chart
_WIDEST = 5  # times the expected
_METHODS = {
    "exact": marked("exact"),
    "simulated": marked("simulated"),
    "approximate": marked("approximate"),
}
_CHOSEN_HANDS = marked(
    "This holds only for a log of every deal. Chosen hands are no fair sample: a landlord who "
    "bid, cards shown at a showdown, or the games that you remember."
)


def report(result: Audit) -> Document:
    again = (
        tr(
            ", and {second_records} left out",
            second_records=counted(result.repeats, "second record"),
        )
        if result.repeats
        else ""
    )
    opening = [
        *restatement(result.setup),
        tr("Log: {deals}{again}", deals=counted(result.deals, "deal"), again=again),
    ]
    rows = [
        [
            test.name,
            *map(_number, (test.observed, test.expected, test.detectable)),
            *map(_p, (test.p, test.adjusted_p)),
            tr(_METHODS[test.method]) + " *" * (test.adjusted_p < SUSPICIOUS),
        ]
        for test in result.tests
    ]
    headings = [
        tr("test"),
        tr("observed"),
        tr("expected"),
        tr("would show"),
        "p",
        tr("adjusted p"),
        tr("p is"),
    ]
    table = Grid(headings, "<>>>>><", rows, tr("Means for each deal, over all its hands"))
    return [
        [*filter(None, [result.caveat]), *_verdict(result)],
        table,
        opening,
        [*_reach(result), tr(_CHOSEN_HANDS)],
        [_method(result)],
    ]


def _number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:.2g}" if 0 < abs(value) < 0.01 else f"{value:,.4f}"


def _p(chance: float) -> str:
    return "<1e-12" if chance < 1e-12 else f"{chance:.2g}"


def _verdict(result: Audit) -> list[str]:
    failed = [test for test in result.tests if test.adjusted_p < SUSPICIOUS]
    if not failed:
        deals, tests = counted(result.deals, "deal"), ", ".join(test.name for test in result.tests)
        return [
            tr("No evidence of bias in these {deals}. Tested: {tests}.", deals=deals, tests=tests)
        ]
    return [
        tr("Suspicious: a fair shuffle gives a log like this less than once in 100."),
        *(f"  {test.name}: {_found(test)}" for test in failed),
    ]


def _found(test: AuditTest) -> str:
    means = tr(
        "{observed} a deal, where {expected} is expected",
        observed=_number(test.observed),
        expected=_number(test.expected),
    )
    if test.spread:
        means += f"; {test.spread}"
    return (f"{means} ({test.detail})" if test.detail else means) + tr(".")


def _reach(result: Audit) -> list[str]:
    shown = [test for test in result.tests if test.detectable is not None and test.expected > 0]
    if not shown:
        return [tr("A small bias could go unseen, and a longer log shows smaller ones.")]
    test = min(shown, key=lambda each: (each.detectable or 0) / each.expected)
    more = (test.detectable or 0) / test.expected - 1
    return [
        tr(
            'A log this long would show a mean as high as "would show" about 4 times in 5: for '
            "{test}, {more:.0%} too much. A smaller bias could go unseen.",
            test=test.name,
            more=more,
        )
    ]


def _method(result: Audit) -> str:
    return tr(
        "Method: {tests}, fixed beforehand and corrected for their number by Holm's method. Seed "
        "{seed}.",
        tests=counted(len(result.tests), "test"),
        seed=result.seed,
    )


def rows(result: Audit) -> Iterator[Row]:
    keys = ["name", "observed", "expected", "p", "adjusted_p", "method", "detectable"]
    yield [*keys, "deals"]
    for test in result.tests:
        yield [*(getattr(test, key) for key in keys), result.deals]


def draw(axes: "Axes", result: Audit) -> tuple[str, str]:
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
    axes.xaxis.set_major_formatter(percent_tick)
    axes.set_xlabel(tr("observed mean, as a part of the expected"))
    verdict = tr("Suspicious") if result.suspicious else tr("No evidence of bias")
    return f"{verdict}: {counted(result.deals, 'deal')}", counted(len(result.tests), "test")
