"""Yu-Gi-Oh's `cards.cdb`: the SQLite database of YGOPro and EDOPro, whose constants these are."""

import sqlite3
from contextlib import closing
from pathlib import Path

from drawodds.base.names import fold
from drawodds.importers.facts.catalog import Catalog, Fact, damaged, foreign

_TYPES = {"monster": 0x1, "spell": 0x2, "trap": 0x4}
_TOKEN = 0x4000
_ARTWORKS = 20  # an alias this near is another artwork; a farther one is only "treated as"
_MOST_STEPS = 10_000_000  # of SQLite's: a view may never end, and a card takes about 20
_CARDS = """
    SELECT id, CAST(ifnull(alias, 0) AS INTEGER), CAST(ifnull(type, 0) AS INTEGER),
           CAST(name AS TEXT)
    FROM datas JOIN texts USING (id) WHERE name != '' AND typeof(id) = 'integer'
"""


def read(path: Path) -> Catalog:
    try:
        # `immutable` takes no lock, and leaves no journal beside the file.
        address = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
        with closing(sqlite3.connect(address, uri=True)) as database:
            database.set_progress_handler(lambda: True, _MOST_STEPS)
            rows = database.execute(_CARDS).fetchall()
    except sqlite3.Error as error:
        raise foreign() if str(error).startswith("no such") else damaged() from None
    names = {passcode: " ".join(name.split()) for passcode, _, _, name in rows}
    cards: dict[str, Fact] = {}
    for passcode, alias, bits, _ in rows:
        if bits & _TOKEN:
            continue
        original = alias if alias in names and abs(alias - passcode) < _ARTWORKS else passcode
        tags = tuple(tag for tag, bit in _TYPES.items() if bits & bit)
        cards[str(passcode)] = Fact(tags, name=names[original])
        cards.setdefault(fold(names[passcode]), Fact(tags))
    return Catalog("Yu-Gi-Oh", cards, tuple(_TYPES))
