"""Answers along one or two axes: copies of a card, and a seat's size or the cards drawn."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.results.document import Document, Table, percent, span
from drawodds.results.types import Answer, Odds


class Place(NamedTuple):
    name: str
    number: int
    meaning: str  # of the axis
    amount: str  # the number, in words

    def __str__(self) -> str:
        return f"{self.name}={self.number}"


def axes_of(answer: Answer) -> list[Place]:
    places = [
        Place(
            card,
            n,
            tr("copies of {card}", card=card),
            tr("{copies} of {card}", copies=counted(n, "copy", "copies"), card=card),
        )
        for card, n in (answer.copies or {}).items()
    ]
    places += [
        Place(
            seat,
            n,
            tr("cards in {seat}", seat=seat),
            tr("{cards} in {seat}", cards=counted(n, "card"), seat=seat),
        )
        for seat, n in (answer.deal or {}).items()
    ]
    if answer.draw is not None:
        places.append(Place("draw", answer.draw, tr("cards drawn"), counted(answer.draw, "draw")))
    return places


def place_in_range(answer: Answer) -> str:
    """Such as `land=24, hand=7`; empty if nothing is a range."""
    return ", ".join(map(str, axes_of(answer)))


def lines_along(result: Odds, answers: Sequence[Answer], axis: int) -> dict[str, list[Answer]]:
    """The answers that differ on this axis alone, named by what they share."""
    lines: dict[str, list[Answer]] = {}
    for answer in answers:
        shared = [str(place) for at, place in enumerate(axes_of(answer)) if at != axis]
        shared += [answer.seat] if answer.seat and len(result.setup.seats) > 1 else []
        lines.setdefault(", ".join(shared), []).append(answer)
    return lines


def grids(result: Odds, what: str, cell: Callable[[Answer], str]) -> Document:
    """For each seat, copies down the side and the other axis across."""
    document: Document = []
    for seat in dict.fromkeys(answer.seat for answer in result.answers):
        lines = list(lines_along(result, [a for a in result.answers if a.seat == seat], 1).values())
        unmarked = " " * (result.target is not None)
        rows = [
            [
                str(axes_of(line[0])[0].number),
                *(cell(a) + ("*" if a.meets_target else unmarked) for a in line),
            ]
            for line in lines
        ]
        headings = [axes_of(lines[0][0])[0].name, *(str(axes_of(a)[1]) for a in lines[0])]
        whose = tr(" for {seat}", seat=seat) if seat and len(result.setup.seats) > 1 else ""
        marked = tr("; * reaches the target") * (result.target is not None)
        title = tr(
            "{what}{whose} (--json and --csv have more{marked})",
            what=what,
            whose=whose,
            marked=marked,
        )
        document.append(Table(headings, ">" * len(headings), rows, title))
    return document


def target_lines(result: Odds) -> Document:
    if result.target is None:
        return []
    target = f"{float(result.target * 100):.10g}%"
    lines = [
        tr(
            "Target {target}: {verdict}.",
            target=f"{target} ({name})" if name else target,
            verdict=_verdict(result, line),
        )
        for name, line in lines_along(result, result.answers, 0).items()
    ]
    return [lines]


def _verdict(result: Odds, line: Sequence[Answer]) -> str:
    met = [answer for answer in line if answer.meets_target]
    if not axes_of(line[0]):
        text = tr("reached") if met else tr("not reached")
    elif not met:
        best = max(line, key=lambda answer: answer.probability or 0)
        chance, amount = percent(best.probability or 0), axes_of(best)[0].amount
        text = tr(
            "not reached; the nearest is {chance}, with {amount}", chance=chance, amount=amount
        )
    else:
        first = axes_of(met[0])[0]
        text = tr("the fewest is {amount}", amount=first.amount)
        text += tr(", and fewer were not tried") * (met[0] is line[0] and first.number > 0)
        if met != list(line[-len(met) :]):
            text += tr(
                "; only {numbers} reach it",
                numbers=span([axes_of(answer)[0].number for answer in met]),
            )
    if result.method == "exact":
        return text
    target = float(result.target or 0)
    close = [a for a in line if a.interval and a.interval[0] <= target <= a.interval[1]]
    places = ", ".join(str(axes_of(answer)[0]) for answer in close if axes_of(answer))
    if places:
        return tr("{text} (estimate; too close to tell at {places})", text=text, places=places)
    return (
        tr("{text} (estimate; too close to tell)", text=text)
        if close
        else tr("{text} (estimate)", text=text)
    )
