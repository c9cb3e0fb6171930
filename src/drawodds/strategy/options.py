"""What best play is asked to do."""

from collections.abc import Sequence
from typing import NamedTuple

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import option, tr
from drawodds.base.names import listed
from drawodds.games.model import Counts
from drawodds.mahjong.opponents import NOBODY, TABLE, Opponents
from drawodds.mahjong.tiles import ANY, FORMS, TRIPLETS


class Playing(NamedTuple):
    goal: str | None = None
    draws: int | None = None
    detours: int | None = None  # None for as many as fit
    exact: bool = False
    verify: int | None = None
    seed: int = 0
    only: str | None = None
    dora: Sequence[Counts] | None = None  # the indicators
    seat_wind: int | None = None  # a tile
    round_wind: int | None = None
    riichi: Sequence[Counts] | None = None  # the tiles that are safe against each
    alone: bool = False
    discards: Sequence[Counts] | None = None  # the player's own
    offered: int | None = None  # a card that another player has just thrown
    by: str | None = None  # which player
    called: int | None = None  # a card that the hand has just called

    @property
    def opponents(self) -> Opponents:
        """In a scored game."""
        return NOBODY if self.alone or self.exact else TABLE

    def refuse_calls(self) -> None:
        """For a goal that is not one of mahjong's."""
        for name in ("discards", "offered", "by", "called"):
            if getattr(self, name) is not None:
                cause = tr(
                    "{option} needs a mahjong game, and one of its named goals", option=option(name)
                )
                raise DrawoddsError(cause, argument=name)

    def refuse_no_draws(self) -> None:
        """For a player alone, to whom a last discard makes no difference."""
        if self.draws == 0:
            raise DrawoddsError(
                tr(
                    "{--draws:0} is the last discard at a riichi table. A player alone needs a "
                    "whole number of draws from 1."
                )
            )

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
