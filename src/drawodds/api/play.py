"""`play`."""

from collections.abc import Sequence
from typing import TypedDict, Unpack, overload

from drawodds.api import arguments
from drawodds.api.arguments import Deal, GameSource, Number, Seen, Tags, Terms, Then, Wild
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.exact.choices import rank_choices
from drawodds.games.notation import Cards, parse_cards
from drawodds.importers.facts.choice import CardFile
from drawodds.mahjong.red_fives import hand_with_reds
from drawodds.mahjong.scoring.conditions import read_wind
from drawodds.results.types import Choices, Play
from drawodds.strategy.options import Playing

_DEFAULT_DRAWS = 18
_MOST_DETOURS = 13


class _Options(TypedDict, total=False):
    goal: str | None
    deal: Deal
    seen: Seen
    term: Terms
    tag: Tags
    wild: Wild
    only: str | None
    dora: Seen
    seat_wind: str | None
    round_wind: str | None
    cards: CardFile
    draws: Number | None
    detours: Number | None
    exact: bool
    verify: Number | None
    seed: Number | None


@overload
def play(
    game: GameSource, hand: Cards, *, then: None = None, **options: Unpack[_Options]
) -> Play: ...
@overload
def play(
    game: GameSource, hand: Cards, *, then: str | Sequence[str], **options: Unpack[_Options]
) -> Choices: ...
def play(
    game: GameSource,
    hand: Cards,
    *,
    goal: str | None = None,
    deal: Deal = None,
    seen: Seen = None,
    term: Terms = None,
    tag: Tags = None,
    wild: Wild = None,
    then: Then = None,
    cards: CardFile = None,
    only: str | None = None,
    dora: Seen = None,
    seat_wind: str | None = None,
    round_wind: str | None = None,
    draws: Number | None = None,
    detours: Number | None = None,
    exact: bool = False,
    verify: Number | None = None,
    seed: Number | None = None,
) -> Play | Choices:
    """The best discard, the expected draws to win, and the chance to win by each draw.

    `goal` is one of mahjong's (`any` by default) or a question. The values are estimates when the
    result's `play` is `"detours"`; `exact=True` takes none. `draws` is 18 by default.

    In `riichi` it plays for `points`. `dora` are the indicators; the winds are south and east.

    With `then`, it ranks the choices of the first step instead, and the goal may be a number.

    >>> play("mahjong", "1122m3344p5567s1z", goal="seven-pairs").fraction
    Fraction(403, 10)
    >>> play("mahjong", "222567m34p33667s1z", exact=True).discards[0].card
    '1z'
    """
    loaded, held = hand_with_reds(
        arguments.read_game(game, cards), arguments.cards(hand, tr("the hand"))
    )
    steps = arguments.texts(then, "--then")
    seat, size = next(iter(loaded.seats.items()))
    if steps and deal is None and size > sum(loaded.copies):
        deal = {seat: sum(held.cards)}  # a small deck cannot deal the usual hand
    situation = arguments.situate(loaded, deal, None, seen, term, tag, wild=wild, playing=True)
    options = Playing(
        None if goal is None else arguments.text(goal, "--goal"),
        _DEFAULT_DRAWS if draws is None else arguments.whole(draws, "--draws", 1),
        None if detours is None else arguments.whole(detours, "--detours", 0, _MOST_DETOURS),
        arguments.flag(exact, "--exact"),
        None if verify is None else arguments.whole(verify, "--verify", 1),
        arguments.read_seed(seed),
        None if only is None else arguments.text(only, "--only"),
        None
        if dora is None
        else tuple(
            map(
                sum,
                zip(
                    *(
                        parse_cards(loaded, c)
                        for c in ["-", *arguments.lots_of_cards(dora, "--dora")]
                    )
                ),
            )
        ),
        None
        if seat_wind is None
        else read_wind(arguments.text(seat_wind, "--seat-wind"), "--seat-wind"),
        None
        if round_wind is None
        else read_wind(arguments.text(round_wind, "--round-wind"), "--round-wind"),
    )
    if steps:
        options.refuse_scores()
        for name, value in (
            ("draws", draws),
            ("detours", detours),
            ("verify", verify),
            ("only", only),
        ):
            if value is not None:
                raise DrawoddsError(
                    tr(
                        "--{name} does not go with --then: the steps say all that happens",
                        name=name,
                    )
                )
        if options.goal is None:
            raise DrawoddsError(tr('--then needs a --goal: a question, such as "count(land) >= 3"'))
        return rank_choices(situation, held, options.goal, steps)
    if exact and detours is not None:
        raise DrawoddsError(tr("--exact takes no detours. Leave out --exact or --detours."))

    from drawodds.strategy.play import best_play

    return best_play(situation, held, options)
