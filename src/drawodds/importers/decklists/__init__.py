"""Deck lists as deck builders export them. The content tells the format, never the file's name."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import fold
from drawodds.base.text import quote
from drawodds.games.model import Game
from drawodds.importers.decklists import (
    archidekt,
    doubts,
    fabrary,
    forge,
    hearthstone,
    lines,
    riftbound,
    sheet,
    xmage,
    xml_decks,
    ydk,
    ydke,
)
from drawodds.importers.decklists.entries import USUAL_HAND, Entry, build_game, inline_deck
from drawodds.importers.decklists.printings import POKEMON_SET

# What copying from a terminal or a chat brings along: colour codes and code fences.
_WRAPPING = re.compile(r"\x1b\[[\d;]*m|^```\w*[ \t]*$", re.MULTILINE)
_PRIZES, _LARGEST_SMALL_DECK = 6, 40


class _Format(NamedTuple):
    recognises: Callable[[str], bool]
    read: Callable[[str], list[Entry]]
    hand: int = USUAL_HAND
    passcodes: bool = False


_FORMATS = (
    _Format(xml_decks.recognises, xml_decks.read),
    _Format(ydk.recognises, ydk.read, ydk.OPENING_HAND, passcodes=True),
    _Format(ydke.recognises, ydke.read, ydk.OPENING_HAND, passcodes=True),
    _Format(forge.recognises, forge.read),
    _Format(xmage.recognises, xmage.read),
    _Format(hearthstone.recognises, hearthstone.read, hearthstone.OPENING_HAND),
    _Format(fabrary.recognises, fabrary.read, fabrary.OPENING_HAND),
    _Format(riftbound.recognises, riftbound.read, riftbound.OPENING_HAND),
    _Format(archidekt.recognises, archidekt.read),
)


def parse_deck_list(text: str, name: str) -> Game:
    text = _WRAPPING.sub("", text)
    found = next((each for each in _FORMATS if each.recognises(text)), None)
    read = found.read if found else _sheet_or_lines
    marked = doubts.with_roles_named(text, read)
    entries = marked or read(text)
    game = build_game(name, entries, hand=found.hand if found else USUAL_HAND)
    if found and found.passcodes:
        return ydk.with_printed_passcodes(game)
    notes = *game.notes, *doubts.notes(game, entries)
    unmarked = None if marked else doubts.unmarked_role(game, entries)
    return replace(game, notes=notes, unmarked=unmarked, prizes=_prizes(game, text))


def _prizes(game: Game, text: str) -> int:
    """Pokémon's smaller decks have fewer or none, so there the user must say."""
    if sum(game.copies) <= _LARGEST_SMALL_DECK:
        return 0
    is_pokemon = "pokemon" in map(fold, game.tags) or (
        any("Energy" in card.name.split()[1:] for card in game.cards)
        and 2 * sum(bool(POKEMON_SET.search(line.strip())) for line in text.split("\n"))
        > len(game.cards)
    )
    return _PRIZES if is_pokemon else 0


def _sheet_or_lines(text: str) -> list[Entry]:
    header = sheet.find_header(text)
    return sheet.read(text, header) if header else lines.read(text)


def parse_inline_deck(text: str) -> Game:
    """A deck written as `name=copies,...`."""
    entries = []
    for item in filter(str.strip, re.split("[,，]", text)):
        name, _, copies = (part.strip() for part in item.rpartition("="))
        if not name or not re.fullmatch(r"\d{1,15}", copies):
            raise DrawoddsError(
                tr(
                    "cannot read {item} in the deck. Write name=copies, as in land=24,other=36.",
                    item=quote(item),
                )
            )
        entries.append(Entry(name, int(copies)))
    return inline_deck(entries)
