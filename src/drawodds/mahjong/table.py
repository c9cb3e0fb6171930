"""What follows from the other players: the draws that are left, and the tiles that were seen."""

from collections.abc import Sequence
from math import ceil, floor

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.games.model import Counts, Game, Hand, members
from drawodds.mahjong.ruleset import ruleset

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


def implied_by_safe_tiles(
    game: Game, safe: Sequence[Counts], seen: Sequence[Counts], elsewhere: Sequence[Counts]
) -> list[str]:
    """A safe tile has been thrown: a card of each such kind that `seen` lacks, if one is left."""
    if not (game.winning and game.winning.scoring):
        raise DrawoddsError(tr("{--riichi} needs a game with riichi in its rules, such as riichi"))
    rules = ruleset(game)

    def total(cards: Sequence[Counts], card: int) -> int:
        return sum(each[card] for each in cards)

    implied = []
    for tile in dict.fromkeys(rules.tile_of):
        cards = sorted(members(rules.cards_of(tile)), key=lambda card: not total(safe, card))
        if total(safe, cards[0]) and not any(total(seen, card) for card in cards):
            left = [card for card in cards if total(elsewhere, card) < game.copies[card]]
            implied += [game.cards[card].name for card in left[:1]]
    return implied
