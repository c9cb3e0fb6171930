"""The game file: TOML in, a checked `Game` out. Every error names the key at fault."""

from collections.abc import Callable
from dataclasses import replace

from drawodds.base.language import tr
from drawodds.games.gamefile.deck import read_attributes, read_cards, read_order
from drawodds.games.gamefile.extends import extended
from drawodds.games.gamefile.fields import Section, as_table, fault, parse_toml, typed
from drawodds.games.gamefile.notation import read_notation
from drawodds.games.gamefile.plays import read_plays
from drawodds.games.gamefile.rules import (
    read_aliases,
    read_common,
    read_hand,
    read_seats,
    read_sides,
    read_terms,
    with_wild,
)
from drawodds.games.gamefile.winning import read_table, read_winning
from drawodds.games.model import Game
from drawodds.games.ordering import name_attribute

FORMAT = 1


_KEYS = (
    *("format", "name", "title", "extends", "without", "goals", "attributes", "cards", "seats"),
    *("terms", "notation", "common", "hand", "wild", "plays", "winning", "table", "aliases"),
    "sides",
)


def parse_game_file(
    text: str, name: str, check_winning: Callable[[Game], None] = lambda _: None
) -> Game:
    """`check_winning` is for winning rules that the file spells out."""
    file = parse_toml(text)
    _check_format(file)
    file = extended(as_table(file, "", _KEYS))
    declared = as_table(file.get("attributes", {}), "attributes")
    orders = {key: read_order(table, key) for key, table in declared.items()}
    cards, tags = read_cards(file.get("cards"), declared, orders)
    name = typed(file.get("name", name), str, "name")
    if file.get("goals", "mahjong") != "mahjong":
        raise fault("goals", tr('the only family of goals is "mahjong"'))
    by_name, notes = (None, ()) if declared else name_attribute(cards)
    game = Game(
        name=name,
        title=typed(file.get("title", name), str, "title"),
        cards=cards,
        attributes={"name": by_name} if by_name else read_attributes(declared, orders, cards),
        seats=read_seats(file.get("seats"), sum(card.copies for card in cards)),
        terms=read_terms(file.get("terms", {})),
        tags=tags,
        notation=read_notation(file.get("notation", {}), [card.name for card in cards]),
        winning=read_winning(file.get("winning", {}))
        if file.keys() & {"winning", "goals"}
        else None,
        table=read_table(file["table"]) if "table" in file else None,
        notes=notes,
    )
    game = with_wild(game, file.get("wild", {}))
    if "winning" in file:
        check_winning(game)
    plays = read_plays(file.get("plays", {}), game.first_attribute)
    aliases = read_aliases(file.get("aliases", {}), game)
    common = read_common(file.get("common", []), game.seats)
    hand = read_hand(file.get("hand", {}), common)
    sides = read_sides(file.get("sides", []), [seat for seat in game.seats if seat not in common])
    return replace(game, plays=plays, aliases=aliases, common=common, hand=hand, sides=sides)


def _check_format(file: Section) -> None:
    if "format" not in file:
        raise fault(
            "format",
            tr("this key is missing. Start the file with: format = {format}", format=FORMAT),
        )
    version = typed(file["format"], int, "format")
    if version != FORMAT:
        raise fault(
            "format",
            tr(
                "this drawodds reads format {format}, not {version}", format=FORMAT, version=version
            ),
        )
