"""From the share of playouts that are won to the chance of winning a real game.

Playouts give every seat random cards. But a player who has shed many has kept good ones, so they
underrate a short hand, whether an opponent's or a partner's. The correction is the same for all of
a position's plays, and so never changes their order.
"""

from collections.abc import Mapping
from math import exp, log

from drawodds.games.model import Game
from drawodds.games.sides import side_of

# For each of `signs`. `benchmarks/solving.py fit` finds them, from games among three of `solve`.
WEIGHTS = 0.78, -2.5, 2.3, -0.6
_NEARLY_NEVER = 0.002


def signs(share: float, game: Game, seat: str, sizes: Mapping[str, int]) -> tuple[float, ...]:
    """The share's log-odds; the most of their hand that an opponent has shed, and a partner; and
    whether there is a partner."""
    share = min(max(share, _NEARLY_NEVER), 1 - _NEARLY_NEVER)
    opponent = partner = 0.0
    for other, size in sizes.items():
        shed = 1 - size / max(game.seats[other], size)
        if other not in side_of(game, seat):
            opponent = max(opponent, shed)
        elif other != seat:
            partner = max(partner, shed)
    return log(share / (1 - share)), opponent, partner, len(side_of(game, seat)) > 1


def corrected(share: float, game: Game, seat: str, sizes: Mapping[str, int]) -> float:
    found = zip(WEIGHTS, signs(share, game, seat, sizes), strict=True)
    return 1 / (1 + exp(-sum(weight * sign for weight, sign in found)))
