"""What follows from the other players: the draws that are left, and the tiles that were seen."""

from collections.abc import Sequence
from math import ceil, floor

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import quote
from drawodds.games.model import Counts, Game, Hand, members
from drawodds.mahjong.ruleset import ruleset
from drawodds.mahjong.tiles import TILES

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
    """The cards to add to `seen`, since a safe tile has been thrown.

    One tile can be safe against several players, and be in `seen` too. So a kind counts as often
    as in the list that has most of it. The cards `elsewhere`, such as the hand and the dora
    indicators, are other copies, and only limit how many are left.
    """
    if not (game.winning and game.winning.scoring):
        raise DrawoddsError(tr("{--riichi} needs a game with riichi in its rules, such as riichi"))
    rules = ruleset(game)
    in_safe = [max(copies) for copies in zip(*safe, strict=True)]
    in_seen = [sum(each[card] for each in seen) for card in range(len(game.cards))]
    lists, seen_tiles = [*map(rules.tiles, safe)], rules.tiles(in_seen)
    implied = []
    for tile in dict.fromkeys(rules.tile_of):
        thrown = max(each[tile] for each in lists)
        if thrown > rules.copies[tile]:
            cause = tr(
                "too many of {card}: the cards given hold {number} in all, but the deck has {has}",
                card=quote(TILES[tile]),
                number=thrown,
                has=rules.copies[tile],
            )
            raise DrawoddsError(cause, argument="riichi")
        # A five may be red or plain. The ones that were named go first.
        named: list[str] = []
        others: list[str] = []
        for card in members(rules.cards_of(tile)):
            left = game.copies[card] - in_seen[card] - sum(each[card] for each in elsewhere)
            copies, wanted = [game.cards[card].name] * left, max(in_safe[card] - in_seen[card], 0)
            named += copies[:wanted]
            others += copies[wanted:]
        implied += [*named, *others][: max(thrown - seen_tiles[tile], 0)]
    return implied
