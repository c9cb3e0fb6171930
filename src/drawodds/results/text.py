"""A report for a terminal. It uses no colour, and users' text cannot carry an escape."""

from functools import lru_cache

from drawodds.base.text import display_width, printable
from drawodds.results.document import Document, Table

_BAR_WIDTH = 20
_EIGHTHS = " ▏▎▍▌▋▊▉█"

_width = lru_cache(maxsize=256)(display_width)  # bars repeat, and are slow to measure


def to_text(document: Document, encoding: str = "utf-8") -> str:
    blocks = _EIGHTHS.encode(encoding, "ignore").decode(encoding) == _EIGHTHS
    parts = [
        _table(part, blocks=blocks) if isinstance(part, Table) else map(printable, part)
        for part in document
    ]
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"


def _bar(length: float, *, blocks: bool) -> str:
    if not blocks:
        return "#" * round(length * _BAR_WIDTH)
    whole, eighths = divmod(round(length * _BAR_WIDTH * 8), 8)
    return (_EIGHTHS[-1] * whole + _EIGHTHS[eighths]).rstrip()


def _table(table: Table, *, blocks: bool) -> list[str]:
    rows = [list(map(printable, row)) for row in (table.headings, *table.rows) if row]
    alignment = list(table.alignment)
    if table.bars:
        alignment.insert(table.bar_column, "<")
        bars = ["", *(_bar(length, blocks=blocks) for length in table.bars)]
        for row, bar in zip(rows, bars, strict=True):
            row.insert(table.bar_column, bar)
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = [printable(table.title)] if table.title else []
    for row in rows:
        cells = []
        for cell, width, side in zip(row, widths, alignment, strict=True):
            padding = " " * (width - _width(cell))
            cells.append(cell + padding if side == "<" else padding + cell)
        lines.append("  ".join(cells).rstrip())
    return lines
