"""The Python end of a browser's worker: what `web/app.py` is to the server."""

import json
import os
import time
from collections.abc import Callable, Collection
from urllib.parse import parse_qsl

from drawodds.base import limits, progress
from drawodds.base.language import speaking, tr
from drawodds.importers.facts.choice import default_file
from drawodds.results.data import Json
from drawodds.web.jobs import Job, field_labels, run_job, too_large

_LOOK_SECONDS = 0.15


class _Stopped(BaseException):
    pass


def answer(
    path: str, query: str, body: str, parts: Collection[str], is_stopped: Callable[[], bool]
) -> str:
    """JSON: a response's `status` and `data`; or the one of `parts` that it `needs` first."""
    asked = dict(parse_qsl(query, keep_blank_values=True))
    job = Job(path, json.loads(body), asked["lang"], field_labels(asked))
    next_look = time.monotonic() + _LOOK_SECONDS

    def look(_now: progress.Progress) -> None:
        nonlocal next_look
        if time.monotonic() > next_look:
            if is_stopped():
                raise _Stopped
            next_look = time.monotonic() + _LOOK_SECONDS

    progress.listeners[:] = [look]
    with speaking(job.language):
        return json.dumps(_reply(job, len(body.encode(errors="replace")), parts), allow_nan=False)


def _reply(job: Job, size: int, parts: Collection[str]) -> Json:
    if size > limits.FILE_BYTES:
        return {"status": 413, "data": {"error": too_large()}}
    decks = job.arguments.get("decks") or [job.arguments.get("game", "")]
    if "\n" in "".join(decks) and default_file() and not os.path.exists(default_file()):
        return {"needs": "cards"}
    try:
        status, data = run_job(job)
    except ModuleNotFoundError as error:
        if error.name not in parts:
            raise
        return {"needs": error.name}
    except MemoryError:
        cause = tr(
            "this needs more memory than a page may use. Ask for less, or use the command, which "
            "has no such limit."
        )
        return {"status": 422, "data": {"error": cause}}
    except _Stopped:
        return {"status": 499}
    return {"status": status, "data": data}
