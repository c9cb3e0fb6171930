"""A report before it has a medium: lines of text and tables. Every string in it is plain text."""

from collections.abc import Sequence
from decimal import Context
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.games.notation.lists import NO_CARDS
from drawodds.results.types import Cell, Interval, Setup

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from drawodds.results.types.choices import Choice
    from drawodds.results.types.odds import Decision


class Grid(NamedTuple):
    headings: Sequence[str]
    alignment: str  # "<" or ">" for each column
    rows: Sequence[Sequence[str]]
    title: str = ""
    bars: Sequence[float] = ()  # each row's bar, from 0 to 1
    bar_column: int = 0  # the bars stand before this column


Paragraph = list[str]
Row = Sequence[Cell]  # of a CSV
Document = list[Paragraph | Grid]


def _scientific(value: Fraction) -> str:
    # A fraction can be far smaller than the smallest float.
    return f"{Context(prec=3).divide(value.numerator, value.denominator):.2e}"


def percent(chance: float | Fraction, places: int = 4) -> str:
    """Never rounds to 0% or 100% what is neither."""
    rough = float(chance * 100)
    if 1 < rough * 10**places < 100 * 10**places - 2:
        return f"{rough:.{places}f}%"
    exact, step = Fraction(chance) * 100, Fraction(1, 10**places)
    if 0 < exact < step:
        return f"{_scientific(exact)}%" if places > 2 else f"<{float(step)}%"
    if 100 - step < exact < 100:
        return f">{float(100 - step):.{places}f}%"
    return f"{float(exact):.{places}f}%"


def one_in(chance: float | Fraction) -> str:
    if chance == 0:
        return tr("never")
    times = 1 / Fraction(chance)
    if times >= 10**12:
        return tr("1 in {times}", times=_scientific(times))
    return tr("1 in {times}", times=f"{float(times):,.{2 if times < 1000 else 0}f}")


def percent_interval(interval: Interval) -> str:
    return tr(" to ").join(map(percent, interval))


def worth(value: float | Fraction, *, is_chance: bool) -> str:
    return percent(value) if is_chance else f"{float(value):,.4f}"


def bar_lengths(values: Sequence[float]) -> list[float]:
    """No bars if a value is negative, since a bar can only grow from zero."""
    longest = max(values, default=0) or 1
    return [value / longest for value in values] if min(values, default=0) >= 0 else []


def span(numbers: Sequence[int]) -> str:
    if len(numbers) > 1 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return tr("{low} to {high}", low=numbers[0], high=numbers[-1])
    return tr(" or ").join(map(str, numbers))


def action(choice: "Choice | Decision") -> str:
    if choice.mulligan:
        return tr("mulligan")
    if choice.draw is not None:
        return tr("draw") if choice.draw else tr("stop")
    if taken := getattr(choice, "take", None):
        return tr("take {cards}", cards=taken)
    return tr("keep") if choice.throw in ("", NO_CARDS) else tr("throw {cards}", cards=choice.throw)


def ratio(fraction: Fraction | None) -> Row:
    """In one cell, a spreadsheet would read 3/16 as a date."""
    return (None, None) if fraction is None else fraction.as_integer_ratio()


def percent_tick(chance: float, _place: float) -> str:
    return f"{100 * chance:.6g}%"


def scale_as_chances(axes: "Axes") -> None:
    axes.grid(axis="y", alpha=0.3)
    axes.yaxis.set_major_formatter(percent_tick)
    axes.set_ylim(bottom=0)


def restatement(setup: Setup, *, dealt: bool = True) -> Paragraph:
    return [
        tr("{label}: {text}", label=label, text=text) if label else text
        for label, text in setup_rows(setup, dealt=dealt)
    ]


def setup_rows(setup: Setup, *, dealt: bool = True) -> list[tuple[str, str]]:
    """What was understood: each a label, which may be empty, and its text."""
    first, *others = setup.seats
    sizes = ", ".join(f"{seat} {span(each)}" for seat, each in setup.seats.items())
    players = ", ".join(seat for seat in setup.seats if seat not in setup.common)
    common = tr("the game's terms read each player with {common}", common=", ".join(setup.common))
    later = tr(
        "The steps act on {first}. Dealt before any but a mulligan: {others}",
        first=first,
        others=", ".join(others),
    )
    against = tr("and the deck's size with it")
    if setup.against:
        against = tr("in place of {against}", against=setup.against)
    rows = [
        (setup.game, counted(setup.deck, "card")),
        (tr("Deal"), sizes * dealt),
        *((tr("Vary"), f"{card} {span(copies)}, {against}") for card, copies in setup.vary.items()),
        *(("", rule) for rule in setup.rules),
        *((tr("Holds"), f"{seat} {cards}") for seat, cards in setup.holds.items()),
        *((tr("Range"), f"{seat} {hands}") for seat, hands in setup.ranges.items()),
        (tr("Seen"), setup.seen),
        (tr("Wild"), setup.wild),
        *((tr("Play {cards}", cards=cards), kind) for cards, kind in setup.plays.items()),
        (tr("Common"), common * bool(setup.common)),
        *((tr("Step {number}", number=at), step) for at, step in enumerate(setup.steps, 1)),
        ("", later * bool(setup.steps and others)),
        *((tr("Term {name}", name=name), meaning) for name, meaning in setup.terms.items()),
        (tr("Seats covered by any, all, sum, min and max"), players * setup.over_seats),
        *((tr("Given"), condition) for condition in setup.given),
    ]
    one_line = [(label, " ".join(text.split())) for label, text in rows if text]
    return one_line + [(tr("Note"), note) for note in setup.notes]
