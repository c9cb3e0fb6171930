"""The report, rows and chart of best play."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from drawodds.base.language import tr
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
from drawodds.results.types.play import Discard, Play, Prospects, Verified, Win

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_DISCARDS = 5  # in a chart
_LONGEST_FRACTION = 60


def report(result: Play) -> Document:
    goal = tr("{goal}, for points", goal=result.goal) if _is_scored(result) else result.goal
    opening = [
        *restatement(result.setup, dealt=False),
        tr("Hand: {hand}", hand=result.hand),
        tr("Goal: {goal}", goal=goal),
        tr(
            "Wall: {cards}. One player, who wins on their own draw.",
            cards=counted(result.wall, "card"),
        ),
    ]
    if result.distance is None:
        return [opening, [tr("The hand cannot win: it and the wall hold no winning hand.")]]
    if result.distance == 0 and not result.discards:
        is_ready = result.goal == "ready"
        done = tr("The hand is already ready.") if is_ready else tr("The hand has already won.")
        return [opening, [done, *_tiles(result)]]
    shown = result.discards[0] if result.discards and result.best else result
    document: Document = [opening, _summary(result, shown)]
    document += [_wins(shown.wins)] if shown.wins else []
    if result.discards:
        document.append(_discards(result, result.discards))
        document += filter(None, [_upgrades(result, result.discards)])
    if result.win_by is None:
        too_far = tr("The hand is too far from this goal for its chances to fit the budget.")
        return [*document, [too_far]]
    return [*document, _chances(shown), _method(result)]


def _is_scored(hand: Prospects) -> bool:
    return hand.points is not None


def _useful(useful: Mapping[str, int] | None) -> str:
    kinds = " ".join(f"{card}({copies})" for card, copies in (useful or {}).items())
    return f"{sum(useful.values())}: {kinds}" if useful else tr("none")


def _tiles(hand: Prospects) -> list[str]:
    """A ready hand's useful tiles are its waits, and are named once."""
    useful = None if hand.waits else hand.useful
    lists = {tr("Useful"): useful, tr("Waits"): hand.waits, tr("Upgrades"): hand.upgrades}
    return [f"{name}: {_useful(tiles)}" for name, tiles in lists.items() if tiles]


def _points(points: float | None) -> str:
    return f"{points or 0:,.1f}"


def _summary(result: Play, shown: Prospects) -> list[str]:
    """The figures of the best discard, or of a hand that has none to make."""
    lines = [tr("Best discard: {best}", best=tr(" or ").join(result.best))] if result.best else []
    estimated, floor = tr(" (estimate)") * shown.estimate, shown.floor
    if _is_scored(shown):
        draws = counted(result.draws, "draw")
        points = tr("Points within {draws}: {points}", draws=draws, points=_points(shown.points))
        exactly = floor and tr("; {points} exactly by direct play", points=_points(floor.points))
        chance = percent(max(shown.win_by or [0]), 2)
        lines.append(points + estimated + (exactly or ""))
        lines.append(tr("Chance to win: {chance}{remark}", chance=chance, remark=estimated))
    lines += [tr("Distance: {distance}", distance=shown.distance), *_tiles(result)]
    if shown.expected_draws is None:
        return lines
    draws = f"{shown.expected_draws:.4f}"
    if shown.fraction is not None and len(str(shown.fraction)) <= _LONGEST_FRACTION:
        draws += f" = {shown.fraction}"
    draws += estimated
    if _is_scored(shown):
        return [*lines, tr("Expected draws, if playing for speed instead: {draws}", draws=draws)]
    if floor:
        draws += tr("; {draws:.4f} exactly by direct play", draws=floor.expected_draws)
    return [*lines, tr("Expected draws: {draws}", draws=draws)]


def _wins(wins: Sequence[Win]) -> Grid:
    rows = []
    for win in wins:
        yaku = ", ".join(f"{name} {han}" for name, han in win.yaku.items())
        scored = [str(win.han), str(win.fu), f"{win.points:,}", yaku]
        unscored = ["", "", "0", tr("no yaku, so it is thrown")]
        rows.append([win.card, str(win.copies), *(scored if win.points else unscored)])
    headings = [tr("wait"), tr("copies"), tr("han"), tr("fu"), tr("points"), tr("yaku")]
    return Grid(headings, "<>>>><", rows)


def _chance(win_by: Sequence[float] | None) -> str:
    return percent(win_by[-1], 2) if win_by else ""


def _figures(result: Play, discard: Discard) -> dict[str, str]:
    """A discard's cells by their headings, the payoff's first."""
    mark, floor = "~" * discard.estimate, discard.floor if discard.estimate else discard
    chance = {tr("win by {draws}", draws=result.draws): mark + _chance(discard.win_by)}
    cells = {tr("points"): mark + _points(discard.points)} if _is_scored(result) else chance
    if result.estimate:
        exact = floor and (_points(floor.points) if _is_scored(result) else _chance(floor.win_by))
        cells = cells | {tr("exact floor"): exact or tr("over budget")}
    draws = "" if discard.expected_draws is None else f"{mark}{discard.expected_draws:.2f}"
    cells = cells | chance | {tr("draws"): draws}
    if discard.distance is None or discard.win_by is None:
        why = tr("cannot win") if discard.distance is None else tr("over budget")
        return dict.fromkeys(cells, "") | {next(iter(cells)): why}
    return cells


def _discards(result: Play, discards: Sequence[Discard]) -> Grid:
    rows = []
    for each in discards:
        distance = "" if each.distance is None else str(each.distance)
        useful = _useful(each.waits or each.useful)
        useful = tr("waits {waits}", waits=useful) if each.waits else useful
        rows.append([each.card, distance, *_figures(result, each).values(), useful])
    headings = [tr("discard"), tr("distance"), *_figures(result, discards[0]), tr("useful")]
    return Grid(headings, "<" + ">" * (len(headings) - 2) + "<", rows)


def _upgrades(result: Play, discards: tuple[Discard, ...]) -> list[str]:
    return [
        tr("Upgrades after {name}: {upgrades}", name=each.card, upgrades=_useful(each.upgrades))
        for each in discards
        if each.upgrades and (each.distance == result.distance or each is discards[0])
    ]


def _chances(shown: Prospects) -> Grid:
    chances = shown.win_by or ()
    rows = [[str(draw), percent(chance)] for draw, chance in enumerate(chances, 1)]
    headings = [tr("by draw"), tr("estimate") if shown.estimate else tr("chance")]
    if shown.floor and not _is_scored(shown):
        headings.append(tr("exact floor"))
        for row, chance in zip(rows, shown.floor.win_by, strict=True):
            row.append(percent(chance))
    return Grid(headings, ">" * len(headings), rows, "", chances, len(headings))


def _method(result: Play) -> list[str]:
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
    if _is_scored(result):
        lines.append(
            tr(
                "The chances are those of playing for points. A closed hand has always "
                "declared riichi."
            )
        )
    return lines + ([_verified(result.verified, result.draws)] if result.verified else [])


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
    draws = [f"win_by_{draw}" for draw in range(1, result.draws + 1)]
    headings = ["discard", "method", "distance", "expected_draws", "useful_copies", "useful"]
    scored = result.points is not None
    tiles = ["waits_copies", "waits", "upgrades_copies", "upgrades"]
    yield [*headings, *draws, *tiles, *["points"] * scored]
    hands: list[tuple[str, Prospects]] = [(each.card, each) for each in result.discards or ()]
    for card, hand in hands or [("", result)]:
        method = "over budget" if hand.win_by is None else "estimate" if hand.estimate else "exact"
        chances = hand.win_by or [None] * result.draws
        values = hand.distance, hand.expected_draws, *_copies(hand.useful), *chances
        others = *_copies(hand.waits), *_copies(hand.upgrades), *[hand.points] * scored
        yield [card, method, *values, *others]


def _copies(cards: Mapping[str, int] | None) -> Row:
    return sum((cards or {}).values()), " ".join(cards or ())


def _with_points(name: str, points: float | None) -> str:
    return name if points is None else tr("{name}: {points:,.0f} points", name=name, points=points)


def draw(axes: "Axes", result: Play) -> tuple[str, str]:
    draws = range(1, result.draws + 1)
    curves: dict[str, Prospects] = {
        tr("discard {card}", card=each.card): each
        for each in (result.discards or ())[:_MOST_DISCARDS]
    }
    for name, own in (curves or {tr("best play"): result}).items():
        if own.win_by is not None:
            label = _with_points(printable(name), own.points)
            axes.plot(draws, own.win_by, marker=".", label=label)
    if floor := result.floor:
        axes.plot(draws, floor.win_by, "k--", label=_with_points(tr("exact floor"), floor.points))
    axes.set_xlabel(tr("draws"))
    axes.set_ylabel(tr("chance to have won"))
    axes.locator_params("x", integer=True)
    scale_as_chances(axes)
    method = tr("exact, optimal play") if result.play == "optimal" else tr("exact, direct play")
    if result.estimate:
        method = tr("estimate, with detours")
    return tr("{hand}, goal {goal}", hand=result.hand, goal=result.goal), method
