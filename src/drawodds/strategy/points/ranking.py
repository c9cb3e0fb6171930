"""Ranking the discards by points, and giving their values as results."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import inf

from drawodds.games.model import Counts
from drawodds.mahjong.scoring import Score
from drawodds.results.types import Floor, Prospects, Win
from drawodds.strategy.points.model import (
    CARDS,
    FIRST_RED,
    TILE_OF,
    Kept,
    Scorer,
    best_worth,
    changed,
)

_RED_FIRST = range(len(CARDS))[::-1]


def ranked(kept: Mapping[int | None, Kept]) -> list[int | None]:
    """Best first. Among ties, a red five is the last to go."""

    def rank(discard: int | None) -> tuple[bool, float, float, float, bool]:
        own, is_red = kept[discard], (discard or 0) >= FIRST_RED
        worth, distance = own.worth(), inf if own.distance is None else own.distance
        if worth is None:
            return True, 0, 0, distance, is_red
        return False, -worth.points, round(worth.expected_draws or inf, 9), distance, is_red

    return sorted(kept, key=rank)


def whole_hand(best_first: list[Kept]) -> Kept:
    """The first discard's points, unless none of the nearest has any values."""
    distances = (kept.distance for kept in best_first if kept.distance is not None)
    nearest = best_first[0]._replace(distance=min(distances, default=None))
    if not any(kept.worth() for kept in best_first if kept.distance == nearest.distance):
        return nearest._replace(exact=None, estimate=None)
    exact = [kept.exact for kept in best_first if kept.exact]
    estimates = [kept.estimate for kept in best_first if kept.estimate]
    floor, estimate = (best_worth(each) if each else None for each in (exact, estimates))
    return nearest._replace(exact=floor, estimate=estimate)


def values(kept: Kept) -> Prospects:
    """Without any lists of tiles."""
    worth, exact, floor = kept.worth(), kept.exact, None
    if kept.estimate and exact and exact.expected_draws is not None:
        floor = Floor(
            expected_draws=exact.expected_draws,
            fraction=None,
            win_by=exact.win_by,
            points=exact.points,
        )
    return Prospects(
        distance=kept.distance,
        expected_draws=worth.expected_draws if worth else None,
        fraction=None,
        win_by=worth.win_by if worth else None,
        useful=None,
        estimate=kept.estimate is not None,
        floor=floor,
        points=worth.points if worth else None,
    )


def prospects(kept: Kept, hand: Counts, wall: Counts, scorer: Scorer) -> Prospects:
    """Of a hand about to draw."""

    def copies(tiles: Iterable[int]) -> dict[str, int]:
        cards = (card for tile in tiles for card in _RED_FIRST if TILE_OF[card] == tile)
        return {CARDS[card]: wall[card] for card in cards if wall[card]}

    def win(name: str, copies: int) -> Win:
        card = CARDS.index(name)
        score = scorer(changed(hand, card, 1), card) or Score({}, 0, 0, 0)
        return Win(card=name, copies=copies, **vars(score))

    useful, is_ready = copies(kept.useful), kept.distance == 1
    return replace(
        values(kept),
        useful=useful,
        upgrades=copies(kept.upgrades),
        waits=useful if is_ready else None,
        wins=tuple(map(win, useful, useful.values())) if is_ready else None,
    )
