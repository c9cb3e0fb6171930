"""What the benchmarks share: running programs, interleaving rivals, and printing tables."""

import compileall
import importlib.util
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

# As after an installation, no run should spend its time compiling Python.
compileall.compile_dir(importlib.util.find_spec("drawodds").submodule_search_locations[0], quiet=1)

BASELINES = Path(__file__).parent / "baselines"
DRAWODDS = Path(sys.executable).with_name("drawodds")


class Finished(NamedTuple):
    output: str
    seconds: float
    megabytes: float  # peak resident memory


def run(*line, stdin="", folder=None, one_core=True):
    began = time.perf_counter()
    core = {max(os.sched_getaffinity(0))}
    process = subprocess.Popen(
        list(map(str, line)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=folder,
        preexec_fn=(lambda: os.sched_setaffinity(0, core)) if one_core else None,
    )
    process.stdin.write(stdin)
    process.stdin.close()
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{line[0]} ended with status {process.returncode}")
    return Finished(output, time.perf_counter() - began, usage.ru_maxrss / 1024)


def interleaved(rivals, rounds):
    """Each rival's median figure. They take turns, so a noisy moment hurts them all alike."""
    figures = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, measure in rivals.items():
            figures[name].append(measure())
    return {name: statistics.median(each) for name, each in figures.items()}


def table(headings, rows):
    for row in (headings, ["---"] * len(headings), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)
