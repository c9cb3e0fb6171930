"""What every deck-list reader yields, and how those entries become a game."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import marked, tr
from drawodds.base.names import fold, listed
from drawodds.base.text import quote
from drawodds.games.model import (
    INLINE_DECK,
    Attribute,
    Card,
    CardSet,
    Game,
    Value,
    cards_by_value,
    check_deck_size,
)
from drawodds.games.ordering import name_attribute, numeric_attribute

USUAL_HAND = 7
UNKNOWN = ""  # a cell such as NaN, which unlike an empty one may hide a value

_SPELLINGS = {
    marked(
        "sideboard"
    ): "side sb sideboards sideboarded sidedeck reserve reserva banquillo сайдборд "
    "резерв 备牌 備牌 サイドボード 사이드보드",
    marked(
        "commander"
    ): "commanders commandzone commandant comandante kommandeur командир 指挥官 指揮官 "
    "統率者 커맨더 사령관",
    marked(
        "companion"
    ): "companions compagnon compagno compañero companheiro gefährte компаньон спутник "
    "行侣 行侶 相棒 단짝",
    marked("extra deck"): "",
    marked("maybe"): "maybeboard considering wishlist",
    marked("outside the deck"): "outside outsidethegame",
    marked("tokens"): "tokensextras",
}
_LEFT_OUT = {
    spelling: section
    for section, spellings in _SPELLINGS.items()
    for spelling in (fold(section), *map(fold, spellings.split()))
}
_MAIN_DECK = "deck main maindeck mainboard mazo mazzo baralho колода 套牌 主牌 デッキ 덱"
MAIN_DECK = frozenset(map(fold, _MAIN_DECK.split()))
_WORDS_FOR_THE_DECK = "total", "deck", "size", "decksize", "totalcards", "cards", "总数", "合计"
_WHOLE_NUMBER = re.compile(r"[$€£¥]?([+-]?\d{1,15}(?:[.,]0{1,2})?|\d(?:[.,]\d{1,14})?[eE]\+\d\d?)")

_Cells = tuple[tuple[str, str], ...]  # a row's other columns, each with its text


@dataclass(frozen=True)
class Entry:
    name: str
    copies: int
    left_out: str | None = None  # the part of the list, if it is not the main deck
    tags: tuple[str, ...] = ()
    values: Mapping[str, str] = field(default_factory=dict)
    doubtful_set: str = ""  # an ending dropped from the name, which may not have been a set


def left_out_section(label: str) -> str | None:
    """The part outside the main deck that a header, category or board names."""
    return _LEFT_OUT.get(fold(label))


def section_name(section: str) -> str:
    """For a message. A section that the list itself names is shown as it is written."""
    return tr(section) if section in _SPELLINGS else section


def whole_number(text: str) -> int | None:
    """The number, also as a spreadsheet writes it: `4`, `4.0`, `4,00`, `$4` or `4E+00`."""
    match = _WHOLE_NUMBER.fullmatch(text.strip().replace("\u2212", "-"))
    number = Fraction(match[1].replace(",", ".")) if match else None
    return int(number) if number is not None and number.denominator == 1 else None


def build_game(
    title: str, entries: Iterable[Entry], *, hand: int = USUAL_HAND, exact_names: bool = False
) -> Game:
    """Equal names add up. Rows that differ in another column stay apart, under one name."""
    names: dict[str, str] = {}
    copies: Counter[tuple[str, _Cells]] = Counter()
    tagged: dict[str, tuple[str, set[str]]] = {}
    left_out: dict[str, Counter[str]] = {}
    commanders: dict[str, _Cells] = {}
    for entry in entries:
        name = unicodedata.normalize("NFC", " ".join(entry.name.split()))
        if entry.left_out:
            left_out.setdefault(entry.left_out, Counter())[name] += entry.copies
            if entry.left_out == "commander" and entry.copies:
                commanders[name] = tuple(entry.values.items())
            continue
        name = names.setdefault(name if exact_names else fold(name), name)
        copies[name, tuple(entry.values.items())] += entry.copies
        for tag in entry.tags:
            tagged.setdefault(fold(tag), (tag, set()))[1].add(name)
    check_deck_size(copies.total())
    _check_no_total(copies)
    for name, cells in commanders.items():  # known, with no copies to draw
        if names.get(fold(name)) is None:
            names[fold(name)], copies[name, cells] = name, 0
    # A whole collection's sheet may have any number of rows with no copies.
    absent = (row for row, count in copies.items() if not count)
    for row in list(islice(absent, limits.DECK_CARDS - len(+copies), None)):
        del copies[row]
    columns = _columns(copies)
    cards = tuple(
        Card(name, count, {"name": name} | _values(cells, columns))
        for (name, cells), count in copies.items()
    )
    attributes = {}
    attributes["name"], order_notes = name_attribute(cards)
    for key, meanings in columns.items():
        unknown = sum(1 << at for at, (_, cells) in enumerate(copies) if (key, UNKNOWN) in cells)
        attributes[key] = replace(_column_attribute(key, meanings.values(), cards), unknown=unknown)
    by_name = cards_by_value("name", (card.name for card in cards), cards)
    tags: dict[str, CardSet] = {
        tag: sum(by_name.get(name, 0) for name in having) for tag, having in tagged.values()
    }
    notes = order_notes + tuple(
        tr(
            "Left out, {section} ({count}): {cards}",
            section=section_name(section),
            count=counts.total(),
            cards=listed(f"{count} {name}" for name, count in counts.items()),
        )
        for section, counts in left_out.items()
    )
    seats = {"hand": hand}
    game = Game(title, title, cards, attributes, seats, tags=tags, notes=notes, is_list=True)
    return replace(game, commanders=tuple(names[fold(name)] for name in commanders))


def _check_no_total(rows: Counter[tuple[str, _Cells]]) -> None:
    for (name, _), copies in rows.items():
        if fold(name) in _WORDS_FOR_THE_DECK and 0 < (rest := rows.total() - copies) <= copies:
            fix = tr("write other={rest} in its place", rest=copies - rest)
            raise DrawoddsError(
                tr(
                    "is {card} a card, or the deck's size? For a deck of {copies}, {fix}. For a "
                    "deck of {deck}, give the card another name.",
                    card=quote(name),
                    copies=copies,
                    fix=fix if copies > rest else tr("leave it out"),
                    deck=rows.total(),
                )
            )


def inline_deck(entries: Iterable[Entry]) -> Game:
    game = build_game(INLINE_DECK, entries, exact_names=True)
    return replace(game, title=tr(INLINE_DECK))


def _columns(rows: Mapping[tuple[str, _Cells], int]) -> dict[str, dict[str, Value]]:
    """For each column, the value that each of its cells means."""
    cells: dict[str, Counter[str]] = {}
    for (_, row), copies in rows.items():
        for key, cell in row:
            if cell != UNKNOWN:
                cells.setdefault(key, Counter())[cell] += copies
    columns: dict[str, dict[str, Value]] = {}
    for key, column in cells.items():
        numbers = {cell: number for cell in column if (number := whole_number(cell)) is not None}
        if numbers and numbers.keys() >= (+column).keys():  # a card with no copies has no say
            columns[key] = dict(numbers)
        else:
            first: dict[str, str] = {}
            columns[key] = {cell: first.setdefault(cell.casefold(), cell) for cell in column}
    return columns


def _values(cells: _Cells, columns: Mapping[str, Mapping[str, Value]]) -> dict[str, Value]:
    return {key: columns[key][cell] for key, cell in cells if cell in columns.get(key, ())}


def _column_attribute(name: str, values: Iterable[Value], cards: tuple[Card, ...]) -> Attribute:
    words = Attribute(name, cards_by_value(name, values, cards), (), ordered=False)
    return numeric_attribute(name, words.cards) if words.numeric else words
