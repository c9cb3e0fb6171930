"""What a player could see at each of their discards."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from drawodds.base.language import tr
from drawodds.games.model import Counts, Game, Hand
from drawodds.games.notation import format_cards, format_hand
from drawodds.mahjong.danger import Threat
from drawodds.mahjong.events import HIDDEN, PLAYERS, Event, Match, Round
from drawodds.mahjong.replay import Player, Table, deck_of
from drawodds.mahjong.tiles import TILES
from drawodds.results.types.review import River, Scene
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


def counts(game: Game, tiles: Mapping[str, int]) -> Counts:
    return tuple(tiles.get(card.name, 0) for card in game.cards)


def replayed(match: Match, played: Round, seat: int) -> Iterator[tuple[Table, Event]]:
    table = Table(played, deck_of(reds=match.reds))
    for event in table.replay():
        if table.players[seat].hand[HIDDEN]:
            raise played.error(tr("the log hides the tiles of seat {seat}", seat=seat))
        yield table, event


def riichi_against(table: Table, seat: int) -> list[Threat]:
    return [_threat(own) for own in _others(table, seat) if own.riichi is not None]


def positions(game: Game, match: Match, played: Round, seat: int) -> Iterator[Position]:
    """Up to the discard that declares riichi, after which there is no choice."""
    for table, event in replayed(match, played, seat):
        player = table.players[seat]
        if event[:2] == ("discard", seat) and player.riichi in (None, len(player.river)):
            yield _position(game, match, table, event)


def _others(table: Table, seat: int) -> list[Player]:
    return [player for at, player in enumerate(table.players) if at != seat]


def _threat(player: Player) -> Threat:
    return Threat(frozenset(player.safe), len(player.melds))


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
        _threat(own)
        for own in _others(table, seat)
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
        scene=_scene(game, table, seat, hand),
    )


def _scene(game: Game, table: Table, seat: int, hand: Hand) -> Scene:
    def written(tiles: Mapping[str, int]) -> str:
        return format_cards(game, counts(game, tiles)) if tiles else ""

    player, played = table.players[seat], table.round
    own = Counter(tile for tiles, _ in player.melds for tile in tiles)
    seen = Counter(table.deck) - table.unseen(seat) - player.hand - own - Counter(table.indicators)
    safe = [{TILES[tile]: 1 for tile in threat.safe} for threat in riichi_against(table, seat)]
    return Scene(
        hand=format_hand(game, hand),
        seen=written(seen),
        dora=written(Counter(table.indicators)),
        seat_wind=TILES[played.seat_wind(seat)],
        round_wind=TILES[played.round_wind],
        riichi=tuple(map(written, safe)),
        tiles=tuple(card.name for card in game.cards for _ in range(player.hand[card.name])),
        drawn=table.drawn,
        indicators=tuple(table.indicators),
        rivers=tuple(
            River(
                wind=TILES[played.seat_wind(at)],
                tiles=tuple(each.river),
                called=tuple(each.called),
                riichi=each.riichi,
                melds=tuple(tuple(sorted(tiles)) for tiles, _ in each.melds),
                closed=tuple(place for place, (_, closed) in enumerate(each.melds) if closed),
            )
            for at, each in enumerate(table.players)
        ),
    )
