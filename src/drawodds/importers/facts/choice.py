"""--cards and DRAWODDS_CARDS: which file of card facts a game gets, if any."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import quote
from drawodds.games.model import INLINE_DECK, Facts, Game

if TYPE_CHECKING:
    from drawodds.importers.facts.catalog import Catalog


def default_file() -> str:
    return os.environ.get("DRAWODDS_CARDS", "")


def with_facts(game: Game, file: str | None) -> Game:
    """A file that was asked for must apply. The default never stops a question that needs none."""
    has_names = not game.preset and game.notation.style == "list"
    if file is not None:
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


def catalog_of(file: str) -> "Catalog":
    from drawodds.importers.facts.index import load_catalog

    return load_catalog(os.path.expanduser(file))


def _joined(game: Game, file: str, *, default: bool) -> Game:
    from drawodds.importers.facts.join import join

    return join(game, catalog_of(file), os.path.basename(file), default=default)
