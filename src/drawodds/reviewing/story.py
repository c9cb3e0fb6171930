"""A round apart from the player's choices: its result, and what its log leaves out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from drawodds.base.language import marked, tr
from drawodds.base.text import printable, sentences
from drawodds.games.model import Game
from drawodds.mahjong import settlement
from drawodds.mahjong.events import HIDDEN, PLAYERS, Draw, Event, Match, Round
from drawodds.mahjong.replay import Table
from drawodds.results.types.story import Ending, Forced
from drawodds.reviewing.scenes import replayed, scene

_DRAWS: dict[Draw | None, str] = {
    "empty wall": marked("The wall ran out, and nobody won"),
    "nagashi mangan": marked("The wall ran out with a nagashi mangan"),
    "nine terminals": marked("The round was called off for nine different terminals and honours"),
    "four winds": marked("The round was called off, as all four threw the same wind"),
    "four riichi": marked("The round was called off, as all four declared riichi"),
    "four kans": marked("The round was called off after four kans"),
    "three rons": marked("The round was called off, as three players won on one tile"),
    None: marked("The round ended with no winner"),
}


def outcome(game: Game, match: Match, played: Round, seat: int) -> Ending:
    table, wins = _ended(match, played, seat), settlement.wins(played)
    is_ron = any(win.source != win.seat for win in wins)
    next_scores = (after.scores for each, after in pairwise(match.rounds) if each is played)
    changes = settlement.changes(table, next(next_scores, None))
    change = changes[seat] if changes else None
    return Ending(
        kind="ron" if is_ron else "tsumo" if wins else "draw",
        winners=tuple(win.seat for win in wins),
        loser=table.last.seat if is_ron else None,
        change=change,
        scores=settlement.scores_after(played, changes),
        tile=_winning_tile(table, wins),
        hands=tuple(_waiting_hand(game, table, win) for win in wins),
        says=sentences(*_told(match, table, seat, change)),
        scene=scene(game, table, seat),
    )


def after_riichi(game: Game, match: Match, played: Round, seat: int) -> tuple[Forced, ...]:
    return tuple(
        Forced(
            turn=len(table.players[seat].river) + 1,
            discard=event.tile,
            dealt_in=bool(settlement.winners_on(played, place)),
            scene=scene(game, table, seat),
        )
        for place, (table, event) in enumerate(replayed(match, played, seat))
        if event[:2] == ("discard", seat) and table.players[seat].is_locked
    )


def notes(match: Match, rounds: Sequence[Round], seat: int) -> list[str]:
    away = [played for played in rounds if any(seat in event.away for event in played.events)]
    lacking = [played for played in rounds if _ended(match, played, seat).lacks_indicator]
    disconnected = marked(
        "{round}: you were disconnected, and what the server played for you is not judged."
    )
    no_indicator = marked(
        "{round}: the log lacks a kan's dora indicator, so points leave out that dora."
    )
    return [
        tr(note, round=tr("; ").join(played.name for played in found))
        for note, found in ((disconnected, away), (no_indicator, lacking))
        if found
    ]


def _ended(match: Match, played: Round, seat: int) -> Table:
    *_, (table, _) = replayed(match, played, seat)
    return table


def _winning_tile(table: Table, wins: Sequence[Event]) -> str | None:
    shown = (event.tile for event in (table.last, *wins) if event.tile != HIDDEN)
    return next(shown, None) if wins else None


def _waiting_hand(game: Game, table: Table, win: Event) -> tuple[str, ...]:
    hand = table.players[win.seat].hand
    if win.seat == win.source:
        hand = hand - Counter([table.last.tile])
    if hand[HIDDEN]:
        return ()
    return tuple(card.name for card in game.cards for _ in range(hand[card.name]))


def _told(match: Match, table: Table, seat: int, change: int | None) -> Iterator[str]:
    """The change follows a colon if the player won or dealt in, and is plainly theirs."""
    wins = settlement.wins(table.round)
    story = _win(match, table, seat) if wins else _draw(match, table, seat)
    if change and any(seat in (win.seat, win.source) for win in wins):
        yield tr("{story}: {change}.", story=story, change=f"{change:+,}")
    else:
        yield tr("{story}.", story=story)
        if change == 0:
            yield tr("Your score did not change.")
        elif change is not None:
            moved = (
                marked("You gained {points:,}.") if change > 0 else marked("You lost {points:,}.")
            )
            yield tr(moved, points=abs(change))
    has_won = any(win.seat == seat for win in wins)
    if change is not None and settlement.deposits(table)[seat] and not has_won:
        yield tr("That includes your riichi deposit of 1,000.")
    for win in wins:
        if win.liable == seat:
            yield tr("You were liable for the hand (pao).")
        elif win.liable is not None:
            yield tr("{player} was liable for the hand (pao).", player=_names(match, [win.liable]))


def _win(match: Match, table: Table, seat: int) -> str:
    wins, source = settlement.wins(table.round), table.last.seat
    seats = [win.seat for win in wins]
    tile, loser = _winning_tile(table, wins), _names(match, [source])
    winners = _names(match, seats, you=seat)
    if source in seats:
        if tile is None:
            return tr("{winners} won by self-draw", winners=winners)
        return tr("{winners} won by self-draw on {tile}", winners=winners, tile=tile)
    if "kan" in table.last.kind:
        if source == seat:
            return tr("{winners} won by robbing your kan of {tile}", winners=winners, tile=tile)
        robbed = marked("{winners} won by robbing {loser}'s kan of {tile}")
        return tr(robbed, winners=winners, loser=loser, tile=tile)
    if source == seat:
        return tr("You dealt in to {winners} with {tile}", winners=winners, tile=tile)
    return tr("{winners} won on {tile} from {loser}", winners=winners, tile=tile, loser=loser)


def _draw(match: Match, table: Table, seat: int) -> str:
    draw, paid = settlement.draw_of(table), settlement.payments(table.round) or ()
    gainers = [at for at, payment in enumerate(paid) if payment > 0]
    players = _names(match, gainers, you=seat)
    if draw == "nagashi mangan" and gainers:
        return tr("The wall ran out. {players} made a nagashi mangan", players=players)
    if draw == "empty wall" and sum(paid[at] for at in gainers) == settlement.READY_PAYMENT:
        return tr("The wall ran out. {players} had a ready hand (tenpai)", players=players)
    return tr(_DRAWS[draw])


def _names(match: Match, seats: Sequence[int], *, you: int | None = None) -> str:
    """For example "You, B and Seat 3", to open a sentence."""
    names = [tr("You")] if you in seats else []
    names += [
        printable(match.names[seat]) or tr("Seat {seat}", seat=seat)
        for seat in range(PLAYERS)
        if seat in seats and seat != you
    ]
    if len(names) < 2:
        return "".join(names)
    return tr("{first} and {last}", first=tr(", ").join(names[:-1]), last=names[-1])
