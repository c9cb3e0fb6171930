"""A worker process: one request for each line of standard input, and one response for each."""

import importlib
import json
import os
import signal
import sys
import threading
import traceback
from queue import SimpleQueue

from drawodds.web.jobs import Job, run_job


def _listen(requests: SimpleQueue[bytes]) -> None:
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)  # the server has gone, so its work stops too


def main() -> None:
    signal.signal(
        signal.SIGINT, signal.SIG_IGN
    )  # Ctrl-C is for the server, which stops its workers
    for engine in ("drawodds.simulation.estimate", "drawodds.strategy.play"):
        importlib.import_module(engine)  # so that importing never makes a request look heavy
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    try:
        print("ready", flush=True)
        while request := requests.get():
            print("taken", flush=True)
            status, body = run_job(Job(*json.loads(request)))
            print(status, json.dumps(body, allow_nan=False), flush=True)
    except BrokenPipeError:
        pass
    except Exception:
        traceback.print_exc()
    os._exit(1)  # a normal exit aborts, since the listener holds standard input


if __name__ == "__main__":
    main()
