"""What every reader of card facts returns."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import fold


class Fact(NamedTuple):
    tags: Sequence[str]
    values: Sequence[tuple[str, str]] = ()
    unclear: Sequence[str] = ()  # attributes for which the file has no one usable value
    name: str = ""  # of a card that is found by its passcode
    kinds: Sequence[str] = ()  # the words of its type line, which a land's text may ask for
    finds: Sequence[Sequence[str]] = ()  # of a fetch land: each set of kinds that it can find
    land: Sequence[Any] = ()  # the fields of a `Land`


class Catalog(NamedTuple):
    kind: str
    cards: Mapping[str, Fact]  # by folded name, or by passcode
    tags: Sequence[str]  # all that this file can give

    def find(self, name: str) -> Fact | None:
        spellings = (name, name.partition("/")[0], name.lstrip("0"))
        return next((self.cards[key] for key in map(fold, spellings) if key in self.cards), None)


def foreign() -> DrawoddsError:
    return DrawoddsError(
        tr(
            "this is not a file of card facts. Give Scryfall's bulk JSON of cards, MTGJSON's "
            "AtomicCards, Yu-Gi-Oh's cards.cdb, or a CSV with a Name column."
        )
    )


def damaged() -> DrawoddsError:
    return DrawoddsError(tr("the file is cut off or damaged. Download it again."))
