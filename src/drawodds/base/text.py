"""Text on its way in (any common encoding) and out (never a terminal command)."""

import codecs
import re
import unicodedata

from drawodds.base.language import tr, tr_plural

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16, GBK or Windows-1252. Raises `UnicodeDecodeError` for anything else."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if data.count(0) * 8 > len(data):
        return data.decode("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("gb18030" if _looks_like_gbk(data) else "cp1252")


def _looks_like_gbk(data: bytes) -> bool:
    # Common Chinese characters are two high bytes; a Western accent is one, between plain letters.
    try:
        wide = sum(not char.isascii() for char in data.decode("gb18030"))
    except UnicodeDecodeError:
        return False
    return 2 * len(re.findall(rb"[\x81-\xfe][\xa1-\xfe]", data)) > wide


def plain_lines(text: str) -> str:
    """The text with one kind of line ending, and without marks that editors leave unseen."""
    if "\r" in text:
        text = re.sub(r"\r*\n|\r", "\n", text)
    return text.replace("\ufeff", "").replace("\u200b", "").removesuffix("\x1a")


def printable(text: str) -> str:
    """One line of text in which control characters are spelled out."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _UNPRINTABLE else char for char in text
    )


def display_width(text: str) -> int:
    """The columns that the text takes in a terminal."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else not unicodedata.combining(char)
        for char in text
    )


def quote(value: object) -> str:
    """A user's value, shortened and in quotes, for a message."""
    too_long = isinstance(value, int) and value.bit_length() > 256
    text = tr("a very long number") if too_long else printable(str(value))
    return f"'{text}'" if len(text) <= 80 else f"'{text[:77]}...'"


def counted(number: int, noun: str, plural: str = "") -> str:
    """The noun is ours, never a user's, and is written at the call for the catalogue to find."""
    return tr_plural(*counted_forms(noun, plural), number)


def counted_forms(noun: str, plural: str = "") -> tuple[str, str]:
    return "{number:,} " + noun, "{number:,} " + (plural or noun + "s")
