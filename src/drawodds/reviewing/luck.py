"""Luck: what happened to a player, beside what could be expected from what they saw.

The plain chances take the unseen tiles as a shuffled wall, and others as playing blind. Neither is
so, and the rates below allow for it. They are fitted to games from Tenhou's top room.
"""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from drawodds.games.model import Game
from drawodds.mahjong.danger import danger
from drawodds.mahjong.events import PLAYERS, Match, Round
from drawodds.mahjong.replay import TILE_OF, Table
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.shapes import goal_for
from drawodds.mahjong.tiles import FORMS
from drawodds.results.types.story import Luck, Measure
from drawodds.reviewing.scenes import counts, replayed, riichi_against
from drawodds.strategy.advice import KeptHand
from drawodds.strategy.mahjong.outlook import distances

_IS_GOOD: dict[Measure, bool] = {"shanten": False, "useful": True, "riichi": True, "deal_in": False}

FAIR_SHANTEN, SHANTEN_VARIANCE = 3.57968, 0.78119  # of 13 tiles, from `odds mahjong shanten`

_USEFUL_RATE, _WAIT_RATE = 0.955, 0.9  # of the plain chance to draw one
# The odds that a riichi wins, for each of its waits that the player could expect to draw.
_RIICHI_ODDS, _FURITEN_ODDS = 1.72, 0.8
_UNUSUAL = 1.5  # standard deviations


class Trial(NamedTuple):
    measure: Measure
    happened: int
    expected: float
    variance: float


def luck(
    game: Game, rules: Ruleset, match: Match, seat: int, rounds: Sequence[Round]
) -> tuple[Luck, ...]:
    trials = [each for own in rounds for each in _trials(game, rules, match, own, seat)]
    return tuple(_summed(name, [own for own in trials if own.measure == name]) for name in _IS_GOOD)


def _summed(name: Measure, trials: Sequence[Trial]) -> Luck:
    happened, expected = sum(own.happened for own in trials), sum(own.expected for own in trials)
    spread = sqrt(sum(own.variance for own in trials))
    is_good = (happened > expected) == _IS_GOOD[name]
    is_usual = abs(happened - expected) <= _UNUSUAL * spread
    return Luck(
        name=name,
        chances=len(trials),
        happened=happened,
        expected=expected,
        spread=spread,
        verdict="usual" if is_usual else "lucky" if is_good else "unlucky",
    )


def _chance(measure: Measure, happened: bool, chance: float) -> Trial:
    return Trial(measure, happened, chance, chance * (1 - chance))


def _trials(game: Game, rules: Ruleset, match: Match, played: Round, seat: int) -> Iterator[Trial]:
    def tiles(table: Table) -> tuple[tuple[int, ...], tuple[int, ...]]:
        hand, unseen = table.players[seat].hand, table.unseen(seat)
        return rules.tiles(counts(game, hand)), rules.tiles(counts(game, unseen))

    def standing(hand: tuple[int, ...], wall: tuple[int, ...]) -> KeptHand:
        return distances([goal_for(FORMS, sum(hand) // 3, rules=rules)], [hand], wall)[0][0]

    wins = [event for event in played.events if event.kind == "win"]
    has_declared = False
    for place, (table, event) in enumerate(replayed(match, played, seat)):
        player = table.players[seat]
        if not place:
            hand, _ = tiles(table)
            distance = standing(hand, tuple(4 - held for held in hand)).distance or 0
            yield Trial("shanten", distance - 1, FAIR_SHANTEN, SHANTEN_VARIANCE)
        if event[:2] == ("draw", seat) and player.riichi is None:
            hand, wall = tiles(table)
            own = standing(hand, wall)
            plain = sum(wall[tile] for tile in own.useful or ()) / sum(wall)
            is_useful = TILE_OF.get(event.tile) in (own.useful or ())
            yield _chance("useful", is_useful, plain * (_WAIT_RATE if own.waits else _USEFUL_RATE))
        if event[:2] == ("discard", seat) and (threats := riichi_against(table, seat)):
            (risk,) = danger(tiles(table)[1], threats, [TILE_OF[event.tile]]) or [0]
            ending = (own for own in played.events[place + 1 :] if own.kind != "dora")
            is_hit = next(ending).kind == "win" and any(
                table.players[win.seat].riichi is not None for win in wins
            )
            yield from [_chance("deal_in", is_hit, risk)] * bool(risk)
        is_declared = player.riichi is not None and player.riichi < len(player.river)
        if is_declared and not has_declared:
            has_declared, (hand, wall) = True, tiles(table)
            waits = standing(hand, wall).waits or ()
            is_furiten = any(TILE_OF[tile] in waits for tile in player.river)
            drawn = sum(wall[tile] for tile in waits) / sum(wall) * table.live / PLAYERS
            odds = drawn * (_FURITEN_ODDS if is_furiten else _RIICHI_ODDS)
            yield _chance("riichi", any(win.seat == seat for win in wins), odds / (1 + odds))
