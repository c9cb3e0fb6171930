"""Each type of result is shown by the module that has its name, such as `play` for `Play`."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from drawodds.results.document import Document, Grid, Paragraph, Row
from drawodds.results.types import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_DIGITS = 40
_FRACTION = re.compile(r"(?:^| = )-?(\d+/\d+)$")


class View(Protocol):
    def report(self, result: Result) -> Document: ...

    def rows(self, result: Result) -> Iterator[Row]:
        """The headings of its CSV, and then the rows."""

    def draw(self, axes: "Axes", result: Result) -> tuple[str, str]:
        """Returns the chart's title and subtitle."""


def view_of(result: Result) -> View:
    return cast("View", import_module(f"drawodds.results.{type(result).__name__.lower()}"))


def report(result: Result, *, full: bool = False) -> Document:
    """Unless it is full, it is a view's `brief` if there is one, and has no long fractions."""
    view = view_of(result)
    if full:
        return view.report(result)
    return list(map(_without_long_fractions, getattr(view, "brief", view.report)(result)))


def _without_long_fractions(part: Paragraph | Grid) -> Paragraph | Grid:
    def short(text: str) -> str:
        return _FRACTION.sub(lambda found: found[0] * (len(found[1]) <= _MOST_DIGITS + 1), text)

    if not isinstance(part, Grid):
        return list(map(short, part))
    headings, rows = part.headings, [list(map(short, row)) for row in part.rows]
    if headings and not any(row[-1] for row in rows):
        headings = [*headings[:-1], ""]
    return part._replace(headings=headings, rows=rows, title=short(part.title))
