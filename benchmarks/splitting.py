"""`plays()` and `split` on one core, beside importing NumPy and the usual contest solution."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from measure import BASELINES, DRAWODDS, interleaved, run, table

from drawodds import simulate

ROUNDS = 5
HANDS = 1_000_000
CONTEST = """format = 1
extends = "doudizhu"
without.plays = ["plane_with_singles", "plane_with_pairs"]
"""
COMMANDS = (
    f"simulate doudizhu plays() --deal me=17 --trials {HANDS}",
    "split doudizhu 3444567889TJQKAA2",
    "split doudizhu 33457777899TJQKA2 --wild 7",
    "split doudizhu 334457777899TJQKAA2X --wild 7",
)


def seconds(*line):
    return run(*line).seconds


def whole_commands():
    rivals = {"import numpy": partial(seconds, sys.executable, "-c", "import numpy")}
    rivals |= {line: partial(seconds, DRAWODDS, *line.split()) for line in COMMANDS}
    times = interleaved(rivals, ROUNDS)
    rows = [(name, f"{t:.2f}", f"{t / times['import numpy']:.1f}") for name, t in times.items()]
    table(["Command", "Seconds", "Times the import"], rows)


def against_the_contest(program):
    """Under the contest's rules, both must find the same mean."""

    def ours(game):
        return simulate(game, "plays()", deal="me=17", trials=HANDS, threads=1, seed=1)

    mean = float(run(program, HANDS).output.split()[0])
    if abs(ours(CONTEST).answers[0].mean - mean) > 0.01:
        sys.exit("the means differ")
    rivals = {
        "chains.c": lambda: float(run(program, HANDS).output.split()[1]),
        "drawodds, with the contest's rules": lambda: ours(CONTEST).seconds,
        "drawodds, with all plays": lambda: ours("doudizhu").seconds,
    }
    times = interleaved(rivals, ROUNDS)
    rows = [(name, f"{t:.2f}", f"{t / times['chains.c']:.2f}") for name, t in times.items()]
    table([f"{HANDS:,} hands of 17", "Seconds", "Times the C"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        chains = Path(folder, "chains")
        run("cc", "-O3", "-march=native", BASELINES / "chains.c", "-o", chains)
        against_the_contest(chains)
    whole_commands()
