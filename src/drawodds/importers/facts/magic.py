"""Magic's cards, as Scryfall's bulk files and MTGJSON's AtomicCards describe them.

The formats are at https://scryfall.com/docs/api/cards and
https://mtgjson.com/data-models/card/card-atomic/.
"""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from io import BufferedIOBase
from typing import Any, NamedTuple

import ijson

from drawodds.base.names import fold
from drawodds.importers.facts.catalog import Catalog, Fact, foreign

_TYPES = (
    *("land", "creature", "artifact", "enchantment", "instant", "sorcery", "planeswalker"),
    *("battle", "kindred", "basic", "legendary", "snow", "world"),
)
_MAKES = {colour: f"makes_{colour.lower()}" for colour in "WUBRGC"}
_NOT_IN_DECKS = {"token", "double_faced_token", "emblem", "art_series"}
_EITHER_FACE = {"modal_dfc", "split", "aftermath", "adventure"}


class _Card(NamedTuple):
    source: str
    name: str
    layout: str
    faces: list[tuple[str, str]]  # each one's name and type line, front first
    mana_value: float | None
    makes: list[str]
    joke: bool  # a playtest or Un-card, which may share a real card's name
    other_names: list[str]


def read(file: BufferedIOBase, on_progress: Callable[[], None]) -> Catalog:
    best: dict[str, tuple[tuple[bool, bool, int], Fact]] = {}
    source = ""
    try:
        for number, card in enumerate(_cards(file)):
            if not number % 1000:
                on_progress()
            source = card.source
            if card.layout in _NOT_IN_DECKS or re.match(r"Token\b|Card$", card.faces[0][1]):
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
    says_mana = any(tag in _MAKES.values() for fact in cards.values() for tag in fact.tags)
    return Catalog(source, cards, (*_TYPES, *(_MAKES.values() if says_mana else ())))


def _cards(file: BufferedIOBase) -> Iterator[_Card]:
    """The file's first bytes tell where its cards are. No card has a key `data`."""
    head = file.read(4096)
    file.seek(len(BOM_UTF8) * head.startswith(BOM_UTF8))
    data = re.search(rb'"data"\s*:\s*([\[{])', head)
    if head.removeprefix(BOM_UTF8).lstrip().startswith(b"["):
        return map(_scryfall, ijson.items(file, "item", use_float=True))
    if data and data[1] == b"{":
        by_name = ijson.kvitems(file, "data", use_float=True)
        return (card for _, entries in by_name for card in _atomic(entries))
    place = "data.item" if data else ""  # a page of a search, or else JSON lines
    return map(_scryfall, ijson.items(file, place, use_float=True, multiple_values=True))


def _scryfall(card: Any) -> _Card:
    faces = card.get("card_faces") or [card]
    if card.get("object") != "card" and "type_line" not in faces[0]:
        raise foreign()
    return _Card(
        "Scryfall",
        card["name"],
        card.get("layout", ""),
        [(face["name"], face.get("type_line") or "") for face in faces],
        card.get("cmc", faces[0].get("cmc")),  # a reversible card has it on its faces
        card.get("produced_mana") or [],
        card.get("set_type") in ("funny", "memorabilia")
        or "playtest" in (card.get("promo_types") or ()),
        [faces[0][key] for key in ("flavor_name", "printed_name") if faces[0].get(key)],
    )


def _atomic(entries: Any) -> Iterator[_Card]:
    """The entries under one name are a card's faces, or different cards."""
    backs = [entry for entry in entries if entry.get("side") not in (None, "a")]
    for front in (entry for entry in entries if entry not in backs):
        faces = [front, *backs] if front.get("side") else [front]
        yield _Card(
            "MTGJSON",
            front["name"],
            front.get("layout", ""),
            [(face.get("faceName", face["name"]), _type_line(face)) for face in faces],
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


def _type_line(face: Any) -> str:
    return str(face.get("type") or " ".join([*face.get("supertypes", ()), *face["types"]]))


def _playable(card: _Card) -> list[tuple[str, str]]:
    return card.faces if card.layout in _EITHER_FACE else card.faces[:1]


def _names(card: _Card) -> list[str]:
    """The surest first."""
    return [card.name, *(name for name, _ in _playable(card)), *card.other_names]


def _fact(card: _Card) -> Fact:
    words = [word for _, line in _playable(card) for word in line.split("—")[0].lower().split()]
    words += ["kindred"] * ("tribal" in words)  # the type's older name
    tags = [kind for kind in _TYPES if kind in words]
    tags += [tag for colour, tag in _MAKES.items() if colour in card.makes]
    if card.mana_value is None or card.mana_value % 1:
        return Fact(tuple(tags), unclear=("mana_value",))
    return Fact(tuple(tags), (("mana_value", str(int(card.mana_value))),))
