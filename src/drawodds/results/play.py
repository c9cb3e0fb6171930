"""The report of best play. Its rows and chart are in the files beside it."""

from collections.abc import Iterator

from drawodds.base.language import marked, tr
from drawodds.base.text import counted
from drawodds.results.document import (
    Document,
    Grid,
    percent,
    percent_interval,
    restatement,
)
from drawodds.results.play_chart import draw
from drawodds.results.play_figures import (
    chance_text,
    grouped,
    has_floors,
    is_all_floors,
    is_scored,
    least_chance_text,
    points_text,
    useful_tiles,
)
from drawodds.results.play_rows import rows
from drawodds.results.play_tables import (
    chances_table,
    discards_table,
    milestones_table,
    score_cells,
    wins_table,
)
from drawodds.results.types.play import Declaring, Discard, Play, Prospects, Verified, Win
from drawodds.results.verdict import declaring_in_words, verdict_and_calls

__all__ = ["brief", "draw", "report", "rows", "useful_tiles"]

_LEADING_DISCARDS = 5
_AT_LEAST, _AT_MOST = marked("at least {value}"), marked("at most {value}")
_BY_DIRECT_PLAY = marked("{value} by direct play")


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
    document += [wins_table(shown.wins, shown.rons)] if shown.wins else []
    if result.discards:
        leading = [
            each
            for place, each in enumerate(result.discards)
            if full or place < _LEADING_DISCARDS or each.card == result.safest
        ]
        document.append(discards_table(result, leading, full=full))
        if full and (upgrades := _upgrades(result, result.discards)):
            document.append(upgrades)
    if result.win_by is None:
        too_far = tr("The hand is too far from this goal for its chances to fit the budget.")
        return [*document, [too_far], understood]
    if result.draws and (full or not result.discards):
        document.append(chances_table(result, shown) if full else milestones_table(result, shown))
    closing = [*understood, *_method(result)]
    if result.discards and not full:
        closing.append(tr("--all shows every discard, the upgrades, and the chance by each draw."))
    return [*document, closing]


def _understood(result: Play) -> list[str]:
    game, *rest = restatement(result.setup, dealt=False)
    position = tr(
        "{game}. Hand: {hand}. Goal: {goal}. Wall: {cards}.",
        game=game,
        hand=result.hand,
        goal=tr("{goal}, for points", goal=result.goal) if is_scored(result) else result.goal,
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
    rows = [[grouped(win.card for win in wins), *score_cells(wins[0])] for wins in alike.values()]
    return [
        [tr("The hand has already won: {points} points by self-draw.", points=points)],
        Grid([tr("last tile"), tr("han"), tr("fu"), tr("points"), tr("yaku")], "<>>><", rows),
    ]


def _tiles(hand: Prospects, *, full: bool) -> list[str]:
    """A ready hand's useful tiles are its waits, and are named once."""
    useful = None if hand.waits else hand.useful
    lists = {tr("Useful"): useful, tr("Waits"): hand.waits, tr("Upgrades"): hand.upgrades}
    return [f"{name}: {useful_tiles(tiles, full=full)}" for name, tiles in lists.items() if tiles]


def _summary(result: Play, shown: Prospects, *, full: bool) -> list[str]:
    """The figures of the best discard, or of a hand that has none to make."""
    lines, best = [], tr(" or ").join(result.best or ())
    if result.calls:
        lines.append(tr("If you pass:"))
    if best and is_all_floors(result):
        lines.append(tr("Best by direct play: {best}", best=best))
    elif best:
        lines.append(tr("Best discard: {best}", best=best))
    lines += _dangers(result)
    floor, within = shown.floor, counted(result.draws, "draw")

    def figure(bound: str, value: str, of_floor: str | None) -> str:
        if has_floors(result, shown):
            return tr(bound, value=value)
        text = value + tr(" (estimate)") * shown.estimate
        if of_floor:
            text += tr("; {bound} by direct play", bound=tr(bound, value=of_floor))
        return text

    if is_scored(shown):
        points = figure(
            _AT_LEAST, points_text(shown.points), points_text(floor.points) if floor else None
        )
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
        if is_scored(shown):  # better play for points may win less often, so this is no floor
            chance = figure(_BY_DIRECT_PLAY, chance_text(shown.win_by), None)
        else:
            value = (least_chance_text if has_floors(result, shown) else chance_text)(shown.win_by)
            chance = figure(_AT_LEAST, value, least_chance_text(floor.win_by) if floor else None)
        lines.append(tr("Chance to win within {draws}: {chance}", draws=within, chance=chance))
    if shown.expected_draws is not None and (full or not is_scored(shown)):
        draws = f"{shown.expected_draws:.4f}"
        draws = figure(_AT_MOST, draws, f"{floor.expected_draws:.4f}" if floor else None)
        draws += f" = {shown.fraction}" if shown.fraction is not None else ""
        if is_scored(shown):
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
    if is_scored(result):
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
        low, high = map(points_text, verified.points_interval)
        text += tr(
            " It collected {points} points ({low} to {high}).",
            points=points_text(verified.points),
            low=low,
            high=high,
        )
    return text
