"""The report, rows and chart of sample deals."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from drawodds.base.language import tr
from drawodds.base.text import counted, printable
from drawodds.results.document import (
    Document,
    Grid,
    Row,
    restatement,
)
from drawodds.results.types.deals import Deals

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_DEALS = 12  # in a chart


def report(result: Deals) -> Document:
    tables = [
        Grid([], "<<", list(deal.items()), tr("Deal {number}", number=number))
        for number, deal in enumerate(result.deals, 1)
    ]
    return [restatement(result.setup), *tables, [tr("Seed: {seed}", seed=result.seed)]]


def rows(result: Deals) -> Iterator[Row]:
    yield list(result.setup.seats)
    for deal in result.deals:
        yield list(deal.values())


def draw(axes: "Axes", result: Deals) -> tuple[str, str]:
    shown = result.deals[:_MOST_DEALS]
    cells = [[printable(hand) for hand in deal.values()] for deal in shown]
    axes.table(cells, colLabels=list(result.setup.seats), cellLoc="left", loc="upper center")
    axes.set_axis_off()
    return tr(
        "{count} of {sample_deals}",
        count=len(shown),
        sample_deals=counted(len(result.deals), "sample deal"),
    ), tr("seed {seed}", seed=result.seed)
