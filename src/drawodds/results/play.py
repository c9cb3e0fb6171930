"""The report, rows and chart of best play."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING

from drawodds.base.language import marked, tr
from drawodds.base.text import counted, printable
from drawodds.results.document import (
    Document,
    Grid,
    Row,
    percent,
    percent_interval,
    restatement,
    scale_as_chances,
)
from drawodds.results.types.play import Declaring, Discard, Play, Prospects, Verified, Win
from drawodds.results.verdict import call_rows, declaring_in_words, verdict_and_calls

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_DISCARDS = 5  # in a chart
_LEADING_DISCARDS = 5
_USEFUL_WIDTH = 38
_MILESTONES = 6  # of the draws, in a brief report
_AT_LEAST, _AT_MOST = marked("at least {value}"), marked("at most {value}")
_BY_DIRECT_PLAY = marked("{value} by direct play")
_SHOWN_STEP = Fraction(1, 10_000)  # of a chance with two places


def report(result: Play) -> Document:
    return _report(result, full=True)


def brief(result: Play) -> Document:
    return _report(result, full=False)


def _report(result: Play, *, full: bool) -> Document:
    return [*verdict_and_calls(result), *_position(result, full=full)]


def _position(result: Play, *, full: bool) -> Document:
    understood = _understood(result)
    if result.distance is None and result.within_draws:
        draws = counted(result.draws, "draw")
        return [
            [tr("The hand cannot win within {draws}.", draws=draws)],
            understood + _method(result),
        ]
    if result.distance is None and not (result.best or result.points):
        return [[tr("The hand cannot win: it and the wall hold no winning hand.")], understood]
    if result.distance == 0 and not result.discards:
        return [*_finished(result), understood]
    shown = result.discards[0] if result.discards and result.best else result
    document: Document = [_summary(result, shown, full=full)]
    document += [_wins(shown.wins, shown.rons)] if shown.wins else []
    if result.discards:
        leading = [
            each
            for place, each in enumerate(result.discards)
            if full or place < _LEADING_DISCARDS or each.card == result.safest
        ]
        document.append(_discards(result, leading, full=full))
        document += filter(None, [_upgrades(result, result.discards)] * full)
    if result.win_by is None:
        too_far = tr("The hand is too far from this goal for its chances to fit the budget.")
        return [*document, [too_far], understood]
    if result.draws and (full or not result.discards):
        document.append(_chances(result, shown) if full else _milestones(result, shown))
    more = [tr("--all shows every discard, the upgrades, and the chance by each draw.")]
    return [
        *document,
        [*understood, *_method(result), *more * (bool(result.discards) and not full)],
    ]


def _understood(result: Play) -> list[str]:
    game, *rest = restatement(result.setup, dealt=False)
    position = tr(
        "{game}. Hand: {hand}. Goal: {goal}. Wall: {cards}.",
        game=game,
        hand=result.hand,
        goal=tr("{goal}, for points", goal=result.goal) if _is_scored(result) else result.goal,
        cards=counted(result.wall, "card"),
    )
    return [position, *rest]


def _finished(result: Play) -> Document:
    if result.goal == "ready":
        return [[tr("The hand is already ready."), *_tiles(result, full=True)]]
    if not result.wins:
        return [[tr("The hand has already won.")]]
    scores = sorted({win.points for win in result.wins})
    points = tr(" to ").join(dict.fromkeys(f"{each:,}" for each in (scores[0], scores[-1])))
    alike: dict[str, list[Win]] = {}
    for win in result.wins:
        alike.setdefault(repr((win.yaku, win.fu)), []).append(win)
    rows = [[_grouped(win.card for win in wins), *_score(wins[0])] for wins in alike.values()]
    return [
        [tr("The hand has already won: {points} points by self-draw.", points=points)],
        Grid([tr("last tile"), tr("han"), tr("fu"), tr("points"), tr("yaku")], "<>>><", rows),
    ]


def _is_scored(hand: Prospects) -> bool:
    return hand.points is not None


def _is_floor(result: Play, hand: Prospects) -> bool:
    """Whether its values are those of direct play, which best play may beat."""
    return result.play != "optimal" and not hand.estimate and bool(hand.distance)


def _is_direct(result: Play) -> bool:
    """Whether all its values are floors."""
    return result.play == "direct" and not result.opponents


def _grouped(cards: Iterable[str]) -> str:
    """Tiles of one suit share its letter: `147m 25p`."""
    return re.sub(r"(?<=\b\d)([mpsz]) (?=\d\1\b)", "", " ".join(cards))


def useful_tiles(useful: Mapping[str, int] | None, *, full: bool) -> str:
    if not useful:
        return tr("none")
    kinds = " ".join(f"{card}({copies})" for card, copies in useful.items())
    brief = textwrap.shorten(_grouped(useful), _USEFUL_WIDTH, placeholder=" ...")
    return f"{sum(useful.values())}: {kinds if full else brief}"


def _tiles(hand: Prospects, *, full: bool) -> list[str]:
    """A ready hand's useful tiles are its waits, and are named once."""
    useful = None if hand.waits else hand.useful
    lists = {tr("Useful"): useful, tr("Waits"): hand.waits, tr("Upgrades"): hand.upgrades}
    return [f"{name}: {useful_tiles(tiles, full=full)}" for name, tiles in lists.items() if tiles]


def _points(points: float | None) -> str:
    return f"{points or 0:,.1f}"


def _summary(result: Play, shown: Prospects, *, full: bool) -> list[str]:
    """The figures of the best discard, or of a hand that has none to make."""
    lines, best = [], tr(" or ").join(result.best or ())
    if result.calls:
        lines.append(tr("If you pass:"))
    if best and _is_direct(result):
        lines.append(tr("Best by direct play: {best}", best=best))
    elif best:
        lines.append(tr("Best discard: {best}", best=best))
    lines += _dangers(result)
    floor, within = shown.floor, counted(result.draws, "draw")

    def figure(bound: str, value: str, of_floor: str | None) -> str:
        if _is_floor(result, shown):
            return tr(bound, value=value)
        text = value + tr(" (estimate)") * shown.estimate
        if of_floor:
            text += tr("; {bound} by direct play", bound=tr(bound, value=of_floor))
        return text

    if _is_scored(shown):
        points = figure(_AT_LEAST, _points(shown.points), _points(floor.points) if floor else None)
        if result.opponents:
            lines.append(tr("Points, beside folding: {points}", points=points))
        else:
            lines.append(tr("Points within {draws}: {points}", draws=within, points=points))
    if shown.riichi and not (
        result.verdict and result.verdict.best.action in ("declare", "silent")
    ):
        lines.append(_declaring(shown.riichi))
    if shown.furiten:
        lines.append(tr("Furiten: you have thrown one of your waits, so only a self-draw wins."))
    if shown.win_by:
        if _is_scored(shown):  # better play for points may win less often, so this is no floor
            chance = figure(_BY_DIRECT_PLAY, _chance(shown.win_by), None)
        else:
            value = (_least_chance if _is_floor(result, shown) else _chance)(shown.win_by)
            chance = figure(_AT_LEAST, value, _least_chance(floor.win_by) if floor else None)
        lines.append(tr("Chance to win within {draws}: {chance}", draws=within, chance=chance))
    if shown.expected_draws is not None and (full or not _is_scored(shown)):
        draws = f"{shown.expected_draws:.4f}"
        draws = figure(_AT_MOST, draws, f"{floor.expected_draws:.4f}" if floor else None)
        draws += f" = {shown.fraction}" if shown.fraction is not None else ""
        if _is_scored(shown):
            lines.append(tr("Expected draws, if playing for speed instead: {draws}", draws=draws))
        else:
            lines.append(tr("Expected draws: {draws}", draws=draws))
    if shown.distance is None:
        return [*lines, tr("The hand cannot win: it and the wall hold no winning hand.")]
    distance = tr("Distance: {distance}", distance=shown.distance)
    if shown.shanten is not None:
        distance += tr(" (shanten {shanten})", shanten=shown.shanten)
    return [*lines, distance, *_tiles(result, full=full or bool(result.waits))]


def _dangers(result: Play) -> Iterator[str]:
    for each in result.discards or ():
        if each.card == result.safest and result.discards:
            best = result.discards[0]
            line = tr(
                "Safest discard: {card}, which deals in {danger}",
                card=each.card,
                danger=percent(each.danger or 0, 1),
            )
            if each is not best:
                line += tr(
                    "; {card} deals in {danger}",
                    card=best.card,
                    danger=percent(best.danger or 0, 1),
                )
            yield line + tr(" (estimate)")


def _declaring(riichi: Declaring) -> str:
    if riichi.free is None:
        return tr("Riichi: declare it, since this method keeps the wait.")
    return declaring_in_words(riichi)


def _score(win: Win) -> list[str]:
    if not win.points:
        return ["", "", "0", tr("no yaku, so it is thrown")]
    yaku = ", ".join(f"{name} {han}" for name, han in win.yaku.items())
    return [str(win.han), str(win.fu), f"{win.points:,}", yaku]


def _wins(wins: Sequence[Win], rons: Sequence[Win] | None) -> Grid:
    headings = [tr("han"), tr("fu"), tr("points"), tr("yaku")]
    if not rons:
        rows = [[win.card, str(win.copies), *_score(win)] for win in wins]
        return Grid([tr("wait"), tr("copies"), *headings], "<>>>><", rows)
    rows = []
    for win, ron in zip(wins, rons, strict=True):
        on_discard = _score(ron) if ron.points else ["", "", "0", tr("no yaku")]
        rows += [[win.card, str(win.copies), tr("ron"), *on_discard]]
        rows += [["", "", tr("self-draw"), *_score(win)]]
    return Grid([tr("wait"), tr("copies"), tr("won by"), *headings], "<><>>><", rows)


def _chance(win_by: Sequence[float] | None) -> str:
    return percent(win_by[-1], 2) if win_by else ""


def _least_chance(win_by: Sequence[float]) -> str:
    """To follow "at least", where "<0.01%" and ">99.99%" would not do."""
    chance = win_by[-1]
    if chance < _SHOWN_STEP:
        return percent(0, 2)
    return percent(1 if chance == 1 else min(Fraction(chance), 1 - _SHOWN_STEP), 2)


def _figures(result: Play, discard: Discard, *, full: bool) -> dict[str, str]:
    """A discard's cells by their headings, the payoff's first."""
    mark, floor = "~" * discard.estimate, discard.floor if discard.estimate else discard
    is_direct, win_by = _is_direct(result), tr("win by {draws}", draws=result.draws)
    payoff = tr("points") if _is_scored(result) else win_by
    value = _points(discard.points) if _is_scored(result) else _chance(discard.win_by)
    cells = {tr("{heading}, at least", heading=payoff) if is_direct else payoff: mark + value}
    if result.estimate and not result.opponents:
        exact = floor and (_points(floor.points) if _is_scored(result) else _chance(floor.win_by))
        cells[tr("at least")] = exact or tr("over budget")
    if _is_scored(result) and result.draws:
        cells[win_by] = mark + _chance(discard.win_by)
    if full and not result.within_draws:
        draws = "" if discard.expected_draws is None else f"{mark}{discard.expected_draws:.2f}"
        cells[tr("draws, at most") if is_direct else tr("draws")] = draws
    cannot_win = discard.distance is None and not (result.within_draws or result.opponents)
    if cannot_win or discard.win_by is None:
        why = tr("cannot win") if discard.distance is None else tr("over budget")
        return dict.fromkeys(cells, "") | {next(iter(cells)): why}
    return cells


def _discards(result: Play, discards: Sequence[Discard], *, full: bool) -> Grid:
    def cells(each: Discard) -> dict[str, str]:
        useful = useful_tiles(each.waits or each.useful, full=full)
        steps = {tr("distance"): each.distance}
        steps |= {} if result.shanten is None else {tr("shanten"): each.shanten}
        return {
            tr("discard"): each.card + tr(" (forbidden)") * bool(each.forbidden),
            **{name: "" if value is None else str(value) for name, value in steps.items()},
            **_figures(result, each, full=full),
            **({} if each.danger is None else {tr("danger"): percent(each.danger, 1)}),
            tr("useful"): tr("waits {waits}", waits=useful) if each.waits else useful,
        }

    rows = list(map(cells, discards))
    alignment = "<" + ">" * (len(rows[0]) - 2) + "<"
    return Grid(list(rows[0]), alignment, [list(row.values()) for row in rows])


def _upgrades(result: Play, discards: tuple[Discard, ...]) -> list[str]:
    return [
        tr(
            "Upgrades after {name}: {upgrades}",
            name=each.card,
            upgrades=useful_tiles(each.upgrades, full=True),
        )
        for each in discards
        if each.upgrades and (each.distance == result.distance or each is discards[0])
    ]


def _kind_of_chance(result: Play, shown: Prospects) -> str:
    if _is_floor(result, shown) and not _is_scored(shown):
        return tr("at least")
    return tr("estimate") if shown.estimate else tr("chance")


def _chances(result: Play, shown: Prospects) -> Grid:
    chances = shown.win_by or ()
    rows = [[str(draw), percent(chance)] for draw, chance in enumerate(chances, 1)]
    headings = [tr("by draw"), _kind_of_chance(result, shown)]
    if shown.floor and not _is_scored(shown):
        headings.append(tr("at least"))
        for row, chance in zip(rows, shown.floor.win_by, strict=True):
            row.append(percent(chance))
    return Grid(headings, ">" * len(headings), rows, "", chances, len(headings))


def _milestones(result: Play, shown: Prospects) -> Grid:
    chances = shown.win_by or ()
    draws = range(len(chances), 0, -ceil(len(chances) / _MILESTONES) or -1)[::-1]
    row = [_kind_of_chance(result, shown)]
    row += [percent(chances[draw - 1], 2) for draw in draws]
    return Grid([tr("by draw"), *map(str, draws)], "<" + ">" * len(draws), [row])


def _method(result: Play) -> list[str]:
    verified = [_verified(result.verified, result.draws)] if result.verified else []
    if result.opponents:
        method = tr(
            "Method: estimate (~) at a table, with {detours}. Others may win first, or throw your "
            "wait.",
            detours=counted(result.detours or 0, "detour"),
        )
        return [
            method,
            tr("It knows no placings, no reads of their discards, and no later calls."),
            *verified,
        ]
    lines = [
        {
            "optimal": tr("Method: optimal play, exact."),
            "direct": tr("Method: direct play, exact. It is a floor: swaps may do better."),
            "detours": tr(
                "Method: estimate (~) with {detours}. The exact floor is direct play.",
                detours=counted(result.detours or 0, "detour"),
            ),
        }[result.play]
    ]
    if result.within_draws:
        draws = counted(result.draws, "draw")
        lines.append(
            tr("The search stops after {draws}: the expected draws do not fit.", draws=draws)
        )
    if _is_scored(result):
        lines.append(tr("One player, who wins by self-draw. Riichi locks the wait."))
    else:
        lines.append(tr("One player, who wins on their own draw."))
    return lines + verified


def _verified(verified: Verified, draws: int) -> str:
    text = tr(
        "Verified by simulation: won {chance} of {shuffled_walls} within {draws} (95% "
        "interval {interval}, seed {seed}).",
        chance=percent(verified.probability),
        shuffled_walls=counted(verified.trials, "shuffled wall"),
        draws=counted(draws, "draw"),
        interval=percent_interval(verified.interval),
        seed=verified.seed,
    )
    if verified.points_interval:
        low, high = map(_points, verified.points_interval)
        text += tr(
            " It collected {points} points ({low} to {high}).",
            points=_points(verified.points),
            low=low,
            high=high,
        )
    return text


def rows(result: Play) -> Iterator[Row]:
    return call_rows(result) if result.calls else _discard_rows(result)


def _discard_rows(result: Play) -> Iterator[Row]:
    draws = [f"win_by_{draw}" for draw in range(1, result.draws + 1)]
    headings = ["discard", "method", "distance", "expected_draws", "useful_copies", "useful"]
    scored = result.points is not None
    tiles = ["waits_copies", "waits", "upgrades_copies", "upgrades"]
    any_forbidden = any(each.forbidden for each in result.discards or ())
    optional = {"points": scored, "danger": result.safest, "forbidden": any_forbidden}
    yield [*headings, *draws, *tiles, *(name for name, is_shown in optional.items() if is_shown)]
    hands: list[tuple[str, Prospects]] = [(each.card, each) for each in result.discards or ()]
    for card, hand in hands or [("", result)]:
        method = _method_of_row(result, hand)
        chances = hand.win_by or [None] * result.draws
        values = hand.distance, hand.expected_draws, *_copies(hand.useful), *chances
        others = *_copies(hand.waits), *_copies(hand.upgrades), *[hand.points] * scored
        danger = [hand.danger] if isinstance(hand, Discard) and result.safest else []
        forbidden = [bool(hand.forbidden)] if isinstance(hand, Discard) and any_forbidden else []
        yield [card, method, *values, *others, *danger, *forbidden]


def _method_of_row(result: Play, hand: Prospects) -> str:
    if hand.win_by is None:
        return "over budget"
    if hand.estimate:
        return "estimate"
    return "floor" if _is_floor(result, hand) else "exact"


def _copies(cards: Mapping[str, int] | None) -> Row:
    return sum((cards or {}).values()), " ".join(cards or ())


def _label(name: str, points: float | None, *, is_floor: bool) -> str:
    if points is None:
        return tr("{heading}, at least", heading=name) if is_floor else name
    if is_floor:
        return tr("{name}: at least {points:,.0f} points", name=name, points=points)
    return tr("{name}: {points:,.0f} points", name=name, points=points)


def draw(axes: "Axes", result: Play) -> tuple[str, str]:
    draws = range(1, result.draws + 1)
    curves: dict[str, Prospects] = {
        tr("discard {card}", card=each.card): each
        for each in (result.discards or ())[:_MOST_DISCARDS]
        if not each.forbidden
    }
    for name, hand in (curves or {tr("best play"): result}).items():
        if hand.win_by is not None:
            label = _label(printable(name), hand.points, is_floor=_is_floor(result, hand))
            axes.plot(draws, hand.win_by, marker=".", label=label)
    if floor := result.floor:
        label = _label(tr("exact floor"), floor.points, is_floor=True)
        axes.plot(draws, floor.win_by, "k--", label=label)
    axes.set_xlabel(tr("draws"))
    axes.set_ylabel(tr("chance to have won"))
    axes.locator_params("x", integer=True)
    scale_as_chances(axes)
    method = tr("exact, optimal play") if result.play == "optimal" else tr("exact, direct play")
    if result.estimate:
        method = tr("estimate, at a table") if result.opponents else tr("estimate, with detours")
    return tr("{hand}, goal {goal}", hand=result.hand, goal=result.goal), method
