"""Mahjong's tiles, hands and forms of win. A hand is its copies of each of `TILES`."""

from collections.abc import Sequence

from drawodds.base.errors import DrawoddsError
from drawodds.base.text import counted
from drawodds.games.model import Counts

SUITS, KINDS, HONOURS = 4, 9, 7  # the last suit is the honours
TILES = tuple(f"{n}{suit}" for suit in "mpsz" for n in range(1, KINDS + 1))[: HONOURS - KINDS]
STANDARD, SEVEN_PAIRS, THIRTEEN_ORPHANS = FORMS = ("standard", "seven-pairs", "thirteen-orphans")
GOALS = (*FORMS, "any", "ready")
FULL_HAND_SETS = 4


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
        is_run = kinds == [first, first + 1, first + 2] and first < 3 * KINDS and first % KINDS < 7
        if not is_run and kinds not in ([first] * 3, [first] * 4):
            raise DrawoddsError(
                f"meld {number} is not three or four alike, nor three in a row of one suit"
            )
