"""The report for any result."""

from drawodds.base.language import tr
from drawodds.results.audit import audit_report
from drawodds.results.choices import choices_report
from drawodds.results.document import Document, Table, restatement
from drawodds.results.odds import odds_report
from drawodds.results.play import play_report
from drawodds.results.types import Audit, Choices, Deals, Odds, Play, Result


def report(result: Result) -> Document:
    if isinstance(result, Odds):
        return odds_report(result)
    if isinstance(result, Play):
        return play_report(result)
    if isinstance(result, Choices):
        return choices_report(result)
    if isinstance(result, Audit):
        return audit_report(result)
    assert isinstance(result, Deals)
    tables = [
        Table([], "<<", list(deal.items()), tr("Deal {number}", number=number))
        for number, deal in enumerate(result.deals, 1)
    ]
    return [restatement(result.setup), *tables, [tr("Seed: {seed}", seed=result.seed)]]
