"""Cards listed by name, as `name=copies,...`, which every game takes."""

import re
from collections.abc import Iterable

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import find, listed, nearest
from drawodds.base.text import quote
from drawodds.games.model import Counts, Game

NO_CARDS = "-"

_NAME_AND_COPIES = re.compile(r"(.*?)=\s*(\d{1,9})\s*", re.DOTALL)


def split_names(game: Game, text: str) -> list[str]:
    """Split at commas, except those inside a card's name."""
    pieces = re.split("[,，]", text)
    with_commas = [card.name for card in game.cards if "," in card.name]
    widest = max((name.count(",") + 1 for name in with_commas), default=1)
    items, start = [], 0
    while start < len(pieces):
        width = 1
        for wider in range(2, min(widest, len(pieces) - start) + 1):
            joined = ",".join(pieces[start : start + wider])
            if find(_name_and_copies(joined)[0], with_commas):
                width = wider
        items.append(",".join(pieces[start : start + width]).strip())
        start += width
    return [item for item in items if item]


def _name_and_copies(item: str) -> tuple[str, int]:
    match = _NAME_AND_COPIES.fullmatch(item)
    return (match[1].strip(), int(match[2])) if match else (item.strip(), 1)


def list_items(game: Game, text: str) -> Iterable[tuple[str, int]]:
    names = {card.name for card in game.cards}
    for item in split_names(game, text):
        name, copies = (item, 1) if item in names else _name_and_copies(item)
        if "=" in name and name not in names:
            raise DrawoddsError(
                tr("cannot read {item}. Write name=copies, as in a=2,b=1.", item=quote(item))
            )
        if name != NO_CARDS or name in names:
            yield name, copies


def count_cards(game: Game, items: Iterable[tuple[str, int]]) -> Counts:
    places: dict[str, int] = {}
    for index, card in enumerate(game.cards):
        places.setdefault(card.name, index)
    spellings = {**game.notation.words, **game.notation.cards}
    counts = [0] * len(game.cards)
    for written, copies in items:
        name = written if written in places else find(written, [*places, *spellings])
        if name is None:
            hint = nearest(written, places) or tr(" Its cards are {cards}.", cards=listed(places))
            raise DrawoddsError(
                tr("the deck has no card {written}.{hint}", written=quote(written), hint=hint)
            )
        if not 0 <= copies <= limits.DECK_CARDS:
            raise DrawoddsError(
                tr(
                    "{copies} is not a possible number of {name}",
                    copies=quote(copies),
                    name=quote(name),
                )
            )
        counts[places[name if name in places else spellings[name]]] += copies
    return tuple(counts)
