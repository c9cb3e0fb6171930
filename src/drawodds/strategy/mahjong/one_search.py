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

from drawodds.kernels.host import SEARCH_BYTES
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.shapes import Goal
from drawodds.strategy.chances import Chances, Strategy, lost
from drawodds.strategy.graph.fractions import ExactDraws
from drawodds.strategy.graph.merge import merge_equals
from drawodds.strategy.graph.model import Graph, states
from drawodds.strategy.graph.values import NO_WIN, expected_portions
from drawodds.strategy.graph.win_by import win_by_each_draw
from drawodds.strategy.mahjong.backward import (
    Paying,
    Plan,
    Terms,
    make_plan,
    paying_one,
    payoffs_of,
)
from drawodds.strategy.mahjong.forward import Follower
from drawodds.strategy.mahjong.hand_graph import GraphTiles, Start, explore
from drawodds.strategy.mahjong.playout import play_out
from drawodds.strategy.mahjong.scored_graph import POINT_UNIT, Scoring, scored_graph

FRACTION_NODES = 2_000  # past this, a graph's remaining hands get no exact fraction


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
        return _best_by_each_draw(search, paying.graph, strategies), used
    plan = _plan(search, paying, SEARCH_BYTES)
    return plan and (_best_by_last_draw(search, plan, roots, strategies), used)


def _graph(search: Search, most_states: float, *, tiles: bool) -> tuple[Paying, GraphTiles] | None:
    goal, start, detours = search.goal, search.start, search.detours
    if search.scoring:
        return scored_graph(goal, search.forms, start, detours, search.scoring, most_states)
    explored = explore(goal, start, detours, most_states, tiles=tiles)
    return explored and (paying_one(explored[0]), explored[1])


def _plan(search: Search, paying: Paying, most_bytes: float) -> Plan | None:
    reds = search.scoring.wall_reds if search.scoring else 0
    terms = Terms(sum(search.start.wall), reds, search.draws, search.detours is None)
    return make_plan(paying, terms, search.start.distance, most_bytes)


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


def _best_by_each_draw(
    search: Search, graph: Graph, strategies: Sequence[Strategy]
) -> list[Chances]:
    wall, portions = sum(search.start.wall), expected_portions(graph, True)
    win_by = win_by_each_draw(graph, wall, search.draws)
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
    wall, _, _, forced = plan.terms

    def tidy(value: float) -> float:
        """Later digits are rounding noise, which would rank equal discards apart."""
        return float(f"{value:.{13 if forced else 6}g}")

    if search.points_only:
        worth = (payoffs_of(plan, root, own.reds)[0] for root, own in enumerate(roots))
        return [lost(0)._replace(points=tidy(POINT_UNIT * own)) for own in worth]
    portions, follower = expected_portions(plan.paying.graph, forced), Follower(plan)
    found = []
    for root, ((reds, to_beat), strategy) in enumerate(zip(roots, strategies, strict=True)):
        best, undeclared = (tidy(POINT_UNIT * own) for own in payoffs_of(plan, root, reds))
        points = best if search.scoring else None
        is_beaten = points is not None and points < to_beat  # so it is never shown
        win_by = () if is_beaten else tuple(map(tidy, follower.win_by(root, reds)))
        expected = float(portions[root] * (wall + 1)) if portions[root] < NO_WIN else None
        found.append(Chances(expected, None, win_by, strategy, points, undeclared or None))
    return found
