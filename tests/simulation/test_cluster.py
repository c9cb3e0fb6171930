"""Real worker processes, over loopback."""

import socket
import threading
import time

import distributed
import psutil
import pytest

from drawodds import DrawoddsError, simulate
from drawodds.simulation import cluster as cluster_module

BOMBS = "doudizhu", "bombs"


@pytest.fixture
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **options) as cluster,
        cluster.get_client() as client,
    ):
        yield client


def test_the_counts_are_those_of_one_machine(client):
    for stop in ({"trials": 50_000_001}, {"precision": 0.0002}):
        alone = simulate(*BOMBS, seed=3, **stop)
        assert simulate(*BOMBS, seed=3, cluster=client, **stop) == alone
        assert simulate(*BOMBS, seed=3, cluster=client.scheduler.address, **stop) == alone
    assert client.status == "running"


def test_local_starts_its_own_workers():
    assert simulate(*BOMBS, seed=3, cluster="local", threads=2) == simulate(*BOMBS, seed=3)


def test_a_worker_that_dies_changes_nothing(client, monkeypatch):
    victim = psutil.Process(next(iter(client.run(lambda: psutil.Process().pid).values())))
    result, calls = cluster_module.ClusterPool.result, []

    def result_then_kill(pool, task):
        calls.append(task)
        if len(calls) == 5:
            victim.kill()
        return result(pool, task)

    monkeypatch.setattr(cluster_module.ClusterPool, "result", result_then_kill)
    survived = simulate(*BOMBS, seed=4, trials=3e8, cluster=client)
    assert len(calls) > 10
    assert not victim.is_running()
    assert survived == simulate(*BOMBS, seed=4, trials=3e8)


def test_a_result_may_take_longer_to_fetch_than_one_poll(client, monkeypatch):
    monkeypatch.setattr(cluster_module, "_POLL_SECONDS", 0.0005)
    slow = simulate(*BOMBS, seed=4, trials=3e7, cluster=client)
    assert slow == simulate(*BOMBS, seed=4, trials=3e7)


def test_a_worker_with_other_code_of_this_version_is_refused(client):
    def pretend_to_be_edited():
        from drawodds.simulation import cluster

        cluster._BUILD = "drawodds 0.3.0, code edited"

    client.run(pretend_to_be_edited, workers=list(client.nthreads())[:1])
    with pytest.raises(DrawoddsError, match=r"code edited, but this is drawodds .*, code \w{12}"):
        simulate(*BOMBS, cluster=client)


def test_an_unreachable_scheduler_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(DrawoddsError, match=f"cannot reach .*{address}"):
            simulate(*BOMBS, cluster=address)


def test_a_cluster_that_loses_every_worker_ends_the_run(client, monkeypatch):
    monkeypatch.setattr(cluster_module, "_NO_WORKERS_SECONDS", 1)

    def retire_all():
        time.sleep(2)
        client.cluster.scale(0)

    retiring = threading.Thread(target=retire_all)
    retiring.start()
    with pytest.raises(DrawoddsError, match="no workers"):
        simulate(*BOMBS, trials=1e13, cluster=client)
    retiring.join()
