"""Exact best choices: mulligans beside a plain recursion, video poker, and redraws of eight cards.

Each figure is from a fresh process on one core. The mulligans leave out the imports on both sides.
"""

import sys

from commands import compare
from measure import BASELINES, DRAWODDS, interleaved, run, table

MULLIGANS = """
import time
from drawodds import odds
odds("a=4,b=8", "count(a) >= 3", then=["mulligan(best)", "draw(1)"])
began = time.perf_counter()
result = odds(
    "plains=9,island=9,dual=6,key=4,cheap=8,other=24",
    # With `and`, its other reading would be counted too, which the recursion does not do.
    "min(count(plains or island or dual) >= 4, count(plains or dual) >= 2,"
    " count(island or dual) >= 1, count(key) >= 1, count(cheap) >= 1)",
    then=["mulligan(best)", "draw(3)"],
)
print(result.answers[0].fraction, time.perf_counter() - began)
"""
EIGHT_CARDS = """
import sys
from drawodds import DrawoddsError, odds, play
_, goal, redraws, *hand = sys.argv
then = ["redraw(best, most=5)"] * int(redraws)
try:
    if hand:
        chance = play("poker", *hand, goal=goal, then=then).value
    else:
        chance = odds("poker", goal, deal="me=8", then=then).answers[0].probability
    print(f"{chance:.4%}")
except DrawoddsError as error:
    if "too large" not in error.cause:
        raise
    print("past the budget")
"""
PAY = (
    "800 if category == 8 and count(rank >= T) == 5 else 50 if category == 8 else "
    "25 if category == 7 else 9 if category == 6 else 6 if category == 5 else "
    "category if category >= 2 else sets(2, rank >= J)"
)
REDRAWS = {"flush": 3, "straight": 1, "sets(3) >= 1 and sets(2) >= 2": 1}


def mulligans():
    fractions = set()

    def seconds(*arguments):
        fraction, taken = run(sys.executable, *arguments).output.split()
        fractions.add(fraction)
        return float(taken)

    rivals = {
        "ours": lambda: seconds("-c", MULLIGANS),
        "theirs": lambda: seconds(BASELINES / "best_mulligans.py"),
    }
    ours, theirs = interleaved(rivals, 5).values()
    if len(fractions) > 1:
        sys.exit(f"the values differ: {sorted(fractions)}")
    row = (
        "six kinds of card, three draws",
        f"{ours:.3f} s",
        f"{theirs:.3f} s",
        f"{theirs / ours:.1f}",
    )
    table(["Best mulligans", "drawodds", "Recursion over Fractions", "Times as fast"], [row])


def video_poker():
    numba = [sys.executable, "-c", "import numba"]
    rows = []
    for hand in ("JhQhKhJs4c", "2c5d8hJsKs"):
        ours = [DRAWODDS, "play", "poker", hand, "--goal", PAY, "--then", "redraw(best)"]
        rows.append(compare(f"`{hand}`", ours, numba, 5))
    table(["All holds, as a whole command", "drawodds", "Importing Numba", "Time ratio"], rows)


def eight_cards():
    rows = []
    for goal, redraws in REDRAWS.items():
        cells = []
        for hand in (["AhKh7h2c3d9s9cJd"], []):
            done = run(sys.executable, "-c", EIGHT_CARDS, goal, redraws, *hand)
            cells.append(f"{done.output.strip()}, {done.seconds:.1f} s, {done.megabytes:.0f} MB")
        rows.append([f"`{goal}`", redraws, *cells])
    table(["Eight poker cards", "Best redraws of five", "One hand", "All deals"], rows)


if __name__ == "__main__":
    mulligans()
    video_poker()
    eight_cards()
