"""A Magic land, as far as paying for one spell goes."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

COLOURS = "WUBRGC"
TAPPED = "tapped"


class Land(NamedTuple):
    makes: str  # the colours that it surely makes for any spell
    # Colours, each with the spells that they are for: choices of words that a type line must have.
    only_for: Sequence[tuple[str, Sequence[Sequence[str]]]] = ()
    tapped: bool = False  # it always enters so
    may_be_tapped: bool = False
    finds_tapped: bool = False  # of a fetch land
    doubt: Literal["", "less", "not understood"] = ""  # how it is counted, against its text

    def makes_for(self, spell: Collection[str]) -> str:
        """`spell` has the words of its type line."""
        return self.makes + "".join(
            colours
            for colours, choices in self.only_for
            if any(all(word in spell for word in words) for words in choices)
        )
