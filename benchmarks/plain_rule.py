"""Fits the plain rule's weights by self-play, and prints them for `strategy/climbing/weights.py`.

In training, an option is chosen with a chance that grows with its sum. The weights then move
towards the choices of the side that won (the policy gradient). After each round, the rule as it
would really play meets the best one so far, on fresh deals and from both sides. Fitting stops when
it gains no more.
"""

import sys

import numba
import numpy as np

from drawodds.asking.options import Options
from drawodds.asking.situating import game_of, situate
from drawodds.solving.position import Position
from drawodds.solving.states import States
from drawodds.strategy.climbing.plain_rule import first_side_wins, look_around, measure
from drawodds.strategy.climbing.turns import LAST_SEAT, TURN, is_over, list_options, make
from drawodds.strategy.climbing.weights import WEIGHTS

DEALS, REPLAYS, STEPS, TEST_DEALS = 150, 4, 150, 20_000
STEP_SIZE, PATIENCE = 0.05, 2
LANDLORD_SPOTS = 2


@numba.njit
def gradient(setting, rule, deals, seed):
    """Each deal is played several times, so that a result counts only beside the deal's mean."""
    np.random.seed(seed)
    total, measures = np.zeros_like(rule.weights), np.zeros((len(rule.sums), rule.weights.shape[1]))
    for deal in deals:
        pulls, won = np.zeros((REPLAYS, *rule.weights.shape)), np.zeros(REPLAYS)
        for replay in range(REPLAYS):
            state = deal.copy()
            while not is_over(state):
                end, chosen = list_options(setting, state, 0), 0
                if end > 1:
                    seen = look_around(setting, rule, state)
                    for option in range(end):
                        rule.sums[option] = measure(setting, rule, state, seen, option)
                        measures[option] = rule.measures
                    chances = np.exp(rule.sums[:end] - rule.sums[:end].max())
                    chances /= chances.sum()
                    chosen = min(np.searchsorted(np.cumsum(chances), np.random.random()), end - 1)
                    sign = 1 if state[TURN] == 0 else -1
                    for option in range(end if chances[chosen] < 1 else 0):
                        pull = sign * ((option == chosen) - chances[option])
                        for at in range(measures.shape[1]):
                            pulls[replay, seen.spot, at] += pull * measures[option, at]
                make(setting, state, setting.options[chosen, 0], setting.options[chosen, 1])
            won[replay] = state[LAST_SEAT] == 0
        for replay in range(REPLAYS):
            total += (won[replay] - won.mean()) * pulls[replay]
    return total


def share_won(states, weights, rival, deals):
    """Over both sides."""

    def as_landlord(landlord, peasants):
        both = np.vstack([landlord[:LANDLORD_SPOTS], peasants[LANDLORD_SPOTS:]])
        return first_side_wins(states.setting, states.rule._replace(weights=both), deals.copy())

    return (as_landlord(weights, rival).mean() + 1 - as_landlord(rival, weights).mean()) / 2


def fit(states):
    """By Adam's steps."""
    weights = states.rule.weights
    first, best = weights.copy(), weights.copy()
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    step = misses = 0
    while misses < PATIENCE:
        for deals in np.split(states.sampled(DEALS * STEPS, 2 * step), STEPS):
            step += 1
            slope = gradient(states.setting, states.rule, deals, step)
            mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
            weights += STEP_SIZE * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-9)
        test = states.sampled(TEST_DEALS, 2 * step + 1)
        gain, in_all = (share_won(states, weights, rival, test) for rival in (best, first))
        report = f"{step * DEALS * REPLAYS:,} games: {gain:.1%} against the best so far"
        print(f"{report}, {in_all:.1%} against the first", file=sys.stderr)
        best, misses = (weights.copy(), 0) if gain > 0.502 else (best, misses + 1)
    return best


if __name__ == "__main__":
    options = Options({"game": "doudizhu"})
    fitted = fit(States(Position(situate(game_of(options), options), None, ())))
    for name, row in zip(WEIGHTS, fitted.T.round(1).tolist(), strict=True):
        print(f'    "{name}": {tuple(weight + 0.0 for weight in row)},')
