"""Descriptions of games."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from drawodds.base.text import counted
from drawodds.games.model import Game, PlayKind, copies_in, members
from drawodds.games.notation import format_cards
from drawodds.reports.document import Document, Table


def _seats(game: Game) -> str:
    return ",".join(f"{seat}={size}" for seat, size in game.seats.items())


def _wild(game: Game) -> list[str]:
    return [game.cards[card].name for card in members(game.wild)]


def _play(kind: PlayKind) -> str:
    values = f"each of {kind.chain} or more values in a row" if kind.chain else "one value"
    text = " ".join(map(str, kind.values)) or f"{kind.copies} of {values}"
    if kind.wings:
        text += f", {'each ' * bool(kind.chain)}with {counted(kind.wings, 'wing')}"
        text += f" of {counted(kind.wing_copies, 'card')}"
    return f"{text}; power {kind.power}" if kind.power else text


def presets_report(games: Iterable[Game]) -> Document:
    rows = [[game.name, game.title, str(sum(game.copies)), _seats(game)] for game in games]
    table = Table(["game", "title", "cards", "seats"], "<<><", rows)
    return [table, ["For one game's cards and terms, run: drawodds games GAME"]]


def game_report(game: Game) -> Document:
    lines = [f"{game.title}: {counted(sum(game.copies), 'card')}"]
    lines.append(f"Cards: {format_cards(game, game.copies)}")
    present = {card.name for card in game.cards if card.copies}
    if absent := dict.fromkeys(card.name for card in game.cards if card.name not in present):
        lines.append(f"No copies: {', '.join(absent)}")
    lines.append(f"Seats: {_seats(game)}")
    if game.common:
        lines.append(f"Common to all players: {', '.join(game.common)}")
    if game.wild:
        lines.append(f"Wild: {', '.join(_wild(game))}")
    for name, attribute in game.attributes.items():
        lines.append(f"Attribute {name}: {', '.join(map(str, attribute.written))}")
        if attribute.rows and attribute.rows != (tuple(attribute.cards),):
            rows = " | ".join(" ".join(map(str, row)) for row in attribute.rows)
            lines.append(f"Row of {name}: {rows}")
    for name, cards in game.tags.items():
        lines.append(f"Tag {name}: {counted(copies_in(cards, game.copies), 'card')}")
    lines += [f"Play {name}: {_play(kind)}" for name, kind in game.plays.items()]
    terms = [
        [
            f"Term {name} = {' '.join(term.text.split())}",
            *([f"  {term.about}"] if term.about else []),
        ]
        for name, term in game.terms.items()
    ]
    return [[*lines, *game.notes], *([[line for term in terms for line in term]] if terms else [])]


def game_data(game: Game) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title,
        "deck": sum(game.copies),
        "cards": [{"name": card.name, "copies": card.copies} for card in game.cards],
        "attributes": {name: attribute.written for name, attribute in game.attributes.items()},
        "seats": dict(game.seats),
        "terms": {
            name: {"is": term.text, "about": term.about} for name, term in game.terms.items()
        },
        "tags": list(game.tags),
        "wild": _wild(game),
        "common": list(game.common),
        "plays": {
            name: asdict(kind) | {"values": list(kind.values)} for name, kind in game.plays.items()
        },
        "notes": list(game.notes),
    }
