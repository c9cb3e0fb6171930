"""The report, rows and chart of a review."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from drawodds.base.language import marked, tr
from drawodds.base.text import counted, printable
from drawodds.results.document import Document, Grid, Row, percent
from drawodds.results.play import useful_tiles
from drawodds.results.types.review import Compared, Review, Reviewed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_MISTAKES, _FEWEST_SHOWN = 5, 3
_EXCUSES = {
    "riichi": marked("it is safer against a riichi"),
    "open hand": marked("it is safer against an open hand"),
    "call": marked("it keeps a hand to call for"),
    None: marked("the gap is too small to be sure"),
}
_MEASURES = {
    "shanten": marked("starting shanten, summed"),
    "useful": marked("useful tiles drawn"),
    "riichi": marked("riichi won"),
    "deal_in": marked("deal-ins to a riichi"),
}
_VERDICTS = {"lucky": marked("lucky"), "usual": marked("usual"), "unlucky": marked("unlucky")}


def report(result: Review) -> Document:
    return _report(result, full=True)


def brief(result: Review) -> Document:
    return _report(result, full=False)


def _decisions(result: Review) -> list[tuple[str, Reviewed]]:
    return [(played.name, each) for played in result.rounds for each in played.decisions]


def _player(result: Review) -> str:
    name = printable(result.names[result.seat])
    return tr("seat {seat}", seat=result.seat) + (f" ({name})" if name else "")


def _report(result: Review, *, full: bool) -> Document:
    decisions = _decisions(result)
    costly = sorted(
        (own for own in decisions if own[1].cost),
        key=lambda own: (not own[1].mistake, bool(own[1].excuse), -(own[1].cost or 0)),
    )
    shown = max(result.mistakes if full else min(result.mistakes, _MOST_MISTAKES), _FEWEST_SHOWN)
    headline = tr(
        "{mistakes} in {discards} by {player}.",
        mistakes=counted(result.mistakes, "mistake"),
        discards=counted(len(decisions), "discard"),
        player=_player(result),
    )
    method = [
        tr("Points are estimates (~) of what the hand can expect by self-draw, with no calls."),
        *(tr("{label}: {text}", label=tr("Note"), text=note) for note in result.setup.notes),
        *[tr("--all shows every mistake, and every discard.")] * (not full),
    ]
    reasons = [part for own in costly[:shown] for part in _reason(*own)]
    return [[headline], *reasons, _luck(result), *[_every(decisions)] * full, method]


def _points(points: float | None) -> str:
    return "" if points is None else f"~{points:,.0f}"


def _danger(chance: float | None) -> str:
    return "" if chance is None else percent(chance, 1)


def _reason(name: str, decision: Reviewed) -> Document:
    def cells(each: Compared) -> dict[str, str]:
        role = tr("best") if each.card in decision.best else ""
        return {
            tr("discard"): each.card,
            "": tr("thrown") if each.card == decision.discard else role,
            tr("shanten"): "" if each.distance is None else str(each.distance - 1),
            tr("points"): _points(each.points),
            **({} if each.danger is None else {tr("danger"): _danger(each.danger)}),
            tr("useful"): useful_tiles(each.useful, full=False),
        }

    verdict = tr("No mistake: {reason}.", reason=tr(_EXCUSES[decision.excuse]))
    title = tr(
        "{round}, turn {turn}: {card} cost {points} points. {verdict}",
        round=name,
        turn=decision.turn,
        card=decision.discard,
        points=_points(decision.cost),
        verdict=tr("A mistake.") if decision.mistake else verdict,
    )
    position = tr(
        "Hand {hand}, dora indicator {dora}, {draws} left",
        hand=decision.hand,
        dora=decision.scene.dora,
        draws=counted(decision.draws, "draw"),
    )
    rows = list(map(cells, decision.compared))
    alignment = "<<" + ">" * (len(rows[0]) - 3) + "<"
    return [[title], Grid(list(rows[0]), alignment, [[*row.values()] for row in rows], position)]


def _luck(result: Review) -> Grid:
    rows = [
        [
            tr(_MEASURES[own.name]),
            str(own.chances),
            str(own.happened),
            f"~{own.expected:.1f} ± {own.spread:.1f}",
            tr(_VERDICTS[own.verdict]),
        ]
        for own in result.luck
        if own.chances
    ]
    return Grid([tr("luck"), tr("chances"), tr("happened"), tr("expected"), ""], "<>>><", rows)


def _every(decisions: list[tuple[str, Reviewed]]) -> Grid:
    rows = [
        [
            *(name, str(own.turn), own.hand, own.discard, " ".join(own.best)),
            *(_points(own.cost), _danger(own.danger), tr("mistake") * own.mistake),
        ]
        for name, own in decisions
    ]
    headings = [tr("round"), tr("turn"), tr("hand"), tr("discard"), tr("best")]
    return Grid([*headings, tr("cost"), tr("danger"), ""], "<><<<>><", rows)


def rows(result: Review) -> Iterator[Row]:
    names = "turn", "hand", "discard", "wall", "draws", "cost", "danger", "mistake", "excuse"
    yield ["round", *names, "best"]
    for name, own in _decisions(result):
        yield [name, *(getattr(own, key) for key in names), " ".join(own.best)]


def draw(axes: "Axes", result: Review) -> tuple[str, str]:
    decisions = _decisions(result)
    for label, is_mistake, colour in ((tr("mistake"), True, "C3"), (tr("no mistake"), False, "C0")):
        costs = [(own.cost or 0) * (own.mistake == is_mistake) for _, own in decisions]
        axes.bar(range(len(costs)), costs, color=colour, label=label)
    starts = {at: name for at, (name, own) in enumerate(decisions) if own.turn == 1}
    axes.set_xticks(list(starts), list(starts.values()), rotation=30, ha="right")
    axes.set_ylabel(tr("points"))
    return tr("The cost of each discard by {player}", player=_player(result)), tr("estimate")
