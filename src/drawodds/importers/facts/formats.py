"""Reading a file of card facts. The content tells the format, never the file's name."""

import gzip
import io
import os
import re
import zlib
from functools import lru_cache
from math import inf
from pathlib import Path

from drawodds.base import limits, progress
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import decode, plain_lines
from drawodds.importers.facts import magic, table
from drawodds.importers.facts.catalog import Catalog, damaged, foreign

_CSV_BYTES = 8 << 20
_JSON = re.compile(rb"(\xef\xbb\xbf)?\s*[\[{]")


def read_catalog(path: Path) -> Catalog:
    with path.open("rb") as raw:
        if raw.peek().startswith(b"SQLite format 3\0"):
            from drawodds.importers.facts import yugioh  # a browser need not have SQLite

            return yugioh.read(path)
        size = os.fstat(raw.fileno()).st_size
        try:
            file = _unzipped(raw) if raw.peek().startswith(b"\x1f\x8b") else raw
            if not _JSON.match(file.peek(64)):
                return table.read(_csv_text(file.read(_CSV_BYTES + 1)))
            with io.TextIOWrapper(file, "utf-8-sig", newline="") as text:
                return magic.read(text, lambda: progress.report("reading", raw.tell(), size or inf))
        except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeDecodeError):
            raise damaged() from None


@lru_cache(1)  # the page sends the same text at every change
def catalog_from_text(text: str) -> Catalog:
    text = text.removeprefix("\ufeff")
    if text.lstrip().startswith(("[", "{")):
        return magic.read(io.StringIO(text), lambda: None)
    return table.read(plain_lines(text))


def _unzipped(raw: io.BufferedReader) -> gzip.GzipFile:
    """Unpacking is far quicker than reading cards, so it is tried through once beforehand."""
    file = gzip.GzipFile(fileobj=raw)
    while file.read(1 << 20):
        if file.tell() > limits.EXPANSION * raw.tell():
            raise DrawoddsError(
                tr(
                    "it unpacks to over {times} times its size, as no file of card facts does",
                    times=limits.EXPANSION,
                )
            )
    file.seek(0)
    return file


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
