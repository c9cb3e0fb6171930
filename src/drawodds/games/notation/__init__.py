"""Reading and writing cards in a game's notation. Nothing typed is ever dropped."""

import unicodedata
from collections import Counter
from collections.abc import Mapping

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.games.model import Counts, Game, Hand
from drawodds.games.notation.dotted import DottedReader
from drawodds.games.notation.lists import count_cards, list_items, split_names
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
        raise DrawoddsError(tr("the cards take over {limit:,} characters", limit=_MOST_CHARACTERS))
    reader = _reader(game, cards)
    if reader is None:
        return Hand(count_cards(game, list_items(game, cards)))
    held, *melds = (count_cards(game, _with_reds(game, names).items()) for names in reader.read())
    return Hand(held, tuple(melds), frozenset(reader.closed))


def _with_reds(game: Game, names: list[str]) -> Counter[str]:
    """Four fives include the red one, in a game that has only three plain."""
    counts, copies = Counter(names), {card.name: card.copies for card in game.cards}
    for suit in game.notation.suits if game.winning else ():
        plain, red = f"5{suit}", f"0{suit}"
        if red in copies and counts[plain] == 4 and not counts[red]:
            counts[plain], counts[red] = 4 - copies[red], copies[red]
    return counts


def _reader(game: Game, cards: str) -> SuitFirstReader | DottedReader | SuitLastReader | None:
    """None if the cards are a list of names instead."""
    style = game.notation.style
    text = unicodedata.normalize("NFKC", cards).translate(_INVISIBLE).translate(_BRACKETS)
    if style == "grouped" and (suit_first := SuitFirstReader(game, text)).applies():
        return suit_first
    if style == "list" or "=" in cards:
        return None
    if style == "dotted" and (dotted := DottedReader(game, text)).applies():
        return dotted
    return SuitLastReader(game, text)
