"""The game file: TOML in, a checked `Game` out. Every error names the key at fault."""

import itertools
import math
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, TypeVar, get_args, get_type_hints

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.names import listed, nearest
from drawodds.base.text import printable, quote
from drawodds.games.cardnames import CardNames
from drawodds.games.model import (
    Attribute,
    Card,
    CardSet,
    Game,
    Notation,
    Term,
    Value,
    cards_by_value,
    check_deck_size,
)
from drawodds.games.ordering import name_attribute

FORMAT = 1

_Table = dict[str, Any]
_T = TypeVar("_T")
_KINDS = {str: "text in quotes", int: "a whole number", list: "a list", dict: "a table"}
_CARD_KEYS = ("name", "copies", "tags")


def parse_game_file(text: str, name: str) -> Game:
    try:
        file = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise DrawoddsError(f"not valid TOML: {error}") from None
    _check_format(file)
    known = (
        "format",
        "name",
        "title",
        "goals",
        "attributes",
        "cards",
        "seats",
        "terms",
        "notation",
        "common",
        "wild",
    )
    _table(file, "", known)
    declared = _table(file.get("attributes", {}), "attributes")
    orders = {key: _order(table, key) for key, table in declared.items()}
    cards, tags = _cards(file.get("cards"), declared, orders)
    name = _typed(file.get("name", name), str, "name")
    if file.get("goals", "mahjong") != "mahjong":
        raise _fault("goals", 'the only family of goals is "mahjong"')
    by_name, notes = (None, ()) if declared else name_attribute(cards)
    game = Game(
        name=name,
        title=_typed(file.get("title", name), str, "title"),
        cards=cards,
        attributes={"name": by_name} if by_name else _attributes(declared, orders, cards),
        seats=_seats(file.get("seats"), sum(card.copies for card in cards)),
        terms=_terms(file.get("terms", {})),
        tags=tags,
        notation=_notation(file.get("notation", {}), [card.name for card in cards]),
        goals=file.get("goals"),
        notes=notes,
    )
    game = _with_wild(game, file.get("wild", {}))
    return replace(game, common=_common(file.get("common", []), game.seats))


def _fault(key: str, cause: str) -> DrawoddsError:
    return DrawoddsError(f"{printable(key)}: {cause}")


def _typed(value: object, kind: type[_T], key: str) -> _T:
    if value is None:
        raise _fault(key, f"this key is missing; it takes {_KINDS[kind]}")
    if not isinstance(value, kind) or isinstance(value, bool):
        raise _fault(key, f"expected {_KINDS[kind]}, not {quote(value)}")
    if isinstance(value, int) and abs(value) > limits.LARGEST_VALUE:
        raise _fault(key, "the number is over 64 bits")
    return value


def _table(value: object, key: str, known: Collection[str] | None = None) -> _Table:
    table: _Table = _typed(value, dict, key)
    for inner in table:
        if known is not None and inner not in known:
            hint = nearest(inner, known) or f" The keys here are {listed(known)}."
            raise _fault(f"{key}.{inner}".lstrip("."), f"unknown key.{hint}")
    return table


def _value(value: object, key: str) -> Value:
    if isinstance(value, int):
        return _typed(value, int, key)
    if value == "":
        raise _fault(key, "the text is empty")
    return _typed(value, str, key)


def _values(value: object, key: str) -> list[Value]:
    """One value, or a list of them."""
    return [_value(item, key) for item in (value if isinstance(value, list) else [value])]


def _member(value: Value, order: Mapping[str, Value], key: str) -> Value:
    if str(value) not in order:
        raise _fault(key, f"{quote(value)} is not one of {listed(order)}")
    return order[str(value)]


def _name(name: str, key: str) -> str:
    if not name.isidentifier():
        raise _fault(f"{key}.{name}", "a name takes letters, digits and _, and no digit first")
    return name


def _check_format(file: _Table) -> None:
    if "format" not in file:
        raise _fault("format", f"this key is missing. Start the file with: format = {FORMAT}")
    version = _typed(file["format"], int, "format")
    if version != FORMAT:
        raise _fault("format", f"this drawodds reads format {FORMAT}, not {version}")


def _order(table: object, name: str) -> dict[str, Value]:
    """An attribute's values in order, by their spelling."""
    key = f"attributes.{_name(name, 'attributes')}"
    if name in ("copies", "tags"):
        raise _fault(key, "this name is taken by a key of [[cards]]")
    if "from" in _table(table, key):
        fields = _table(table, key, ("from", "values", "default"))
        values = list(_table(fields.get("values"), f"{key}.values").values())
        values += [fields["default"]] if "default" in fields else []
        order = list(dict.fromkeys(_values(values, f"{key}.values")))
        if all(isinstance(value, int) for value in order):
            order.sort()
    else:
        fields = _table(table, key, ("order", "row"))
        order = _values(_typed(fields.get("order"), list, f"{key}.order"), f"{key}.order")
    numeric = all(isinstance(value, int) for value in order)
    spelled = {str(value): value if numeric else str(value) for value in order}
    if not 0 < len(order) <= limits.DECK_CARDS:
        raise _fault(key, f"an attribute has from 1 to {limits.DECK_CARDS:,} values")
    if len(spelled) < len(order):
        raise _fault(f"{key}.order", "a value repeats; only a row may repeat one")
    return spelled


def _cards(
    entries: object, declared: _Table, orders: Mapping[str, Mapping[str, Value]]
) -> tuple[tuple[Card, ...], dict[str, CardSet]]:
    cards: dict[str, Card] = {}
    tags: dict[str, CardSet] = {}
    own = [name for name, table in declared.items() if "from" not in table]
    lookups = {name: _lookup(declared, name, orders) for name in declared if name not in own}
    for number, entry in enumerate(_typed(entries, list, "cards"), 1):
        key = f"cards[{number}]"
        _table(entry, key, (*own, *_CARD_KEYS))
        copies = _typed(entry.get("copies", 1), int, f"{key}.copies")
        if not 0 <= copies <= limits.DECK_CARDS:
            raise _fault(f"{key}.copies", f"expected 0 to {limits.DECK_CARDS:,}, not {copies}")
        choices = {
            name: [
                _member(value, orders[name], f"{key}.{name}")
                for value in _values(entry[name], f"{key}.{name}")
            ]
            for name in own
            if name in entry
        }
        if not 0 < math.prod(map(len, choices.values())) <= limits.DECK_CARDS - len(cards):
            raise _fault(key, f"expected at least 1 card, and {limits.DECK_CARDS:,} at most in all")
        for combination in itertools.product(*choices.values()):
            values = dict(zip(choices, combination, strict=True))
            name = _card_name(entry, values, key)
            if name in cards:
                raise _fault(key, f"the card {quote(name)} is already there; use copies for more")
            for derived, (source, lookup) in lookups.items():
                if values.get(source) in lookup:
                    values[derived] = lookup[values.get(source)]
            for tag in _values(entry.get("tags", []), f"{key}.tags"):
                tags[str(tag)] = tags.get(str(tag), 0) | 1 << len(cards)
            cards[name] = Card(name, copies, values if declared else {"name": name})
    try:
        check_deck_size(sum(card.copies for card in cards.values()))
    except DrawoddsError as error:
        raise _fault("cards", error.cause) from None
    return tuple(cards.values()), tags


def _card_name(entry: _Table, values: Mapping[str, Value], key: str) -> str:
    if "name" in values:
        return str(values["name"])
    if values and "name" not in entry:
        return "".join(map(str, values.values()))
    name = str(_value(entry.get("name"), f"{key}.name"))
    for attribute, value in values.items():
        name = name.replace(f"{{{attribute}}}", str(value))
    return name


def _lookup(
    declared: _Table, name: str, orders: Mapping[str, Mapping[str, Value]]
) -> tuple[str, dict[Value | None, Value]]:
    """A derived attribute's source, and its value for each of the source's (None: it has none)."""
    key, table = f"attributes.{name}", declared[name]
    source = _typed(table["from"], str, f"{key}.from")
    if source not in declared or "from" in declared[source]:
        raise _fault(f"{key}.from", f"{quote(source)} is not an attribute that has an order")
    lookup: dict[Value | None, Value] = {}
    if "default" in table:
        default = orders[name][str(table["default"])]
        lookup = dict.fromkeys([None, *orders[source].values()], default)
    for spelling, value in table["values"].items():
        lookup[_member(spelling, orders[source], f"{key}.values")] = orders[name][str(value)]
    return source, lookup


def _attributes(
    declared: _Table, orders: Mapping[str, Mapping[str, Value]], cards: tuple[Card, ...]
) -> dict[str, Attribute]:
    attributes = {}
    for name, order in orders.items():
        key = f"attributes.{name}.row"
        row = _typed(declared[name].get("row", list(order.values())), list, key)
        rows = row if row and all(isinstance(part, list) for part in row) else [row]
        attributes[name] = Attribute(
            name,
            cards_by_value(name, order.values(), cards),
            tuple(tuple(_member(value, order, key) for value in _values(r, key)) for r in rows),
            derived="from" in declared[name],
        )
        if sum(map(len, attributes[name].rows)) > 2 * limits.DECK_CARDS:
            raise _fault(key, f"a row has at most {2 * limits.DECK_CARDS:,} values")
    return attributes


def _seats(table: object, deck: int) -> dict[str, int]:
    seats = {
        _name(name, "seats"): _typed(size, int, f"seats.{name}")
        for name, size in _table(table, "seats").items()
    }
    for name, size in seats.items():
        if size < 0:
            raise _fault(f"seats.{name}", "a size cannot be negative")
    if not 1 <= len(seats) <= limits.SEATS:
        raise _fault("seats", f"a game has from 1 to {limits.SEATS} seats")
    if sum(seats.values()) > deck:
        raise _fault("seats", f"they take {sum(seats.values())} cards, but the deck has {deck}")
    return seats


def _common(value: object, seats: Mapping[str, int]) -> tuple[str, ...]:
    names = {name: name for name in seats}
    common = tuple(str(_member(name, names, "common")) for name in _values(value, "common"))
    if set(common) == set(seats):
        raise _fault("common", "at least one seat must be a player's")
    return common


def _with_wild(game: Game, value: object) -> Game:
    table, names = _table(value, "wild", ("cards", "suit")), CardNames(game)
    if table.get("cards") and any(
        "wild" in part for part in (game.terms, game.attributes, game.tags)
    ):
        raise _fault("wild", "the game already has a term, tag or attribute of this name")

    def cards(part: str) -> CardSet:
        key, found = f"wild.{part}", 0
        for name in map(str, _values(table.get(part, []), key)):
            try:
                named = names.find(name)
            except DrawoddsError as error:
                raise _fault(key, error.cause) from None
            if named is None:
                raise _fault(key, f"{quote(name)} is no card, value or tag")
            found |= named
        return found

    return replace(game, wild=cards("cards"), wild_suit=cards("suit"))


def _terms(table: object) -> dict[str, Term]:
    terms = {}
    for name, term in _table(table, "terms").items():
        key = f"terms.{_name(name, 'terms')}"
        if isinstance(term, dict):
            _table(term, key, ("is", "about", "settled_by"))
            about = _typed(term.get("about", ""), str, f"{key}.about")
            finer = _typed(term.get("settled_by", ""), str, f"{key}.settled_by")
            if finer:
                _member(finer, _table(table, "terms"), f"{key}.settled_by")
            terms[name] = Term(_typed(term.get("is"), str, f"{key}.is"), about, finer)
        else:
            terms[name] = Term(_typed(term, str, key))
    return terms


def _notation(value: object, names: list[str]) -> Notation:
    keys = get_type_hints(Notation)
    table = _table(value, "notation", keys)
    style = table.get("style", "list")
    styles = get_args(keys["style"])
    if style not in styles:
        raise _fault("notation.style", f"expected one of {listed(styles)}")
    suits = tuple(map(str, _values(table.get("suits", []), "notation.suits")))
    if bool(suits) == (style in ("list", "plain")):
        raise _fault("notation.suits", "the suited, dotted and grouped styles, alone, take suits")
    heads = [name.removesuffix(suit) for name in names for suit in suits if name.endswith(suit)]

    def spellings(part: str, known: list[str]) -> dict[str, str]:
        key, meanings = f"notation.{part}", {name: name for name in known}
        return {
            str(spelling): str(_member(meaning, meanings, key))
            for meaning, written in _table(table.get(part, {}), key).items()
            for spelling in _values(written, f"{key}.{meaning}")
        }

    refused = {
        spelling: _typed(why, str, f"notation.refused.{spelling}")
        for spelling, why in _table(table.get("refused", {}), "notation.refused").items()
    }
    for key, needed in (("void", "dotted"), ("face_down", "grouped")):
        if key in table and style != needed:
            raise _fault(f"notation.{key}", f"only the {needed} style takes this key")
    return Notation(
        style,
        suits,
        parts=spellings("parts", [*suits, *heads]),
        cards=spellings("cards", names),
        refused=refused,
        words=spellings("words", names),
        void=tuple(map(str, _values(table.get("void", []), "notation.void"))),
        face_down=_typed(table.get("face_down", ""), str, "notation.face_down"),
    )
