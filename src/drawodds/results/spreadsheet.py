"""Results as CSV that is safe to open in a spreadsheet."""

import csv
import io

from drawodds.base.text import printable
from drawodds.results.types import Cell, Result
from drawodds.results.views import view_of


def to_csv(result: Result) -> str:
    output, rows = io.StringIO(), view_of(result).rows(result)
    csv.writer(output, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return output.getvalue()


def _inert(cell: Cell) -> Cell:
    """A leading apostrophe keeps text from running as a formula."""
    if isinstance(cell, bool):
        return str(cell).lower()
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    # Where semicolons separate cells, a formula could also start after one.
    for start in "=+-@":
        text = text.replace(f";{start}", f";'{start}")
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text
