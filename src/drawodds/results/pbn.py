"""Bridge deals in Portable Bridge Notation 2.1, with its fifteen mandatory tags."""

import re
from collections.abc import Mapping

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.games.model import Game
from drawodds.results.types.deals import Deals

_SEATS = ("north", "east", "south", "west")
_VULNERABLE = ("None", "NS", "EW", "All")
_DECK = sorted(rank + suit for rank in "23456789TJQKA" for suit in "shdc")
_HAND = re.compile(r"[2-9TJQKA.]{16}")
_BOARD = """
[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Board "{number}"]
[West "?"]
[North "?"]
[East "?"]
[South "?"]
[Dealer "{dealer}"]
[Vulnerable "{vulnerable}"]
[Deal "{dealer}:{hands}"]
[Scoring "?"]
[Declarer "?"]
[Contract "?"]
[Result "?"]
"""


def to_pbn(result: Deals, game: Game) -> str:
    seats = _seats_from_north(result, game)
    boards = (_board(index, deal, seats) for index, deal in enumerate(result.deals))
    return f"% PBN 2.1\n% Dealt by drawodds, seed {result.seed}\n{''.join(boards)}"


def _seats_from_north(result: Deals, game: Game) -> list[str]:
    deck = sorted(card.name for card in game.cards for _ in range(card.copies))
    if deck != _DECK or game.notation.style != "dotted" or game.notation.suits != tuple("shdc"):
        raise DrawoddsError(
            tr("--pbn is for bridge's deck and notation. For other games, use --csv.")
        )
    first = result.deals[0]
    named = {seat.lower(): seat for seat in first}
    seats = [named.get(name) or named.get(name[0], "") for name in _SEATS]
    if not all(_HAND.fullmatch(first.get(seat, "")) for seat in seats):
        raise DrawoddsError(
            tr(
                "--pbn needs north, east, south and west, with 13 cards each. For other deals, "
                "use --csv."
            )
        )
    return seats


def _board(index: int, deal: Mapping[str, str], seats: list[str]) -> str:
    dealer = index % 4
    return _BOARD.format(
        number=index + 1,
        dealer="NESW"[dealer],
        vulnerable=_VULNERABLE[(index + index // 4) % 4],
        hands=" ".join(deal[seat] for seat in seats[dealer:] + seats[:dealer]),
    )
