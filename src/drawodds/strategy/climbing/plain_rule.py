"""The plain rule that everyone follows in a playout.

A player sees their own hand, the others' sizes, and which cards are still out. They go out if they
can. Otherwise each option gets the measures of `weights.py`, and the greatest weighted sum wins.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.climbing.legal import CARDS, NO_PLAY, PLAY, count_bombs, count_of, may_follow
from drawodds.climbing.search import Integers
from drawodds.kernels.jit import inlined, kernel
from drawodds.strategy.climbing.turns import (
    LAST,
    LAST_SEAT,
    TURN,
    Option,
    Setting,
    cards_left,
    fewest_plays,
    hand_of,
    is_over,
    list_options,
    make,
)
from drawodds.strategy.climbing.weights import WEIGHTS

Floats = NDArray[np.float64]
_HEIGHT, _CONTROL = range(2)
_GOES_OUT = 1e9


class Rule(NamedTuple):
    weights: Floats  # [spot, measure]
    by_value: Floats  # scratch
    measures: Floats  # scratch: those of one option
    sums: Floats  # by option, of the latest turn


class Outlook(NamedTuple):
    """What the seat to move knows of the others."""

    unseen: int
    opponents: int  # a bit for each of their sizes
    partners: int
    least: int  # of the opponents' sizes
    most: int
    spot: int  # a column of `WEIGHTS`


def new_rule(setting: Setting) -> Rule:
    weights = np.array(list(WEIGHTS.values()), np.float64).T.copy()
    by_value = np.zeros((2, setting.book.values))
    return Rule(weights, by_value, np.zeros(len(WEIGHTS)), np.zeros(len(setting.options)))


@inlined
def look_around(setting: Setting, rule: Rule, state: Integers) -> Outlook:
    seat, seats = state[TURN], len(setting.sides)
    side = setting.sides[seat]
    unseen = total = opponents = partners = most = 0
    least = 64
    for other in range(seats):
        size = cards_left(state, other)
        if other == seat:
            continue
        unseen, total = unseen + hand_of(state, other), total + size
        if side >> other & 1:
            partners |= 1 << size
        else:
            opponents, least, most = opponents | 1 << size, min(least, size), max(most, size)
    higher = 0
    for value in range(setting.book.values - 1, -1, -1):
        rule.by_value[_HEIGHT, value] = 1 - higher / total
        rule.by_value[_CONTROL, value] = 2 / (2 + higher)
        higher += count_of(setting.book, unseen, value)
    task = 0 if state[LAST] == NO_PLAY else 1 + (side >> state[LAST_SEAT] & 1)
    spot = task + (0 if not partners else 2 if side >> (seat + 1) % seats & 1 else 5)
    return Outlook(unseen, opponents, partners, least, most, spot)


@inlined
def measure(setting: Setting, rule: Rule, state: Integers, seen: Outlook, option: int) -> Any:
    """Fills in an option's measures, in the order of `WEIGHTS`, and returns their weighted sum."""
    book, play, measures = setting.book, setting.options[option, PLAY], rule.measures
    rest = hand_of(state, state[TURN]) - setting.options[option, CARDS]
    if not rest:
        return _GOES_OUT
    plays, urgency = fewest_plays(setting, rest), 1 / seen.least
    singles = pairs = control = 0.0
    for value in range(book.values):
        count, lowness = count_of(book, rest, value), 1 - rule.by_value[_HEIGHT, value]
        singles, pairs = singles + lowness * (count == 1), pairs + lowness * (count == 2)
        control += count * rule.by_value[_CONTROL, value]
    measures[0], measures[1], measures[2], measures[3] = plays, plays == 1, singles, pairs
    measures[4], measures[5], measures[6] = control, control / plays, count_bombs(book, rest, 64)
    for at in range(7, len(measures)):
        measures[at] = 0
    if play == NO_PLAY:
        measures[7], measures[8] = 1, urgency
        measures[9] = 1 / cards_left(state, state[LAST_SEAT])
        measures[10] = rule.by_value[_HEIGHT, book.plays[state[LAST]]["top"]]
    else:
        shape = book.shapes[book.plays[play]["shape"]]
        height, size = rule.by_value[_HEIGHT, book.plays[play]["top"]], shape["size"]
        is_bomb, stands = shape["power"] > 0, not may_follow(book, seen.unseen, seen.most, play)
        measures[11], measures[12], measures[13] = height, height * urgency, height / plays
        measures[14], measures[15] = is_bomb, is_bomb / plays
        measures[16], measures[17] = stands, stands and plays == 1
        measures[18], measures[19] = size / 4, size == 1
        measures[20] = (seen.opponents >> size & 1) * (not stands) * (1.5 - height) / size
        measures[21] = (seen.partners >> size & 1) * (1.5 - height) / size
    total = 0.0
    for at in range(len(measures)):
        total += measures[at] * rule.weights[seen.spot, at]
    return total


@kernel
def _play_on(setting: Setting, rule: Rule, states: Integers, turns: int) -> int:
    """So many turns in each state, or to its end. Returns the options of the last turn."""
    end = 0
    for row in range(len(states)):
        state = states[row]
        for _ in range(turns):
            if is_over(state):
                break
            end, best = list_options(setting, state, 0), 0
            if end > 1:
                seen = look_around(setting, rule, state)
                for option in range(end):
                    rule.sums[option] = measure(setting, rule, state, seen, option)
                    best = option if rule.sums[option] > rule.sums[best] else best
            make(setting, state, setting.options[best, CARDS], setting.options[best, PLAY])
    return end


def first_side_wins(setting: Setting, rule: Rule, states: Integers) -> NDArray[np.bool_]:
    """Plays each state to its end, in place."""
    _play_on(setting, rule, states, 1 << 20)
    return (setting.sides[0] >> states[:, LAST_SEAT] & 1).astype(np.bool_)  # type: ignore[no-any-return]


def ranked_options(setting: Setting, rule: Rule, state: Integers) -> list[Option]:
    """Those of the seat to move, from the rule's choice down."""
    end = _play_on(setting, rule, np.array([state], np.int64), 1)
    order = np.argsort(-rule.sums[:end], kind="stable")
    return [Option(*row) for row in setting.options[order, : PLAY + 1].tolist()]
