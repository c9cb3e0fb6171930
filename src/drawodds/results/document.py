"""A report before it has a medium: lines of text and tables. Every string in it is plain text."""

from collections.abc import Sequence
from decimal import Context
from fractions import Fraction
from typing import NamedTuple

from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.games.notation.lists import NO_CARDS
from drawodds.results.types import Choice, Decision, Interval, Setup


class Table(NamedTuple):
    headings: Sequence[str]
    alignment: str  # "<" or ">" for each column
    rows: Sequence[Sequence[str]]
    title: str = ""
    bars: Sequence[float] = ()  # each row's bar, from 0 to 1
    bar_column: int = 0  # the bars stand before this column


Paragraph = list[str]
Document = list[Paragraph | Table]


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


def action(choice: Choice | Decision) -> str:
    if choice.mulligan:
        return tr("mulligan")
    return tr("keep") if choice.throw in ("", NO_CARDS) else tr("throw {cards}", cards=choice.throw)


def deal_line(setup: Setup) -> str:
    sizes = [f"{seat} {span(each)}" for seat, each in setup.seats.items()]
    return tr("Deal: {sizes}", sizes=", ".join(sizes))


def restatement(setup: Setup, *, dealt: bool = True) -> Paragraph:
    lines = [f"{setup.game}: {counted(setup.deck, 'card')}"]
    lines += [deal_line(setup)] if dealt else []
    against = (
        tr("in place of {against}", against=setup.against)
        if setup.against
        else tr("and the deck's size with it")
    )
    lines += [
        tr("Vary: {card} {copies}, {against}", card=card, copies=span(copies), against=against)
        for card, copies in setup.vary.items()
    ]
    lines += list(setup.rules)
    lines += [
        tr("Holds: {seat} {cards}", seat=seat, cards=cards) for seat, cards in setup.holds.items()
    ]
    lines += [
        tr("Range: {seat} {hands}", seat=seat, hands=hands) for seat, hands in setup.ranges.items()
    ]
    lines += [tr("Seen: {seen}", seen=setup.seen)] if setup.seen else []
    lines += [tr("Wild: {wild}", wild=setup.wild)] if setup.wild else []
    if setup.common:
        lines.append(
            tr(
                "Common: the game's terms read each player with {common}",
                common=", ".join(setup.common),
            )
        )
    lines += [
        tr("Step {number}: {step}", number=number, step=" ".join(step.split()))
        for number, step in enumerate(setup.steps, 1)
    ]
    if setup.steps and len(setup.seats) > 1:
        first, *others = setup.seats
        lines.append(
            tr(
                "The steps act on {first}. Dealt afterwards: {others}",
                first=first,
                others=", ".join(others),
            )
        )
    lines += [
        tr("Term {name}: {meaning}", name=name, meaning=meaning)
        for name, meaning in setup.terms.items()
    ]
    if setup.over_seats:
        players = [seat for seat in setup.seats if seat not in setup.common]
        lines.append(
            tr("Seats covered by any, all, sum, min and max: {players}", players=", ".join(players))
        )
    lines += [
        tr("Given: {condition}", condition=" ".join(condition.split())) for condition in setup.given
    ]
    return lines + list(setup.notes)
