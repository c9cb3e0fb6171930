"""The seven-pairs contest problem: a full wall, and hands with at most two of a kind.

Every single then has three copies in the wall, swapping never helps, and the answer depends only
on the number of singles. This module needs neither NumPy nor Numba, so it starts at once.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from operator import eq

from drawodds.base.errors import DrawoddsError, line_error
from drawodds.base.language import tr
from drawodds.base.text import counted, quote
from drawodds.games.notation import parse_hand
from drawodds.games.presets.loading import preset

MODULUS = 1_000_000_007
HAND, WALL = 13, 123

_CONTEST_SPELLING = re.compile(rf"(?:[1-9][mps]|[1-7]z){{{HAND}}}")


def expected_draws(singles: int, wall: int) -> Fraction:
    """E(s, w) = 1 + (3s/w) E(s-2, w-1) + (1 - 3s/w) E(s, w-1): a fixed portion of w + 1."""
    portion = Fraction(0)
    for count in range(1, singles + 1, 2):
        portion = (1 + 3 * count * portion) / (1 + 3 * count)
    return (wall + 1) * portion


def solve(text: str) -> str:
    """The whole output for the whole input. Nothing is returned unless every line is good."""
    residues = {}
    for singles in range(1, HAND + 1, 2):
        draws = expected_draws(singles, WALL)
        residues[singles] = draws.numerator * pow(draws.denominator, -1, MODULUS) % MODULUS
    return "".join(
        f"Case #{case}: {residues[_singles(number, line)]}\n"
        for case, (number, line) in enumerate(_hand_lines(text), 1)
    )


def _hand_lines(text: str) -> Iterator[tuple[int, str]]:
    stripped = enumerate(map(str.strip, text.split("\n")), 1)
    lines = [(number, line) for number, line in stripped if line]
    if not lines:
        raise DrawoddsError(tr("the input is empty: line 1 should be the number of hands"))
    (first, count), hands = lines[0], lines[1:]
    if not re.fullmatch(r"\d{1,12}", count):
        raise DrawoddsError(
            tr(
                "line {first}: expected the number of hands, not {count}",
                first=first,
                count=quote(count),
            )
        )
    if len(hands) != int(count):
        place = hands[int(count)][0] if len(hands) > int(count) else lines[-1][0] + 1
        raise DrawoddsError(
            tr(
                "line {place}: line {first} promises {hands}, but the input has {count:,}",
                place=place,
                first=first,
                hands=counted(int(count), "hand"),
                count=len(hands),
            )
        )
    return iter(hands)


def _singles(number: int, line: str) -> int:
    if _CONTEST_SPELLING.fullmatch(line):
        tiles = sorted(memoryview(line.encode()).cast("H"))
        if not any(map(eq, tiles, tiles[2:])):
            return 2 * len(set(tiles)) - HAND
    try:
        return _singles_in_any_spelling(line)
    except DrawoddsError as error:
        raise line_error(number, error.cause, error.text, error.position) from None


def _singles_in_any_spelling(line: str) -> int:
    game = preset("mahjong")
    hand = parse_hand(game, line)
    if hand.melds or sum(hand.cards) != HAND:
        raise DrawoddsError(
            tr(
                "a hand is {hand} tiles and no melds; this has {count}",
                hand=HAND,
                count=sum(hand.cards),
            )
        )
    for card, copies in zip(game.cards, hand.cards, strict=True):
        if copies > 2:
            raise DrawoddsError(
                tr(
                    "the hand has {copies} of {card}, and the contest allows two of a kind. For "
                    "other hands, use: drawodds play mahjong HAND --goal seven-pairs",
                    copies=copies,
                    card=card.name,
                )
            )
    return hand.cards.count(1)
