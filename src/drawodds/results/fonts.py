"""Fonts for a chart's text, chosen by the characters that they hold. This imports matplotlib."""

from collections.abc import Iterator
from contextlib import suppress

from matplotlib.font_manager import findSystemFonts, fontManager
from matplotlib.ft2font import FT2Font

_USUAL = "DejaVu Sans"  # it comes with matplotlib
_PREFERRED = (_USUAL, "Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "PingFang SC")


def fonts_for(text: str) -> tuple[list[str], str]:
    """The font families that draw the text between them, and the characters that none has."""
    families, missing = [_USUAL], [char for char in dict.fromkeys(text) if not char.isspace()]
    for family, path in _installed():
        with suppress(OSError, RuntimeError):  # matplotlib's list may name a file that has gone
            font = FT2Font(path)
            left = [char for char in missing if not font.get_char_index(ord(char))]
            if font.scalable and left != missing:
                families.append(family)
                missing = left
        if not missing:
            break
    return list(dict.fromkeys(families)), "".join(missing)


def _installed() -> Iterator[tuple[str, str]]:
    yield from _listed()
    # Matplotlib lists the fonts once, and never notices one that is installed later.
    for path in sorted(set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}):
        with suppress(OSError, RuntimeError, ValueError):
            fontManager.addfont(path)
    yield from _listed()


def _listed() -> list[tuple[str, str]]:
    """Each upright font's family and file, the likeliest first."""
    rank = {family: place for place, family in enumerate(_PREFERRED)}
    fonts = [
        (rank.get(font.name, len(rank)), font.weight != 400, font.name, font.fname)
        for font in fontManager.ttflist
        # Last Resort has every character, as a box.
        if font.style == "normal" and "LastResort" not in font.name.replace(" ", "")
    ]
    return [(family, path) for _, _, family, path in sorted(fonts)]
