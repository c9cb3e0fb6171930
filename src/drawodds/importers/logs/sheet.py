"""A deal on each line: typed with `|` between the hands, or a spreadsheet's columns."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError, library_reason, line_error
from drawodds.base.language import tr
from drawodds.base.names import fold, listed
from drawodds.base.text import quote
from drawodds.games.model import Game
from drawodds.importers.logs.cards import logged_cards
from drawodds.importers.logs.records import Record, Records, too_long

_SEPARATORS = "|\t;,"
_LINES_SEARCHED = 20
_ROWS_TRIED = 12
_MOST_LINES = 3 * limits.LOG_DEALS  # room for a comment and a blank line with each deal
_A_HAND = re.compile(r"(hand|player|seat|cards|tiles|openinghand|手牌|玩家)[\da-f]{0,2}")
_A_NUMBER = frozenset(
    {"board", "boardno", "boardnumber", "deal", "dealno", "game", "id", "no", "#"}
)

Row = tuple[int, list[str]]  # its line, and its cells


class _Layout(NamedTuple):
    separator: str
    header: Row | None
    hands: Sequence[int] = ()  # the columns that hold them, if there is a header


def read(game: Game, text: str) -> Records:
    if text.count("\n") > _MOST_LINES:
        raise too_long()
    lines = text.split("\n")
    layout = _find_header(game, lines) or _Layout(_bare_separator(game, lines), None)
    if layout.header is None and _has_only_headings(game, lines):
        return Records(None, [])
    if layout.header is None:
        typed = ((line, _trimmed(cells)) for line, cells in _rows(lines, layout.separator, 0))
        return Records(None, [Record(*row) for row in typed])
    start, labels = layout.header
    others = [at for at in range(len(labels)) if at not in layout.hands]
    board = next((at for at in others if fold(labels[at]) in _A_NUMBER), None)
    records = []
    for line, cells in _rows(lines, layout.separator, start):
        if any(cells[len(labels) :]):
            cause = tr(
                "more cells than headings. Put quotes round a {separator}.",
                separator=quote(layout.separator),
            )
            raise line_error(line, cause)
        cells += [""] * (len(labels) - len(cells))
        if cells != labels:
            number = "" if board is None else cells[board]
            records.append(Record(line, [cells[at] for at in layout.hands], number))
    notes = []
    if titles := [line for line, _ in _rows(lines[: start - 1], layout.separator, 0)]:
        notes.append(
            tr("Read as a title above the headings: lines {titles}.", titles=listed(titles))
            if len(titles) > 1
            else tr("Read as a title above the headings: line {titles}.", titles=listed(titles))
        )
    if ignored := [labels[at] or tr("column {number}", number=at + 1) for at in others]:
        notes.append(tr("Columns that are not read as hands: {ignored}.", ignored=listed(ignored)))
    return Records([_seat(game, labels[at]) or labels[at] for at in layout.hands], records, notes)


def _rows(lines: Sequence[str], separator: str, skipped: int) -> Iterator[Row]:
    """Those that are neither empty nor a comment."""
    reader = csv.reader(
        (line + "\n" for line in lines[skipped:]), delimiter=separator, skipinitialspace=True
    )
    try:
        for row in reader:
            cells = [cell.strip().removeprefix("'") for cell in row]
            is_comment = bool(cells) and re.match(r"//|#.", cells[0], re.DOTALL) is not None
            if any(cell.count("\n") and separator in cell for cell in cells):
                raise line_error(
                    skipped + reader.line_num, tr("a cell holds whole rows. Is a quote left open?")
                )
            if any(cell.strip("-:") for cell in cells) and not is_comment:
                yield skipped + reader.line_num, cells
    except csv.Error as error:
        raise line_error(
            skipped + reader.line_num, tr("not valid CSV: {error}", error=library_reason(error))
        ) from None


def _trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells that a separator at either end of the line makes."""
    filled = [at for at, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1]


def _size(game: Game, cell: str) -> int:
    """How many cards the cell holds; 0 if it is not a hand."""
    try:
        return sum(logged_cards(game, cell))
    except DrawoddsError:
        return 0


def _seat(game: Game, label: str) -> str | None:
    spelling = fold(label)
    initials = [seat for seat in game.seats if seat[0] == spelling and len(game.seats) == 4]
    named = [seat for seat in game.seats if spelling in (fold(seat), fold(seat) + "hand")]
    return next(iter(named or initials), None)


def _sample(lines: Sequence[str], separator: str) -> list[Row]:
    try:
        return list(islice(_rows(lines, separator, 0), _LINES_SEARCHED + _ROWS_TRIED))
    except DrawoddsError:
        return []


def _find_header(game: Game, lines: Sequence[str]) -> _Layout | None:
    """The row of headings that gives the most hands. No deal may stand above it."""
    found = []
    for separator in _SEPARATORS:
        rows = _sample(lines, separator)
        for place, (line, labels) in enumerate(rows[:_LINES_SEARCHED]):
            if any(_size(game, cell) > 1 and not _is_heading(game, cell) for cell in labels):
                break
            if game.is_list and _are_cards(game, labels):
                break
            below = [cells for _, cells in rows[place + 1 : place + 1 + _ROWS_TRIED]]
            hands = [at for at, label in enumerate(labels) if _holds_hands(game, label, at, below)]
            named = sum(_is_heading(game, labels[at]) for at in hands)
            # One strange line above typed hands is a slip to report, not a heading.
            if named or (
                hands and sum(map(bool, labels)) > 1 and not any(_looks_typed(labels, below))
            ):
                found.append(((named, len(hands), line), _Layout(separator, (line, labels), hands)))
    return max(found, key=lambda each: each[0])[1] if found else None


def _are_cards(game: Game, cells: Sequence[str]) -> bool:
    """A hand of single cards, cut at its commas, is no row of headings."""
    return not any(_is_heading(game, cell) for cell in cells) and _size(game, ",".join(cells)) > 1


def _has_only_headings(game: Game, lines: Sequence[str]) -> bool:
    for separator in _SEPARATORS:
        rows = [cells for _, cells in _sample(lines, separator)]
        has_hand = any(_size(game, cell) > 1 for cells in rows for cell in cells)
        if rows and not has_hand and any(_is_heading(game, cell) for cell in rows[-1]):
            return True
    return False


def _looks_typed(labels: Sequence[str], below: Sequence[Sequence[str]]) -> Iterator[bool]:
    """For each cell, whether it is much like the hand under it, as a mistyped one would be."""
    for label, hand in zip(labels, below[0] if below else (), strict=False):
        yield (
            len(label) > 3
            and abs(len(label) - len(hand)) <= 2
            and len(set(label) - set("".join(map("".join, below)))) <= 1
        )


def _is_heading(game: Game, label: str) -> bool:
    return bool(_seat(game, label) or _A_HAND.fullmatch(fold(label)))


def _holds_hands(game: Game, label: str, at: int, below: Sequence[Sequence[str]]) -> bool:
    cells = [row[at] for row in below if at < len(row) and row[at]]
    if _seat(game, label) and cells:
        return True
    sizes = Counter(_size(game, cell) for cell in cells)
    size, rows = sizes.most_common(1)[0] if sizes else (0, 0)
    if _is_heading(game, label):
        return size > 0
    # A column of small numbers can pass for cards, but not with as many in every row.
    numbers = fold(label) in _A_NUMBER or all(len(cell) < 5 and cell.isdecimal() for cell in cells)
    return bool(label) and size > 1 and 2 * rows > len(below) and not numbers


def _bare_separator(game: Game, lines: Sequence[str]) -> str:
    """`|`, unless another cuts the first line into hands of the game's own sizes."""
    for separator in _SEPARATORS:
        cells = next((_trimmed(cells) for _, cells in _sample(lines, separator)), [])
        fits = all(_size(game, cell) in game.seats.values() for cell in cells)
        if len(cells) > 1 and (separator in "|\t" or (fits and max(game.seats.values()) > 1)):
            return separator
    return "|"
