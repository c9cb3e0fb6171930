"""Descriptions of games."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.games.model import Game, PlayKind, Term, copies_in, members
from drawodds.games.notation import format_cards
from drawodds.results.document import Document, Grid


def _seats(game: Game) -> str:
    return ",".join(f"{seat}={size}" for seat, size in game.seats.items())


def _wild(game: Game) -> list[str]:
    return [game.cards[card].name for card in members(game.wild)]


def _values(term: Term) -> str:
    return ", ".join(f"{value} {name}" for value, name in enumerate(term.values))


def _play(kind: PlayKind) -> str:
    values = (
        tr("each of {chain} or more values in a row", chain=kind.chain)
        if kind.chain
        else tr("one value")
    )
    text = " ".join(map(str, kind.values)) or tr(
        "{copies} of {values}", copies=kind.copies, values=values
    )
    if kind.wings:
        wings, cards = counted(kind.wings, "wing"), counted(kind.wing_copies, "card")
        text += (
            tr(", each with {wings} of {cards}", wings=wings, cards=cards)
            if kind.chain
            else tr(", with {wings} of {cards}", wings=wings, cards=cards)
        )
    if not kind.as_wings:
        text += tr(", never together as wings")
    return tr("{text}; power {power}", text=text, power=kind.power) if kind.power else text


def presets_report(games: Iterable[Game]) -> Document:
    rows = [[game.name, game.title, str(sum(game.copies)), _seats(game)] for game in games]
    table = Grid([tr("game"), tr("title"), tr("cards"), tr("seats")], "<<><", rows)
    return [table, [tr("For one game's cards and terms, run: drawodds games GAME")]]


def game_report(game: Game) -> Document:
    lines = [f"{game.title}: {counted(sum(game.copies), 'card')}"]
    lines.append(tr("Cards: {cards}", cards=format_cards(game, game.copies)))
    present = {card.name for card in game.cards if card.copies}
    if absent := dict.fromkeys(card.name for card in game.cards if card.name not in present):
        lines.append(tr("No copies: {absent}", absent=", ".join(absent)))
    lines.append(tr("Seats: {seats}", seats=_seats(game)))
    if game.common:
        lines.append(tr("Common to all players: {common}", common=", ".join(game.common)))
    if game.sides:
        lines.append(tr("Sides: {sides}", sides=" | ".join(map(", ".join, game.sides))))
    lines += game.hand.rules
    if game.wild:
        lines.append(tr("Wild: {wild}", wild=", ".join(_wild(game))))
    for name, attribute in game.attributes.items():
        lines.append(
            tr(
                "Attribute {name}: {values}",
                name=name,
                values=", ".join(map(str, attribute.written)),
            )
        )
        if attribute.rows and attribute.rows != (tuple(attribute.cards),):
            rows = " | ".join(" ".join(map(str, row)) for row in attribute.rows)
            lines.append(tr("Row of {name}: {rows}", name=name, rows=rows))
    for name, cards in game.tags.items():
        lines.append(
            tr(
                "Tag {name}: {cards}",
                name=name,
                cards=counted(copies_in(cards, game.copies), "card"),
            )
        )
    lines += [
        tr("Play {name}: {play}", name=name, play=_play(kind)) for name, kind in game.plays.items()
    ]
    terms = [
        [
            tr("Term {name} = {text}", name=name, text=" ".join(term.text.split())),
            *([f"  {term.about}"] if term.about else []),
            *([f"  {_values(term)}"] if term.values else []),
        ]
        for name, term in game.terms.items()
    ]
    if game.aliases:
        names = (f"{alias} = {name}" for alias, name in game.aliases.items())
        lines.append(tr("Other names: {names}", names=", ".join(names)))
    lines += [tr("{label}: {text}", label=tr("Note"), text=note) for note in game.notes]
    return [lines, *([[line for term in terms for line in term]] if terms else [])]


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
        "sides": list(map(list, game.sides)),
        "hand": asdict(game.hand),
        "plays": {
            name: asdict(kind) | {"values": list(kind.values)} for name, kind in game.plays.items()
        },
        "winning": game.winning and asdict(game.winning) | {"forms": list(game.winning.forms)},
        "aliases": dict(game.aliases),
        "unmarked": game.unmarked,
        "notes": list(game.notes),
    }
