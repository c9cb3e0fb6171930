"""What the page needs to know of a game or a hand."""

from dataclasses import asdict

from drawodds.api import arguments as read
from drawodds.games.model import Counts, Game, Winning
from drawodds.games.notation import parse_hand
from drawodds.games.situation import take
from drawodds.mahjong.rules import check_hand
from drawodds.mahjong.ruleset import ruleset
from drawodds.results.data import Json
from drawodds.results.games import game_data


def describe_game(game: Game) -> Json:
    game = read.read_game(game)
    return game_data(game) | {"winning": asdict(game.winning or Winning()) if game.goals else None}


def list_cards(game: Game, cards: str) -> Json:
    """`closed` are places among the melds. Of each card in `red`, one copy was typed red."""
    game = read.read_game(game)
    hand, pile = parse_hand(game, read.text(cards, "cards")), list(game.copies)

    def names(counts: Counts) -> list[str]:
        taken = zip(game.cards, take(game, pile, counts), strict=True)
        return [card.name for card, copies in taken for _ in range(copies)]

    if hand.melds and game.goals:  # the hand may be unfinished, so a lone tile stands in for it
        check_hand((1,), list(map(ruleset(game).tiles, hand.melds)), len(hand.melds))
    return {
        "cards": names(hand.cards),
        "melds": list(map(names, hand.melds)),
        "closed": sorted(hand.closed),
        "red": [game.cards[card].name for card in sorted(hand.red)],
    }
