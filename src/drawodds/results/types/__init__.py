"""What every result has. Each type of result has a module here, and one in `results` to show it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Interval = tuple[float, float]
Cell = str | float | None


class Result:
    """Its report, rows and chart are in the module of `results` that has its type's name."""

    setup: "Setup"

    def rows(self) -> list[dict[str, Cell]]:
        """The rows of its CSV, as flat dicts that `pandas.DataFrame` takes."""
        from drawodds.results.views import view_of

        headings, *rows = view_of(self).rows(self)
        return [dict(zip(map(str, headings), row, strict=True)) for row in rows]

    def plot(self) -> "Figure":
        """Its chart, as a matplotlib figure. This needs the `plot` extra."""
        from drawodds.results.plot import make_figure

        return make_figure(self)[0]

    def __str__(self) -> str:
        from drawodds.results.text import to_text
        from drawodds.results.views import report

        return to_text(report(self)).rstrip()

    def _repr_html_(self) -> str:
        from drawodds.results.html import to_html

        return to_html(self)


@dataclass(frozen=True, kw_only=True)
class Setup:
    """The situation as it was understood, with cards in the game's notation."""

    game: str
    deck: int
    seats: Mapping[str, tuple[int, ...]]  # several sizes for a sweep
    holds: Mapping[str, str] = field(default_factory=dict)
    seen: str = ""
    given: tuple[str, ...] = ()
    given_per_seat: bool = False
    has_condition: bool = False  # in `given`, or in a step
    over_seats: bool = False  # an aggregate such as `any` covers all the seats
    terms: Mapping[str, str] = field(default_factory=dict)  # those used, and what they mean
    notes: tuple[str, ...] = ()
    wild: str = ""  # if the question reads any wild cards
    common: tuple[str, ...] = ()  # seats that the game's terms read with each player
    ranges: Mapping[str, str] = field(default_factory=dict)  # each with its number of hands
    steps: tuple[str, ...] = ()  # in plain words
    vary: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # a card, and its copies
    against: str | None = None  # the card that gives way
    rules: tuple[str, ...] = ()  # of a mahjong game, in plain words
    plays: Mapping[str, str] = field(default_factory=dict)  # the kind that each was read as
