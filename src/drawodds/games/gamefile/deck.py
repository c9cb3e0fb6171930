"""A game file's attributes and cards."""

import itertools
import math
from collections.abc import Mapping

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import quote
from drawodds.games.gamefile.fields import (
    Section,
    as_name,
    as_table,
    as_value,
    as_values,
    fault,
    member,
    typed,
)
from drawodds.games.model import (
    Attribute,
    Card,
    CardSet,
    Value,
    cards_by_value,
    check_deck_size,
)

_CARD_KEYS = ("name", "copies", "tags")


def read_order(table: object, name: str) -> dict[str, Value]:
    """An attribute's values in order, by their spelling."""
    key = f"attributes.{as_name(name, 'attributes')}"
    if name in ("copies", "tags"):
        raise fault(key, tr("this name is taken by a key of [[cards]]"))
    if "from" in as_table(table, key):
        fields = as_table(table, key, ("from", "values", "default"))
        values = list(as_table(fields.get("values"), f"{key}.values").values())
        values += [fields["default"]] if "default" in fields else []
        order = list(dict.fromkeys(as_values(values, f"{key}.values")))
        if all(isinstance(value, int) for value in order):
            order.sort()
    else:
        fields = as_table(table, key, ("order", "row"))
        order = as_values(typed(fields.get("order"), list, f"{key}.order"), f"{key}.order")
    numeric = all(isinstance(value, int) for value in order)
    spelled = {str(value): value if numeric else str(value) for value in order}
    if not 0 < len(order) <= limits.DECK_CARDS:
        raise fault(key, tr("an attribute has from 1 to {limit:,} values", limit=limits.DECK_CARDS))
    if len(spelled) < len(order):
        raise fault(f"{key}.order", tr("a value repeats; only a row may repeat one"))
    return spelled


def read_cards(
    entries: object, declared: Section, orders: Mapping[str, Mapping[str, Value]]
) -> tuple[tuple[Card, ...], dict[str, CardSet]]:
    cards: dict[str, Card] = {}
    tags: dict[str, CardSet] = {}
    own = [name for name, table in declared.items() if "from" not in table]
    lookups = {name: _lookup(declared, name, orders) for name in declared if name not in own}
    for number, entry in enumerate(typed(entries, list, "cards"), 1):
        key = f"cards[{number}]"
        as_table(entry, key, (*own, *_CARD_KEYS))
        copies = typed(entry.get("copies", 1), int, f"{key}.copies")
        if not 0 <= copies <= limits.DECK_CARDS:
            raise fault(
                f"{key}.copies",
                tr("expected 0 to {limit:,}, not {copies}", limit=limits.DECK_CARDS, copies=copies),
            )
        choices = {
            name: [
                member(value, orders[name], f"{key}.{name}")
                for value in as_values(entry[name], f"{key}.{name}")
            ]
            for name in own
            if name in entry
        }
        if not 0 < math.prod(map(len, choices.values())) <= limits.DECK_CARDS - len(cards):
            raise fault(
                key,
                tr(
                    "expected at least 1 card, and {limit:,} at most in all",
                    limit=limits.DECK_CARDS,
                ),
            )
        for combination in itertools.product(*choices.values()):
            values = dict(zip(choices, combination, strict=True))
            name = _card_name(entry, values, key)
            if name in cards:
                raise fault(
                    key,
                    tr("the card {name} is already there; use copies for more", name=quote(name)),
                )
            for derived, (source, lookup) in lookups.items():
                if values.get(source) in lookup:
                    values[derived] = lookup[values.get(source)]
            for tag in as_values(entry.get("tags", []), f"{key}.tags"):
                tags[str(tag)] = tags.get(str(tag), 0) | 1 << len(cards)
            cards[name] = Card(name, copies, values if declared else {"name": name})
    try:
        check_deck_size(sum(card.copies for card in cards.values()))
    except DrawoddsError as error:
        raise fault("cards", error.cause) from None
    return tuple(cards.values()), tags


def _card_name(entry: Section, values: Mapping[str, Value], key: str) -> str:
    if "name" in values:
        return str(values["name"])
    if values and "name" not in entry:
        return "".join(map(str, values.values()))
    name = str(as_value(entry.get("name"), f"{key}.name"))
    for attribute, value in values.items():
        name = name.replace(f"{{{attribute}}}", str(value))
    return name


def _lookup(
    declared: Section, name: str, orders: Mapping[str, Mapping[str, Value]]
) -> tuple[str, dict[Value | None, Value]]:
    """A derived attribute's source, and its value for each of the source's (None: it has none)."""
    key, table = f"attributes.{name}", declared[name]
    source = typed(table["from"], str, f"{key}.from")
    if source not in declared or "from" in declared[source]:
        raise fault(
            f"{key}.from",
            tr("{source} is not an attribute that has an order", source=quote(source)),
        )
    lookup: dict[Value | None, Value] = {}
    if "default" in table:
        default = orders[name][str(table["default"])]
        lookup = dict.fromkeys([None, *orders[source].values()], default)
    for spelling, value in table["values"].items():
        lookup[member(spelling, orders[source], f"{key}.values")] = orders[name][str(value)]
    return source, lookup


def read_attributes(
    declared: Section, orders: Mapping[str, Mapping[str, Value]], cards: tuple[Card, ...]
) -> dict[str, Attribute]:
    attributes = {}
    for name, order in orders.items():
        key = f"attributes.{name}.row"
        row = typed(declared[name].get("row", list(order.values())), list, key)
        rows = row if row and all(isinstance(part, list) for part in row) else [row]
        attributes[name] = Attribute(
            name,
            cards_by_value(name, order.values(), cards),
            tuple(tuple(member(value, order, key) for value in as_values(r, key)) for r in rows),
            derived="from" in declared[name],
        )
        if sum(map(len, attributes[name].rows)) > 2 * limits.DECK_CARDS:
            raise fault(
                key, tr("a row has at most {number:,} values", number=2 * limits.DECK_CARDS)
            )
    return attributes
