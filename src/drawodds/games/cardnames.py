"""The cards that a bare name stands for: a card, an attribute's value, or a game's tag."""

from collections.abc import Iterable
from functools import cached_property
from itertools import starmap

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import matching
from drawodds.base.text import printable, quote
from drawodds.games.model import Attribute, CardSet, Game, Value

_Meaning = tuple[Attribute | str, Value]  # an attribute's value, or a "card" or "tag" and its name


class CardNames:
    def __init__(self, game: Game) -> None:
        self._game = game

    @cached_property
    def meanings(self) -> dict[str, dict[CardSet, _Meaning]]:
        """For each name, the sets of cards that it could mean."""
        game = self._game
        meanings: dict[str, dict[CardSet, _Meaning]] = {}
        for attribute in game.attributes.values():
            if not attribute.derived:
                for value, cards in attribute.cards.items():
                    meanings.setdefault(str(value), {})[cards] = attribute, value
        printings = game.printings
        for kind, named in (("card", printings), ("tag", game.tags)):
            for name, cards in named.items():
                # The tile 5m takes in the red five, though only the plain card has that name.
                if kind == "card" and name in meanings and _is_within(cards, meanings[name]):
                    continue
                meanings.setdefault(name, {}).setdefault(cards, (kind, name))
        # A letter such as mahjong's S would hide the suit s.
        symbols = {key: name for key, name in game.notation.cards.items() if not key.isascii()}
        for spelling, name in (symbols | dict(game.notation.words)).items():
            meanings.setdefault(spelling, {printings[name]: ("card", name)})
        return meanings

    def find(self, name: str) -> CardSet | None:
        """The cards meant, or None. A name for two different things is an error."""
        found = {
            cards: description
            for match in matching(name, self.meanings)
            for cards, description in self.meanings[match].items()
        }
        if len(found) > 1:
            choices = printable(tr(" or ").join(starmap(_described, found.values())))
            raise DrawoddsError(
                tr("{name} could mean {choices}. Say which.", name=quote(name), choices=choices)
            )
        return next(iter(found), None)


def _described(kind: Attribute | str, name: Value) -> str:
    if isinstance(kind, Attribute):
        return f"{kind.name} == {name!r}"
    return (
        tr("the card {name!r}", name=name) if kind == "card" else tr("the tag {name!r}", name=name)
    )


def _is_within(cards: CardSet, sets: Iterable[CardSet]) -> bool:
    return any(not cards & ~wider for wider in sets)
