"""An evaluator in threads and in other processes."""

import multiprocessing
import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from drawodds import evaluator
from drawodds.columns import replay

EXAMPLES = Path(__file__).parents[2] / "examples"
DOUDIZHU = [4] * 13 + [1, 1]


def dealt(copies, size, hands):
    return np.random.default_rng(size).multivariate_hypergeometric(copies, size, hands)


@pytest.mark.parametrize(
    ("game", "question", "copies"),
    [("mahjong", "shanten", [4] * 34), ("doudizhu", "plays()", DOUDIZHU)],
)
def test_threads_share_a_fresh_evaluator(game, question, copies):
    batches = np.split(np.concatenate([dealt(copies, size, 20_000) for size in (13, 14)]), 20)
    jobs = [*batches, *batches[0].tolist(), *batches]
    expected = list(map(evaluator(game, question), jobs))
    with ThreadPoolExecutor(4) as pool:
        values = list(pool.map(evaluator(game, question), jobs))
    assert all(map(np.array_equal, values, expected))


def test_a_search_returns_to_python_often_and_survives_an_interrupt(monkeypatch):
    run, calls = replay._run, []

    def interrupted_once(*arguments):
        calls.append(len(arguments[-1]))
        if len(calls) == 2:
            raise KeyboardInterrupt
        return run(*arguments)

    monkeypatch.setattr(replay, "_run", interrupted_once)
    plays, rows = evaluator("doudizhu", "plays()"), dealt(DOUDIZHU, 20, 30_000)
    with pytest.raises(KeyboardInterrupt):
        plays(rows)
    assert max(calls) < 10_000
    assert np.array_equal(plays(rows), evaluator("doudizhu", "plays()")(rows))


def test_a_pickle_leaves_the_tables_behind_and_is_built_once():
    shanten = evaluator("mahjong", "shanten")
    assert shanten("123m456p789s1134z") == 1
    pickled = pickle.dumps(shanten)
    assert len(pickled) < 10_000
    assert pickle.loads(pickled) is pickle.loads(pickled)


def test_a_spawned_worker_needs_none_of_the_files(tmp_path):
    deck, facts = (
        Path(shutil.copy(EXAMPLES / n, tmp_path)) for n in ("burn.txt", "burn-facts.csv")
    )
    jobs = [
        (evaluator(deck, "pays('RR')", cards=facts), ["Mountain=2", "Mountain=1"], [True, False]),
        (evaluator(deck.read_text(), "count(red)", tag="red=Mountain"), ["Mountain=3"], [3]),
        (evaluator("poker", "best", wild="2", term="best=category"), ["2c2dAhAsKd"], [7]),
    ]
    deck.unlink()
    facts.unlink()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for function, hands, expected in jobs:
            assert pool.submit(function, hands).result().tolist() == expected
