"""The report, rows and chart of the answers to a question."""

from drawodds.results.odds.plot import draw
from drawodds.results.odds.report import report
from drawodds.results.odds.rows import rows

__all__ = ["draw", "report", "rows"]
