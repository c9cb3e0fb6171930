"""Hidden hands: each play's chance over every deal if they are few, or else over random ones."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import compress, tee
from typing import NamedTuple

import numpy as np

from drawodds.base.statistics import wilson
from drawodds.climbing.search import Integers
from drawodds.results.types.solution import Method, SolvedPlay
from drawodds.solving.correction import corrected
from drawodds.solving.judging import Judge
from drawodds.solving.race import Estimate, race
from drawodds.solving.states import States
from drawodds.strategy.climbing.open_hands import WON
from drawodds.strategy.climbing.turns import Option, after

_MOST_LISTED = 8_000  # deals, times the player's options
_AVERAGING_STATES, _GRACE = 600_000, 10_000
_SURE_STATES = {"averaged": 1_000_000, "playouts": 2_000}
_TRIED, _MOST_SAMPLED, _TIE_BREAKERS = 10, 800, 200
_PROMISING = 0.8  # a play that the plain rule wins less often is not searched for a sure win


class Chances(NamedTuple):
    method: Method
    plays: list[SolvedPlay]  # of those with equal chances, the best comes first
    deals: int
    states: int


def hidden_chances(states: States, seed: int) -> Chances:
    # Any deal gives the player's options. More are dealt only if there are playouts.
    peek, shuffles = tee(states.shuffles(seed))
    options = states.options(states.taken(peek, 1)[0])
    judge = Judge(states, _AVERAGING_STATES)
    listed = states.listed(_MOST_LISTED // len(options))
    method: Method
    if listed and (shares := _averaged(states, judge, options, *listed)):
        method, deals = "averaged", len(listed[1])
        best = max(shares.values())
        tied = [option for option in options if shares[option] == best]
        found = {}
        if len(tied) > 1:
            found = race(states, tied[:_TRIED], states.taken(shuffles, _TIE_BREAKERS))
        options.sort(key=lambda option: -found[option].share if option in found else 1)
        plays = [_play(states, option, shares[option]) for option in options]
        hopeful = [play.fraction == 1 for play in plays]
    else:
        tried = options[:_TRIED] + [each for each in options[_TRIED:] if not each.cards]
        found = race(states, tried, states.taken(shuffles, _MOST_SAMPLED))
        method, deals = "playouts", max(estimate.deals for estimate in found.values())
        plays = [_estimated(states, each, found.get(each)) for each in options]
        hopeful = [each in found and found[each].share >= _PROMISING for each in options]
    places = list(compress(range(len(plays)), hopeful))
    prover = Judge(states, _SURE_STATES[method], alone=True)
    if places:
        later = after(states.setting, states.first, [options[at] for at in places])
        for at in compress(places, prover.each(later) == WON):
            plays[at] = replace(_play(states, options[at], Fraction(1)), sure=True)
    return Chances(method, plays, deals, judge.spent + prover.spent)


def _play(states: States, option: Option, share: Fraction | None = None) -> SolvedPlay:
    turn, chance = states.turn(states.first, option), None if share is None else float(share)
    return SolvedPlay(cards=turn.cards, kind=turn.kind, chance=chance, fraction=share, sure=False)


def _estimated(states: States, option: Option, estimate: Estimate | None) -> SolvedPlay:
    if estimate is None:
        return _play(states, option)
    share, deals = estimate
    sizes = dict(zip(states.seats, states.table.sizes[0], strict=True))
    chance, low, high = (
        corrected(each, states.game, states.seats[0], sizes)
        for each in (share, *wilson(round(share * deals), deals))
    )
    return replace(
        _play(states, option), chance=chance, interval=(min(low, chance), max(high, chance))
    )


def _averaged(
    states: States, judge: Judge, options: Sequence[Option], deals: Integers, ways: Sequence[int]
) -> dict[Option, Fraction] | None:
    # In a fixed shuffle, the first deals show fairly how long all would take.
    order = np.random.default_rng(0).permutation(len(deals))
    later = after(states.setting, deals[order], options)
    if (results := judge.all(later, _GRACE)) is None:
        return None
    weights, by_option = [ways[at] for at in order], results.reshape(len(deals), -1).T.tolist()
    return {
        option: Fraction(sum(compress(weights, won)), sum(ways))
        for option, won in zip(options, by_option, strict=True)
    }
