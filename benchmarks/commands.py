"""Whole commands: how fast an exact answer starts, 100,000 contest hands, and first runs."""

import random
import sys
import tempfile
from pathlib import Path

from measure import DRAWODDS, interleaved, run, table

PLAIN_LOOP = """
import sys
from collections import Counter
with open(sys.argv[1]) as file:
    for case in range(1, int(file.readline()) + 1):
        line = file.readline().strip()
        tiles = Counter(line[at : at + 2] for at in range(0, len(line), 2))
        print(f"Case #{case}: {len(tiles)}")
"""


def compare(name, ours, theirs, rounds):
    rivals = {"ours": lambda: run(*ours).seconds, "theirs": lambda: run(*theirs).seconds}
    ours, theirs = interleaved(rivals, rounds).values()
    return name, f"{ours:.3f} s", f"{theirs:.3f} s", f"{ours / theirs:.2f}"


def first_run(*arguments):
    """With no compiled kernels, against importing the compiler."""

    def seconds():
        with tempfile.TemporaryDirectory() as cache:
            return run("env", f"NUMBA_CACHE_DIR={cache}", DRAWODDS, *arguments).seconds

    rivals = {"ours": seconds, "theirs": lambda: run(sys.executable, "-c", "import numba").seconds}
    ours, theirs = interleaved(rivals, 3).values()
    return f"first {arguments[0]}", f"{ours:.1f} s", f"{theirs:.3f} s", f"{ours / theirs:.0f}"


def main():
    tiles = [f"{number}{suit}" for suit in "mpsz" for number in range(1, 10)][:34] * 2
    shuffler = random.Random(1)
    hands = ["".join(shuffler.sample(tiles, 13)) for _ in range(100_000)]
    bombs = [DRAWODDS, "odds", "doudizhu", "bombs >= 1"]
    rows = [
        compare("bombs, against importing NumPy", bombs, [sys.executable, "-c", "import numpy"], 21)
    ]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "hands.txt")
        file.write_text("\n".join([str(len(hands)), *hands, ""]))
        ours, loop = [DRAWODDS, "chiitoitsu", file], [sys.executable, "-c", PLAIN_LOOP, file]
        rows.append(compare("100,000 hands, against a Counter loop", ours, loop, 7))
    rows.append(first_run("play", "mahjong", "234578m1689p357s1z"))
    rows.append(first_run("simulate", "doudizhu", "bombs >= 1"))
    table(["Work", "drawodds", "Baseline", "Time ratio"], rows)


if __name__ == "__main__":
    main()
