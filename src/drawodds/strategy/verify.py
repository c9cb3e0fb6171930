"""Playing a strategy out with real cards, and judging each win that it claims by the plain rule."""

import numpy as np

from drawodds.base.statistics import wilson
from drawodds.games.model import Counts
from drawodds.results.types import Verified
from drawodds.strategy.advice import Advice, GoalRule, Request
from drawodds.strategy.chances import NO_CLAIM, Chances, won
from drawodds.strategy.ranking import best_discard

_CELLS = 1 << 20  # cards shuffled or held at once


def verify_best(
    advice: Advice, request: Request, rule: GoalRule, trials: int, seed: int
) -> Verified | None:
    """Verify the best discard's strategy, if it has one."""
    if not advice.kept:
        return verify(won(request.draws), request.hand, request.wall, rule, trials, seed)
    discard = best_discard(advice, request)
    chances, hand = advice.kept[discard].chances(), request.kept_hands()[discard]
    return chances and verify(chances, hand, request.wall, rule, trials, seed)


def verify(
    chances: Chances, hand: Counts, wall: Counts, rule: GoalRule, trials: int, seed: int
) -> Verified:
    """How often the strategy wins from `hand`. A claim that the rule rejects is a loss."""
    random = np.random.default_rng(seed)
    cards = np.repeat(np.arange(len(wall), dtype=np.int16), wall)
    batch, wins = _CELLS // max(len(cards), len(hand)), 0
    for done in range(0, trials, batch):
        shuffled = random.permuted(np.tile(cards, (min(batch, trials - done), 1)), axis=1)
        walls = np.ascontiguousarray(shuffled[:, : len(chances.win_by)])
        hands = np.tile(np.array(hand, np.int16), (len(walls), 1))
        draws = chances.strategy(hands, walls)
        left = np.tile(np.array(wall, np.int16), (len(walls), 1))
        for draw, drawn in enumerate(walls.T):
            left[draws > draw, drawn[draws > draw]] -= 1
        claimed = draws != NO_CLAIM
        wins += sum(
            map(rule, map(tuple, hands[claimed].tolist()), map(tuple, left[claimed].tolist()))
        )
    return Verified(
        seed=seed,
        trials=trials,
        hits=wins,
        probability=wins / trials,
        interval=wilson(wins, trials),
    )
