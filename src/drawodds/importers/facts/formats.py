"""Reading a file of card facts. The content tells the format, never the file's name."""

import gzip
import os
import re
import zlib
from math import inf
from pathlib import Path

import ijson

from drawodds.base import progress
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import decode, plain_lines
from drawodds.importers.facts import magic, table, yugioh
from drawodds.importers.facts.catalog import Catalog, damaged, foreign

_CSV_BYTES = 8 << 20
_JSON = re.compile(rb"(\xef\xbb\xbf)?\s*[\[{]")


def read_catalog(path: Path) -> Catalog:
    with path.open("rb") as raw:
        if raw.peek().startswith(b"SQLite format 3\0"):
            return yugioh.read(path)
        size = os.fstat(raw.fileno()).st_size
        file = gzip.GzipFile(fileobj=raw) if raw.peek().startswith(b"\x1f\x8b") else raw
        try:
            if not _JSON.match(file.peek(64)):
                return table.read(_csv_text(file.read(_CSV_BYTES + 1)))
            return magic.read(file, lambda: progress.report("reading", raw.tell(), size or inf))
        except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeDecodeError, ijson.JSONError):
            raise damaged() from None


def _csv_text(data: bytes) -> str:
    if len(data) > _CSV_BYTES:
        raise DrawoddsError(
            tr(
                "it is neither JSON nor a cards.cdb, and a CSV's limit is {number} MB",
                number=_CSV_BYTES >> 20,
            )
        )
    try:
        return plain_lines(decode(data))
    except UnicodeDecodeError:
        raise foreign() from None
