"""What one player could see at a moment of a round."""

from collections import Counter
from collections.abc import Iterator, Mapping

from drawodds.base.language import tr
from drawodds.games.model import Counts, Game, Hand
from drawodds.games.notation import format_cards, format_hand
from drawodds.mahjong.calls import ACROSS, LEFT, RIGHT
from drawodds.mahjong.danger import Threat
from drawodds.mahjong.events import HIDDEN, PLAYERS, Event, Match, Round
from drawodds.mahjong.replay import Player, Table, deck_of
from drawodds.mahjong.tiles import TILES
from drawodds.results.types.story import River, Scene

_SIDES = {1: RIGHT, 2: ACROSS, 3: LEFT}  # by how many seats after the player they sit


def counts(game: Game, tiles: Mapping[str, int]) -> Counts:
    return tuple(tiles.get(card.name, 0) for card in game.cards)


def replayed(match: Match, played: Round, seat: int) -> Iterator[tuple[Table, Event]]:
    table = Table(played, deck_of(reds=match.reds))
    for event in table.replay():
        if table.players[seat].hand[HIDDEN]:
            raise played.error(tr("the log hides the tiles of seat {seat}", seat=seat))
        yield table, event


def others(table: Table, seat: int) -> list[Player]:
    return [player for at, player in enumerate(table.players) if at != seat]


def side_of(other: int, seat: int) -> str:
    return _SIDES[(other - seat) % PLAYERS]


def threat(player: Player) -> Threat:
    return Threat(frozenset(player.safe), len(player.melds))


def riichi_against(table: Table, seat: int) -> list[Threat]:
    return [threat(player) for player in others(table, seat) if player.riichi is not None]


def hand_of(game: Game, player: Player) -> Hand:
    return Hand(
        counts(game, player.hand),
        tuple(counts(game, Counter(tiles)) for tiles, _ in player.melds),
        frozenset(at for at, (_, closed) in enumerate(player.melds) if closed),
    )


def scene(game: Game, table: Table, seat: int, *, is_offer: bool = False) -> Scene:
    """With `is_offer`, the last discard is another player's, and can be called."""

    def written(tiles: Mapping[str, int]) -> str:
        return format_cards(game, counts(game, tiles)) if tiles else ""

    player, played, last = table.players[seat], table.round, table.last
    melded = [tile for tiles, _ in player.melds for tile in tiles]
    given_apart = Counter([*melded, *table.indicators, *player.river, *[last.tile] * is_offer])
    seen = Counter(table.deck) - table.unseen(seat) - player.hand - given_apart
    safe = [{TILES[tile]: 1 for tile in each.safe} for each in riichi_against(table, seat)]
    # Those who draw before the player each take a tile from the wall.
    before_player = (seat - last.seat - 1) % PLAYERS
    return Scene(
        hand=format_hand(game, hand_of(game, player)),
        seen=written(seen),
        dora=written(Counter(table.indicators)),
        seat_wind=TILES[played.seat_wind(seat)],
        round_wind=TILES[played.round_wind],
        riichi=tuple(map(written, safe)),
        discards=written(Counter(player.river)),
        draws=(table.live - before_player + PLAYERS - 1) // PLAYERS,
        called=last.tile if last.seat == seat and last.kind in ("chi", "pon") else None,
        offered=last.tile if is_offer else None,
        by=side_of(last.seat, seat) if is_offer else None,
        tiles=tuple(card.name for card in game.cards for _ in range(player.hand[card.name])),
        drawn=table.drawn if last[:2] == ("draw", seat) else None,
        indicators=tuple(table.indicators),
        rivers=tuple(_river(each, played.seat_wind(at)) for at, each in enumerate(table.players)),
    )


def _river(player: Player, wind: int) -> River:
    return River(
        wind=TILES[wind],
        tiles=tuple(player.river),
        called=tuple(player.called),
        riichi=player.riichi,
        melds=tuple(tuple(sorted(tiles)) for tiles, _ in player.melds),
        closed=tuple(place for place, (_, closed) in enumerate(player.melds) if closed),
    )
