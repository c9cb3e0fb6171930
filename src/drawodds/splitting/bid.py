"""Whether to bid: a hand's chances in each seat, by playouts. Importing this imports Numba."""

from drawodds.asking.options import Options
from drawodds.asking.situating import situate
from drawodds.games.model import Game
from drawodds.results.types.split import Bid
from drawodds.solving.position import Position
from drawodds.solving.states import States
from drawodds.strategy.climbing.plain_rule import first_side_wins
from drawodds.strategy.climbing.turns import TURN

_DEALS, _SEED = 1_200, 0


def bid_for(game: Game, hand: str, landlord: str) -> Bid:
    """The landlord leads, and wins or loses a stake from each of the others."""
    players = [seat for seat in game.seats if seat not in game.common]
    peasants = [seat for seat in players if seat != landlord]

    def wins(mine: str, deals: int) -> int:
        seats = players[players.index(mine) :] + players[: players.index(mine)]
        options = Options(
            {"deal": {seat: game.seats[seat] for seat in seats}, "holds": {mine: hand}}
        )
        states = States(Position(situate(game, options), None, ()))
        dealt = states.sampled(deals, _SEED)
        dealt[:, TURN] = seats.index(landlord)
        return int(first_side_wins(states.setting, states.rule, dealt).sum())

    each = _DEALS // len(peasants)
    as_landlord = wins(landlord, _DEALS) / _DEALS
    as_peasant = sum(wins(seat, each) for seat in peasants) / (each * len(peasants))
    return Bid(
        landlord=as_landlord,
        peasant=as_peasant,
        advised=len(peasants) * (2 * as_landlord - 1) > 2 * as_peasant - 1,
        stakes=len(peasants),
        deals=_DEALS,
    )
