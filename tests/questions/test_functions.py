"""Every function of a hand runs in every engine, and no engine guesses at what it does not know."""

from dataclasses import dataclass

import numpy as np
import pytest

from drawodds import deal, odds, play, simulate
from drawodds.base.budget import Budget
from drawodds.columns.code import Op
from drawodds.columns.program import build_program
from drawodds.exact.fold.fold import count_deals
from drawodds.questions.evaluate import evaluate
from drawodds.questions.functions import FUNCTIONS
from drawodds.questions.queries import check_question
from drawodds.questions.tree import Node, Query
from drawodds.simulation.blocks import random_state
from drawodds.simulation.shuffle import Dealer, plan_shuffle
from tests.helpers.generated import brute_force, chances
from tests.helpers.situations import situation_of

GAME = """
format = 1
attributes.rank.order = [1, 2, 3, 5]
seats.me = 4
cards = [{ rank = [1, 2, 3, 5], copies = 3 }]
plays.pair.copies = 2
plays.single.copies = 1
plays.row = { copies = 1, chain = 3 }
terms = { land = "rank <= 3", makes_w = "rank == 1" }
"""
CALLS = {
    "count": "count(rank <= 2)",
    "total": "total(rank)",
    "sets": "sets(2)",
    "run": "run(1)",
    "most": "most()",
    "fewest": "fewest(rank <= 2)",
    "has": "has(rank <= 2, 2*(rank in (2, 3)))",
    "pays": "pays('2W')",
    "shape": "shape('211')",
    "beats": "beats('2=2')",
    "plays": "plays()",
    "high": "high('21')",
    "high_run": "high_run(2)",
}
SITUATION = situation_of(GAME)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_function_runs_in_every_engine(name):
    case = {"game": GAME, "question": CALLS[name], "deal": None, "holds": None, "seen": None}
    (expected,) = brute_force(case | {"given": []})
    assert len(expected) > 1
    assert chances(odds(**case, exact=True).answers[0]) == expected
    estimate = chances(simulate(**case, trials=100_000, seed=1).answers[0])
    assert estimate == pytest.approx(expected, abs=0.01)
    at_its_best = f"{CALLS[name]} == {max(expected)}"
    (hand,) = deal(GAME, given=at_its_best, seed=1).deals
    assert odds(GAME, at_its_best, holds=hand).answers[0].fraction == 1
    assert play(GAME, hand["me"], deal="me=3", goal=at_its_best).distance == 0


@dataclass(frozen=True, eq=False)
class Stranger(Node):
    pass


@pytest.mark.parametrize(
    "engine",
    [
        lambda node: evaluate(node, SITUATION.table.held),
        lambda node: count_deals(Query(node), SITUATION.table, Budget()),
        lambda node: build_program([Query(node)], SITUATION.table, 0),
    ],
)
def test_an_unknown_node_is_an_error(engine):
    with pytest.raises(NotImplementedError):
        engine(Stranger(0, 1, False))


def test_an_unknown_operation_is_an_error():
    queries = check_question(SITUATION, "most()").by_seat.values()
    shuffle = plan_shuffle(list(queries), SITUATION.table, 0)
    shuffle.program.code[0]["op"] = np.int64(max(Op) + 1)
    with pytest.raises(NotImplementedError):
        Dealer(shuffle, 1).deal(random_state(1, 0), 1)
