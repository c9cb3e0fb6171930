"""The report on best play for points."""

from collections.abc import Mapping, Sequence

from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.results.document import Document, Table, percent, percent_interval, restatement
from drawodds.results.types import Discard, Play, Prospects, Win


def points_report(result: Play) -> Document:
    """For a hand that has its points."""
    shown = result.discards[0] if result.discards else result
    document: Document = [
        [
            *restatement(result.setup, dealt=False),
            tr("Hand: {hand}", hand=result.hand),
            tr("Goal: {goal}, for points", goal=result.goal),
            tr(
                "Wall: {cards}. One player, who wins on their own draw.",
                cards=counted(result.wall, "card"),
            ),
        ],
        _summary(result, shown),
    ]
    if shown.wins:
        document.append(_wins(shown.wins))
    if result.discards:
        document.append(_discards(result, result.discards))
    return [*document, _chances(shown), _method(result)]


def _points(points: float | None) -> str:
    return tr("over budget") if points is None else f"{points:,.1f}"


def _tiles(tiles: Mapping[str, int] | None) -> str:
    kinds = " ".join(f"{card}({copies})" for card, copies in (tiles or {}).items())
    return f"{sum(tiles.values())}: {kinds}" if tiles else tr("none")


def _summary(result: Play, shown: Prospects) -> list[str]:
    """The figures of the best discard, or of a hand that has none to make."""
    lines = []
    if isinstance(shown, Discard):
        tied = [
            each.card
            for each in result.discards or ()
            if each.points == shown.points and (each.points or each is shown)
        ]
        lines.append(tr("Best discard: {best}", best=tr(" or ").join(tied)))
    points = tr(
        "Points within {draws}: {points}",
        draws=counted(result.draws, "draw"),
        points=_points(shown.points),
    )
    points += tr(" (estimate)") * shown.estimate
    if shown.floor:
        points += tr("; {points} exactly by direct play", points=_points(shown.floor.points))
    lines.append(points)
    if shown.win_by:
        lines.append(
            tr(
                "Chance to win: {chance}{remark}",
                chance=percent(shown.win_by[-1], 2),
                remark=tr(" (estimate)") * shown.estimate,
            )
        )
    lines += [
        tr("Distance: {distance}", distance=shown.distance),
        tr("Useful: {useful}", useful=_tiles(shown.useful)),
    ]
    if shown.upgrades:
        lines.append(tr("Upgrades: {upgrades}", upgrades=_tiles(shown.upgrades)))
    if shown.expected_draws is not None:
        draws = f"{shown.expected_draws:.4f}" + tr(" (estimate)") * shown.estimate
        lines.append(tr("Expected draws, if playing for speed instead: {draws}", draws=draws))
    return lines


def _wins(wins: Sequence[Win]) -> Table:
    rows = []
    for win in wins:
        yaku = ", ".join(f"{name} {han}" for name, han in win.yaku.items())
        scored = [str(win.han), str(win.fu), f"{win.points:,}", yaku]
        unscored = ["", "", "0", tr("no yaku, so it is thrown")]
        rows.append([win.card, str(win.copies), *(scored if win.points else unscored)])
    return Table(
        [tr("wait"), tr("copies"), tr("han"), tr("fu"), tr("points"), tr("yaku")], "<>>>><", rows
    )


def _discards(result: Play, discards: Sequence[Discard]) -> Table:
    rows = []
    for each in discards:
        mark = "~" * each.estimate
        floor = each.floor.points if each.floor else None if mark else each.points
        values = [
            mark + _points(each.points),
            "" if each.points is None else _points(floor),
            mark + percent(each.win_by[-1], 2) if each.win_by else "",
            "" if each.expected_draws is None else f"{mark}{each.expected_draws:.2f}",
        ]
        distance = tr("cannot win") if each.distance is None else str(each.distance)
        rows.append([each.card, distance, *values, _tiles(each.useful)])
    chance = tr("win by {draws}", draws=result.draws)
    headings = [
        tr("discard"),
        tr("distance"),
        tr("points"),
        tr("exact floor"),
        chance,
        tr("draws"),
        tr("useful"),
    ]
    if not result.estimate:
        for row in (headings, *rows):
            del row[3]
    return Table(headings, "<" + ">" * (len(headings) - 2) + "<", rows)


def _chances(shown: Prospects) -> Table:
    chances = shown.win_by or ()
    rows = [[str(draw), percent(chance)] for draw, chance in enumerate(chances, 1)]
    headings = [tr("by draw"), tr("estimate") if shown.estimate else tr("chance")]
    return Table(headings, ">>", rows, "", chances, len(headings))


def _method(result: Play) -> list[str]:
    lines = [
        {
            "optimal": tr("Method: optimal play, exact."),
            "direct": tr(
                "Method: direct play, exact. Its points are a floor: swaps may do better."
            ),
            "detours": tr(
                "Method: estimate (~) with {detours}. The exact floor is direct play.",
                detours=counted(result.detours or 0, "detour"),
            ),
        }[result.play],
        tr(
            "The chances are those of playing for points. A closed hand has always declared riichi."
        ),
    ]
    if (verified := result.verified) and verified.points_interval:
        low, high = map(_points, verified.points_interval)
        lines.append(
            tr(
                "Verified by simulation: collected {points} points (95% interval {low} to {high}) "
                "and won {chance} ({interval}) on {shuffled_walls}, seed {seed}.",
                points=_points(verified.points),
                low=low,
                high=high,
                chance=percent(verified.probability),
                interval=percent_interval(verified.interval),
                shuffled_walls=counted(verified.trials, "shuffled wall"),
                seed=verified.seed,
            )
        )
    return lines
