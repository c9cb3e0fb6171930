"""`solve`."""

from collections.abc import Mapping, Sequence

from drawodds.asking.options import Options
from drawodds.asking.readers import Deal, GameSource, Holds, Number, OneHand, Seen, Texts
from drawodds.results.types.solution import Solution
from drawodds.solving.position import read_position


def solve(
    game: GameSource,
    hands: str | Mapping[str, int] | Sequence[OneHand],
    *,
    seat: str | None = None,
    beat: str | None = None,
    deal: Deal = None,
    holds: Holds = None,
    seen: Seen = None,
    without: Texts = None,
    wild: Texts = None,
    seed: Number | None = None,
) -> Solution:
    """What to play in a climbing game such as Dou Dizhu, and each play's chance to win.

    The first of `hands` is the player's, who is to move. In a puzzle, the others follow in the
    order of play. Here, only leading the king wins:

    >>> solve("doudizhu", ["3TTKAA", "TTJJQKA"]).best
    ('K',)

    With one hand the others are hidden: `deal` has their sizes, and `seen` the cards that were
    played. The result's `method` says whether its chances are estimates. The seed is 0 unless it is
    given.
    """
    options = Options(locals())
    position = read_position(options)

    from drawodds.solving.solution import solution_of  # it imports Numba

    return solution_of(position, 0 if seed is None else options.seed)
