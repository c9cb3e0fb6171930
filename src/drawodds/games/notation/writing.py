"""Writing cards so that they read back the same."""

from collections.abc import Sequence

from drawodds.games.model import Game, Hand
from drawodds.games.notation.compact import head_and_suit
from drawodds.games.notation.lists import NO_CARDS


def format_cards(game: Game, counts: Sequence[int]) -> str:
    """The cards as `parse_cards` reads them."""
    style = game.notation.style
    held = [(card.name, copies) for card, copies in zip(game.cards, counts, strict=True) if copies]
    if not held:
        return NO_CARDS
    if style == "list":
        return ",".join(f"{name}={copies}" for name, copies in held)
    names = [name for name, copies in held for _ in range(copies)]
    split = [head_and_suit(game, name) for name in names]
    if style == "dotted" and all(suit for _, suit in split):
        return ".".join(
            "".join(head for head, its_suit in reversed(split) if its_suit == suit)
            for suit in game.notation.suits
        )
    if style == "grouped":
        following = [suit for _, suit in split[1:]] + [""]
        return "".join(
            head if suit == after else head + suit
            for (head, suit), after in zip(split, following, strict=True)
        )
    back_to_back = all(len(card.name) == 1 for card in game.cards)
    return ("" if back_to_back else " ").join(names)


def format_hand(game: Game, hand: Hand) -> str:
    melds = (f" [{format_cards(game, meld)}]" for meld in hand.melds)
    return format_cards(game, hand.cards) + "".join(melds)
