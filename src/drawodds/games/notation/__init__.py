"""Reading and writing cards in a game's notation. Nothing typed is ever dropped."""

import unicodedata
from collections.abc import Mapping

from drawodds.base.errors import DrawoddsError
from drawodds.games.model import Counts, Game, Hand
from drawodds.games.notation.compact import Reader
from drawodds.games.notation.lists import count_cards, list_items, split_names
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
    if "=" in cards or game.notation.style == "list":
        return Hand(count_cards(game, list_items(game, cards)))
    text = unicodedata.normalize("NFKC", cards).translate(_INVISIBLE).translate(_BRACKETS)
    held, *melds = (
        count_cards(game, ((name, 1) for name in names)) for names in Reader(game, text).read()
    )
    return Hand(held, tuple(melds))
