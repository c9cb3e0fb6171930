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
    """The fewest plays that empty a hand, and how strong it is.

    `deal` and `holds` are about the other hands, and the player has the seat that `deal` leaves
    out. Of equally short splits, it shows the one with the most bombs, and then the one with the
    fewest plays that an opponent can beat, on average.

    >>> [(play.kind, play.cards) for play in split("doudizhu", "34567QQ").plays]
    [('straight', '34567'), ('pair', 'QQ')]
    """
    return split_hand(Options(locals()))
