"""Where a log comes from: files, a link, its text, or its lines."""

import os
import re
from collections.abc import Sequence

from drawodds.base.files import read_text
from drawodds.base.text import plain_lines
from drawodds.importers.logs.riichi import is_link

# What copying from a terminal or a chat brings along: colour codes and code fences.
_WRAPPING = re.compile(r"\x1b\[[\d;]*m|^```\w*[ \t]*$", re.MULTILINE)


def log_texts(log: str | Sequence[str | os.PathLike[str]], most_bytes: int) -> dict[str, str]:
    """By their files' names. In a list, a path is a file and a string is a line."""
    if isinstance(log, str) and "\n" not in log and not is_link(log):
        texts = {log: read_text(log, most_bytes)}
    elif isinstance(log, str):
        texts = {"": plain_lines(log)}
    elif log and not any(isinstance(line, str) for line in log):
        texts = {os.fspath(path): read_text(os.fspath(path), most_bytes) for path in log}
    else:
        texts = {"": plain_lines("\n".join(map(str, log)))}
    return {name: _WRAPPING.sub("", text) for name, text in texts.items()}
