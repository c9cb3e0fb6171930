"""A riichi game as a list of events, whatever file it came from. Tiles go by their names."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.mahjong.scoring.conditions import EAST, WIND_NAMES

PLAYERS = 4
HIDDEN = "?"  # a tile that the log does not show

Meld = Literal["chi", "pon", "kan", "added kan", "closed kan"]
Kind = Literal["draw", "discard", "riichi", "dora", "win", "end"] | Meld
Abortion = Literal["nine terminals", "four winds", "four riichi", "four kans", "three rons"]
Draw = Literal["empty wall", "nagashi mangan"] | Abortion
Scores = tuple[int, ...]  # points, by seat


class Event(NamedTuple):
    """`riichi` comes before its discard. `end` closes a round that nobody wins."""

    kind: Kind
    seat: int = 0
    tile: str = HIDDEN  # drawn, thrown, called, added or turned up
    own: Sequence[str] = ()  # the tiles of a meld that come from the hand
    source: int = 0  # the seat that was called from, or that pays
    paid: Scores | None = None  # by a win or an end, as `settlement` explains
    liable: int | None = None  # a seat that must pay for a win, though it did not deal in
    draw: Draw | None = None  # why the round ends, if the log says
    away: frozenset[int] = frozenset()  # the seats that are disconnected


class Round(NamedTuple):
    number: int  # 0 is East 1, and 4 is South 1
    honba: int
    dealer: int
    indicator: str
    hands: Sequence[Sequence[str]]
    events: list[Event]
    scores: Scores | None = None  # as the round starts
    deposits: int = 0  # how many earlier rounds have left on the table

    @property
    def round_wind(self) -> int:
        return EAST + self.number // PLAYERS % PLAYERS

    def seat_wind(self, seat: int) -> int:
        return EAST + (seat - self.dealer) % PLAYERS

    @property
    def name(self) -> str:
        wind = tr(WIND_NAMES[self.round_wind]).capitalize()
        name = tr("{wind} {number}", wind=wind, number=self.number % PLAYERS + 1)
        return name + (tr(", honba {number}", number=self.honba) if self.honba else "")

    def error(self, cause: str) -> DrawoddsError:
        return DrawoddsError(tr("{round}: {cause}", round=self.name, cause=cause))


class Match(NamedTuple):
    """One game, or some of its rounds."""

    names: Sequence[str]
    rounds: list[Round]
    reds: bool = True
    open_tanyao: bool = True


def three_players() -> DrawoddsError:
    return DrawoddsError(tr("this is a game of three players, and only four are supported"))
