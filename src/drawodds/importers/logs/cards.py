"""A hand in a log. Beside the game's notation, it may be written as a deck list is."""

import re

from drawodds.base.errors import DrawoddsError
from drawodds.base.names import find
from drawodds.games.model import Counts, Game
from drawodds.games.notation import parse_cards, split_names

_COMMA = re.compile(r"[,，、;；]")
_COUNTED = (
    re.compile(r"(?P<copies>\d{1,4})(?:\s*[xX×*]\s+|\s*[x×*](?=[^a-z])|\s*张|\s+)(?P<name>\S.*)"),
    re.compile(r"(?P<name>.*\S)(?:\s[xX]|\s?[×*])\s?(?P<copies>\d{1,4})"),
)
_LONGEST_ITEM = 300


def logged_cards(game: Game, hand: str) -> Counts:
    """`3 Swamp, 4x Cut Down` is `Swamp=3,Cut Down=4`, unless cards have those very names."""
    try:
        return parse_cards(game, hand)
    except DrawoddsError:
        if game.notation.style != "list":
            raise
    names = [card.name for card in game.cards]
    pieces = [_counted(piece.strip(), names) for piece in _COMMA.split(hand) if piece.strip()]
    items = []
    for name in split_names(game, ",".join(name for name, _ in pieces)):
        width = name.count(",") + 1  # a name may have commas of its own
        counts = [copies for _, copies in pieces[:width] if copies]
        items.append("=".join([name, *counts]))
        del pieces[:width]
    return parse_cards(game, ",".join(items))


def _counted(piece: str, names: list[str]) -> tuple[str, str]:
    """The name, and the copies if they are written."""
    for form in _COUNTED if len(piece) <= _LONGEST_ITEM else ():
        if (match := form.fullmatch(piece)) and not find(piece, names):
            return match["name"], match["copies"]
    return piece, ""
