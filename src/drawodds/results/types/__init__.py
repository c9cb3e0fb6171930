"""What every result has. Each type of result has a module here, and one in `results` to show it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Interval = tuple[float, float]
Cell = str | float | None


class Result:
    """What every result has. `print` gives its report, and Jupyter shows that as tables."""

    setup: "Setup"  # the situation, as it was understood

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

    game: str  # its title
    deck: int  # the number of cards
    seats: Mapping[str, tuple[int, ...]]  # each seat's size; several for a sweep
    holds: Mapping[str, str] = field(default_factory=dict)  # each seat's known cards
    seen: str = ""  # the cards that are out of the deck
    given: tuple[str, ...] = ()  # the conditions, as written
    given_per_seat: bool = False  # each seat's answer has the conditions for that seat
    has_condition: bool = False  # in `given`, or in a step
    over_seats: bool = False  # an aggregate such as `any` covers all the seats
    terms: Mapping[str, str] = field(default_factory=dict)  # those used, and what they mean
    notes: tuple[str, ...] = ()  # the remarks under the report
    wild: str = ""  # if the question reads any wild cards
    common: tuple[str, ...] = ()  # seats that the game's terms read with each player
    ranges: Mapping[str, str] = field(default_factory=dict)  # each with its number of hands
    steps: tuple[str, ...] = ()  # in plain words
    vary: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # a card, and its copies
    against: str | None = None  # the card that gives way
    rules: tuple[str, ...] = ()  # of a mahjong game, in plain words
    # the kind that each play of `beats` was read as
    plays: Mapping[str, str] = field(default_factory=dict)
    # other names for the seats, by which an answer can be looked up; JSON leaves them out
    aliases: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)
