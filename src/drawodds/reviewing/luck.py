"""Luck: what happened to a player, beside what could be expected from what they saw.

The plain chances take the unseen tiles as a shuffled wall, and others as playing blind. Neither is
so, and the rates below allow for it. They are fitted to games from Tenhou's top room.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from drawodds.base.language import marked, tr
from drawodds.games.model import Game
from drawodds.importers.logs.riichi.starting_hands import fairly_dealt
from drawodds.mahjong.danger import danger
from drawodds.mahjong.events import PLAYERS, Match, Round
from drawodds.mahjong.replay import TILE_OF, Table
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.settlement import winners_on, wins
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

_COUNTS: dict[Measure, str] = {
    "useful": marked(
        "You drew a tile that advanced your hand in {happened} of {chances} draws, "
        "where about {expected} would be usual: {verdict}."
    ),
    "riichi": marked(
        "You won {happened} of your {chances} riichi, "
        "where such waits win about {expected}: {verdict}."
    ),
    "deal_in": marked(
        "You dealt in with {happened} of your {chances} risky discards against a riichi, "
        "where about {expected} would be usual: {verdict}."
    ),
}
_NO_CHANCE: dict[Measure, str] = {
    "shanten": marked("You had no starting hand."),
    "useful": marked("You drew no tile."),
    "riichi": marked("You declared no riichi."),
    "deal_in": marked("You threw no risky tile against a riichi."),
}
_VERDICTS = {
    "lucky": marked("you were lucky"),
    "usual": marked("neither lucky nor unlucky"),
    "unlucky": marked("you were unlucky"),
}


class Trial(NamedTuple):
    measure: Measure
    happened: int
    expected: float
    variance: float


def luck(
    game: Game, rules: Ruleset, match: Match, seat: int, rounds: Sequence[Round]
) -> tuple[Luck, ...]:
    trials = [
        trial
        for played in fairly_dealt(match, rounds)
        for trial in _trials(game, rules, match, played, seat)
    ]
    return tuple(
        _summed(name, [trial for trial in trials if trial.measure == name]) for name in _IS_GOOD
    )


def _summed(name: Measure, trials: Sequence[Trial]) -> Luck:
    happened = sum(trial.happened for trial in trials)
    expected = sum(trial.expected for trial in trials)
    spread = sqrt(sum(trial.variance for trial in trials))
    is_good = (happened > expected) == _IS_GOOD[name]
    is_usual = abs(happened - expected) <= _UNUSUAL * spread
    summed = Luck(
        name=name,
        chances=len(trials),
        happened=happened,
        expected=expected,
        spread=spread,
        verdict="usual" if is_usual else "lucky" if is_good else "unlucky",
        says="",
    )
    return replace(summed, says=_in_words(summed))


def _in_words(summed: Luck) -> str:
    if not summed.chances:
        return tr(_NO_CHANCE[summed.name])
    verdict = tr(_VERDICTS[summed.verdict])
    if summed.name == "shanten":
        return tr(
            "Your starting hands averaged {mean} shanten, where {fair} is usual: {verdict}.",
            mean=f"{summed.happened / summed.chances:.1f}",
            fair=f"{FAIR_SHANTEN:.1f}",
            verdict=verdict,
        )
    return tr(
        _COUNTS[summed.name],
        happened=summed.happened,
        chances=summed.chances,
        expected=f"{summed.expected:.{2 if summed.expected < 1 else 1}f}",
        verdict=verdict,
    )


def _chance(measure: Measure, happened: bool, chance: float) -> Trial:
    return Trial(measure, happened, chance, chance * (1 - chance))


def _trials(game: Game, rules: Ruleset, match: Match, played: Round, seat: int) -> Iterator[Trial]:
    def tiles(table: Table) -> tuple[tuple[int, ...], tuple[int, ...]]:
        hand, unseen = table.players[seat].hand, table.unseen(seat)
        return rules.tiles(counts(game, hand)), rules.tiles(counts(game, unseen))

    def standing(hand: tuple[int, ...], wall: tuple[int, ...]) -> KeptHand:
        return distances([goal_for(FORMS, sum(hand) // 3, rules=rules)], [hand], wall)[0][0]

    has_declared = False
    for place, (table, event) in enumerate(replayed(match, played, seat)):
        player = table.players[seat]
        if not place:
            hand, _ = tiles(table)
            distance = standing(hand, tuple(4 - held for held in hand)).distance or 0
            yield Trial("shanten", distance - 1, FAIR_SHANTEN, SHANTEN_VARIANCE)
        if event[:2] == ("draw", seat) and player.riichi is None:
            hand, wall = tiles(table)
            kept = standing(hand, wall)
            plain = sum(wall[tile] for tile in kept.useful or ()) / sum(wall)
            is_useful = TILE_OF.get(event.tile) in (kept.useful or ())
            yield _chance("useful", is_useful, plain * (_WAIT_RATE if kept.waits else _USEFUL_RATE))
        if event[:2] == ("discard", seat) and (threats := riichi_against(table, seat)):
            (risk,) = danger(tiles(table)[1], threats, [TILE_OF[event.tile]]) or [0]
            if risk:
                is_hit = any(table.players[at].is_locked for at in winners_on(played, place))
                yield _chance("deal_in", is_hit, risk)
        if player.is_locked and not has_declared:
            has_declared, (hand, wall) = True, tiles(table)
            waits = standing(hand, wall).waits or ()
            is_furiten = any(TILE_OF[tile] in waits for tile in player.river)
            drawn = sum(wall[tile] for tile in waits) / sum(wall) * table.live / PLAYERS
            odds = drawn * (_FURITEN_ODDS if is_furiten else _RIICHI_ODDS)
            has_won = any(win.seat == seat for win in wins(played))
            yield _chance("riichi", has_won, odds / (1 + odds))
