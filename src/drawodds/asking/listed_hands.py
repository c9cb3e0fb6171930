"""A list may spell one hand, as `["Ah", "Kh"]`. Joining `["AhKh", "QsQd"]` would merge two."""

from drawodds.asking.options import Options
from drawodds.asking.readers import ListedHand, several_hands
from drawodds.base.errors import DrawoddsError
from drawodds.games.model import Game
from drawodds.games.notation import parse_hand


def refuse_lists_of_hands(game: Game, options: Options) -> None:
    hands = {
        "hand": [vars(options).get("hand")],
        "hands": options.hands,
        "holds": [cards for _, cards in options.holds],
    }
    for name, each in hands.items():
        for hand in each:
            if isinstance(hand, ListedHand) and _merges_hands(game, hand):
                raise several_hands(name, hand.items)


def _merges_hands(game: Game, hand: ListedHand) -> bool:
    items = [item for item in hand.items if item.strip() != "..."]
    return len(items) > 1 and any(_is_several_cards(game, item) for item in items)


def _is_several_cards(game: Game, item: str) -> bool:
    """A meld counts as one item of a hand, and so do a name and its copies, as `land=3`."""
    try:
        concealed = parse_hand(game, item).cards
    except DrawoddsError:
        return False  # reading the whole hand names the fault
    return sum(map(bool, concealed) if "=" in item else concealed) > 1
