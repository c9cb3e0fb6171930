"""What stands at the top of mahjong's report: the verdict, and the calls on another's discard."""

from collections.abc import Iterator

from drawodds.base.language import marked, tr
from drawodds.results.document import Document, Grid, Row, percent
from drawodds.results.types.play import Action, Call, Declaring, Play, Verdict

_CALLS = {
    "pass": marked("no call"),
    "pon": marked("pon"),
    "chi": marked("chi"),
    "ron": marked("ron"),
}
_ONE_TILE = {  # pushing and folding begin with the same discard
    "push": marked(
        "Push with {discard}, which is also your safest tile: {best}, against {other} for "
        "folding after it."
    ),
    "fold": marked("Fold with {discard}: {best}, against {other} for playing on after it."),
}
_NO_WIN = {
    "furiten": marked(
        "You cannot win on {tile}: you are in furiten, having thrown one of your waits."
    ),
    "no yaku": marked(
        "You cannot win on {tile}: the hand has no yaku, unless you have declared riichi."
    ),
}


def verdict_and_calls(result: Play) -> Document:
    if result.verdict is None:
        return []
    lines = [_in_words(result, result.verdict)]
    lines += [tr(_NO_WIN[result.no_win], tile=result.offered)] if result.no_win else []
    return [lines, _calls(result)] if len(result.calls or ()) > 1 else [lines]


def declaring_in_words(riichi: Declaring) -> str:
    declared, free = f"{riichi.declared:,.0f}", f"{riichi.free or 0:,.0f}"
    if riichi.declare:
        return tr(
            "Declare riichi: ~{declared} points, against ~{free} if silent.",
            declared=declared,
            free=free,
        )
    return tr(
        "Stay silent: ~{free} points, against ~{declared} with riichi.",
        declared=declared,
        free=free,
    )


def _in_words(result: Play, verdict: Verdict) -> str:
    best, other = verdict.best, verdict.other
    if best.action == "ron":
        win = result.calls[0].win if result.calls else None
        if win is None:
            return tr("Ron: win on {tile}.", tile=result.offered)
        yaku = ", ".join(f"{name} {han}" for name, han in win.yaku.items())
        return tr(
            "Ron: win on {tile}, for {points:,} points ({han} han, {fu} fu: {yaku}).",
            tile=result.offered,
            points=win.points,
            han=win.han,
            fu=win.fu,
            yaku=yaku,
        )
    if other is None:
        return tr("Pass: the hand cannot call {tile}.", tile=result.offered)
    if best.action in ("declare", "silent"):
        riichi = (result.discards[0] if result.discards else result).riichi
        assert riichi
        return declaring_in_words(riichi)
    of_best, of_other = _figure(result, best), _figure(result, other)
    if best.action in ("push", "fold") and best.discard == other.discard:
        return tr(_ONE_TILE[best.action], discard=best.discard, best=of_best, other=of_other)
    if best.action == "push":
        return tr(
            "Push with {discard}: {best}, against {other} for folding with {instead}.",
            discard=best.discard,
            instead=other.discard,
            best=of_best,
            other=of_other,
        )
    if best.action == "fold":
        return tr(
            "Fold with {discard}: {best}, against {other} for pushing with {instead}.",
            discard=best.discard,
            instead=other.discard,
            best=of_best,
            other=of_other,
        )
    if best.action == "pass":
        call = tr(_CALLS[other.action])
        return tr(
            "Pass: {best}, against {other} for {call} {meld}.",
            call=call,
            meld=other.meld,
            best=of_best,
            other=of_other,
        )
    return tr(
        "Call {call} {meld}, and throw {discard}: {best}, against {other} for passing.",
        call=tr(_CALLS[best.action]),
        meld=best.meld,
        discard=best.discard,
        best=of_best,
        other=of_other,
    )


def _figure(result: Play, action: Action) -> str:
    mark = "~" * (result.estimate or any(call.estimate for call in result.calls or ()))
    if action.points is not None:
        return tr("{points} points", points=f"{mark}{round(action.points):,}")
    if action.chance is None:
        return tr("no value")
    return tr("{chance} to win", chance=mark + percent(action.chance, 1))


def _calls(result: Play) -> Grid:
    calls = result.calls or ()

    def cells(call: Call) -> dict[str, str]:
        mark = "~" * call.estimate
        return {
            tr("call"): tr(_CALLS[call.call]),
            tr("meld"): call.meld or "",
            tr("discard"): call.discard or "",
            tr("shanten"): "" if call.shanten is None else str(call.shanten),
            tr("points"): "" if call.points is None else f"{mark}{call.points:,.1f}",
            tr("win by {draws}", draws=result.draws): mark + percent(call.win_by[-1], 2)
            if call.win_by
            else "",
            tr("danger"): "" if call.danger is None else percent(call.danger, 1),
        }

    rows = list(map(cells, calls))
    alignments = dict(zip(rows[0], "<<<>>>>", strict=True))
    shown = [name for name in rows[0] if any(row[name] for row in rows)]
    alignment = "".join(alignments[name] for name in shown)
    return Grid(shown, alignment, [[row[name] for name in shown] for row in rows])


def call_rows(result: Play) -> Iterator[Row]:
    draws = [f"win_by_{draw}" for draw in range(1, result.draws + 1)]
    yield ["call", "meld", "discard", "estimate", "distance", "points", "danger", *draws]
    for call in result.calls or ():
        figures = call.estimate, call.distance, call.points, call.danger
        yield [
            call.call,
            call.meld,
            call.discard,
            *figures,
            *(call.win_by or [None] * result.draws),
        ]
