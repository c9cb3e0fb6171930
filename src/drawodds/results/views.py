"""Each type of result is shown by the module that has its name, such as `play` for `Play`."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from drawodds.results.document import Document, Row
from drawodds.results.types import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class View(Protocol):
    def report(self, result: Result) -> Document: ...

    def rows(self, result: Result) -> Iterator[Row]:
        """The headings of its CSV, and then the rows."""

    def draw(self, axes: "Axes", result: Result) -> tuple[str, str]:
        """Returns the chart's title and subtitle."""


def view_of(result: Result) -> View:
    return cast("View", import_module(f"drawodds.results.{type(result).__name__.lower()}"))


def report(result: Result) -> Document:
    return view_of(result).report(result)
