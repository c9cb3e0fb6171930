"""What a score depends on besides the hand: reading `--dora` and the winds, and restating them."""

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import marked, tr
from drawodds.base.names import listed
from drawodds.base.text import quote
from drawodds.games.model import Counts, Game
from drawodds.games.notation import Cards, Hand, parse_cards
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.scoring import Conditions, Meld, dora_of
from drawodds.mahjong.scoring.conditions import WINDS
from drawodds.mahjong.tiles import TILES
from drawodds.strategy.options import Playing

_MOST_INDICATORS = 5  # the first, and one for each of four kans
_WIND_NAMES = dict(
    zip(WINDS, (marked("east"), marked("south"), marked("west"), marked("north")), strict=True)
)
_WIND_OF = {
    spelling: wind
    for wind, chinese in zip(WINDS, ("東东🀀", "南🀁", "西🀂", "北🀃"), strict=True)
    for name in [_WIND_NAMES[wind]]
    for spelling in (name, name[0], TILES[wind], *chinese)
}


def indicators_in(game: Game, dora: tuple[Cards, ...]) -> Counts:
    each = [parse_cards(game, cards) for cards in dora]
    cards = tuple(sum(own[card] for own in each) for card in range(len(game.cards)))
    if sum(cards) > _MOST_INDICATORS:
        raise DrawoddsError(
            tr(
                "--dora takes at most {limit} indicators, not {count}",
                limit=_MOST_INDICATORS,
                count=sum(cards),
            )
        )
    return cards


def conditions_for(game: Game, rules: Ruleset, hand: Hand, options: Playing) -> Conditions:
    indicators = rules.tiles(indicators_in(game, options.dora))
    return Conditions(
        tuple(Meld(rules.tiles(meld), at in hand.closed) for at, meld in enumerate(hand.melds)),
        _wind("south" if options.seat_wind is None else options.seat_wind, "--seat-wind"),
        _wind("east" if options.round_wind is None else options.round_wind, "--round-wind"),
        tuple(dora_of(tile) for tile, copies in enumerate(indicators) for _ in range(copies)),
    )


def _wind(written: str, option: str) -> int:
    wind = _WIND_OF.get(written.strip().lower().removesuffix("風").removesuffix("风"))
    if wind is None:
        raise DrawoddsError(
            tr(
                "{option} takes one of {winds}, not {written}",
                option=option,
                winds=listed(_WIND_NAMES.values()),
                written=quote(written),
            )
        )
    return wind


def in_words(game: Game, rules: Ruleset, indicators: Counts, given: Conditions) -> list[str]:
    dora = [
        tr("indicator {card}, so the dora is {dora}", card=card.name, dora=TILES[dora_of(tile)])
        for card, tile, copies in zip(game.cards, rules.tile_of, indicators, strict=True)
        for _ in range(copies)
    ]
    seat = tr(_WIND_NAMES[given.seat_wind]) + tr(" (the dealer)") * given.dealer
    round_wind = tr(_WIND_NAMES[given.round_wind])
    return [
        tr("Winds: seat {seat}, round {round_wind}", seat=seat, round_wind=round_wind),
        tr("Dora: {dora}", dora="; ".join(dora) or tr("no indicator given")),
    ]
