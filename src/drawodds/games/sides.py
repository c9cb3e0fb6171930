"""Who plays with whom, when a user names the other seats in their own way."""

from collections.abc import Collection

from drawodds.base.names import find, fold
from drawodds.games.model import Game

_PARTNER = "partner", "队友", "隊友"


def seat_named(game: Game, name: str) -> str | None:
    """The game's seat of this name or alias."""
    return find(name, game.seats) or find(game.aliases.get(name, name), game.seats)


def side_of(game: Game, seat: str) -> tuple[str, ...]:
    return next((side for side in game.sides if seat in side), (seat,))


def is_partner(game: Game, name: str) -> bool:
    return bool(game.sides) and fold(name) in _PARTNER and not seat_named(game, name)


def partners_among(game: Game, others: Collection[str]) -> list[str]:
    """The player has a seat that `others` leave out. A partner is one whichever that is."""
    seats = {name: seat_named(game, name) for name in others}
    left_out = [seat for side in game.sides for seat in side if seat not in seats.values()]
    return [
        name
        for name, seat in seats.items()
        if is_partner(game, name)
        or (left_out and all(seat in side_of(game, mine) for mine in left_out))
    ]
