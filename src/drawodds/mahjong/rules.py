"""The plain rules of a hand and of a win, with no search."""

from collections.abc import Sequence
from functools import lru_cache

from drawodds.base.errors import DrawoddsError
from drawodds.base.text import counted
from drawodds.games.model import Counts
from drawodds.mahjong.tiles import (
    FORMS,
    FULL_HAND_SETS,
    HONOURS,
    KINDS,
    ORPHANS,
    PAIRS,
    READY,
    SEVEN_PAIRS,
    STANDARD,
    TILES,
    is_run,
)


def check_hand(hand: Counts, melds: Sequence[Counts]) -> None:
    tiles = sum(hand) + 3 * len(melds)
    if tiles > 3 * FULL_HAND_SETS + 2 or sum(hand) % 3 == 0:
        raise DrawoddsError(
            f"the hand has {counted(tiles, 'tile')}. It needs 13 to draw or 14 to discard, where a "
            "meld in brackets counts as 3; it may be 3 short for each meld left unwritten."
        )
    for number, meld in enumerate(melds, 1):
        kinds = [tile for tile, copies in enumerate(meld) for _ in range(copies)]
        first = kinds[0] if kinds else 0
        in_row = kinds == [first, first + 1, first + 2] and is_run(first)
        if not in_row and kinds not in ([first] * 3, [first] * 4):
            raise DrawoddsError(
                f"meld {number} is not three or four alike, nor three in a row of one suit"
            )


def forms_of(goal: str) -> tuple[str, ...]:
    return (goal,) if goal in FORMS else FORMS


def meets_goal(goal: str, hand: Counts, wall: Counts) -> bool:
    """Whether a hand that has just drawn meets a goal. This is the plain rule, with no search."""
    sets = sum(hand) // 3
    if goal != READY:
        return any(_holds(form, hand, sets) for form in forms_of(goal))
    drawn = ((*hand[:t], hand[t] + 1, *hand[t + 1 :]) for t, left in enumerate(wall) if left)
    return any(_holds(form, tiles, sets) for tiles in drawn for form in FORMS)


def _holds(form: str, tiles: Counts, sets: int) -> bool:
    """Whether a win of this form is among the tiles."""
    if form == STANDARD:
        suits = [_most_sets(tiles[first : first + KINDS]) for first in range(0, len(TILES), KINDS)]
        without_pair = sum(alone for alone, _ in suits)
        return any(
            paired is not None and without_pair - alone + paired >= sets for alone, paired in suits
        )
    if sets < FULL_HAND_SETS:
        return False
    if form == SEVEN_PAIRS:
        return len(tiles) - tiles.count(0) - tiles.count(1) >= PAIRS
    return all(tiles[tile] for tile in ORPHANS) and any(tiles[tile] > 1 for tile in ORPHANS)


@lru_cache(1 << 16)
def _most_sets(suit: Counts) -> tuple[int, int | None]:
    """The most sets in one suit, alone and beside a pair. None if it has no pair."""

    def without(*kinds: int) -> Counts:
        return tuple(held - kinds.count(kind) for kind, held in enumerate(suit))

    sets = [(kind,) * 3 for kind, held in enumerate(suit) if held >= 3]
    if len(suit) != HONOURS:
        sets += [(low, low + 1, low + 2) for low in range(KINDS - 2) if all(suit[low : low + 3])]
    alone = (1 + _most_sets(without(*kinds))[0] for kinds in sets)
    paired = (_most_sets(without(kind, kind))[0] for kind, held in enumerate(suit) if held >= 2)
    return max(alone, default=0), max(paired, default=None)
