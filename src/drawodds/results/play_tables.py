"""The tables in the report of best play: wins, discards, and chances by draw."""

from collections.abc import Sequence
from math import ceil

from drawodds.base.language import tr
from drawodds.results.document import (
    Grid,
    percent,
)
from drawodds.results.play_figures import (
    chance_text,
    has_floors,
    is_all_floors,
    is_scored,
    points_text,
    useful_tiles,
)
from drawodds.results.types.play import Discard, Play, Prospects, Win

_MILESTONES = 6  # of the draws, in a brief report


def score_cells(win: Win) -> list[str]:
    if not win.points:
        return ["", "", "0", tr("no yaku, so it is thrown")]
    yaku = ", ".join(f"{name} {han}" for name, han in win.yaku.items())
    return [str(win.han), str(win.fu), f"{win.points:,}", yaku]


def wins_table(wins: Sequence[Win], rons: Sequence[Win] | None) -> Grid:
    headings = [tr("han"), tr("fu"), tr("points"), tr("yaku")]
    if not rons:
        rows = [[win.card, str(win.copies), *score_cells(win)] for win in wins]
        return Grid([tr("wait"), tr("copies"), *headings], "<>>>><", rows)
    rows = []
    for win, ron in zip(wins, rons, strict=True):
        on_discard = score_cells(ron) if ron.points else ["", "", "0", tr("no yaku")]
        rows += [[win.card, str(win.copies), tr("ron"), *on_discard]]
        rows += [["", "", tr("self-draw"), *score_cells(win)]]
    return Grid([tr("wait"), tr("copies"), tr("won by"), *headings], "<><>>><", rows)


def _figures(result: Play, discard: Discard, *, full: bool) -> dict[str, str]:
    """A discard's cells by their headings, the payoff's first."""
    mark, floor = "~" * discard.estimate, discard.floor if discard.estimate else discard
    is_direct, win_by = is_all_floors(result), tr("win by {draws}", draws=result.draws)
    payoff = tr("points") if is_scored(result) else win_by
    value = points_text(discard.points) if is_scored(result) else chance_text(discard.win_by)
    cells = {tr("{heading}, at least", heading=payoff) if is_direct else payoff: mark + value}
    if result.estimate and not result.opponents:
        exact = floor and (
            points_text(floor.points) if is_scored(result) else chance_text(floor.win_by)
        )
        cells[tr("at least")] = exact or tr("over budget")
    if is_scored(result) and result.draws:
        cells[win_by] = mark + chance_text(discard.win_by)
    if full and not result.within_draws:
        draws = "" if discard.expected_draws is None else f"{mark}{discard.expected_draws:.2f}"
        cells[tr("draws, at most") if is_direct else tr("draws")] = draws
    cannot_win = discard.distance is None and not (result.within_draws or result.opponents)
    if cannot_win or discard.win_by is None:
        why = tr("cannot win") if discard.distance is None else tr("over budget")
        return dict.fromkeys(cells, "") | {next(iter(cells)): why}
    return cells


def discards_table(result: Play, discards: Sequence[Discard], *, full: bool) -> Grid:
    def cells(each: Discard) -> dict[str, str]:
        useful = useful_tiles(each.waits or each.useful, full=full)
        steps = {tr("distance"): each.distance}
        steps |= {} if result.shanten is None else {tr("shanten"): each.shanten}
        return {
            tr("discard"): each.card + (tr(" (forbidden)") if each.forbidden else ""),
            **{name: "" if value is None else str(value) for name, value in steps.items()},
            **_figures(result, each, full=full),
            **({} if each.danger is None else {tr("danger"): percent(each.danger, 1)}),
            tr("useful"): tr("waits {waits}", waits=useful) if each.waits else useful,
        }

    rows = list(map(cells, discards))
    alignment = "<" + ">" * (len(rows[0]) - 2) + "<"
    return Grid(list(rows[0]), alignment, [list(row.values()) for row in rows])


def _kind_of_chance(result: Play, shown: Prospects) -> str:
    if has_floors(result, shown) and not is_scored(shown):
        return tr("at least")
    return tr("estimate") if shown.estimate else tr("chance")


def chances_table(result: Play, shown: Prospects) -> Grid:
    chances = shown.win_by or ()
    rows = [[str(draw), percent(chance)] for draw, chance in enumerate(chances, 1)]
    headings = [tr("by draw"), _kind_of_chance(result, shown)]
    if shown.floor and not is_scored(shown):
        headings.append(tr("at least"))
        for row, chance in zip(rows, shown.floor.win_by, strict=True):
            row.append(percent(chance))
    return Grid(headings, ">" * len(headings), rows, "", chances, len(headings))


def milestones_table(result: Play, shown: Prospects) -> Grid:
    chances = shown.win_by or ()
    draws = range(len(chances), 0, -ceil(len(chances) / _MILESTONES) or -1)[::-1]
    row = [_kind_of_chance(result, shown)]
    row += [percent(chances[draw - 1], 2) for draw in draws]
    return Grid([tr("by draw"), *map(str, draws)], "<" + ">" * len(draws), [row])
