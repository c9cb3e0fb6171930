"""The report on an audit."""

from drawodds.base.language import marked, tr
from drawodds.base.statistics import SUSPICIOUS
from drawodds.base.text import counted
from drawodds.results.document import Document, Table, restatement
from drawodds.results.types import Audit, AuditTest

_METHODS = {
    "exact": marked("exact"),
    "simulated": marked("simulated"),
    "approximate": marked("approximate"),
}
_CHOSEN_HANDS = marked(
    "This holds only for a log of every deal. Chosen hands are no fair sample: a landlord who "
    "bid, cards shown at a showdown, or the games that you remember."
)


def audit_report(result: Audit) -> Document:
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
    table = Table(headings, "<>>>>><", rows, tr("Means for each deal, over all its hands"))
    return [
        opening,
        table,
        _verdict(result),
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
        return [tr("No evidence of bias in these {deals}.", deals=counted(result.deals, "deal"))]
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
