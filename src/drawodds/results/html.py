"""A report for a notebook."""

from html import escape

from drawodds.base.text import printable
from drawodds.results.document import Grid
from drawodds.results.types import Result
from drawodds.results.views import report


def to_html(result: Result) -> str:
    parts = [
        _table(part) if isinstance(part, Grid) else f"<p>{'<br>'.join(map(_plain, part))}</p>"
        for part in report(result)
    ]
    # The classes keep a notebook from reading text between dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _plain(text: str) -> str:
    return escape(printable(text))


def _table(table: Grid) -> str:
    lines = [f"<caption>{_plain(table.title)}</caption>"] if table.title else []
    for index, row in enumerate((table.headings, *table.rows)):
        tag = "td" if index else "th"
        cells = [
            f'<{tag} style="text-align:{"left" if side == "<" else "right"}">{_plain(cell)}</{tag}>'
            for cell, side in zip(row, table.alignment, strict=False)
        ]
        if table.bars:
            bar = f'<meter value="{table.bars[index - 1]:.4f}"></meter>' if index else ""
            cells.insert(table.bar_column, f"<{tag}>{bar}</{tag}>")
        lines.append(f"<tr>{''.join(cells)}</tr>")
    return f"<table>{''.join(lines)}</table>"
