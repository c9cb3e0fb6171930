"""A bounded pool of worker processes. Work in a process can be stopped at any moment.

Requests run in one of two lanes, so that heavy ones never hold up light ones. A request that
outlasts the light lane moves to the heavy one: at once if it has room, or else by starting again.
"""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from drawodds.base.language import tr
from drawodds.web.jobs import Job

LIGHT_WORKERS = HEAVY_WORKERS = 2
MOST_WAITING = 64  # in each lane
LIGHT_SECONDS = 1.0
LIMIT_SECONDS = 60.0

_LONGEST_RESPONSE = 1 << 28
_WARM_UPS = (
    Job("/api/simulate", {"game": "poker", "question": "flush", "trials": 1}),
    Job("/api/play", {"game": "mahjong", "hand": "123m456p789s1134z", "detours": 1}),
    Job("/api/split", {"game": "doudizhu", "hand": "34567QQ"}),
    Job("/api/solve", {"game": "doudizhu", "hands": ["3TTKAA", "TTJJQKA"]}),
)

Reply = tuple[int, bytes]


class RefusedError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def _stopped() -> RefusedError:
    return RefusedError(503, tr("the worker stopped before it could answer"))


class _Lane:
    def __init__(self, workers: int) -> None:
        self.places, self._waiting = asyncio.Semaphore(workers), 0

    async def enter(self) -> None:
        if self._waiting >= MOST_WAITING:
            raise RefusedError(429, tr("the server is busy. Try again in a moment."))
        self._waiting += 1
        try:
            await self.places.acquire()
        finally:
            self._waiting -= 1


class WorkerPool:
    def __init__(self) -> None:
        self._light, self._heavy = _Lane(LIGHT_WORKERS), _Lane(HEAVY_WORKERS)
        self._idle: asyncio.LifoQueue[Process] = asyncio.LifoQueue()
        self._processes: set[Process] = set()
        self._chores: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        for _ in range(LIGHT_WORKERS + HEAVY_WORKERS):
            self._in_background(self._start_worker())
        self._in_background(self._compile_kernels())
        try:
            yield
        finally:
            while self._chores:
                chore = self._chores.pop()
                chore.cancel()
                await asyncio.wait([chore])
            for process in list(self._processes):
                await self._stop(process)

    async def run(self, job: Job, *, heavy: bool) -> Reply:
        """Cancelling this stops the work."""
        line = json.dumps(job).encode() + b"\n"
        for attempt in range(LIGHT_WORKERS + HEAVY_WORKERS + 2):  # every worker may have died
            if reply := await self._attempt(line, self._heavy if heavy or attempt else self._light):
                return reply
        raise _stopped()

    async def _attempt(self, line: bytes, lane: _Lane) -> Reply | None:
        """The reply, or None if the work must start again in the heavy lane."""
        await lane.enter()
        try:
            worker = await self._idle.get()
            exchange = asyncio.create_task(self._exchange(worker, line))
            try:
                if lane is self._light:
                    await asyncio.wait([exchange], timeout=LIGHT_SECONDS)
                    if exchange.done() or self._heavy.places.locked():
                        return exchange.result() if exchange.done() else None
                    await self._heavy.places.acquire()
                    lane.places.release()
                    lane = self._heavy
                await asyncio.wait([exchange], timeout=LIMIT_SECONDS)
                if not exchange.done():
                    raise RefusedError(
                        422,
                        tr(
                            "this takes over the {limit:.0f} seconds that a request may use. Ask "
                            "for less, or use the command, which has no such limit.",
                            limit=LIMIT_SECONDS,
                        ),
                    )
                return exchange.result()
            finally:
                if exchange.done() and not exchange.exception() and exchange.result():
                    self._idle.put_nowait(worker)
                else:
                    exchange.cancel()
                    self._in_background(self._replace(worker))
        finally:
            lane.places.release()

    @staticmethod
    async def _exchange(worker: Process, line: bytes) -> Reply | None:
        """None if the worker had died before the request came."""
        assert worker.stdin
        assert worker.stdout
        taken = b""
        with suppress(OSError, ValueError):
            worker.stdin.write(line)
            await worker.stdin.drain()
            taken = await worker.stdout.readline()
            status, body = (await worker.stdout.readline()).split(b" ", 1)
            return int(status), body
        if taken:
            raise _stopped()
        return None

    async def _start_worker(self) -> None:
        worker = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "drawodds.web.worker"),
            stdin=PIPE,
            stdout=PIPE,
            limit=_LONGEST_RESPONSE,
            start_new_session=True,  # Ctrl-C is for the server, which stops its workers
        )
        self._processes.add(worker)
        assert worker.stdout
        if not await worker.stdout.readline():
            await asyncio.sleep(1)  # it will be replaced, but not in a tight loop
        self._idle.put_nowait(worker)

    async def _stop(self, worker: Process) -> None:
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.wait()
        self._processes.discard(worker)

    async def _replace(self, worker: Process) -> None:
        await self._stop(worker)
        await self._start_worker()

    async def _compile_kernels(self) -> None:
        """A client that gives up would stop a compile, so the first one belongs to no client."""
        for job in _WARM_UPS:
            with suppress(RefusedError):
                await self.run(job, heavy=True)

    def _in_background(self, chore: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)
