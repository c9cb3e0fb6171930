"""The routes and their guards, on a real server."""

import asyncio
import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import httpx
import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drawodds.games.presets import PRESETS
from drawodds.web import pool
from drawodds.web.jobs import Job, run_job

FLUSH = {"game": "poker", "question": "flush"}
ENDLESS = FLUSH | {"trials": 1e15}


def send(server, length, body=b""):
    """A request on a bare socket, whose answer is left unread."""
    address = urlsplit(server.address)
    connection = socket.create_connection((address.hostname, address.port), timeout=60)
    head = (
        f"POST /api/simulate HTTP/1.1\r\nHost: {address.netloc}\r\nContent-Length: {length}\r\n\r\n"
    )
    connection.sendall(head.encode() + body)
    return connection


@pytest.mark.parametrize(
    ("route", "arguments", "line"),
    [
        ("odds", FLUSH | {"deal": {"me": 7}}, ["poker", "flush", "--deal", "me=7"]),
        (
            "simulate",
            FLUSH | {"trials": 1e5, "seed": 1},
            ["poker", "flush", "--trials=1e5", "--seed=1"],
        ),
        (
            "play",
            {"game": "mahjong", "hand": "123m456p78s11122z"},
            ["mahjong", "123m456p78s11122z"],
        ),
    ],
)
def test_a_route_returns_the_commands_json(client, command, route, arguments, line):
    expected = json.loads(command(route, *line, "--json")[1])
    assert client.post(f"/api/{route}", json=arguments).json() == expected


def test_the_presets_are_listed(client):
    assert tuple(game["name"] for game in client.get("/api/games").json()["games"]) == (*PRESETS,)


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "example.test"},
        {"host": "localhost.example.test"},
        {"origin": "http://example.test"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    assert client.post("/api/odds", json=FLUSH, headers=headers).status_code == 403
    assert client.get("/", headers=headers).status_code == 403


def test_the_page_has_a_strict_policy(client):
    policy = client.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_a_request_can_name_no_file_and_no_cluster(client, tmp_path):
    deck = tmp_path / "deck.txt"
    deck.write_text("60 Secret\n")
    for game in (str(deck), "-"):
        response = client.post("/api/odds", json={"game": game, "question": "count()"})
        assert (response.status_code, response.json()["error"][:12]) == (400, "unknown game")
    response = client.post("/api/simulate", json=FLUSH | {"cluster": "local"})
    assert (response.status_code, "cluster" in response.text) == (400, True)


def test_a_large_body_is_refused_unread(server, client):
    with send(server, 2_000_000) as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")
    assert client.post("/api/odds", content=iter([b" " * 600_000] * 2)).status_code == 413


@pytest.mark.parametrize(
    "body", [b"", b"[1]", b"{}", b"\xff", b"[" * 100_000, b'{"game": NaN}'], ids=len
)
def test_a_bad_body_gets_a_400(client, body):
    response = client.post("/api/odds", content=body)
    assert (response.status_code, list(response.json())) == (400, ["error"])


def test_an_error_says_where(client):
    body = client.post("/api/odds", json=FLUSH | {"question": "1 + flsh"}).json()
    assert (body["text"], body["position"]) == ("1 + flsh", 4)


VALUES = st.recursive(
    st.sampled_from(
        [None, True, 0, 1, -1, 1.5, 1e400, 10**30, "", "me", "me=2", "Ah", "1m", "a=b", "\ud800"]
    ),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["me", "Ah", ""]), inner)
    ),
    max_leaves=3,
)
NAMES = (
    "game question hand deal holds seen given term tag exact seed trials threads goal draws verify"
)


@settings(max_examples=600)
@given(st.sampled_from(["odds", "simulate", "play"]), st.sampled_from(NAMES.split()), VALUES)
def test_any_value_of_any_argument_is_answered_or_refused(route, name, value):
    hand = {"game": "mahjong", "hand": "123m456p78s11122z", "exact": True}
    usual = {"odds": FLUSH, "simulate": FLUSH | {"trials": 10}, "play": hand}[route]
    status, body = run_job(Job(f"/api/{route}", usual | {name: value}))
    assert (status, "error" in body) in ((200, False), (400, True))
    assert json.loads(json.dumps(body, allow_nan=False)).keys() == body.keys()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline


def busy_seconds(server):
    def used():
        total = 0
        for worker in server.process.children():
            with suppress(psutil.Error):
                total += worker.cpu_times().user
        return total

    before = used()
    time.sleep(0.5)
    return abs(used() - before)


def test_endless_requests_hold_up_no_light_one_and_stop_with_their_clients(server, client):
    body = json.dumps(ENDLESS).encode()
    with ExitStack() as clients:
        for _ in range(pool.HEAVY_WORKERS + pool.MOST_WAITING):
            clients.enter_context(send(server, len(body), body))
        wait_until(lambda: busy_seconds(server) > 0.1)
        assert client.post("/api/simulate", json=ENDLESS).status_code == 429
        assert client.post("/api/odds", json=FLUSH).status_code == 200
    wait_until(lambda: busy_seconds(server) < 0.02)
    assert len(server.process.children()) == pool.LIGHT_WORKERS + pool.HEAVY_WORKERS


def test_a_request_that_runs_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(pool, "LIMIT_SECONDS", 0.5)

    async def scenario():
        workers = pool.WorkerPool()
        async with workers.running():
            with pytest.raises(pool.RefusedError, match="takes over"):
                await workers.run(Job("/api/simulate", ENDLESS), heavy=False)
            return await workers.run(Job("/api/odds", FLUSH), heavy=False)

    assert asyncio.run(scenario())[0] == 200


def test_listening_beyond_loopback_prints_a_warning():
    # The socket is only bound: the server is stopped before it accepts anything.
    code = (
        "import uvicorn; uvicorn.Server.run = lambda *_: None\n"
        "from drawodds.web.server import serve; serve('0.0.0.0', 0)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "open to other machines" in done.stderr


def test_a_port_in_use_is_named(server, refusal):
    assert "cannot listen" in refusal("serve", "--port", urlsplit(server.address).port)


@pytest.fixture(scope="module")
def impatient_port():
    code = (
        "from drawodds.web import app, connection, server\n"
        "connection.HEADER_SECONDS, app._READ_SECONDS = 0.5, 1.5\n"
        "server.serve('127.0.0.1', 0)"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as run:
        port = urlsplit(run.stdout.readline().split()[3]).port
        httpx.get(f"http://127.0.0.1:{port}/api/games", timeout=60, trust_env=False)
        yield port
        run.terminate()


@pytest.mark.parametrize(
    ("start", "drip", "reply"),
    [
        ("", "", b""),
        ("GET / HTTP/1.1\r\nHost: ", "x", b""),
        ("GET /api/games HTTP/1.1\r\nHost: localhost\r\n\r\nGET /", "x", b"200"),
        ("GET /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n\r\n", "x", b"200"),
        ("POST /api/odds HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n\r\n", " ", b"408"),
    ],
    ids=["silence", "headers", "second request", "unread body", "body"],
)
def test_a_client_that_never_finishes_is_dropped(impatient_port, start, drip, reply):
    received, deadline = b"", time.monotonic() + 30
    with socket.create_connection(("127.0.0.1", impatient_port), timeout=0.1) as connection:
        connection.sendall(start.encode())
        with suppress(ConnectionError):
            while True:
                assert time.monotonic() < deadline
                try:
                    if not (more := connection.recv(65536)):
                        break
                    received += more
                except TimeoutError:
                    connection.sendall(drip.encode())
    assert received[9:12] == reply


def test_a_log_is_never_a_files_name(tmp_path):
    (tmp_path / "log").write_text("land=3,other=4\n")
    status, body = run_job(
        Job("/api/audit", {"game": "land=24,other=36", "log": str(tmp_path / "log")})
    )
    assert (status, body["argument"]) == (400, "log")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("game", "pokr"),
        ("question", "flsh"),
        ("deal", "me=99"),
        ("holds", ["me=AhAh"]),
        ("seen", ["Zz"]),
        ("given", ["count(Z) > 1"]),
        ("range", ["you=XYZ"]),
        ("then", ["drow(1)"]),
        ("wild", "Zz"),
    ],
)
def test_a_refusal_names_the_argument_at_fault(name, value):
    status, body = run_job(Job("/api/odds", FLUSH | {"deal": "me=5,you=2", name: value}))
    assert (status, body.get("argument")) == (400, name)


def test_a_request_after_the_workers_were_killed_is_answered(server, client):
    for worker in server.process.children():
        worker.kill()
    assert client.post("/api/odds", json=FLUSH, timeout=60).status_code == 200
