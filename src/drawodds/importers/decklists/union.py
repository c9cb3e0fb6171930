"""Lists that are to be compared, each knowing the others' cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from drawodds.base.names import fold
from drawodds.games.model import INLINE_DECK, Game
from drawodds.importers.decklists.entries import UNKNOWN, Entry, build_game


def with_each_others_cards(games: Sequence[Game]) -> list[Game]:
    """A card that a list lacks has no copies there.

    It brings no new tag or column: the list's own cards would all seem to lack it.
    """
    rows = [row for game in games if game.is_list for row in _entries(game)]

    def completed(game: Game) -> Game:
        tags, names = set(map(fold, game.tags)), {fold(card.name) for card in game.cards}
        entries = list(_entries(game))
        for row in (row for row in rows if fold(row.name) not in names):
            values = {key: cell for key, cell in row.values.items() if key in game.attributes}
            known = tuple(tag for tag in row.tags if fold(tag) in tags)
            entries.append(Entry(row.name, 0, tags=known, values=values))
        built = build_game(game.name, entries, exact_names=game.name == INLINE_DECK)
        return replace(game, cards=built.cards, attributes=built.attributes, tags=built.tags)

    return [completed(game) if game.is_list and len(games) > 1 else game for game in games]


def _entries(game: Game) -> Iterator[Entry]:
    for at, card in enumerate(game.cards):
        values = {key: str(value) for key, value in card.values.items() if key != "name"}
        values |= {key: UNKNOWN for key, own in game.attributes.items() if own.unknown >> at & 1}
        tags = tuple(tag for tag, cards in game.tags.items() if cards >> at & 1)
        yield Entry(card.name, card.copies, tags=tags, values=values)
