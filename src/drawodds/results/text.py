"""A report for a terminal. It uses no colour, and users' text cannot carry an escape."""

from collections.abc import Iterable, Iterator

from drawodds.base.text import display_width, printable
from drawodds.results.document import Document, Grid

_WIDTH = 100
_BAR_WIDTH = 20
_EIGHTHS = " ▏▎▍▌▋▊▉█"


def to_text(document: Document, encoding: str = "utf-8") -> str:
    blocks = _EIGHTHS.encode(encoding, "ignore").decode(encoding) == _EIGHTHS
    parts = [
        _table(part, blocks=blocks) if isinstance(part, Grid) else _paragraph(part)
        for part in document
    ]
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"


def _paragraph(lines: Iterable[str]) -> Iterator[str]:
    for line in map(printable, lines):
        if display_width(line) <= _WIDTH:
            yield line
        else:
            from wcwidth import wrap  # short lines never pay for this import

            # Chinese has no spaces to break at, but a fraction must stay whole.
            yield from wrap(
                line,
                _WIDTH,
                subsequent_indent="  ",
                break_long_words=not line.isascii(),
                break_on_hyphens=False,
            )


def _bar(length: float, *, blocks: bool) -> str:
    if not blocks:
        return "#" * round(length * _BAR_WIDTH)
    whole, eighths = divmod(round(length * _BAR_WIDTH * 8), 8)
    return (_EIGHTHS[-1] * whole + _EIGHTHS[eighths]).rstrip()


def _table(table: Grid, *, blocks: bool) -> list[str]:
    rows = [list(map(printable, row)) for row in (table.headings, *table.rows) if row]
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    rows = [list(map(_padded, row, widths, table.alignment)) for row in rows]
    if table.bars:
        bars = ["", *(_bar(length, blocks=blocks) for length in table.bars)]
        longest = max(map(len, bars))
        for row, bar in zip(rows, bars, strict=True):
            row.insert(table.bar_column, bar.ljust(longest))
    lines = [*_paragraph([table.title])] if table.title else []
    return lines + ["  ".join(row).rstrip() for row in rows]


def _padded(cell: str, width: int, side: str) -> str:
    padding = " " * (width - display_width(cell))
    return cell + padding if side == "<" else padding + cell
