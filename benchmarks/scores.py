"""Riichi scores beside the `mahjong` package's, on seeded winning hands with every yaku."""

import argparse
import sys
import time
from pathlib import Path

import numba
from measure import table

from drawodds.mahjong.scoring import score
from drawodds.strategy.mahjong.quick_score import quick_grades

sys.path.append(str(Path(__file__).parents[1]))
from tests.helpers.winning_hands import (
    EVERY_YAKU,
    figures,
    kernel_arguments,
    quick,
    their_score,
    winning_hands,
    yaku_seen,
)


@numba.njit
def all_grades(arguments):
    total = 0
    for held, won, conditions in arguments:
        total += sum(quick_grades(held, won, conditions))
    return total


def timed(work):
    began = time.process_time()
    return work(), time.process_time() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=14)
    options = parser.parse_args()
    wins = winning_hands(options.hands, options.seed)
    theirs, their_seconds = timed(lambda: list(map(their_score, wins)))
    ours, our_seconds = timed(lambda: [score(*win.arguments) for win in wins])
    arguments = numba.typed.List(
        kernel_arguments(win.tiles, win.winning_tile, win.conditions) for win in wins
    )
    quick_seconds = sorted(timed(lambda: all_grades(arguments))[1] for _ in range(5))[2]

    for win, their, own in zip(wins, theirs, ours, strict=True):
        points = quick(*win.arguments)
        if figures(own) != their or points != (own.points if own else 0):
            sys.exit(f"{win}: the package gives {their}, score {own}, and the kernel {points}")
    seen = yaku_seen(wins, ours)
    if missing := EVERY_YAKU - set(seen):
        sys.exit(f"no hand has these (yaku, closed): {sorted(missing)}")
    print(f"All {len(wins):,} hands agree, of which {ours.count(None):,} have no yaku.")
    print(f"Each yaku occurs at least {min(seen.values())} times, open and closed where it can.\n")
    rivals = {"mahjong": their_seconds, "`score`": our_seconds, "`quick_grades`": quick_seconds}
    table(
        ["Scorer", "Time for a hand", "Ratio"],
        [
            (name, f"{1e6 * seconds / len(wins):.3f} µs", f"{their_seconds / seconds:,.1f}")
            for name, seconds in rivals.items()
        ],
    )


if __name__ == "__main__":
    main()
