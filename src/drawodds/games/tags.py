"""The groups of cards that a user names, with --tag and --wild."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import option, tr
from drawodds.base.names import find, fold
from drawodds.base.text import printable
from drawodds.games.cardnames import CardNames
from drawodds.games.model import CardSet, Game
from drawodds.games.notation import parse_cards, split_names


class Tags:
    """An item is a card, a value, an earlier tag, or cards in the game's notation."""

    def __init__(self, game: Game) -> None:
        self._game, self._names = game, CardNames(game)
        self.cards: dict[str, CardSet] = {}
        self.used: set[str] = set()

    def add(self, name: str, written: str | Sequence[str]) -> None:
        for item in self._items(written, option("tag", printable(name))):
            cards = self._named(item)
            self.cards[name] = self.cards.get(name, 0) | self._or_spelled(cards, item)

    def wild(self, written: Sequence[str]) -> CardSet:
        return reduce(or_, (cards for text in written for cards in self._wild(text)), 0)

    def _wild(self, text: str) -> Iterator[CardSet]:
        for item in self._items(text, option("wild")):
            if (value := self._names.find(item)) is not None:
                yield value & self._game.wild_suit or value
            elif (cards := self._named(item)) is not None or fold(item) != "none":
                yield self._or_spelled(cards, item)

    def _items(self, written: str | Sequence[str], source: str) -> Sequence[str]:
        items = split_names(self._game, written) if isinstance(written, str) else written
        if not items:
            raise DrawoddsError(tr("{option} names no cards", option=source))
        return items

    def _named(self, item: str) -> CardSet | None:
        cards = self._names.find(item)
        if cards is None and (tag := find(item, self.cards)):
            self.used.add(tag)
            return self.cards[tag]
        return cards

    def _or_spelled(self, cards: CardSet | None, item: str) -> CardSet:
        if cards is not None:
            return cards
        return sum(1 << card for card, copies in enumerate(parse_cards(self._game, item)) if copies)
