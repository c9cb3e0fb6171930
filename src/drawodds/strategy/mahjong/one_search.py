"""One search: what some hands are worth, by direct play or with detours.

Direct play keeps each draw that shortens the distance, then makes the best discard that keeps it.
After such a step the nearest targets are among those before, so a thrown tile is never useful
later. The copies of every useful tile then follow from the hand alone, and the values are exact
on the true wall.

With detours, the player may keep draws that do not shorten the distance, and throw ones that do.
A thrown tile can then matter later, and the search does not remember it. So these values are
estimates. One strategy, the best for the last draw, serves for every number of draws.
"""

from collections.abc import Sequence
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np

from drawodds.kernels.host import SEARCH_BYTES
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.shapes import Goal
from drawodds.strategy.chances import Chances, Riichi, Strategy, lost
from drawodds.strategy.graph.fractions import ExactDraws
from drawodds.strategy.graph.merge import merge_equals
from drawodds.strategy.graph.model import Floats, states
from drawodds.strategy.graph.values import NO_WIN, expected_portions
from drawodds.strategy.mahjong.backward import (
    FIRST_WIN,
    Paying,
    Plan,
    Terms,
    make_plan,
    paying_one,
    root_row,
    staying_silent,
)
from drawodds.strategy.mahjong.forward import Follower
from drawodds.strategy.mahjong.hand_graph import GraphTiles, Start, explore
from drawodds.strategy.mahjong.playout import play_out
from drawodds.strategy.mahjong.scored_graph import Scoring, scored_graph
from drawodds.strategy.mahjong.turn import POINT_UNIT

FRACTION_NODES = 2_000  # past this, a graph's remaining hands get no exact fraction
_MOST_CELLS = 12_000_000  # chances held at once, for several horizons


class Search(NamedTuple):
    goal: Goal
    forms: tuple[str, ...]
    rules: Ruleset
    start: Start
    draws: int
    detours: int | None  # None for direct play
    scoring: Scoring | None = None  # None if every win pays 1
    points_only: bool = False  # no chances by draw, and no expected draws


class Root(NamedTuple):
    """What only scores need to know of a starting hand."""

    reds: int = 0
    to_beat: float = 0  # points that another search has found


def value_hands(
    search: Search, roots: Sequence[Root], most_states: float
) -> tuple[list[Chances], int] | None:
    """Each starting hand's chances, and the states used; None if there are too many."""
    try:
        return _valued(search, roots, most_states)
    except MemoryError:
        return None


def _valued(
    search: Search, roots: Sequence[Root], most_states: float
) -> tuple[list[Chances], int] | None:
    if (found := _graph(search, most_states, tiles=False)) is None:
        return None
    paying, used = found[0], states(found[0].graph)
    del found
    if not search.scoring:  # scores depend on the tiles, which merging forgets
        paying = paying_one(merge_equals(paying.graph))
    strategies = _strategies(search)
    if search.detours is None and not search.scoring:
        return _best_by_each_draw(search, paying, strategies), used
    plan = _plan(search, paying, SEARCH_BYTES)
    return plan and (_best_by_last_draw(search, plan, roots, strategies), used)


def _graph(search: Search, most_states: float, *, tiles: bool) -> tuple[Paying, GraphTiles] | None:
    goal, start, detours = search.goal, search.start, search.detours
    if search.scoring:
        return scored_graph(goal, search.forms, start, detours, search.scoring, most_states)
    explored = explore(goal, start, detours, most_states, tiles=tiles)
    return explored and (paying_one(explored[0]), explored[1])


def _plan(
    search: Search, paying: Paying, most_bytes: float, horizons: Sequence[int] = ()
) -> Plan | None:
    scoring = search.scoring
    reds, turn = (scoring.wall_reds, scoring.turn) if scoring else (0, FIRST_WIN)
    terms = Terms(sum(search.start.wall), reds, search.draws, search.detours is None, turn)
    return make_plan(paying, terms, search.start.distance, most_bytes, horizons)


def _strategies(search: Search) -> list[Strategy]:
    @cache
    def again() -> tuple[Plan, GraphTiles]:
        # Searching again is cheaper than holding every graph until one is played out.
        found = _graph(search, inf, tiles=True)
        plan = found and _plan(search, found[0], inf)
        assert found
        assert plan
        return plan, found[1]

    def strategy(root: int) -> Strategy:
        return lambda *table: play_out(*again(), search.rules, root, *table)

    return [strategy(root) for root in range(len(search.start.hands))]


def _win_by_each_draw(search: Search, paying: Paying) -> Floats:
    """For each starting hand and each n, the best chance to win within n draws."""
    roots, horizons = len(search.start.hands), range(search.start.distance, search.draws + 1)
    win_by = np.zeros((roots, search.draws))
    together = max(_MOST_CELLS // (len(paying.fives) * (len(horizons) + 1)), 1)
    for first in range(0, len(horizons), together):
        plan = _plan(search, paying, inf, horizons[first : first + together])
        assert plan
        win_by[:, plan.horizons - 1] = plan.nodes.payoff[:roots, plan.first_column[:-1]]
    return win_by


def _best_by_each_draw(
    search: Search, paying: Paying, strategies: Sequence[Strategy]
) -> list[Chances]:
    graph, wall = paying.graph, sum(search.start.wall)
    portions, win_by = expected_portions(graph, True), _win_by_each_draw(search, paying)
    exact = ExactDraws(graph, portions, FRACTION_NODES)
    found = []
    for root, strategy in enumerate(strategies):
        fraction = exact.expected_draws(root, wall)
        expected = float(fraction or portions[root] * (wall + 1))
        found.append(Chances(expected, fraction, tuple(win_by[root].tolist()), strategy))
    return found


def _best_by_last_draw(
    search: Search, plan: Plan, roots: Sequence[Root], strategies: Sequence[Strategy]
) -> list[Chances]:
    wall, forced = plan.terms.wall, plan.terms.forced

    def tidy(value: float) -> float:
        """Later digits are rounding noise, which would rank equal discards apart."""
        return float(f"{value:.{13 if forced else 6}g}")

    def points_of(values: Plan, row: int) -> float:
        return tidy(POINT_UNIT * float(values.nodes.payoff[row, 0]))

    silent_on = cache(lambda waits: staying_silent(plan, waits))

    def riichi_of(root: int, row: int) -> Riichi | None:
        waits = int(plan.paying.waits[root])
        if not (waits and plan.terms.turn.may_declare and search.draws):
            return None
        if plan.declares[row, 0]:
            return Riichi(points_of(plan, row), points_of(silent_on(waits), row))
        return Riichi(tidy(POINT_UNIT * plan.locked[row]), points_of(plan, row))

    rows = [root_row(plan, root, reds) for root, (reds, _) in enumerate(roots)]
    if search.points_only:
        return [
            lost(0)._replace(points=points_of(plan, row), riichi=riichi_of(root, row))
            for root, row in enumerate(rows)
        ]
    portions, follower = expected_portions(plan.paying.graph, forced), Follower(plan)
    found = []
    for root, ((reds, to_beat), row) in enumerate(zip(roots, rows, strict=True)):
        points = points_of(plan, row) if search.scoring else None
        is_beaten = points is not None and points < to_beat  # so it is never shown
        win_by = () if is_beaten else tuple(map(tidy, follower.win_by(root, reds)))
        expected = float(portions[root] * (wall + 1)) if portions[root] < NO_WIN else None
        found.append(
            Chances(expected, None, win_by, strategies[root], points, riichi_of(root, row))
        )
    return found
