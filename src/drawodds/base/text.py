"""Text on its way in (any common encoding) and out (never a terminal command)."""

import re
import unicodedata

from drawodds.base.language import tr, tr_plural

_ENCODINGS = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})


def decode(data: bytes) -> str:
    """Raises `UnicodeDecodeError` for what is in none of the encodings."""
    import chardet  # only files need it

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8")


def plain_lines(text: str) -> str:
    """The text with one kind of line ending, and without marks that editors leave unseen."""
    if "\r" in text:
        text = re.sub(r"(?<!\r)\r++\n", "\n", text).replace("\r", "\n")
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

    from wcwidth import width  # plain text never pays for this import

    return width(text)


def as_text(value: object) -> str:
    try:
        return str(value)
    except ValueError:  # Python prints no number of thousands of digits, alone or in a list
        return tr("a very long number")
    except RecursionError:
        return "..."


def quote(value: object) -> str:
    """A user's value, shortened and in quotes, for a message."""
    text = printable(as_text(value))
    return f"'{text}'" if len(text) <= 80 else f"'{text[:77]}...'"


def sentences(*each: str) -> str:
    """Joined as the language does it: Chinese leaves no space."""
    first, *rest = filter(None, each)
    return tr("{first} {second}", first=first, second=sentences(*rest)) if rest else first


def counted(number: int, noun: str, plural: str = "") -> str:
    """The noun is ours, never a user's, and is written at the call for the catalogue to find."""
    return tr_plural(*counted_forms(noun, plural), number)


def counted_forms(noun: str, plural: str = "") -> tuple[str, str]:
    return "{number:,} " + noun, "{number:,} " + (plural or noun + "s")
