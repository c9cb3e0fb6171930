"""Reading users' files, with errors that name the cause."""

import io
import sys

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import decode, plain_lines, quote

_GZIP = b"\x1f\x8b"


def read_text(path: str, most_bytes: int | None = None) -> str:
    """The text of a file, or of standard input for `-`. It may be gzipped."""
    name = tr("standard input") if path == "-" else quote(path)
    if path == "-" and sys.stdin is None:
        raise DrawoddsError(tr("cannot read standard input: it is closed"))
    wanted = -1 if most_bytes is None else most_bytes + 1
    try:
        if path == "-":
            data = sys.stdin.buffer.read(wanted)
        else:
            with open(path, "rb") as file:
                data = file.read(wanted)
    except OSError as error:
        raise DrawoddsError(
            tr("cannot read {name}: {reason}", name=name, reason=error.strerror)
        ) from None
    if most_bytes is not None and len(data) > most_bytes:
        raise DrawoddsError(
            tr("{name} is over the limit of {number} MB", name=name, number=most_bytes >> 20)
        )
    if data.startswith(_GZIP):
        plausible = max(limits.EXPANSION * len(data), limits.FILE_BYTES)
        data = _unpacked(data, name, min(most_bytes or plausible, plausible, limits.UNPACKED_BYTES))
    try:
        text = plain_lines(decode(data))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise DrawoddsError(
            tr("{name} is not a text file. Save it as plain text or CSV, in UTF-8.", name=name)
        )
    return text


def _unpacked(data: bytes, name: str, most_bytes: int) -> bytes:
    import gzip  # few files need these
    import zlib

    try:
        with gzip.open(io.BytesIO(data)) as file:
            data = file.read(most_bytes + 1)
    except (OSError, EOFError, zlib.error):
        raise DrawoddsError(tr("{name} is gzipped, but cut off or damaged", name=name)) from None
    if len(data) > most_bytes:
        raise DrawoddsError(
            tr(
                "{name} unpacks to over the limit of {number} MB",
                name=name,
                number=most_bytes >> 20,
            )
        )
    return data
