"""What one player could see at a moment of a round."""

from collections import Counter
from collections.abc import Iterator, Mapping

from drawodds.base.language import tr
from drawodds.games.model import Counts, Game, Hand
from drawodds.games.notation import format_cards, format_hand
from drawodds.mahjong.danger import Threat
from drawodds.mahjong.events import HIDDEN, Event, Match, Round
from drawodds.mahjong.replay import Player, Table, deck_of
from drawodds.mahjong.tiles import TILES
from drawodds.results.types.review import River, Scene


def counts(game: Game, tiles: Mapping[str, int]) -> Counts:
    return tuple(tiles.get(card.name, 0) for card in game.cards)


def replayed(match: Match, played: Round, seat: int) -> Iterator[tuple[Table, Event]]:
    table = Table(played, deck_of(reds=match.reds))
    for event in table.replay():
        if table.players[seat].hand[HIDDEN]:
            raise played.error(tr("the log hides the tiles of seat {seat}", seat=seat))
        yield table, event


def riichi_against(table: Table, seat: int) -> list[Threat]:
    return [threat(own) for own in others(table, seat) if own.riichi is not None]


def others(table: Table, seat: int) -> list[Player]:
    return [player for at, player in enumerate(table.players) if at != seat]


def threat(player: Player) -> Threat:
    return Threat(frozenset(player.safe), len(player.melds))


def scene(game: Game, table: Table, seat: int, hand: Hand) -> Scene:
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
