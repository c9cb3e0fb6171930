"""Sample deals."""

from collections.abc import Mapping
from dataclasses import dataclass

from drawodds.results.types import Result, Setup


@dataclass(frozen=True, kw_only=True)
class Deals(Result):
    """Sample deals. Each maps a seat to its cards, in the game's notation."""

    deals: tuple[Mapping[str, str], ...]
    seed: int
    setup: Setup
