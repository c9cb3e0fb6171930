"""What best play is asked to do."""

from collections.abc import Sequence
from typing import NamedTuple

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import option, tr
from drawodds.base.names import listed
from drawodds.games.model import Counts
from drawodds.mahjong.tiles import ANY, FORMS, TRIPLETS


class Playing(NamedTuple):
    goal: str | None
    draws: int | None
    detours: int | None  # None for as many as fit
    exact: bool
    verify: int | None
    seed: int
    only: str | None = None
    dora: Sequence[Counts] | None = None  # the indicators
    seat_wind: int | None = None  # a tile
    round_wind: int | None = None
    riichi: Sequence[Counts] | None = None  # the tiles that are safe against each

    def refuse_scores(self) -> None:
        """For a goal that is not scored."""
        for name in ("dora", "seat_wind", "round_wind"):
            if getattr(self, name) is not None:
                raise DrawoddsError(
                    tr(
                        "{option} only changes scores. It needs a scored game, such as riichi, "
                        "and a goal that wins: {winning_goals}.",
                        option=option(name),
                        winning_goals=listed((ANY, *FORMS, TRIPLETS)),
                    ),
                    argument=name,
                )
