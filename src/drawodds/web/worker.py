"""A worker process: one request for each line of standard input, and one response for each."""

import importlib
import json
import os
import sys
import threading
from queue import SimpleQueue

from drawodds.web.jobs import Job, run_job


def _listen(requests: SimpleQueue[bytes]) -> None:
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)  # the server has gone, so its work stops too


def main() -> None:
    for engine in ("drawodds.simulation.estimate", "drawodds.strategy.play"):
        importlib.import_module(engine)  # so that importing never makes a request look heavy
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    print("ready", flush=True)
    while True:
        status, body = run_job(Job(*json.loads(requests.get())))
        print(status, json.dumps(body, allow_nan=False), flush=True)


if __name__ == "__main__":
    main()
