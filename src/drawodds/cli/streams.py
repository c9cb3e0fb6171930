"""The standard streams, whatever state they arrive in. Output is written whole, or it fails."""

import io
import os
import sys
from typing import Any, TextIO


class _BestEffortFile(io.FileIO):
    """A message that cannot be written must not cost the answer, or change the exit status."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data) or len(data)
        except OSError:
            return len(data)


def prepare() -> None:
    """Raises `OSError` if there is nowhere to print."""
    for descriptor in (0, 1, 2):
        try:
            os.fstat(descriptor)
        except OSError:
            os.open(os.devnull, os.O_RDWR)  # or the next file opened would take the stream's place
    if sys.stderr is None:  # `print` would fall back to standard output
        sys.stderr = io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8", "backslashreplace")
    sys.stderr = _buffered(sys.stderr, _BestEffortFile, by_line=True)
    if sys.stdout is None:
        raise OSError("standard output is closed")
    sys.stdout = _buffered(sys.stdout, io.FileIO, by_line=False)


def _buffered(stream: TextIO, kind: type[io.FileIO], *, by_line: bool) -> TextIO:
    """With PYTHONUNBUFFERED, Python drops the rest of a short write. A buffer writes it again."""
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    stream.reconfigure(errors="backslashreplace")
    if not isinstance(getattr(stream.buffer, "raw", stream.buffer), io.FileIO):
        return stream  # a Windows console, or a caller's own stream
    buffer = io.BufferedWriter(kind(os.dup(stream.fileno()), "w"))
    return io.TextIOWrapper(buffer, stream.encoding, stream.errors, line_buffering=by_line)


def for_spreadsheet(text: str) -> str:
    """If standard output cannot encode the text, switch it to UTF-8, and mark the text as such."""
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
            return "\ufeff" + text  # without it, Excel assumes the system's encoding
    return text
