"""Descriptions of games."""

from collections.abc import Iterable
from typing import Any

from drawodds.base.text import counted
from drawodds.games.model import Game, copies_in
from drawodds.games.notation import format_cards
from drawodds.reports.document import Document, Table


def _seats(game: Game) -> str:
    return ",".join(f"{seat}={size}" for seat, size in game.seats.items())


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
    for name, attribute in game.attributes.items():
        lines.append(f"Attribute {name}: {', '.join(map(str, attribute.written))}")
        if attribute.rows and attribute.rows != (tuple(attribute.cards),):
            rows = " | ".join(" ".join(map(str, row)) for row in attribute.rows)
            lines.append(f"Row of {name}: {rows}")
    for name, cards in game.tags.items():
        lines.append(f"Tag {name}: {counted(copies_in(cards, game.copies), 'card')}")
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
        "notes": list(game.notes),
    }
