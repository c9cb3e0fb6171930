"""Reading and writing cards in a game's notation. Nothing typed is ever dropped."""

import unicodedata
from collections.abc import Mapping

from drawodds.base.errors import DrawoddsError
from drawodds.games.model import Counts, Game, Hand
from drawodds.games.notation.dotted import DottedReader
from drawodds.games.notation.lists import count_cards, list_items, split_names
from drawodds.games.notation.scanner import Groups
from drawodds.games.notation.suit_first import SuitFirstReader
from drawodds.games.notation.suit_last import SuitLastReader
from drawodds.games.notation.writing import format_cards, format_hand

__all__ = [
    "Cards",
    "Hand",
    "format_cards",
    "format_hand",
    "parse_cards",
    "parse_hand",
    "split_names",
]

Cards = str | Mapping[str, int]

_INVISIBLE = dict.fromkeys((0xFE0E, 0xFE0F, 0xFEFF, 0x200B))  # such as the emoji mark after ♥
_BRACKETS = str.maketrans("【】", "[]")
_MOST_CHARACTERS = 100_000


def parse_cards(game: Game, cards: Cards) -> Counts:
    hand = parse_hand(game, cards)
    return tuple(map(sum, zip(hand.cards, *hand.melds, strict=True)))


def parse_hand(game: Game, cards: Cards) -> Hand:
    if not isinstance(cards, str):
        return Hand(count_cards(game, cards.items()))
    if len(cards) > _MOST_CHARACTERS:
        raise DrawoddsError(f"the cards take over {_MOST_CHARACTERS:,} characters")
    groups = _read_back_to_back(game, cards)
    if groups is None:
        return Hand(count_cards(game, list_items(game, cards)))
    held, *melds = (count_cards(game, ((name, 1) for name in names)) for names in groups)
    return Hand(held, tuple(melds))


def _read_back_to_back(game: Game, cards: str) -> Groups | None:
    """None if the cards are a list of names instead."""
    style = game.notation.style
    text = unicodedata.normalize("NFKC", cards).translate(_INVISIBLE).translate(_BRACKETS)
    if style == "grouped" and (suit_first := SuitFirstReader(game, text)).applies():
        return suit_first.read()
    if style == "list" or "=" in cards:
        return None
    if style == "dotted" and (dotted := DottedReader(game, text)).applies():
        return dotted.read()
    return SuitLastReader(game, text).read()
