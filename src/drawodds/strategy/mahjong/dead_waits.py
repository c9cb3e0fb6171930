"""A ready hand whose waits have all been seen. It cannot win, but it is paid for being ready.

The search takes a dead tile for no wait, so keeping such a hand to the end is valued here.
"""

import numpy as np

from drawodds.games.model import Counts
from drawodds.mahjong.calls import waits_among
from drawodds.mahjong.ruleset import Ruleset
from drawodds.strategy.advice import Advice, Request
from drawodds.strategy.chances import Chances, Hands, Records, Shuffler, Walls, best_of, lost
from drawodds.strategy.graph.model import Integers
from drawodds.strategy.mahjong.backward import FREE, Turn
from drawodds.strategy.mahjong.playout import NOTHING, READY_AT_END, Record
from drawodds.strategy.mahjong.turn import POINT_UNIT


def with_dead_waits(advice: Advice, request: Request, rules: Ruleset, turn: Turn) -> Advice:
    kept = dict(advice.kept)
    for discard, cards in request.kept_hands().items():
        hand = kept[discard]
        if hand.shanten == 0 and not hand.waits:
            waiting = _waiting(rules.tiles(cards), rules, turn, request.draws)
            kept[discard] = hand._replace(exact=best_of([*filter(None, [hand.exact, waiting])]))
    return advice._replace(kept=kept)


def _waiting(hand: Counts, rules: Ruleset, turn: Turn, draws: int) -> Chances:
    lasts = turn.lasts[FREE].take(np.arange(draws)[::-1], mode="clip")
    worth = turn.ready
    for goes_on in lasts[::-1].tolist():
        worth = goes_on * max(worth - turn.risk, 0)
    waits = waits_among(hand, rules.tile_of)
    if not (worth and waits):
        return lost(draws, scored=True)

    def strategy(_hands: Hands, walls: Walls, _claims: Integers, shuffler: Shuffler) -> Records:
        turns = (shuffler.random.random(walls.shape) < lasts).cumprod(axis=1).sum(axis=1)
        card = rules.tile_of.index(waits[0])
        records = [
            Record(READY_AT_END if discards == draws else NOTHING, card, 0, discards, 0)
            for discards in range(draws + 1)
        ]
        return np.asarray(np.array(records, np.int64)[turns])

    return Chances(None, None, (0.0,) * draws, strategy, POINT_UNIT * worth)
