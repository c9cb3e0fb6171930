"""The three other players of a riichi table, as rates and costs. They hold no tiles.

A turn has three parts. The round may end; the others throw three tiles, which a ready hand may win
on; and the player draws. Playing alone is the same turn with every number at zero.

`TABLE` is from the first 500 four-player games of Tenhou's top room in thewaxmango/mahjong-hands.
`benchmarks/riichi_table.py` counts its `rates`, and fits its `costs` to those players' choices.
"""

from dataclasses import dataclass

from drawodds.mahjong.scoring.conditions import EAST
from drawodds.mahjong.tiles import KINDS

OPPONENTS = 3


@dataclass(frozen=True)
class Opponents:
    # The chance that the round ends before the player's next draw, with 1, 2, ... draws left:
    ends: tuple[float, ...] = (0.0,)
    ends_against_riichi: tuple[float, ...] = (0.0,)
    ends_after_declaring: float = 0  # times this once the player declares, as others then fold
    # How readily a tile is thrown, beside its share of the unseen tiles:
    thrown: tuple[float, ...] = (0.0,) * 6  # an honour, then a 1 or 9, a 2 or 8, and so on
    thrown_to_riichi: float = 0  # times this, if it is the wait of such a hand
    thrown_to_open: float = 0
    thrown_to_silent: float = 0
    extra_han: tuple[float, ...] = (1.0,)  # the chance that ura dora and ippatsu add 0, 1, ...
    later_danger: float = 0  # of each later discard against a riichi, beside a random tile's
    # In points:
    win: float = 0  # on top of its score, since nobody else then wins
    ready: float = 0  # when the wall runs out
    declaring: float = 0  # lost unless the hand wins: the deposit, and the chance to fold
    opening: float = 0  # lost by a closed hand's first call
    deal_in: float = 0

    def endings(self, *, against_riichi: bool, declared: bool) -> list[float]:
        """With 1, 2, ... draws left. The last holds for any more."""
        usual = self.ends_against_riichi if against_riichi else self.ends
        return [chance * self.ends_after_declaring if declared else chance for chance in usual]

    def later_risk(self, danger: float) -> float:
        """The cost of each later discard, if a random tile has this danger."""
        return self.later_danger * danger * self.deal_in

    def readiness(self, tile: int, *, closed: bool, declared: bool) -> float:
        undeclared = self.thrown_to_silent if closed else self.thrown_to_open
        return self.thrown[depth_of(tile)] * (self.thrown_to_riichi if declared else undeclared)


def depth_of(tile: int) -> int:
    """0 for an honour, 1 for a 1 or 9, and so on to 5 for a five."""
    return 0 if tile >= EAST else min(tile % KINDS + 1, KINDS - tile % KINDS)


NOBODY = Opponents()
TABLE = Opponents(
    # Counted:
    ends=(0.13, 0.15, 0.15, 0.14, 0.13, 0.12, 0.1, 0.09, 0.075, 0.06, 0.04, 0.03, 0.015, 0.005, 0),
    ends_against_riichi=(0.16, 0.17, 0.17, 0.17, 0.15, 0.15, 0.13, 0.13, 0.13, 0.12, 0.1),
    ends_after_declaring=0.74,
    thrown=(1.8, 1.44, 1.0, 0.73, 0.62, 0.56),
    thrown_to_riichi=0.31,
    thrown_to_open=0.59,
    thrown_to_silent=0.85,
    extra_han=(0.56, 0.32, 0.09, 0.03),
    # Fitted:
    declaring=1250,
    opening=250,
    deal_in=6000,
    # Round figures, on which the fit was made:
    later_danger=0.6,
    win=1500,
    ready=2500,
)
