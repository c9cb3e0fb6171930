"""Any CSV with a Name column. It is read as a deck's CSV that has one of each card."""

import csv
import io

from drawodds.base.errors import DrawoddsError, library_reason
from drawodds.base.language import tr
from drawodds.base.names import fold
from drawodds.importers.decklists import sheet
from drawodds.importers.facts.catalog import Catalog, Fact, foreign

_NAME = {"name", "cardname", "card", "title", "名称", "卡名", "牌名"}
_LINES_SEARCHED = 50
_MOST_ROWS, _MOST_CELLS = 200_000, 4_000_000


def read(text: str) -> Catalog:
    try:
        deck = _with_counts(text)
    except csv.Error as error:
        raise DrawoddsError(tr("not valid CSV: {error}", error=library_reason(error))) from None
    if (header := sheet.find_header(deck)) is None:
        raise foreign()
    cards: dict[str, Fact] = {}
    for entry in sheet.read(deck, header):
        earlier = cards.get(fold(entry.name), Fact(()))
        values = dict(earlier.values)
        differing = [key for key, it in entry.values.items() if values.setdefault(key, it) != it]
        unclear = tuple(dict.fromkeys([*earlier.unclear, *differing]))
        # A column such as Commander would take the card out of a deck. Here it is only a fact.
        section = [entry.left_out] if entry.left_out else []
        cards[fold(entry.name)] = Fact(
            tuple(dict.fromkeys([*earlier.tags, *entry.tags, *section])),
            tuple(pair for pair in values.items() if pair[0] not in unclear),
            unclear,
        )
    tags = {fold(tag): tag for fact in cards.values() for tag in fact.tags}
    return Catalog("CSV", cards, tuple(tags.values()))


def _with_counts(text: str) -> str:
    lines = text.split("\n")
    for start, line in enumerate(lines[:_LINES_SEARCHED]):
        for separator in ",;\t|":
            labels = list(map(fold, next(csv.reader([line], delimiter=separator), [])))
            if not _NAME.isdisjoint(labels):
                return "\n" * start + _rewritten("\n".join(lines[start:]), separator, labels)
    raise foreign()


def _rewritten(text: str, separator: str, labels: list[str]) -> str:
    written = io.StringIO()
    writer = csv.writer(written, lineterminator="\n")
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    counts = {index for index, label in enumerate(labels) if label == "count"}
    most = min(_MOST_ROWS, _MOST_CELLS // len(labels))
    for number, row in enumerate(rows):
        if number > most:
            raise DrawoddsError(tr("it has over {limit:,} rows", limit=most))
        cells = [cell for index, cell in enumerate(row) if index not in counts]
        writer.writerow(["1" if number else "Count", *cells] if "".join(cells).strip() else [])
    return written.getvalue()
