"""Compiled code checks no index, so every kernel is run once with the checks turned on."""

import os
import subprocess
import sys
from pathlib import Path

import drawodds

# The site's samples call every kernel. The rest are at the edges: a whole deck, an empty seat, and
# more draws than the wall has.
CHECKED_RUN = """
import numba, numpy as np, pytest
from drawodds import deal, play, simulate
from drawodds.kernels.lanes import load, store
from drawodds.site.compiling import run_samples

print(*(name for name, kernel in run_samples().items() if kernel.stats.cache_misses))

for scale in (1, 10**3, 10**6, 10**12):
    question = f"(category * {scale} if count(A) else run(1) - fewest()) // 2"
    simulate("poker", question, deal="a=7,b=0,c=45", given="count(K) != 2", trials=1000)
deal("doudizhu", count=300)
for goal in ("any", "ready", "seven-pairs"):
    play("mahjong", "234578m1689p357s1z", goal=goal, verify=100)
play("mahjong", "23m11z", seen="1114444m", exact=True, verify=100, draws=200)
for draws in (0, 1, 200):
    play("riichi", "123456789m13p119s", riichi="9m", draws=draws, verify=100)
play("a=4,b=4,c=4", "a=2,b=2", deal="hand=3", goal="most() == 4", verify=100)

with pytest.raises(IndexError):
    numba.njit(lambda rows: store(rows, 0, load(rows, 1)))(np.zeros((1, 256), np.int8))
"""


def test_every_kernel_stays_in_bounds(tmp_path):
    checked = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_OPT": "1"}  # the same checks, compiled sooner
    environment = os.environ | checked | {"NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", CHECKED_RUN], env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    sources = (path.read_text("utf-8") for path in Path(drawodds.__file__).parent.rglob("*.py"))
    assert len(done.stdout.split()) == sum(source.count("\n@kernel") for source in sources) > 0
