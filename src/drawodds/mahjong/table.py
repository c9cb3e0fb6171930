"""How many more tiles a player can expect to draw."""

from math import ceil, floor

from drawodds.games.model import Game, Hand

MOST_DRAWS = 18  # unless more are asked for


def usual_draws(game: Game, hand: Hand, seen: int, indicators: int) -> int:
    """The player's share of the tiles that anyone can still draw."""
    if game.table is None:
        return MOST_DRAWS
    players, size = game.table.players, next(iter(game.seats.values()))
    unseen = sum(game.copies) - sum(map(sum, (hand.cards, *hand.melds))) - seen - indicators
    share = (unseen - (players - 1) * size - max(game.table.dead - indicators, 0)) / players
    others_go_first = sum(hand.cards) % 3 == 2 and seen
    return min(max(floor(share) if others_go_first else ceil(share), 1), MOST_DRAWS)
