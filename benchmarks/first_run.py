"""The first run on a machine, which compiles its kernels, beside the first release's.

usage: first_run.py RELEASED_SOURCE, the `src` folder of commit 8dd4823
"""

import sys
import tempfile
from functools import partial

from measure import DRAWODDS, interleaved, run, table

COMMANDS = [
    ["play", "mahjong", "234578m1689p357s1z"],
    ["simulate", "doudizhu", "bombs >= 1"],
]


def seconds(command, source):
    with tempfile.TemporaryDirectory() as cache:
        settings = f"NUMBA_CACHE_DIR={cache}", f"PYTHONPATH={source}"
        return run("env", *settings, DRAWODDS, *command).seconds


if __name__ == "__main__":
    rows, (released,) = [], sys.argv[1:]
    for command in COMMANDS:
        rivals = {source: partial(seconds, command, source) for source in ("", released)}
        now, then = interleaved(rivals, 3).values()
        rows.append((" ".join(command), f"{now:.1f} s", f"{then:.1f} s", f"{now / then:.2f}"))
    table(["First run", "drawodds", "Commit 8dd4823", "Time ratio"], rows)
