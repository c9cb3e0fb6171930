"""Deck lists saved as CSV. Columns other than the count and the name become things to ask about."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from drawodds.base.errors import library_reason, line_error
from drawodds.base.language import tr
from drawodds.base.names import fold, listed
from drawodds.base.text import quote
from drawodds.importers.decklists.entries import (
    MAIN_DECK,
    UNKNOWN,
    Entry,
    left_out_section,
    whole_number,
)

_COUNT = ("count", "quantity", "qty", "copies", "amount", "quantityx", "mainqty", "数量", "张数")
_NAME = ("name", "cardname", "card", "名称", "卡名", "牌名")
_TITLE = ("title", "cardtitle")  # the name, unless another column is
_BOARD = ("board", "section", "zone")
_TAGS = ("tags", "tag", "categories")
_YES = frozenset({"true", "yes", "y", "x", "✓"})
_NO = frozenset({"false", "no", "n", "-"})
_NOT_KNOWN = frozenset({"n/a", "#n/a", "na", "null", "nan"})
_MISSING = _NOT_KNOWN | {"", "-"}
_LINES_SEARCHED = 50
_MOST_COLUMNS = 200


class Header(NamedTuple):
    line: int
    separator: str
    labels: list[str]


def find_header(text: str) -> Header | None:
    """The first row that heads a column of names or counts, among others."""
    for number, line in enumerate(text.split("\n")[:_LINES_SEARCHED], 1):
        for separator in ",;\t|":
            try:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            except csv.Error:
                continue
            labels = [cell.strip() for cell in cells]
            columns = set(map(fold, labels))
            is_card = re.match(r"\s*\d", line) is not None
            found = [not columns.isdisjoint(spellings) for spellings in (_NAME, _COUNT)]
            titled = found[1] and not columns.isdisjoint(_TITLE)
            if all(found) or titled or (any(found) and len(cells) > 2 and not is_card):
                return Header(number, separator, labels)
    return None


def read(text: str, header: Header) -> list[Entry]:
    if len(header.labels) > _MOST_COLUMNS:
        raise line_error(header.line, tr("there are over {limit} columns", limit=_MOST_COLUMNS))
    names = _NAME if any(fold(label) in _NAME for label in header.labels) else _TITLE
    count_at, name_at = _column(header, _COUNT, "Count"), _column(header, names, "Name")
    rows = list(_rows(text, header))
    others = {
        index: re.sub(r"\W+", "_", label.lower()).strip("_")
        for index, label in enumerate(header.labels)
        if index not in (count_at, name_at) and fold(label) not in ("", "name")
    }
    if len(set(others.values())) < len(others):
        raise line_error(header.line, tr("two columns have the same heading. Rename one."))
    flags = {
        key
        for index, key in others.items()
        if all(cells[index].lower() in _YES | _NO | _MISSING for _, cells in rows)
    }
    entries: list[Entry] = []
    for number, cells in rows:
        name, copies = cells[name_at], whole_number(cells[count_at].lower().removesuffix("x"))
        if _is_total(cells, name, copies, entries):
            continue
        if copies is None or copies < 0:
            raise line_error(
                number,
                tr("the count {cell} is not a number of cards", cell=quote(cells[count_at])),
            )
        if not name:
            raise line_error(number, tr("the card has no name"))
        rest = {key: cells[index] for index, key in others.items()}
        entries.append(_entry(number, name, copies, rest, flags))
    return entries


def _column(header: Header, spellings: tuple[str, ...], usual: str) -> int:
    found = [index for index, label in enumerate(header.labels) if fold(label) in spellings]
    if len(found) > 1:
        found = [index for index in found if fold(header.labels[index]) == fold(usual)] or found
    if not found:
        cause = tr(
            "there is no {usual} column among {labels}. Name one '{usual}'.",
            usual=usual,
            labels=listed(header.labels),
        )
        raise line_error(header.line, cause)
    if len(found) > 1:
        rivals = listed(header.labels[index] for index in found)
        raise line_error(
            header.line,
            tr(
                "{rivals}: which is the {usual} column? Rename the other.",
                rivals=rivals,
                usual=usual,
            ),
        )
    return found[0]


def _rows(text: str, header: Header) -> Iterator[tuple[int, list[str]]]:
    body = io.StringIO("\n".join(map(str.rstrip, text.split("\n")[header.line :])))
    reader = csv.reader(body, delimiter=header.separator, skipinitialspace=True)
    width = len(header.labels)
    try:
        for row in reader:
            number = header.line + reader.line_num
            cells = [" ".join(cell.split()) for cell in row] + [""] * (width - len(row))
            if any(cells[width:]):
                cause = tr(
                    "more cells than headings. Put quotes round a {separator}.",
                    separator=quote(header.separator),
                )
                raise line_error(number, cause)
            if any(cell.count("\n") and cell.count(header.separator) >= width - 1 for cell in row):
                raise line_error(
                    number, tr("a cell seems to hold whole rows. Is a quote left open?")
                )
            if any(cells) and cells[:width] != header.labels:
                yield number, cells
    except csv.Error as error:
        raise line_error(
            header.line + reader.line_num, tr("not valid CSV: {error}", error=library_reason(error))
        ) from None


def _is_total(cells: list[str], name: str, copies: int | None, entries: list[Entry]) -> bool:
    """Whether the row only adds up the rows above it."""
    words = ("total", "totals", "grandtotal", "sum", "合计")
    if copies is None:
        return not name and any(fold(cell) in words for cell in cells)
    return fold(name) in ("", *words) and copies == sum(entry.copies for entry in entries)


def _entry(number: int, name: str, copies: int, cells: Mapping[str, str], flags: set[str]) -> Entry:
    left_out, tags = None, []
    values: dict[str, str] = {}
    for key, cell in cells.items():
        if cell.lower() in _MISSING:
            values |= {key: UNKNOWN} if cell.lower() in _NOT_KNOWN else {}
            continue
        if section := left_out_section(key.removeprefix("is_")):
            if cell.lower() not in _YES | _NO | {"0", "1"}:
                raise line_error(
                    number, tr("{key} is yes or no, not {cell}", key=key, cell=quote(cell))
                )
            left_out = section if cell.lower() in _YES | {"1"} else left_out
        elif key in flags:
            tags += [key] if cell.lower() in _YES else []
        elif key in _TAGS:
            labels = [label.strip() for label in re.split(r"[,;|#]", cell) if label.strip()]
            places = labels[:1] if key == "categories" else labels  # as in Archidekt
            left_out = left_out or next(filter(None, map(left_out_section, places)), None)
            tags += labels
        elif key in (*_BOARD, "category") and left_out_section(cell):
            left_out = left_out_section(cell)
        elif key in _BOARD and fold(cell) == "extra":
            left_out = "extra deck"
        elif key == "board" and fold(cell) not in MAIN_DECK:
            raise line_error(
                number, tr("is the board {cell} in the deck? Write main or side.", cell=quote(cell))
            )
        else:
            values[key] = cell
    return Entry(name, copies, left_out, tuple(tags), values)
