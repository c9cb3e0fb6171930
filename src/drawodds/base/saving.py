"""Writing users' files, whole or not at all."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import quote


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
