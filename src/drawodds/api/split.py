"""`split`."""

from drawodds.asking.options import Options
from drawodds.asking.readers import Deal, GameSource, Holds, OneHand, Seen, Texts
from drawodds.results.types.split import Split
from drawodds.splitting.split import split_hand


def split(
    game: GameSource,
    hand: OneHand,
    *,
    deal: Deal = None,
    holds: Holds = None,
    seen: Seen = None,
    wild: Texts = None,
) -> Split:
    """The fewest plays that empty a Dou Dizhu hand, and how strong the hand is.

    >>> [(part.kind, part.cards) for part in split("doudizhu", "34567QQ").plays]
    [('straight', '34567'), ('pair', 'QQ')]

    For a hand as it was dealt, the result's `bid` estimates its chance to win as the landlord and
    as a peasant.

    `deal` and `holds` are about the other hands, and the player has the seat that `deal` leaves
    out. Of equally short splits, it shows the one with the most bombs, and then the one with the
    fewest plays that an opponent can beat, on average.
    """
    return split_hand(Options(locals()))
