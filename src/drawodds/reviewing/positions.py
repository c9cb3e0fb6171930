"""The positions in which a player had a choice."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from drawodds.games.model import Counts, Game, Hand
from drawodds.mahjong.danger import Threat
from drawodds.mahjong.events import PLAYERS, Event, Match, Round
from drawodds.mahjong.replay import Table
from drawodds.results.types.story import Scene
from drawodds.reviewing.scenes import counts, others, replayed, riichi_against, scene, threat
from drawodds.strategy.options import Playing

# An open hand may be ready once it has so many calls and discards: (calls, discards).
_THREATENING = (1, 7), (2, 0)


class Position(NamedTuple):
    """In the game's cards."""

    turn: int
    hand: Hand
    discard: int
    forbidden: frozenset[int]  # tiles
    unseen: Counts
    playing: Playing
    riichi: list[Threat]
    open_hands: list[Threat]
    is_scored: bool  # false if the rules differ from those that are modelled
    scene: Scene


def positions(game: Game, match: Match, played: Round, seat: int) -> Iterator[Position]:
    """Up to the discard that declares riichi, after which there is no choice."""
    for table, event in replayed(match, played, seat):
        player = table.players[seat]
        if event[:2] == ("discard", seat) and player.riichi in (None, len(player.river)):
            yield _position(game, match, table, event)


def _position(game: Game, match: Match, table: Table, discard: Event) -> Position:
    seat, played = discard.seat, table.round
    player = table.players[seat]
    hand = Hand(
        counts(game, player.hand),
        tuple(counts(game, Counter(tiles)) for tiles, _ in player.melds),
        frozenset(at for at, (_, closed) in enumerate(player.melds) if closed),
    )
    playing = Playing(
        draws=table.live // PLAYERS,
        alone=True,
        dora=[counts(game, Counter(table.indicators))],
        seat_wind=played.seat_wind(seat),
        round_wind=played.round_wind,
    )
    open_hands = [
        threat(own)
        for own in others(table, seat)
        if any(own.calls >= calls and len(own.river) >= turns for calls, turns in _THREATENING)
    ]
    return Position(
        turn=len(player.river) + 1,
        hand=hand,
        discard=[card.name for card in game.cards].index(discard.tile),
        forbidden=frozenset(table.forbidden),
        unseen=counts(game, table.unseen(seat)),
        playing=playing,
        riichi=riichi_against(table, seat),
        open_hands=open_hands,
        is_scored=match.open_tanyao or not player.calls,
        scene=scene(game, table, seat),
    )
