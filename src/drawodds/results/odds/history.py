"""What the steps did: mulligans taken, ties left to chance, and the choices of `best`."""

from collections.abc import Sequence
from itertools import groupby

from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.results.document import Document, Grid, action, percent, span, worth
from drawodds.results.odds.sweeps import axes_of, place_in_range
from drawodds.results.types import Interval
from drawodds.results.types.odds import Decision, History, Odds, Stopping

_MOST_HANDS = 8  # in one table

_Labelled = Sequence[tuple[str, History]]


def history_report(result: Odds) -> Document:
    """Seats share a history, but each place in a range has its own."""
    by_case = {place_in_range(each): each.history for each in result.answers if each.history}
    if not by_case:
        return []
    histories = list(by_case.items())
    by_deck = {
        str(axes_of(each)[0]): each.history
        for each in result.answers
        if each.copies and each.history
    }
    if by_deck and set(by_deck.values()) == set(by_case.values()):  # the other axis changes nothing
        histories = list(by_deck.items())
    remarks = [tr("estimate")] * (result.method == "simulation")
    remarks += [tr("before any later condition")] * result.setup.has_condition
    remark = f" ({'; '.join(remarks)})" if remarks else ""
    ties = _ties([history for _, history in histories], remark)
    case, last = histories[-1]
    where = tr(", for {case}", case=case) if len(histories) > 1 else ""
    is_chance = result.answers[0].kind == "probability"
    return [
        *_mulligans(histories, remark),
        *([ties] if ties else []),
        *_decisions(last, where, is_chance=is_chance),
        *_stopping(last.stopping or (), where, is_chance=is_chance),
    ]


def _stopping(rules: Sequence[Stopping], where: str, *, is_chance: bool) -> Document:
    def between(ends: Interval | None) -> str:
        words = (percent(end, 2) if is_chance else f"{end:,.6g}" for end in ends or ())
        return tr(" to ").join(dict.fromkeys(words))

    document: Document = []
    for step, own in groupby(rules, lambda rule: rule.step):
        rows = []
        for cells, alike in groupby(own, lambda r: (between(r.draws_at), between(r.stops_at))):
            rows.append([span([rule.cards for rule in alike]), *cells])
        title = tr(
            "Best play in step {step}{where}, by what stopping is worth", step=step, where=where
        )
        document.append(Grid([tr("cards held"), tr("draw at"), tr("stop at")], ">>>", rows, title))
    if any(map(_overlaps, rules)):
        document.append(
            [tr("Where the two overlap, it depends on the cards: play says for one hand.")]
        )
    return document


def _overlaps(rule: Stopping) -> bool:
    first, second = rule.draws_at, rule.stops_at
    return bool(first and second and first[0] <= second[1] and second[0] <= first[1])


def _mulligans(histories: _Labelled, remark: str) -> Document:
    width = max(len(history.mulligans) for _, history in histories)
    if not width:
        return []
    rows = [
        [case, *map(percent, (*each.mulligans, *[0] * (width - len(each.mulligans)), each.forced))]
        for case, each in histories
    ]
    headings = ["", *map(str, range(width)), tr("kept only because most ran out")]
    if all(row[1:] == rows[0][1:] for row in rows):
        headings, rows = headings[1:], [rows[0][1:]]
    if not any(history.forced for _, history in histories):
        headings, rows = headings[:-1], [row[:-1] for row in rows]
    return [Grid(headings, ">" * len(headings), rows, tr("Mulligans taken{remark}", remark=remark))]


def _ties(histories: Sequence[History], remark: str) -> list[str]:
    lines = []
    for step, chances in enumerate(zip(*(each.by_chance for each in histories), strict=True), 1):
        if any(chances):
            often = tr(" to ").join(dict.fromkeys(map(percent, (min(chances), max(chances)))))
            lines.append(
                tr(
                    "Step {step} left a choice to chance in {often} of deals{remark}.",
                    step=step,
                    often=often,
                    remark=remark,
                )
            )
    return lines


def _after(mulligans: int) -> str:
    return tr(" after {mulligans}", mulligans=counted(mulligans, "mulligan")) if mulligans else ""


def _decisions(history: History, where: str, *, is_chance: bool) -> Document:
    def occasion(decision: Decision) -> tuple[int, int]:
        """Each round of mulligans is a choice of its own, and a later step is one choice."""
        return decision.step, decision.mulligans if decision.step == 1 else 0

    document: Document = []
    choices = sorted((each for each in history.decisions if each.draw is None), key=occasion)
    for (step, taken), group in groupby(choices, occasion):
        likeliest = sorted(group, key=lambda decision: -decision.probability)[:_MOST_HANDS]
        rows = [
            [
                d.hand + _after(d.mulligans - taken),
                percent(d.probability),
                action(d),
                worth(d.value, is_chance=is_chance),
            ]
            for d in likeliest
        ]
        title = tr(
            "Best play in step {step}{after}{where}: the likeliest hands",
            step=step,
            after=_after(taken),
            where=where,
        )
        headings = [
            tr("hand"),
            tr("how often"),
            tr("choice"),
            tr("chance") if is_chance else tr("mean"),
        ]
        document.append(Grid(headings, "<><>", rows, title))
    already = min((decision.mulligans for decision in history.decisions), default=0)
    lines = [
        tr(
            "Mulligan {number} is worth {value}{where}.",
            number=number,
            value=worth(value, is_chance=is_chance),
            where=where,
        )
        for number, value in enumerate(history.mulligan_values, already + 1)
    ]
    return [*document, lines] if lines else document
