"""A connection that drops a client who stalls. Uvicorn alone would wait for ever."""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

HEADER_SECONDS = 10


class Connection(H11Protocol):
    """A request must be in hand soon after connecting, and after each response.

    That also bounds the rest of a body that the last response did not read. The routes bound the
    bodies that they do read.
    """

    _patience: asyncio.TimerHandle

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._start_waiting()

    def on_response_complete(self) -> None:
        self._patience.cancel()
        self._start_waiting()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._patience.cancel()
        super().connection_lost(exc)

    def _start_waiting(self) -> None:
        self._patience = self.loop.call_later(HEADER_SECONDS, self._drop_if_stalled)

    def _drop_if_stalled(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()
