"""Fifty clients with mixed requests, on a server that this starts on loopback."""

import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress

import httpx
import psutil
from measure import DRAWODDS, table

from drawodds.web.jobs import Job, run_job

CLIENTS, ROUNDS, REQUESTS_EACH = 50, 5, 8
REQUESTS = [
    ("/api/odds", {"game": "doudizhu", "question": "bombs >= 1"}),
    ("/api/odds", {"game": "bridge", "question": "any(fewest(by=suit) == 0)"}),
    ("/api/odds", {"game": "4 Bolt\n56 Rest\n", "question": "count(bolt)", "deal": "hand=7..12"}),
    ("/api/odds", {"game": "poker", "question": "flsh"}),
    ("/api/simulate", {"game": "poker", "question": "category", "trials": 1e6, "seed": 1}),
    ("/api/simulate", {"game": "doudizhu", "question": "rocket", "trials": 1e8, "seed": 2}),
    ("/api/play", {"game": "mahjong", "hand": "222567m34p33667s1z", "exact": True}),
    ("/api/play", {"game": "mahjong", "hand": "123m456p789s11234z"}),
]


def megabytes(server):
    total = 0
    for process in (server, *server.children()):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 2**20


async def one_round(address, expected, seed):
    outcomes, waits = Counter(), []

    async def client(number):
        chooser = random.Random(f"{seed} {number}")
        async with httpx.AsyncClient(
            base_url=address, timeout=120, trust_env=False, verify=False
        ) as http:
            for index in chooser.choices(range(len(REQUESTS)), k=REQUESTS_EACH):
                began = time.perf_counter()
                response = await http.post(REQUESTS[index][0], json=REQUESTS[index][1])
                waits.append(time.perf_counter() - began)
                right = [response.status_code, response.json()] == expected[index]
                outcomes["right" if right else f"wrong ({response.status_code})"] += 1

    await asyncio.gather(*map(client, range(CLIENTS)))
    return outcomes, statistics.median(waits)


def main():
    expected = json.loads(json.dumps([run_job(Job(*request)) for request in REQUESTS]))
    rows, wrong = [], 0
    with subprocess.Popen(
        [DRAWODDS, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            for number in range(1, ROUNDS + 1):
                outcomes, wait = asyncio.run(one_round(address, expected, number))
                wrong += outcomes.total() - outcomes["right"]
                memory = megabytes(psutil.Process(server.pid))
                rows.append((number, dict(outcomes), f"{wait:.2f} s", f"{memory:.0f} MB"))
        finally:
            server.terminate()
    table(["Round", "Responses", "Median wait", "Server and workers"], rows)
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
