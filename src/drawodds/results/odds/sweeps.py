"""Answers along one or two axes: copies of a card, and a seat's size or the cards drawn."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.results.document import Document, Grid, percent, span
from drawodds.results.types.odds import Answer, Odds, TargetVerdict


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
        document.append(Grid(headings, ">" * len(headings), rows, title))
    return document


def target_lines(result: Odds) -> Document:
    target, lines = f"{float(result.target or 0) * 100:.10g}%", []
    for verdict in result.verdicts or ():
        (name,) = lines_along(result, [result.answers[verdict.shown]], 0)
        whose = f"{target} ({name})" if name else target
        words = _verdict(result, verdict)
        lines.append(tr("Target {target}: {verdict}.", target=whose, verdict=words))
    return [lines] if lines else []


def _verdict(result: Odds, verdict: TargetVerdict) -> str:
    answers, reached = result.answers, verdict.reached
    shown = answers[verdict.shown]
    if not shown.place:
        text = tr("reached") if reached else tr("not reached")
    elif not reached:
        chance, amount = percent(shown.probability or 0), axes_of(shown)[0].amount
        text = tr(
            "not reached; the nearest is {chance}, with {amount}", chance=chance, amount=amount
        )
    else:
        text = tr("the fewest is {amount}", amount=axes_of(shown)[0].amount)
        text += tr(", and fewer were not tried") * verdict.fewer_untried
        if reached != verdict.answers[-len(reached) :]:
            numbers = span([answers[at].place[0] for at in reached])
            text += tr("; only {numbers} reach it", numbers=numbers)
    if result.method == "exact":
        return text
    if not verdict.too_close:
        return tr("{text} (estimate)", text=text)
    if not shown.place:
        return tr("{text} (estimate; too close to tell)", text=text)
    places = ", ".join(str(axes_of(answers[at])[0]) for at in verdict.too_close)
    return tr("{text} (estimate; too close to tell at {places})", text=text, places=places)
