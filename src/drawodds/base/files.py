"""Reading and writing users' files, with errors that name the cause."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import decode, plain_lines, quote


def read_text(path: str, most_bytes: int | None = None) -> str:
    """The text of a file, or of standard input for `-`."""
    name = tr("standard input") if path == "-" else quote(path)
    if path == "-" and sys.stdin is None:
        raise DrawoddsError(tr("cannot read standard input: it is closed"))
    wanted = -1 if most_bytes is None else most_bytes + 1
    try:
        if path == "-":
            data = sys.stdin.buffer.read(wanted)
        else:
            with Path(path).open("rb") as file:
                data = file.read(wanted)
    except OSError as error:
        raise DrawoddsError(
            tr("cannot read {name}: {reason}", name=name, reason=error.strerror)
        ) from None
    if most_bytes is not None and len(data) > most_bytes:
        raise DrawoddsError(
            tr("{name} is over the limit of {number} MB", name=name, number=most_bytes >> 20)
        )
    try:
        text = plain_lines(decode(data))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise DrawoddsError(
            tr("{name} is not a text file. Save it as plain text or CSV, in UTF-8.", name=name)
        )
    return text


def check_target(path: Path) -> os.stat_result | None:
    """Refuse a path that no file can be written to. Returns the status of the file now there."""
    try:
        status = path.stat()
    except FileNotFoundError:
        if not os.path.isdir(path.parent):
            raise _cannot_write(
                path, tr("there is no folder {parent}", parent=quote(path.parent))
            ) from None
        return None
    except OSError as error:
        raise _cannot_write(path, error.strerror) from None
    if not stat.S_ISREG(status.st_mode):
        raise _cannot_write(path, tr("it is not a regular file"))
    return status


def replace_file(path: Path, data: bytes) -> None:
    """Write the file whole or not at all. One that exists keeps its permissions."""
    old = check_target(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".drawodds-{os.urandom(6).hex()}.part")
    mode = 0o600 if old else 0o666  # the draft of a private file is private too
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
        if old:
            _take_over(old, draft)
        draft.replace(target)
    except OSError as error:
        raise _cannot_write(path, error.strerror) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _take_over(old: os.stat_result, draft: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)  # any member of the group may do this
            os.chown(draft, old.st_uid, -1)
    with suppress(PermissionError):  # some file systems have no modes
        draft.chmod(stat.S_IMODE(old.st_mode))


def _cannot_write(path: Path, cause: str | None) -> DrawoddsError:
    return DrawoddsError(tr("cannot write {path}: {cause}", path=quote(path), cause=cause))
