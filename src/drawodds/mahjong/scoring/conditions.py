"""What a score depends on, apart from the concealed tiles."""

from dataclasses import dataclass

from drawodds.games.model import Counts
from drawodds.mahjong.tiles import KINDS, TILES

EAST = TILES.index("1z")
WINDS = range(EAST, EAST + 4)
DRAGONS = range(WINDS.stop, len(TILES))  # white, green, red


@dataclass(frozen=True)
class Meld:
    """A run, a triplet or a kan on the table. Only a kan can be closed."""

    tiles: Counts
    closed: bool


@dataclass(frozen=True)
class Conditions:
    melds: tuple[Meld, ...]
    seat_wind: int
    round_wind: int
    dora: tuple[int, ...]  # not their indicators; a tile that is listed twice counts twice

    @property
    def closed(self) -> bool:
        return all(meld.closed for meld in self.melds)

    @property
    def dealer(self) -> bool:
        return self.seat_wind == EAST


def dora_of(indicator: int) -> int:
    """The next tile, going round its suit, the winds or the dragons."""
    if indicator < EAST:
        return indicator - indicator % KINDS + (indicator + 1) % KINDS
    cycle = WINDS if indicator in WINDS else DRAGONS
    return cycle[(cycle.index(indicator) + 1) % len(cycle)]
