"""`shanten` on one core: counting beside importing Numba, and simulation beside xiangting."""

import sys
import time
from functools import partial

import numpy as np
import xiangting
from measure import DRAWODDS, interleaved, run, table

from drawodds import simulate

ROUNDS = 5
HANDS = 100_000


def seconds(*line):
    return run(*line).seconds


def exact_table():
    rivals = {"import numba": partial(seconds, sys.executable, "-c", "import numba")}
    for size in (13, 14):
        line = DRAWODDS, "odds", "mahjong", "shanten", "--deal", f"me={size}", "--exact"
        rivals[f"The table for {size} tiles"] = partial(seconds, *line)
    times = interleaved(rivals, ROUNDS)
    rows = [(name, f"{t:.2f}", f"{t / times['import numba']:.1f}") for name, t in times.items()]
    table(["Command", "Seconds", "Times the import"], rows)


def our_rate():
    result = simulate("mahjong", "shanten", deal="me=14", trials=200 * HANDS, threads=1)
    return result.dealt / result.seconds


def their_rate(hands):
    """Its hands are dealt beforehand, while our time includes the dealing."""
    distance, players = xiangting.calculate_replacement_number, xiangting.PlayerCount.FOUR
    began = time.perf_counter()
    for hand in hands:
        distance(hand, players)
    return len(hands) / (time.perf_counter() - began)


def simulation():
    hands = np.random.default_rng(1).multivariate_hypergeometric([4] * 34, 14, HANDS).tolist()
    rates = interleaved({"drawodds": our_rate, "xiangting": partial(their_rate, hands)}, ROUNDS)
    rows = [(name, f"{r / 1e6:.2f} M", f"{rates['drawodds'] / r:.1f}") for name, r in rates.items()]
    table(["Program", "Hands a second", "drawodds is faster by"], rows)


if __name__ == "__main__":
    exact_table()
    simulation()
