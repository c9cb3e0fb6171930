"""The report on an audit."""

from drawodds.base.results import Audit, AuditTest
from drawodds.base.statistics import SUSPICIOUS
from drawodds.base.text import counted
from drawodds.reports.document import Document, Table, restatement

_CHOSEN_HANDS = (
    "This holds only for a log of every deal. Chosen hands are no fair sample: a landlord who bid, "
    "cards shown at a showdown, or the games that you remember."
)


def audit_report(result: Audit) -> Document:
    again = f", and {counted(result.repeats, 'second record')} left out" if result.repeats else ""
    opening = [*restatement(result.setup), f"Log: {counted(result.deals, 'deal')}{again}"]
    rows = [
        [
            test.name,
            *map(_number, (test.observed, test.expected, test.detectable)),
            *map(_p, (test.p, test.adjusted_p)),
            test.method + " *" * (test.adjusted_p < SUSPICIOUS),
        ]
        for test in result.tests
    ]
    headings = ["test", "observed", "expected", "would show", "p", "adjusted p", "p is"]
    table = Table(headings, "<>>>>><", rows, "Means for each deal, over all its hands")
    return [opening, table, _verdict(result), [*_reach(result), _CHOSEN_HANDS], [_method(result)]]


def _number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:.2g}" if 0 < abs(value) < 0.01 else f"{value:,.4f}"


def _p(chance: float) -> str:
    return "<1e-12" if chance < 1e-12 else f"{chance:.2g}"


def _verdict(result: Audit) -> list[str]:
    failed = [test for test in result.tests if test.adjusted_p < SUSPICIOUS]
    if not failed:
        return [f"No evidence of bias in these {counted(result.deals, 'deal')}."]
    return [
        "Suspicious: a fair shuffle gives a log like this less than once in 100.",
        *(f"  {test.name}: {_found(test)}" for test in failed),
    ]


def _found(test: AuditTest) -> str:
    means = f"{_number(test.observed)} a deal, where {_number(test.expected)} is expected"
    if test.spread:
        means += f"; {test.spread}"
    return f"{means} ({test.detail})." if test.detail else f"{means}."


def _reach(result: Audit) -> list[str]:
    shown = [test for test in result.tests if test.detectable is not None and test.expected > 0]
    if not shown:
        return ["A small bias could go unseen, and a longer log shows smaller ones."]
    test = min(shown, key=lambda each: (each.detectable or 0) / each.expected)
    more = (test.detectable or 0) / test.expected - 1
    return [
        'A log this long would show a mean as high as "would show" about 4 times in 5: '
        f"for {test.name}, {more:.0%} too much. A smaller bias could go unseen."
    ]


def _method(result: Audit) -> str:
    return (
        f"Method: {counted(len(result.tests), 'test')}, fixed beforehand and corrected for their "
        f"number by Holm's method. Seed {result.seed}."
    )
