"""What a score depends on, apart from the concealed tiles."""

from dataclasses import dataclass

from drawodds.base.language import marked
from drawodds.games.model import Counts
from drawodds.mahjong.tiles import KINDS, TILES

EAST = TILES.index("1z")
WINDS = range(EAST, EAST + 4)
DRAGONS = range(WINDS.stop, len(TILES))  # white, green, red
WIND_NAMES = dict(
    zip(WINDS, (marked("east"), marked("south"), marked("west"), marked("north")), strict=True)
)
_WIND_OF = {
    spelling: wind
    for wind, chinese in zip(WINDS, ("東东🀀", "南🀁", "西🀂", "北🀃"), strict=True)
    for name in [WIND_NAMES[wind]]
    for spelling in (name, name[0], TILES[wind], *chinese)
}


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
    declared: bool = True  # whether a closed hand has declared riichi
    on_discard: bool = False  # the winning tile was another player's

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


def wind_named(written: str) -> int | None:
    return _WIND_OF.get(written.strip().lower().removesuffix("風").removesuffix("风"))
