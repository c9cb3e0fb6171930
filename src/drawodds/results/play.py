"""The report on best play."""

from collections.abc import Mapping
from math import isclose

from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.results.document import Document, Table, percent, percent_interval, restatement
from drawodds.results.types import Discard, Play, Prospects

_LONGEST_FRACTION = 60


def play_report(result: Play) -> Document:
    opening = [
        *restatement(result.setup, dealt=False),
        tr("Hand: {hand}", hand=result.typed_hand or result.hand),
        tr("Goal: {goal}", goal=result.goal),
        tr(
            "Wall: {cards}. One player, who wins on their own draw.",
            cards=counted(result.wall, "card"),
        ),
    ]
    if result.distance is None:
        return [opening, [tr("The hand cannot win: it and the wall hold no winning hand.")]]
    if result.distance == 0 and not result.discards:
        done = (
            tr("The hand is already ready.")
            if result.goal == "ready"
            else tr("The hand has already won.")
        )
        return [opening, [done, *_tiles(result)]]
    valued = result.win_by is not None
    shown = result.discards[0] if result.discards and valued else result
    document: Document = [opening, _summary(result, shown)]
    if result.discards:
        document.append(_discards(result, result.discards))
        document += filter(None, [_upgrades(result, result.discards)])
    if not valued:
        return [
            *document,
            [tr("The hand is too far from this goal for its chances to fit the budget.")],
        ]
    return [*document, _chances(shown), _method(result)]


def _useful(useful: Mapping[str, int]) -> str:
    kinds = " ".join(f"{card}({copies})" for card, copies in useful.items())
    return f"{sum(useful.values())}: {kinds}" if useful else tr("none")


def _tiles(hand: Prospects) -> list[str]:
    """A ready hand's useful tiles are its waits, and are named once."""
    useful = None if hand.waits else hand.useful
    lists = {tr("Useful"): useful, tr("Waits"): hand.waits, tr("Upgrades"): hand.upgrades}
    return [f"{name}: {_useful(tiles)}" for name, tiles in lists.items() if tiles]


def _name(discard: Discard) -> str:
    return "0" + discard.card[1:] if discard.red else discard.card


def _ties(first: Prospects, other: Prospects) -> bool:
    if sum((first.waits or {}).values()) != sum((other.waits or {}).values()):
        return False
    if first.distance != other.distance or not (first.win_by and other.win_by):
        return (first.distance, first.expected_draws) == (other.distance, other.expected_draws)
    pairs = (first.win_by[-1], other.win_by[-1]), (first.expected_draws, other.expected_draws)
    return all(isclose(one or 0, two or 0, rel_tol=1e-11) for one, two in pairs)


def _summary(result: Play, shown: Prospects) -> list[str]:
    """The figures of the best discard, or of a hand that has none to make."""
    lines = []
    if isinstance(shown, Discard):
        tied = [each for each in result.discards or () if _ties(shown, each)]
        best = [_name(each) for each in tied if each.red == shown.red]
        lines.append(tr("Best discard: {best}", best=tr(" or ").join(best)))
    lines += [tr("Distance: {distance}", distance=shown.distance), *_tiles(result)]
    if shown.expected_draws is None:
        return lines
    expected = tr("Expected draws: {draws:.4f}", draws=shown.expected_draws)
    if shown.fraction is not None and len(str(shown.fraction)) <= _LONGEST_FRACTION:
        expected += f" = {shown.fraction}"
    if shown.estimate:
        expected += tr(" (estimate)")
    if shown.floor:
        expected += tr(
            "; {draws:.4f} exactly by direct play",
            draws=shown.floor.expected_draws,
        )
    return [*lines, expected]


def _discards(result: Play, discards: tuple[Discard, ...]) -> Table:
    rows = []
    for discard in discards:
        mark = "~" if discard.estimate else ""
        if discard.win_by is None or discard.expected_draws is None:
            values = [tr("cannot win") if discard.distance is None else tr("over budget"), "", ""]
        else:
            exact = discard.floor.win_by if discard.floor else () if mark else discard.win_by
            chance = mark + percent(discard.win_by[-1], 2) if discard.win_by else ""
            floor = percent(exact[-1], 2) if exact else tr("over budget")
            values = [chance, floor, f"{mark}{discard.expected_draws:.2f}"]
        distance = "" if discard.distance is None else str(discard.distance)
        useful = (
            tr("waits {waits}", waits=_useful(discard.waits))
            if discard.waits
            else _useful(discard.useful or {})
        )
        rows.append([_name(discard), distance, *values, useful])
    headings = [
        tr("discard"),
        tr("distance"),
        tr("win by {draws}", draws=result.draws),
        tr("exact floor"),
        tr("draws"),
        tr("useful"),
    ]
    if not result.estimate:
        for row in (headings, *rows):
            del row[3]
    return Table(headings, "<" + ">" * (len(headings) - 2) + "<", rows)


def _upgrades(result: Play, discards: tuple[Discard, ...]) -> list[str]:
    return [
        tr("Upgrades after {name}: {upgrades}", name=_name(each), upgrades=_useful(each.upgrades))
        for each in discards
        if each.upgrades and (each.distance == result.distance or each is discards[0])
    ]


def _chances(shown: Prospects) -> Table:
    chances = shown.win_by or ()
    rows = [[str(draw), percent(chance)] for draw, chance in enumerate(chances, 1)]
    headings = [tr("by draw"), tr("estimate") if shown.estimate else tr("chance")]
    if shown.floor:
        headings.append(tr("exact floor"))
        for row, chance in zip(rows, shown.floor.win_by, strict=True):
            row.append(percent(chance))
    return Table(headings, ">" * len(headings), rows, "", chances, len(headings))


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
    if verified := result.verified:
        lines.append(
            tr(
                "Verified by simulation: won {chance} of {shuffled_walls} within {draws} (95% "
                "interval {interval}, seed {seed}).",
                chance=percent(verified.probability),
                shuffled_walls=counted(verified.trials, "shuffled wall"),
                draws=counted(result.draws, "draw"),
                interval=percent_interval(verified.interval),
                seed=verified.seed,
            )
        )
    return lines
