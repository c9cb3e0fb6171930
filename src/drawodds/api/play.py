"""`play`."""

from collections.abc import Sequence
from typing import TypedDict, Unpack, overload

from drawodds.asking.options import Options
from drawodds.asking.playing import advise
from drawodds.asking.readers import (
    CardFile,
    Deal,
    GameSource,
    Groups,
    Number,
    OneHand,
    Seen,
    Terms,
    Texts,
)
from drawodds.results.types.choices import Choices
from drawodds.results.types.play import Play


class _Options(TypedDict, total=False):
    goal: str | None
    deal: Deal
    seen: Seen
    add: Seen
    term: Terms
    tag: Groups
    wild: Texts
    only: str | None
    dora: Seen
    riichi: Seen
    discards: Seen
    offered: str | None
    by: str | None
    called: str | None
    alone: bool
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
    game: GameSource, hand: OneHand, *, then: None = None, **options: Unpack[_Options]
) -> Play: ...
@overload
def play(
    game: GameSource, hand: OneHand, *, then: str | Sequence[str], **options: Unpack[_Options]
) -> Choices: ...
def play(
    game: GameSource,
    hand: OneHand,
    *,
    goal: str | None = None,
    deal: Deal = None,
    seen: Seen = None,
    add: Seen = None,
    term: Terms = None,
    tag: Groups = None,
    wild: Texts = None,
    then: Texts = None,
    cards: CardFile = None,
    only: str | None = None,
    dora: Seen = None,
    riichi: Seen = None,
    discards: Seen = None,
    offered: str | None = None,
    by: str | None = None,
    called: str | None = None,
    alone: bool = False,
    seat_wind: str | None = None,
    round_wind: str | None = None,
    draws: Number | None = None,
    detours: Number | None = None,
    exact: bool = False,
    verify: Number | None = None,
    seed: Number | None = None,
) -> Play | Choices:
    """What to discard, how many draws a win should take, and the chance to win by each draw.

    A hand that must discard gets its `discards`, best first. A hand about to draw gets the `useful`
    cards, each with its unseen copies.

    >>> play("mahjong", "222567m34p33667s1z", exact=True).discards[0].card
    '1z'
    >>> play("mahjong", "123m456p78s11122z", exact=True).useful
    {'6s': 4, '9s': 4}
    >>> play("mahjong", "1122m3344p5567s1z", goal="seven-pairs").expected_draws
    40.3

    `goal` is one of mahjong's (`any` by default) or a question. The values are estimates when the
    result's `play` is `"detours"`; `exact=True` takes none. By default `draws` is the
    player's share of the wall, and at most 18.

    In `riichi` it plays for `points`, against three opponents unless `alone` or `exact`, and all
    its values are then estimates. `dora` are the indicators; the winds are south and east. Each of
    `riichi` is the tiles that are safe against one opponent, and `discards` are the player's own.

    `offered` is a tile that another player has just thrown, `by` the one on the `left` unless
    `across` or `right` is given; the result then has `calls`. `called` is a tile that the hand
    has just called, which forbids some discards.

    With `then`, it ranks the choices of the first step and returns `Choices`, and the goal may be a
    number. Here, which cards should a poker hand keep to draw to a flush?

    >>> play("poker", "AhKh7h2h9c", then="redraw(best)", goal="flush").choices[0].throw
    '9c'
    """
    return advise(Options(locals()))
