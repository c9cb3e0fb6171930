"""What best play is asked to do."""

from typing import NamedTuple

from drawodds.games.notation import Cards


class Playing(NamedTuple):
    """How to play."""

    goal: str | None
    draws: int
    detours: int | None
    exact: bool
    verify: int | None
    seed: int
    only: str | None = None
    dora: tuple[Cards, ...] = ()  # the indicators
    seat_wind: str | None = None
    round_wind: str | None = None
