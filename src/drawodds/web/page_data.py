"""What the page needs to know of a game or a hand."""

from dataclasses import asdict

from drawodds.api import readers as read
from drawodds.api.situating import read_game
from drawodds.games.model import Counts, Game
from drawodds.games.situation import take
from drawodds.mahjong.red_fives import hand_with_reds
from drawodds.mahjong.rules import check_hand
from drawodds.mahjong.ruleset import ruleset
from drawodds.results.data import Json
from drawodds.results.games import game_data


def describe_game(game: Game) -> Json:
    game = read_game(game)
    return game_data(game) | {"winning": game.winning and asdict(game.winning)}


def list_cards(game: Game, cards: str) -> Json:
    """`closed` are places among the melds."""
    game, hand = hand_with_reds(read_game(game), read.text(cards, "cards"))
    pile = list(game.copies)

    def names(counts: Counts) -> list[str]:
        taken = zip(game.cards, take(game, pile, counts), strict=True)
        return [card.name for card, copies in taken for _ in range(copies)]

    if hand.melds and game.winning:  # the hand may be unfinished, so a lone tile stands in for it
        check_hand((1,), list(map(ruleset(game).tiles, hand.melds)), len(hand.melds))
    return {
        "cards": names(hand.cards),
        "melds": list(map(names, hand.melds)),
        "closed": sorted(hand.closed),
    }
