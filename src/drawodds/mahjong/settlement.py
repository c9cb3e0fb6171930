"""How a replayed riichi round ended, and what that did to the scores.

Logs give a round's payments. A winner's include the riichi deposits on the table, but nobody's
include the deposit that they made. So a riichi that wins 8,000 is logged as 9,000, and gains 8,000.
"""

from drawodds.mahjong.events import PLAYERS, Draw, Event, Round, Scores
from drawodds.mahjong.replay import MOST_KANS, Table
from drawodds.mahjong.scoring.conditions import WIND_NAMES
from drawodds.mahjong.tiles import TILES

DEPOSIT = 1000
READY_PAYMENT = 3000  # in all, to the ready hands when the wall runs out

_WINDS = {TILES[wind] for wind in WIND_NAMES}


def wins(played: Round) -> list[Event]:
    return [event for event in played.events if event.kind == "win"]


def winners_on(played: Round, place: int) -> list[int]:
    """The seats that won on the tile of the event at this place."""
    following = next(event for event in played.events[place + 1 :] if event.kind != "dora")
    return [win.seat for win in wins(played)] if following.kind == "win" else []


def payments(played: Round) -> Scores | None:
    """As the log gives them. None if it lacks some, or if a winner is paid nothing."""
    endings = [event for event in played.events if event.kind in ("win", "end")]
    paid = [event.paid for event in endings if event.paid]
    if len(paid) < len(endings) or any(
        win.paid and win.paid[win.seat] <= 0 for win in wins(played)
    ):
        return None
    return tuple(map(sum, zip(*paid, strict=True)))


def draw_of(table: Table) -> Draw | None:
    """Why nobody won. If the log does not say, as mjai need not, the table may show it."""
    ending = next((event for event in table.round.events if event.kind == "end"), None)
    if not ending:
        return None
    if ending.draw:
        return ending.draw
    if table.last.kind != "discard":
        is_first_turn = table.last.kind == "draw" and not table.players[table.last.seat].river
        return "nine terminals" if is_first_turn else None
    if not table.live:
        return "nagashi mangan" if max(ending.paid or [0]) > READY_PAYMENT else "empty wall"
    if all(player.riichi is not None for player in table.players):
        return "four riichi"
    thrown = [tile for player in table.players for tile in player.river]
    if thrown == [table.last.tile] * PLAYERS and table.last.tile in _WINDS:
        return "four winds"
    return "four kans" if table.kans == MOST_KANS else None


def deposits(table: Table) -> Scores:
    """What each seat put down. A riichi whose own tile is won on, even by three, costs nothing."""
    made = [DEPOSIT * (player.riichi is not None) for player in table.players]
    last, player = table.last, table.players[table.last.seat]
    ends_on_riichi = last.kind == "discard" and player.riichi == len(player.river) - 1
    if ends_on_riichi and draw_of(table) in (None, "three rons"):
        made[last.seat] = 0
    return tuple(made)


def changes(table: Table, next_scores: Scores | None = None) -> Scores | None:
    """In each seat's score, with its deposit. None unless the log's payments add up.

    Payments that fall short by just this round's deposits may hold them already, or may leave out
    what the winner collects. They count where both come to the same, or the next scores settle it.
    """
    played, made = table.round, deposits(table)
    if (paid := payments(played)) is None:
        return None
    winners = {win.seat for win in wins(played)}
    collected = DEPOSIT * played.deposits + sum(made) if winners else 0
    if sum(paid) == collected:
        return tuple(payment - deposit for payment, deposit in zip(paid, made, strict=True))
    is_plain = not winners or winners == {seat for seat in range(PLAYERS) if made[seat]}
    is_settled = next_scores is not None and next_scores == scores_after(played, paid)
    return paid if sum(paid) == collected - sum(made) and (is_plain or is_settled) else None


def scores_after(played: Round, changed: Scores | None) -> Scores | None:
    if played.scores is None or changed is None:
        return None
    return tuple(map(sum, zip(played.scores, changed, strict=True)))
