"""Running a job to its end: a bounded number of tasks in flight, added up in block order."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr
from drawodds.kernels.host import executor, usable_cores
from drawodds.simulation.blocks import Job, Tallies, run_blocks

MOST_VALUES = 100_000
_POLL_SECONDS = 0.1  # an endless wait would not see Ctrl-C on every system


class Pool(Protocol):
    """Where blocks run."""

    blocks_per_task: int

    def tasks_in_flight(self) -> int: ...
    def warm_up(self) -> None: ...
    def submit(self, blocks: range) -> Any: ...
    def result(self, task: Any) -> Tallies: ...
    def close(self, *, wait: bool) -> None: ...


class Run(NamedTuple):
    tallies: Tallies
    dealt: int
    seconds: float
    finished: bool


class ThreadPool:
    blocks_per_task = 1

    def __init__(self, job: Job, threads: int | None) -> None:
        self._job, self._threads = job, threads or usable_cores()
        self._executor = executor(self._threads)

    def tasks_in_flight(self) -> int:
        return 4 * self._threads

    def warm_up(self) -> None:
        # Compiling on another thread leaves this one free to see Ctrl-C.
        self.result(self.submit(range(0)))

    def submit(self, blocks: range) -> Future[Tallies]:
        return self._executor.submit(run_blocks, self._job, blocks)

    def result(self, task: Future[Tallies]) -> Tallies:
        while True:
            with suppress(TimeoutError):
                return task.result(_POLL_SECONDS)

    def close(self, *, wait: bool) -> None:
        self._executor.shutdown(wait=wait, cancel_futures=True)


def _tasks(job: Job, blocks_per_task: int, *, checked: bool) -> Iterator[tuple[range, bool]]:
    """Each task's blocks, and whether a checkpoint follows.

    Checkpoints depend on the block number alone, so a run stops at the same one on any pool.
    """
    start, checkpoint = 0, 1 if checked else job.blocks
    while start < job.blocks:
        end = min(start + blocks_per_task, checkpoint, job.blocks)
        yield range(start, end), checked and end == checkpoint
        if end == checkpoint:
            checkpoint += checkpoint // 16 + 1
        start = end


def run_job(
    job: Job,
    pool: Pool,
    is_enough: Callable[[Tallies, int], bool] | None = None,
    progress: Callable[[Tallies, int], None] | None = None,
) -> Run:
    """Run until the trials are done, `is_enough` says so, or Ctrl-C cuts the run short."""
    # One assignment moves both on, so an interrupt never leaves a block half counted.
    done = job.no_tallies(), 0
    finished = interrupted = False
    began = time.perf_counter()
    tasks = _tasks(job, pool.blocks_per_task, checked=is_enough is not None)
    flying: deque[tuple[Any, range, bool]] = deque()
    try:
        pool.warm_up()
        began = time.perf_counter()
        while not finished:
            while len(flying) < pool.tasks_in_flight() and (task := next(tasks, None)):
                flying.append((pool.submit(task[0]), *task))
            future, blocks, checkpoint = flying.popleft()
            tallies = [old + new for old, new in zip(done[0], pool.result(future), strict=True)]
            done = tallies, min(blocks.stop * job.block_deals, job.trials)
            if max(tally.seen for tally in tallies) > MOST_VALUES:
                raise TooLargeError(
                    tr(
                        "the question takes over {limit:,} different values. Compare it with a "
                        "number, or group its values with //.",
                        limit=MOST_VALUES,
                    )
                )
            if progress:
                progress(*done)
            finished = done[1] == job.trials or bool(checkpoint and is_enough and is_enough(*done))
    except KeyboardInterrupt:
        interrupted = True
    finally:
        seconds = time.perf_counter() - began
        flying.clear()
        pool.close(wait=not interrupted)
    return Run(*done, seconds, finished)
