"""`play`."""

from drawodds.api import arguments
from drawodds.api.arguments import Deal, GameSource, Number, Playing, Seen, Tags, Terms
from drawodds.base.errors import DrawoddsError
from drawodds.base.results import Play
from drawodds.games.notation import Cards, parse_hand

_DEFAULT_DRAWS = 18
_MOST_DETOURS = 13


def play(
    game: GameSource,
    hand: Cards,
    *,
    goal: str | None = None,
    deal: Deal = None,
    seen: Seen = None,
    term: Terms = None,
    tag: Tags = None,
    draws: Number = _DEFAULT_DRAWS,
    detours: Number | None = None,
    exact: bool = False,
    verify: Number | None = None,
    seed: Number | None = None,
) -> Play:
    """The best discard, the expected draws to win, and the chance to win by each draw.

    `goal` is one of mahjong's (`any` by default) or a question. The values are estimates when the
    result's `play` is `"detours"`; `exact=True` takes none.

    >>> play("mahjong", "1122m3344p5567s1z", goal="seven-pairs").fraction
    Fraction(403, 10)
    >>> play("mahjong", "222567m34p33667s1z", exact=True).discards[0].card
    '1z'
    """
    situation = arguments.read_situation(game, deal, None, seen, term, tag, playing=True)
    held = parse_hand(situation.game, arguments.cards(hand, "the hand"))
    options = Playing(
        None if goal is None else arguments.text(goal, "--goal"),
        arguments.whole(draws, "--draws", 1),
        None if detours is None else arguments.whole(detours, "--detours", 0, _MOST_DETOURS),
        arguments.flag(exact, "--exact"),
        None if verify is None else arguments.whole(verify, "--verify", 1),
        arguments.read_seed(seed),
    )
    if exact and detours is not None:
        raise DrawoddsError("--exact takes no detours. Leave out --exact or --detours.")

    from drawodds.api.advised import advise

    return advise(situation, held, options)
