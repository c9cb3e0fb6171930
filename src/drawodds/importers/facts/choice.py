"""--cards and DRAWODDS_CARDS: which card facts a game gets, if any."""

import os
from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Self

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import quote
from drawodds.games.model import INLINE_DECK, Facts, Game

if TYPE_CHECKING:
    from drawodds.importers.facts.catalog import Catalog


class Service(StrEnum):
    """Only the reader of `--cards` makes one, so no file of questions or variable goes online."""

    SCRYFALL = "scryfall"


class SentFacts(str):
    """The title of a file that came in a web request, with its `text`. It is never opened."""

    text: str

    def __new__(cls, title: str, text: str) -> Self:
        sent = super().__new__(cls, title)
        sent.text = text
        return sent


def default_file() -> str:
    return os.environ.get("DRAWODDS_CARDS", "")


def with_facts(game: Game, file: str | None) -> Game:
    """A file that was asked for must apply. The default never stops a question that needs none."""
    has_names = not game.preset and game.notation.style == "list"
    if (file := applying(file, game)) is not None:
        if not has_names:
            raise DrawoddsError(
                tr("{--cards} goes with a deck list, not the game {game}", game=quote(game.name))
            )
        return _joined(game, file, default=False)
    is_list = has_names and game.first_attribute.name == "name" and game.name != INLINE_DECK
    if game.facts or not is_list or not default_file():
        return game
    try:
        return _joined(game, default_file(), default=True)
    except DrawoddsError as error:
        note = tr("DRAWODDS_CARDS is not used: {cause}.", cause=error.cause.removesuffix(tr(".")))
        return replace(game, notes=(*game.notes, note), facts=Facts(frozenset(), True, note))


def cards_lacking(game: Game, file: str | None) -> list[str]:
    """Of a game from `with_facts`, the cards that got none."""
    if not (game.facts and game.facts.names):
        return [card.name for card in game.cards]
    catalog = catalog_of(applying(file, game) or default_file())
    return [card.name for card in game.cards if not catalog.find(card.name)]


def catalog_of(file: str) -> "Catalog":
    if isinstance(file, SentFacts):
        from drawodds.importers.facts.formats import catalog_from_text

        return catalog_from_text(file.text)

    from drawodds.importers.facts.index import load_catalog

    return load_catalog(os.path.expanduser(file))


def applying(file: str | None, game: Game) -> str | None:
    """The page sends the facts that it has kept with any list, even one of another game."""
    if not isinstance(file, SentFacts):
        return file
    catalog = catalog_of(file)
    return file if game.is_list and any(catalog.find(card.name) for card in game.cards) else None


def _joined(game: Game, file: str, *, default: bool) -> Game:
    from drawodds.importers.facts.join import join

    if file is Service.SCRYFALL:
        from drawodds.importers.facts import scryfall

        catalog = scryfall.look_up(card.name for card in game.cards)
        return join(game, catalog, scryfall.HOST, default=False)
    return join(game, catalog_of(file), os.path.basename(file), default=default)
