"""Optimal play by searching every state, for any game whose kinds of card fall into a few types.

A kind's type is its family of interchangeable kinds, its copies held and its copies in the wall.
A state is the sorted types of the kinds that still matter. Cards of other kinds are thrown as
they come, and only use up draws.
"""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from drawodds.strategy.advice import KeptHand
from drawodds.strategy.any_deck import values as kernels
from drawodds.strategy.any_deck.values import FAMILY, HELD, Types
from drawodds.strategy.chances import Chances, Hands, Shuffler, Walls, lost
from drawodds.strategy.graph.fractions import ExactDraws
from drawodds.strategy.graph.model import WIN, Graph, Integers
from drawodds.strategy.graph.values import NO_WIN, expected_portions

State = tuple[int, ...]

DRAWN = HELD - 1  # what a draw adds to a type: one more held, one fewer in the wall
_FRACTION_NODES = 30_000


def kind_type(family: int, held: int, left: int) -> int:
    return family * FAMILY + held * HELD + left


def held_of(kind: int) -> int:
    return kind % FAMILY // HELD


def left_of(kind: int) -> int:
    return kind % HELD


class Model(NamedTuple):
    """The rules of one search."""

    wins: Callable[[State], bool]  # of a hand that has just drawn
    discards: Callable[[State], Iterable[int]]  # the types worth throwing
    simplify: Callable[[State], State]  # drops the kinds that no longer matter
    is_spent: Callable[[], bool] = lambda: False  # its own budget


class Position(NamedTuple):
    """A hand about to draw, by kind."""

    families: Sequence[int]
    hand: Sequence[int]
    wall: Sequence[int]
    kind_of: Sequence[int]  # by card

    def types(self) -> list[int]:
        return list(map(kind_type, self.families, self.hand, self.wall))


class OutOfStepsError(Exception):
    def __init__(self, draws: int) -> None:
        self.draws = draws  # that were searched whole


def solve_optimally(
    model: Model,
    positions: Sequence[Position],
    draws: int,
    most_steps: int,
    *,
    within_draws: bool = False,
) -> list[KeptHand]:
    """Solve hands that face one wall. Searching only `within_draws` gives no expected draws."""
    starts = [model.simplify(tuple(sorted(position.types()))) for position in positions]
    graph, moves, roots = _explore(model, starts, most_steps, draws if within_draws else None)
    wall = sum(positions[0].wall)
    portions, survey = expected_portions(graph, True), kernels.survey(graph, roots, wall)
    exact = ExactDraws(graph, portions, _FRACTION_NODES)
    win_by, table = [], kernels.chance_table(graph, survey, wall, 0)
    for horizon in range(1, draws + 1):
        table = kernels.chance_table(graph, survey, wall, horizon)
        win_by.append(table.chances[table.starts[roots]].tolist())

    def kept_hand(index: int, root: int) -> KeptHand:
        if survey.distance[root] > draws if within_draws else portions[root] == NO_WIN:
            return KeptHand(None, (), lost(draws))
        position = positions[index]
        types, kind_of = np.array(position.types(), np.int64), np.array(position.kind_of, np.int64)

        def strategy(hands: Hands, walls: Walls, claims: Integers, _: Shuffler) -> None:
            scratch = types.copy()
            kernels.play_out(
                graph, moves, table, root, types, kind_of, scratch, hands, walls, claims
            )

        fraction = None if within_draws else exact.expected_draws(root, wall)
        expected = None if within_draws else float(fraction or portions[root] * (wall + 1))
        chances = Chances(expected, fraction, tuple(row[index] for row in win_by), strategy)
        useful = frozenset(
            int(moves.drawn[edge])
            for edge in range(graph.first_edge[root], graph.first_edge[root + 1])
            if survey.distance_after[edge] < survey.distance[root]
        )
        cards = [
            card for card, its_type in enumerate(types[kind_of].tolist()) if its_type in useful
        ]
        return KeptHand(int(survey.distance[root]), cards, chances)

    return [kept_hand(index, root) for index, root in enumerate(roots)]


def _replace(state: State, old: int, new: int) -> State:
    kinds = list(state)
    del kinds[bisect_left(kinds, old)]
    insort(kinds, new)
    return tuple(kinds)


def _explore(
    model: Model, starts: Sequence[State], most_steps: int, most_draws: int | None
) -> tuple[Graph, Types, list[int]]:
    """Every draw takes a card that matters from the wall, so layers go by how many are left."""
    waiting: dict[int, list[State]] = {}
    found: dict[State, int] = {}

    def discover(state: State) -> int:
        if state not in found:
            found[state] = len(found)
            waiting.setdefault(sum([kind % HELD for kind in state]), []).append(state)
        return found[state]

    roots = [discover(start) for start in starts]
    order: list[int] = []
    edges: list[tuple[int, int, int]] = []
    options: list[int] = []
    option_type: list[int] = []
    first_edge, first_option, first_node, first_choice = [0], [0], [0], [0]
    step = 1 + max(map(len, starts)) / 16
    while waiting:
        choices: dict[State, int] = {}
        is_last = len(first_node) == most_draws
        for state in waiting.pop(max(waiting)):
            if step * (len(edges) + len(options)) > most_steps or model.is_spent():
                raise OutOfStepsError(len(first_node) - 1)
            order.append(found[state])
            for kind in dict.fromkeys(state):
                if not kind % HELD:
                    continue
                drawn = _replace(state, kind, kind + DRAWN)
                if drawn not in choices and model.wins(drawn):
                    choices[drawn] = WIN
                elif is_last and drawn not in choices:
                    continue  # like a card that does not matter
                elif drawn not in choices:
                    choices[drawn] = len(first_option) - 1
                    for thrown in model.discards(drawn):
                        after = _replace(drawn, thrown, thrown - HELD)
                        options.append(discover(model.simplify(after)))
                        option_type.append(thrown)
                    first_option.append(len(options))
                edges.append((kind, kind % HELD * state.count(kind), choices[drawn]))
            first_edge.append(len(edges))
        first_node.append(len(order))
        first_choice.append(len(first_option) - 1)
    number = np.argsort(order).astype(np.int32)
    edge_type, copies, leads_to = np.array(edges, np.int64).reshape(-1, 3).T.copy()
    if copies.max(initial=0) <= np.iinfo(np.int8).max:
        copies = copies.astype(np.int8)  # as in other graphs, so that kernels compile once
    no_tiles = np.empty(0, np.int8)
    graph = Graph(
        np.array(first_edge, np.int32), no_tiles, copies, leads_to.astype(np.int32),
        np.array(first_option, np.int32), number[options],
        np.array(first_node, np.int64), np.array(first_choice, np.int64),
    )  # fmt: skip
    return graph, Types(edge_type, np.array(option_type, np.int64)), number[roots].tolist()
