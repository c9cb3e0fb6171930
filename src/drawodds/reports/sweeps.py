"""Answers along one or two axes: copies of a card, and a seat's size or the cards drawn."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from drawodds.base.results import Answer, Odds
from drawodds.base.text import counted
from drawodds.reports.document import Document, Table, percent, span


class Place(NamedTuple):
    name: str
    number: int
    meaning: str  # of the axis
    amount: str  # the number, in words

    def __str__(self) -> str:
        return f"{self.name}={self.number}"


def axes_of(answer: Answer) -> list[Place]:
    places = [
        Place(card, n, f"copies of {card}", f"{counted(n, 'copy', 'copies')} of {card}")
        for card, n in (answer.copies or {}).items()
    ]
    places += [
        Place(seat, n, f"cards in {seat}", f"{counted(n, 'card')} in {seat}")
        for seat, n in (answer.deal or {}).items()
    ]
    if answer.draw is not None:
        places.append(Place("draw", answer.draw, "cards drawn", counted(answer.draw, "draw")))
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
        whose = f" for {seat}" if seat and len(result.setup.seats) > 1 else ""
        marked = "; * reaches the target" * (result.target is not None)
        title = f"{what}{whose} (--json and --csv have more{marked})"
        document.append(Table(headings, ">" * len(headings), rows, title))
    return document


def target_lines(result: Odds) -> Document:
    if result.target is None:
        return []
    target = f"{float(result.target * 100):.10g}%"
    lines = [
        f"Target {target}{f' ({name})' if name else ''}: {_verdict(result, line)}."
        for name, line in lines_along(result, result.answers, 0).items()
    ]
    return [lines]


def _verdict(result: Odds, line: Sequence[Answer]) -> str:
    met = [answer for answer in line if answer.meets_target]
    if not axes_of(line[0]):
        text = "reached" if met else "not reached"
    elif not met:
        best = max(line, key=lambda answer: answer.probability or 0)
        chance, amount = percent(best.probability or 0), axes_of(best)[0].amount
        text = f"not reached; the nearest is {chance}, with {amount}"
    else:
        first = axes_of(met[0])[0]
        text = f"the fewest is {first.amount}"
        text += ", and fewer were not tried" * (met[0] is line[0] and first.number > 0)
        if met != list(line[-len(met) :]):
            text += f"; only {span([axes_of(answer)[0].number for answer in met])} reach it"
    if result.method == "exact":
        return text
    target = float(result.target or 0)
    close = [a for a in line if a.interval and a.interval[0] <= target <= a.interval[1]]
    places = ", ".join(str(axes_of(answer)[0]) for answer in close if axes_of(answer))
    return f"{text} (estimate" + (
        f"; too close to tell{places and ' at '}{places})" if close else ")"
    )
