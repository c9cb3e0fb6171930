"""A small copy of what a large file of card facts says, kept in the user's cache folder.

It begins with a checksum of its own text and of the file's place, size and times. So an index that
is damaged or stale is simply not found. It is written whole or not at all.
"""

import json
import os
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.saving import replace_file
from drawodds.base.text import quote
from drawodds.base.version import VERSION
from drawodds.importers.facts.catalog import Catalog, Fact, damaged

_FORMAT = 4  # raise it when a reader's results change
_WORTH_AN_INDEX = 200_000  # bytes
_STANDALONE = b"drawodds index "
_STANDALONE_STAMP = b"%d" % _FORMAT


def load_catalog(name: str) -> Catalog:
    path = Path(name)
    try:
        return _load(path)
    except OSError as error:
        cause = tr(
            "cannot read the card file {path}: {reason}",
            path=quote(path.name or path),
            reason=error.strerror,
        )
        raise DrawoddsError(cause) from None
    except DrawoddsError as error:
        raise DrawoddsError(
            tr("the card file {path}: {cause}", path=quote(path.name), cause=error.cause)
        ) from None


def standalone(catalog: Catalog) -> bytes:
    """An index that takes the place of its file, for the static site."""
    return _STANDALONE + _sealed(_STANDALONE_STAMP, catalog)


def _load(path: Path) -> Catalog:
    status = path.stat()
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(_STANDALONE)) == _STANDALONE:
                if catalog := _unsealed(_STANDALONE_STAMP, file.read()):
                    return catalog
                raise damaged()

    from platformdirs import user_cache_path  # a browser has no cache folder

    place = os.fsencode(path.resolve())
    version = status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
    stamp = repr((_FORMAT, VERSION, place, version)).encode()
    folder = user_cache_path("drawodds", False) if status.st_size >= _WORTH_AN_INDEX else None
    index = folder and folder / f"cards-{zlib.crc32(place):08x}.index"
    if index:
        with suppress(OSError):
            if catalog := _unsealed(stamp, index.read_bytes()):
                return catalog

    from drawodds.importers.facts.formats import read_catalog  # an indexed file needs no reader

    catalog = read_catalog(path)
    if index:
        with suppress(OSError, DrawoddsError):  # without an index, the next run is only slower
            index.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            replace_file(index, _sealed(stamp, catalog))
    return catalog


def _sealed(stamp: bytes, catalog: Catalog) -> bytes:
    body = _packed(catalog)
    return _heading(stamp, body) + b"\n" + body


def _unsealed(stamp: bytes, index: bytes) -> Catalog | None:
    """None if it is damaged, or has another stamp."""
    heading, _, body = index.partition(b"\n")
    return _unpacked(body) if heading == _heading(stamp, body) else None


def _heading(stamp: bytes, body: bytes) -> bytes:
    return b"%08x %s" % (zlib.crc32(body), stamp)


def _packed(catalog: Catalog) -> bytes:
    """Many cards have the same facts, so each is stored once."""
    numbers: dict[Fact, int] = {}
    chosen = [numbers.setdefault(fact, len(numbers)) for fact in catalog.cards.values()]
    parts = [catalog.kind, catalog.tags, list(numbers), list(catalog.cards), chosen]
    return json.dumps(parts, separators=(",", ":")).encode()


@lru_cache(1)  # the page asks at every change
def _unpacked(body: bytes) -> Catalog:
    kind, tags, stored, names, chosen = json.loads(body)
    facts = list(map(Fact._make, stored))
    return Catalog(kind, dict(zip(names, map(facts.__getitem__, chosen), strict=True)), tags)
