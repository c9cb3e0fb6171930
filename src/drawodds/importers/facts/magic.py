"""Magic's cards, as Scryfall's bulk files and MTGJSON's AtomicCards describe them.

The formats are at https://scryfall.com/docs/api/cards and
https://mtgjson.com/data-models/card/card-atomic/.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TextIO

from drawodds.base.names import fold
from drawodds.games.lands import TAPPED
from drawodds.games.mana import MAKES, MANA_COST
from drawodds.importers.facts.catalog import Catalog, Fact, foreign
from drawodds.importers.facts.json_stream import JsonStream
from drawodds.importers.facts.land_text import as_one_card, read_land

_TYPES = (
    *("land", "creature", "artifact", "enchantment", "instant", "sorcery", "planeswalker"),
    *("battle", "kindred", "basic", "legendary", "snow", "world"),
)
_SCRYFALL_KEYS = "type_line", "mana_cost", "oracle_text"
_NOT_IN_DECKS = {"token", "double_faced_token", "emblem", "art_series"}
_EITHER_FACE = {"modal_dfc", "split", "aftermath", "adventure"}
_MOST_UNDER_A_NAME = 100  # faces and namesakes, which are paired off


class _Face(NamedTuple):
    name: str
    type_line: str
    cost: str
    text: str


class _Card(NamedTuple):
    source: str
    name: str
    layout: str
    faces: list[_Face]  # front first
    mana_value: float | None
    makes: list[str]
    joke: bool  # a playtest or Un-card, which may share a real card's name
    other_names: list[str]


def read(file: TextIO, on_progress: Callable[[], None]) -> Catalog:
    best: dict[str, tuple[tuple[bool, bool, int], Fact]] = {}
    source = ""
    try:
        for number, card in enumerate(_cards(file)):
            if not number % 1000:
                on_progress()
            source = card.source
            if card.layout in _NOT_IN_DECKS or re.match(r"Token\b|Card$", card.faces[0].type_line):
                continue
            fact = _fact(card)
            for place, name in enumerate(_names(card)):
                rank, key = (card.joke, card.layout == "reversible_card", place), fold(name)
                if key not in best or rank < best[key][0]:
                    best[key] = rank, fact
    except (LookupError, TypeError, AttributeError):  # JSON, but of another shape
        raise foreign() from None
    if not source:
        raise foreign()
    cards = {key: fact for key, (_, fact) in best.items()}
    says_mana = source == "Scryfall" or any(
        tag in MAKES.values() for fact in cards.values() for tag in fact.tags
    )
    return Catalog(source, cards, (*_TYPES, TAPPED, *(MAKES.values() if says_mana else ())))


def _cards(file: TextIO) -> Iterator[_Card]:
    """The file's start tells where its cards are. No card has a key `data`."""
    has_data = re.search(r'"data"\s*:\s*[\[{]', file.read(4096))
    file.seek(0)
    stream = JsonStream(file)
    while start := stream.peek():
        if start == "[":
            yield from map(_scryfall, stream.items())
        elif has_data:
            yield from _under_data(stream)
        else:  # JSON lines
            yield _scryfall(stream.value())


def _under_data(stream: JsonStream) -> Iterator[_Card]:
    """A page of Scryfall's search has a list there, and MTGJSON has the cards by name."""
    for key in stream.members():
        if key != "data":
            stream.value()
        elif stream.peek() == "[":
            yield from map(_scryfall, stream.items())
        else:
            for _ in stream.members():
                yield from _atomic(stream.value())


def _scryfall(card: Any) -> _Card:
    faces = card.get("card_faces") or [card]
    if card.get("object") != "card" and "type_line" not in faces[0]:
        raise foreign()
    return _Card(
        "Scryfall",
        card["name"],
        card.get("layout", ""),
        [_Face(face["name"], *(face.get(key) or "" for key in _SCRYFALL_KEYS)) for face in faces],
        card.get("cmc", faces[0].get("cmc")),  # a reversible card has it on its faces
        card.get("produced_mana") or [],
        card.get("set_type") in ("funny", "memorabilia")
        or "playtest" in (card.get("promo_types") or ()),
        [faces[0][key] for key in ("flavor_name", "printed_name") if faces[0].get(key)],
    )


def _atomic(entries: Any) -> Iterator[_Card]:
    """The entries under one name are a card's faces, or different cards."""
    if len(entries) > _MOST_UNDER_A_NAME:
        raise foreign()
    backs = [entry for entry in entries if entry.get("side") not in (None, "a")]
    for front in (entry for entry in entries if entry not in backs):
        faces = [front, *backs] if front.get("side") else [front]
        yield _Card(
            "MTGJSON",
            front["name"],
            front.get("layout", ""),
            list(map(_atomic_face, faces)),
            front.get("manaValue", front.get("convertedManaCost")),
            [colour for face in faces for colour in face.get("producedMana") or ()],
            bool(front.get("isFunny")),
            [
                translated[key]
                for translated in front.get("foreignData") or ()
                for key in ("name", "faceName")
                if translated.get(key)
            ],
        )


def _atomic_face(face: Any) -> _Face:
    line = face.get("type") or " ".join([*face.get("supertypes", ()), *face["types"]])
    name = face.get("faceName", face["name"])
    return _Face(name, line, face.get("manaCost") or "", face.get("text") or "")


def _playable(card: _Card) -> list[_Face]:
    return card.faces if card.layout in _EITHER_FACE else card.faces[:1]


def _names(card: _Card) -> list[str]:
    """The surest first."""
    return [card.name, *(face.name for face in _playable(card)), *card.other_names]


def _fact(card: _Card) -> Fact:
    words = " ".join(face.type_line.split("—")[0] for face in _playable(card)).lower().split()
    if "tribal" in words:  # the type's older name
        words.append("kindred")
    tags = [kind for kind in _TYPES if kind in words]
    tags += [tag for colour, tag in MAKES.items() if colour in card.makes]
    front, cost = card.faces[0], _cost(card)
    values = [(MANA_COST, cost)] if cost else []
    fact = Fact(tuple(tags), tuple(values), kinds=(*_kinds(front), *_colour_words(front)))
    if "land" in tags:
        fact = _with_land(fact, card)
    if card.mana_value is None or card.mana_value % 1:
        return fact._replace(unclear=("mana_value",))
    return fact._replace(values=(("mana_value", str(int(card.mana_value))), *values))


def _kinds(face: _Face) -> list[str]:
    return re.findall(r"\w+", face.type_line.lower())


def _colour_words(face: _Face) -> list[str]:
    """As a land's text spells them."""
    colours = 0 if face.text.startswith("Devoid") else len({*face.cost} & {*"WUBRG"})
    return [] if colours == 1 or not face.cost else ["multicolored" if colours else "colorless"]


def _with_land(fact: Fact, card: _Card) -> Fact:
    faces = [face for face in _playable(card) if "land" in _kinds(face)]
    listed = "".join(colour for colour in MAKES if colour in card.makes)
    readings = [read_land(face.name, _kinds(face), face.text) for face in faces]
    land, finds = as_one_card(readings, listed)
    is_tapped = land.tapped or (land.finds_tapped and not land.makes)
    tags = (*fact.tags, TAPPED) if is_tapped else fact.tags
    return fact._replace(tags=tags, finds=finds, land=land)


def _cost(card: _Card) -> str:
    """Either half of a split card can be cast from the hand, unless it has aftermath."""
    faces = card.faces if card.layout == "split" else card.faces[:1]
    return " // ".join(f.cost for f in faces if f.cost and not f.text.startswith("Aftermath"))
