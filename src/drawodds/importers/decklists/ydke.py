"""`ydke://main!extra!side!` links. Each part is base64 of 32-bit little-endian passcodes."""

import base64
import re
import struct

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.importers.decklists.entries import Entry, section_name

_SECTIONS = (None, "extra deck", "sideboard")
_START = re.compile(r"^[ \t]*ydke://", re.I | re.M)
_COMMENT = re.compile(r"^[ \t]*(?:#|// ).*", re.M)
_LINK = re.compile(r"ydke://([^!]*)!([^!]*)!([^!]*)!?", re.I)


def recognises(text: str) -> bool:
    return _START.search(text) is not None


def read(text: str) -> list[Entry]:
    link = _LINK.fullmatch("".join(_COMMENT.sub("", text).split()))
    if not link:
        raise DrawoddsError(
            tr("give one whole link and nothing else, as in ydke://main!extra!side!")
        )
    return [
        Entry(str(passcode), 1, section)
        for section, part in zip(_SECTIONS, link.groups(), strict=True)
        for passcode in _passcodes(part, section_name(section) if section else tr("main deck"))
    ]


def _passcodes(part: str, section: str) -> list[int]:
    try:
        packed = base64.b64decode(part + "=" * (-len(part) % 4), validate=True)
        return [passcode for (passcode,) in struct.iter_unpack("<I", packed)]
    except (ValueError, struct.error):
        raise DrawoddsError(
            tr("the link's {section} is damaged. Copy the link again.", section=section)
        ) from None
