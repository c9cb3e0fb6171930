"""Lists that are to be compared, each knowing the others' cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from drawodds.base.names import fold
from drawodds.games.model import INLINE_DECK, Game
from drawodds.importers.decklists.entries import UNKNOWN, Entry, build_game


def with_each_others_cards(games: Sequence[Game]) -> list[Game]:
    """A card that a list lacks has no copies there. It borrows tags and columns it lacks."""
    rows = [row for game in games if game.is_list for row in _entries(game)]
    by_name: dict[str, list[Entry]] = {}
    for row in rows:
        by_name.setdefault(fold(row.name), []).append(row)

    def completed(game: Game) -> Game:
        tags, names = set(map(fold, game.tags)), {fold(card.name) for card in game.cards}
        entries = [replace(row, copies=0) for row in rows if fold(row.name) not in names]
        for place, row in enumerate(_entries(game)):
            alike = by_name[fold(row.name)]
            more = [tag for other in alike for tag in other.tags if fold(tag) not in tags]
            values = {k: v for o in alike for k, v in o.values.items() if k not in game.attributes}
            whole = replace(row, tags=(*row.tags, *more), values={**row.values, **values})
            entries.insert(place, whole)
        built = build_game(game.name, entries, exact_names=game.name == INLINE_DECK)
        return replace(game, cards=built.cards, attributes=built.attributes, tags=built.tags)

    return [completed(game) if game.is_list and len(games) > 1 else game for game in games]


def _entries(game: Game) -> Iterator[Entry]:
    for at, card in enumerate(game.cards):
        values = {key: str(value) for key, value in card.values.items() if key != "name"}
        values |= {key: UNKNOWN for key, own in game.attributes.items() if own.unknown >> at & 1}
        tags = tuple(tag for tag, cards in game.tags.items() if cards >> at & 1)
        yield Entry(card.name, card.copies, tags=tags, values=values)
