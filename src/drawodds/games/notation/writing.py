"""Writing cards so that they read back the same."""

from collections.abc import Iterable, Sequence
from itertools import compress

from drawodds.games.model import Game, Hand
from drawodds.games.notation.lists import NO_CARDS

_Held = Iterable[tuple[tuple[str, str], int]]  # each card's head and suit, and its copies


def format_cards(game: Game, counts: Sequence[int], *, dots: bool = True) -> str:
    """The cards as `parse_cards` reads them."""
    if not any(counts):
        return NO_CARDS
    style = game.notation.style
    held = zip(compress(game.heads_and_suits, counts), filter(None, counts), strict=True)
    if style == "list":
        return ",".join([f"{name}={copies}" for (name, _), copies in held])
    if style == "grouped":
        return _grouped(held)
    if style == "dotted" and dots and not any(counts[card] for card in game.suitless):
        return _dotted(held, game.notation.suits)
    gap = "" if game.one_letter_names else " "
    return "".join([(head + suit + gap) * copies for (head, suit), copies in held]).removesuffix(
        gap
    )


def _grouped(held: _Held) -> str:
    text = last_suit = ""
    for (head, suit), copies in held:
        if suit != last_suit:
            text, last_suit = text + last_suit, suit
        text += head * copies
    return text + last_suit


def _dotted(held: _Held, suits: Sequence[str]) -> str:
    holdings = dict.fromkeys(suits, "")
    for (head, suit), copies in held:
        holdings[suit] = head * copies + holdings[suit]
    return ".".join(holdings.values())


def format_hand(game: Game, hand: Hand) -> str:
    # A hand with dots has no place for a bracket.
    held, *melds = (
        format_cards(game, cards, dots=not hand.melds) for cards in (hand.cards, *hand.melds)
    )
    return held + "".join(
        f" ({meld})" if at in hand.closed else f" [{meld}]" for at, meld in enumerate(melds)
    )
