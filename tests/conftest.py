import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest
from hypothesis import HealthCheck, settings

from drawodds.cli.commands import run

os.environ.pop("DRAWODDS_CARDS", None)

# Only speed is excused: a first example may have to wait for a kernel to compile.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def command(capsys):
    """Runs a command line in this process, and returns its status, output and errors."""

    def run_line(*arguments):
        status = run(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run_line


@pytest.fixture
def refusal(command):
    """Runs a command line that must be refused, and returns the message."""

    def message(*arguments):
        status, output, errors = command(*arguments)
        assert (status, output) == (2, "")
        return errors

    return message


@pytest.fixture(scope="session")
def server():
    """`drawodds serve` on a free loopback port: its address and its process."""
    line = [sys.executable, "-m", "drawodds", "serve", "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        address = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        yield SimpleNamespace(address=address, process=psutil.Process(process.pid))
        process.terminate()


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.address, timeout=120, trust_env=False) as client:
        yield client


# Whole folders and files, which start processes or search for long. `make quick` leaves them out.
_SLOW = (
    "api/test_fuzz.py",
    "cli",
    "exact/test_steps.py",
    "kernels",
    "simulation/test_cluster.py",
    "simulation/test_sampling.py",
    "strategy/test_play.py",
    "strategy/test_play_rules.py",
    "strategy/test_points.py",
    "strategy/test_table.py",
    "strategy/test_calls.py",
    "test_docs.py",
    "web",
)


def pytest_collection_modifyitems(items):
    slow = [Path(__file__).parent / path for path in _SLOW]
    for item in items:
        if any(map(item.path.is_relative_to, slow)):
            item.add_marker("slow")
