"""The report, rows and chart of what to play in a climbing game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.results.document import Document, Grid, Row, percent, percent_tick, ratio, restatement
from drawodds.results.types.solution import PASS, Solution, SolvedPlay, Turn

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ROWS = 12


def brief(result: Solution) -> Document:
    document, rest = report(replace(result, plays=result.plays[:_ROWS])), result.plays[_ROWS:]
    if rest:
        more = tr("For the other {number}, add --all.", number=len(rest))
        document.insert(2, [more])
    return document


def report(result: Solution) -> Document:
    opening = [_headline(result)]
    if result.unplaced:
        opening.append(
            tr(
                "But the hands and {--seen} leave out {cards}, which may then be any of the unseen "
                "ones. Give all that was played for a better answer.",
                cards=counted(result.unplaced, "card"),
            )
        )
    document: Document = [opening, _grid(result)]
    if result.line:
        document.append([tr("A winning line:"), *(f"  {trick}" for trick in _tricks(result))])
    closing = [*_table(result), *restatement(result.setup), _method(result)]
    return [*document, closing]


def _cards(cards: str) -> str:
    return tr("pass") if cards == PASS else cards


def _headline(result: Solution) -> str:
    if result.chance is None:
        return tr("Undecided: no winning play was found within the budget")
    if result.method == "solved" and not result.chance:
        return tr("Every play loses, against the best defence")
    best = tr(" or ").join(map(_cards, result.best[:_ROWS])) + "..." * (len(result.best) > _ROWS)
    if result.method == "solved":
        return tr("Best: {plays}, which wins", plays=best)
    if result.plays[0].sure:
        return tr("Best: {plays}, which wins whatever the deal", plays=best)
    if result.method == "averaged":
        chance = percent(result.chance, 1)
        return tr(
            "Best: {plays}, which wins {chance} of the deals if the hands are then open",
            plays=best,
            chance=chance,
        )
    chance = percent(result.chance, 0)
    return tr("Best: {plays}, with about {chance} to win", plays=best, chance=chance)


def _grid(result: Solution) -> Grid:
    named = [([_cards(play.cards), play.kind * (play.kind != PASS)], play) for play in result.plays]
    headings = [tr("play"), tr("kind")]
    if result.method == "solved":
        words = {1: tr("won"), 0: tr("lost"), None: tr("undecided")}
        rows = [[*name, words[_whole(play)], _turns(play.reply or ())] for name, play in named]
        has_replies = any(play.reply for play in result.plays)
        return Grid([*headings, tr("with best play"), tr("refuted by") * has_replies], "<<<<", rows)
    if result.method == "averaged":
        rows = [
            [*name, percent(play.chance or 0, 1), str(play.fraction), tr("sure") * play.sure]
            for name, play in named
        ]
        return Grid([*headings, tr("deals won"), tr("fraction"), ""], "<<>><", rows)
    rows = [[*name, *_estimate(play)] for name, play in named]
    return Grid([*headings, tr("estimate"), tr("95% interval")], "<<><", rows)


def _whole(play: SolvedPlay) -> int | None:
    return None if play.chance is None else int(play.chance)


def _estimate(play: SolvedPlay) -> list[str]:
    if play.chance is None:
        return ["", tr("not tried")]
    interval = tr(" to ").join(percent(end, 0) for end in play.interval or ())
    return [percent(play.chance, 0), tr("sure") if play.sure else interval]


def _turns(turns: Sequence[Turn]) -> str:
    return ", ".join(f"{turn.seat} {_cards(turn.cards)}" for turn in turns)


def _tricks(result: Solution) -> Iterator[str]:
    """A trick ends when all the others have passed."""
    trick: list[Turn] = []
    seats = list(result.setup.seats)
    passes = len(seats) - 1 - seats.index(result.beat.seat) if result.beat else 0
    for turn in result.line or ():
        trick.append(turn)
        passes = passes + 1 if turn.cards == PASS else 0
        if passes == len(seats) - 1:
            yield _turns(trick)
            trick = []
    yield _turns(trick)


def _table(result: Solution) -> Iterator[str]:
    partners = ", ".join(seat for seat in result.side if seat != result.seat)
    yield tr("To play: {seat}", seat=result.seat)
    if partners:
        yield tr("On your side: {seats}", seats=partners)
    if play := result.beat:
        whose = tr("your partner's play") if play.seat in result.side else tr("an opponent's play")
        yield tr(
            "To beat: {play} ({kind}), {whose}", play=_turns([play]), kind=play.kind, whose=whose
        )


def _method(result: Solution) -> str:
    if result.method == "solved":
        return tr(
            "Method: a search of the open hands, over {states:,} states.", states=result.states
        )
    if result.method == "averaged":
        return tr(
            "Method: each of the {deals:,} different deals, solved with open hands. A deal is "
            "weighted by the ways to make it from the cards' copies, so a fraction need not be out "
            "of {deals:,}. Only a sure play needs no guess later.",
            deals=result.deals,
        )
    return tr(
        "Method: an estimate. {deals:,} random deals (seed {seed}) were played out, with everyone "
        "following one plain rule. It allows for the good cards that short hands tend to keep.",
        deals=result.deals,
        seed=result.seed,
    )


def rows(result: Solution) -> Iterator[Row]:
    yield ["cards", "kind", "chance", "numerator", "denominator", "low", "high", "sure", "reply"]
    for play in result.plays:
        figures = play.chance, *ratio(play.fraction), *(play.interval or (None, None))
        yield [play.cards, play.kind, *figures, play.sure, _turns(play.reply or ()) or None]


def draw(axes: "Axes", result: Solution) -> tuple[str, str]:
    valued = [play for play in result.plays[:_ROWS] if play.chance is not None]
    places = range(len(valued))
    axes.barh(places, [play.chance or 0 for play in valued])
    axes.set_yticks(places, [_cards(play.cards) for play in valued])
    axes.invert_yaxis()
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(percent_tick)
    return _headline(result), _method(result)
