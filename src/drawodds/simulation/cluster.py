"""The same blocks on a Dask cluster. Dask reruns a dead worker's tasks, to the same counts."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent import futures
from contextlib import ExitStack, suppress
from typing import Any

from drawodds.base.errors import DrawoddsError, missing_extra
from drawodds.base.language import option, tr
from drawodds.base.text import quote
from drawodds.base.version import VERSION
from drawodds.kernels.fingerprint import fingerprint
from drawodds.kernels.host import usable_cores
from drawodds.simulation.blocks import Job, Tallies, run_blocks

try:
    import distributed
except ImportError:
    raise missing_extra(option("cluster"), "cluster") from None

# A job is a program for the kernel, and other code could read it differently.
_BUILD = f"drawodds {VERSION}, code {fingerprint(__name__)[:12]}"

_CONNECT_SECONDS = 4
_NO_WORKERS_SECONDS = 8
_POLL_SECONDS = 0.25
_CLOSE_SECONDS = 10
# A terminal sends Ctrl-C to local workers too, but stopping them is this process's job.
_IGNORE_CTRL_C = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"


def _build_probe() -> Callable[[], str]:
    # A nested function travels as code, so it also runs on a worker that lacks drawodds.
    def installed_build() -> str:
        import importlib

        try:
            return str(importlib.import_module("drawodds.simulation.cluster")._BUILD)
        except ImportError:
            return "no drawodds, or another version"

    return installed_build


def _run_checked(build: str, job: Job, blocks: range) -> Tallies:
    """A worker that joins during a run has missed the first check."""
    if build != _BUILD:
        raise _mismatch(tr("a worker"), _BUILD, build)
    return run_blocks(job, blocks)


def _mismatch(worker: str, theirs: str, ours: str) -> DrawoddsError:
    return DrawoddsError(
        tr(
            "{worker} has {theirs}, but this is {ours}. Install the same code on every worker, "
            "and restart it.",
            worker=worker,
            theirs=theirs,
            ours=ours,
        )
    )


class ClusterPool:
    blocks_per_task = 16

    def __init__(self, job: Job, cluster: object, workers: int | None) -> None:
        self._job, self._threads = job, 1
        self._owned = ExitStack()
        self._client: Any = None
        self._cluster, self._workers = cluster, workers
        self._polled = 0.0

    def _connect(self) -> Any:
        cluster = self._cluster
        if isinstance(cluster, distributed.Client):
            return cluster
        if not isinstance(cluster, str):
            raise DrawoddsError(tr("cluster takes an address, 'local' or a distributed.Client"))
        if cluster == "local":
            cluster = self._owned.enter_context(
                distributed.LocalCluster(
                    n_workers=self._workers or usable_cores(),
                    threads_per_worker=1,
                    host="127.0.0.1",
                    dashboard_address=None,
                    scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
                    silence_logs=logging.CRITICAL,
                    preload=_IGNORE_CTRL_C,
                )
            )
        try:
            if isinstance(cluster, str):
                distributed.comm.get_address_host_port(cluster)  # a client would leak on a bad one
            client = distributed.Client(cluster, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError, AssertionError):
            raise DrawoddsError(
                tr(
                    "cannot reach a Dask scheduler at {cluster}. Start one with 'dask scheduler' "
                    "and give its address, as in tcp://127.0.0.1:8786, or use {--cluster:local}.",
                    cluster=quote(cluster),
                )
            ) from None
        self._owned.callback(client.close, timeout=_CONNECT_SECONDS)
        return client

    def tasks_in_flight(self) -> int:
        return 4 * self._threads

    def warm_up(self) -> None:
        self._client = self._connect()
        self._await_workers()
        for worker, theirs in self._client.run(_build_probe(), on_error="return").items():
            if isinstance(theirs, str) and theirs != _BUILD:
                raise _mismatch(tr("the worker {worker}", worker=worker), theirs, _BUILD)
            if not isinstance(theirs, str | OSError):  # a worker that just died is no obstacle
                raise _mismatch(
                    tr("the worker {worker}", worker=worker),
                    tr("another version of Python or Dask"),
                    _BUILD,
                )
        for task in [self.submit(range(0)) for _ in range(self._threads)]:
            self.result(task)

    def _await_workers(self) -> None:
        self._polled = time.monotonic()
        deadline = self._polled + _NO_WORKERS_SECONDS
        while not (threads := sum(self._client.nthreads().values())):
            if time.monotonic() > deadline:
                raise DrawoddsError(
                    tr("the cluster has no workers. Start some with 'dask worker'.")
                )
            time.sleep(_POLL_SECONDS)
        self._threads = threads

    def submit(self, blocks: range) -> Any:
        try:
            return self._client.submit(_run_checked, _BUILD, self._job, blocks, pure=False)
        except Exception as error:
            raise _failure(error) from error

    def result(self, task: Any) -> Tallies:
        # Dask's own timeout would cancel a transfer that its next call goes on to wait for.
        fetching = asyncio.run_coroutine_threadsafe(_fetch(task), self._client.loop.asyncio_loop)
        try:
            while True:
                if time.monotonic() > self._polled + 1:
                    self._await_workers()
                if futures.wait([fetching], _POLL_SECONDS).done:
                    return fetching.result()
        except DrawoddsError:
            raise
        except Exception as error:
            raise _failure(error) from error

    def close(self, *, wait: bool) -> None:
        closing = threading.Thread(target=self._release)
        closing.start()
        closing.join(_CLOSE_SECONDS if wait else 0)

    def _release(self) -> None:
        with suppress(OSError):
            self._owned.close()


async def _fetch(task: Any) -> Tallies:
    tallies: Tallies = await task
    return tallies


def _failure(error: Exception) -> DrawoddsError:
    return DrawoddsError(
        tr("the cluster failed: {name} {error}", name=type(error).__name__, error=quote(error))
    )
