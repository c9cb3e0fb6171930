"""What the page needs to know of a game or a hand."""

from drawodds.api import arguments as read
from drawodds.games.model import Counts, Game
from drawodds.games.notation import parse_hand
from drawodds.games.situation import take
from drawodds.reports.data import Json
from drawodds.reports.games import game_data


def describe_game(game: Game) -> Json:
    return game_data(read.read_game(game))


def list_cards(game: Game, cards: str) -> Json:
    game = read.read_game(game)
    hand, pile = parse_hand(game, read.text(cards, "cards")), list(game.copies)

    def names(counts: Counts) -> list[str]:
        taken = zip(game.cards, take(game, pile, counts), strict=True)
        return [card.name for card, copies in taken for _ in range(copies)]

    return {"cards": names(hand.cards), "melds": list(map(names, hand.melds))}
