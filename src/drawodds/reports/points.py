"""The report on best play for points."""

from collections.abc import Mapping, Sequence

from drawodds.base.results import Discard, Play, Prospects, Win
from drawodds.base.text import counted
from drawodds.reports.document import Document, Table, percent, percent_interval, restatement


def points_report(result: Play) -> Document:
    """For a hand that has its points."""
    shown = result.discards[0] if result.discards else result
    document: Document = [
        [
            *restatement(result.setup, dealt=False),
            f"Hand: {result.hand}",
            f"Goal: {result.goal}, for points",
            f"Wall: {counted(result.wall, 'card')}. One player, who wins on their own draw.",
        ],
        _summary(result, shown),
    ]
    if shown.wins:
        document.append(_wins(shown.wins))
    if result.discards:
        document.append(_discards(result, result.discards))
    return [*document, _chances(shown), _method(result)]


def _points(points: float | None) -> str:
    return "over budget" if points is None else f"{points:,.1f}"


def _tiles(tiles: Mapping[str, int] | None) -> str:
    kinds = " ".join(f"{card}({copies})" for card, copies in (tiles or {}).items())
    return f"{sum(tiles.values())}: {kinds}" if tiles else "none"


def _summary(result: Play, shown: Prospects) -> list[str]:
    """The figures of the best discard, or of a hand that has none to make."""
    lines = []
    if isinstance(shown, Discard):
        tied = [
            each.card
            for each in result.discards or ()
            if each.points == shown.points and (each.points or each is shown)
        ]
        lines.append(f"Best discard: {' or '.join(tied)}")
    points = f"Points within {counted(result.draws, 'draw')}: {_points(shown.points)}"
    points += " (estimate)" * shown.estimate
    if shown.floor:
        points += f"; {_points(shown.floor.points)} exactly by direct play"
    lines.append(points)
    if shown.win_by:
        lines.append(
            f"Chance to win: {percent(shown.win_by[-1], 2)}{' (estimate)' * shown.estimate}"
        )
    lines += [f"Distance: {shown.distance}", f"Useful: {_tiles(shown.useful)}"]
    if shown.upgrades:
        lines.append(f"Upgrades: {_tiles(shown.upgrades)}")
    if shown.expected_draws is not None:
        draws = f"{shown.expected_draws:.4f}{' (estimate)' * shown.estimate}"
        lines.append(f"Expected draws, if playing for speed instead: {draws}")
    return lines


def _wins(wins: Sequence[Win]) -> Table:
    rows = []
    for win in wins:
        yaku = ", ".join(f"{name} {han}" for name, han in win.yaku.items())
        scored = [str(win.han), str(win.fu), f"{win.points:,}", yaku]
        unscored = ["", "", "0", "no yaku, so it is thrown"]
        rows.append([win.card, str(win.copies), *(scored if win.points else unscored)])
    return Table(["wait", "copies", "han", "fu", "points", "yaku"], "<>>>><", rows)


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
        distance = "cannot win" if each.distance is None else str(each.distance)
        rows.append([each.card, distance, *values, _tiles(each.useful)])
    chance = f"win by {result.draws}"
    headings = ["discard", "distance", "points", "exact floor", chance, "draws", "useful"]
    if not result.estimate:
        for row in (headings, *rows):
            del row[3]
    return Table(headings, "<" + ">" * (len(headings) - 2) + "<", rows)


def _chances(shown: Prospects) -> Table:
    chances = shown.win_by or ()
    rows = [[str(draw), percent(chance)] for draw, chance in enumerate(chances, 1)]
    headings = ["by draw", "estimate" if shown.estimate else "chance"]
    return Table(headings, ">>", rows, "", chances, len(headings))


def _method(result: Play) -> list[str]:
    lines = [
        {
            "optimal": "Method: optimal play, exact.",
            "direct": "Method: direct play, exact. Its points are a floor: swaps may do better.",
            "detours": f"Method: estimate (~) with {counted(result.detours or 0, 'detour')}. "
            "The exact floor is direct play.",
        }[result.play],
        "The chances are those of playing for points. A closed hand has always declared riichi.",
    ]
    if (verified := result.verified) and verified.points_interval:
        low, high = map(_points, verified.points_interval)
        lines.append(
            f"Verified by simulation: collected {_points(verified.points)} points "
            f"(95% interval {low} to {high}) and won {percent(verified.probability)} "
            f"({percent_interval(verified.interval)}) on "
            f"{counted(verified.trials, 'shuffled wall')}, seed {verified.seed}."
        )
    return lines
