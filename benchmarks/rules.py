"""Exact answers under real rules, beside poker's evaluators and the first release.

usage: rules.py OMPEVAL_PROGRAM RELEASED_SOURCE

It needs poker-equity 0.1.1 installed. OMPEVAL_PROGRAM takes a range for each player, enumerates on
one thread, and prints the first player's equity and its seconds. RELEASED_SOURCE is the `src`
folder of commit 8dd4823. Each figure is from a fresh process, after calls that load the kernels.
"""

import json
import statistics
import sys

from measure import interleaved, run, table

HANDS = (["AhKh", "QsQd"], ["AhKh", "QsQd", "JcTc"])
RANGES = ["QQ+,AK", "22+,ATs+,KQs,AQo+"]
LARGE = (
    ("poker", "category", "me=7"),
    ("doudizhu2", "sum(bombs)", None),
    ("guandan", "sum(natural_bombs)", None),
)
OURS = """
import json, sys, time
sys.path[:0] = sys.argv[2:]
from drawodds import odds
arguments = json.loads(sys.argv[1])
if not sys.argv[2:]:
    odds("holdem", "equity", holds={"me": "2c3c", "you": "4d5h"})
    odds("poker", "category", deal="me=6")
began = time.perf_counter()
mean = odds(**arguments, exact=True).answers[0].mean
print(mean, time.perf_counter() - began)
"""
POKER_EQUITY = """
import sys, time, poker_equity
poker_equity.exact_from_text("holdem", ["2c3c", "4d5h"], "AsKsQs")
began = time.perf_counter()
result = poker_equity.exact_from_text("holdem", sys.argv[1:])
print(result["players"][0]["equity"], time.perf_counter() - began)
"""


def race(lines, rounds):
    """Each program's seconds. They must all print the same value first."""
    values = []

    def seconds(line):
        value, taken = map(float, run(*line).output.split())
        values.append(value)
        return taken

    times = interleaved({n: lambda line=line: seconds(line) for n, line in lines.items()}, rounds)
    if max(values) - min(values) > 1e-9:
        sys.exit(f"the values differ: {sorted(set(values))}")
    return times


def ours(*source, **arguments):
    return sys.executable, "-c", OURS, json.dumps(arguments), *source


def equity(ompeval):
    rows = []
    for hands in (*HANDS, RANGES):
        seats = dict(zip("abc", hands, strict=False))
        known = {"range" if hands is RANGES else "holds": seats}
        lines = {
            "ours": ours(game="holdem", question="equity", deal="board=5", **known),
            "OMPEval": (ompeval, *hands),
        }
        if hands is not RANGES:
            lines["poker-equity"] = sys.executable, "-c", POKER_EQUITY, *hands
        times = race(lines, 5)
        peers = [
            f"{1000 * times[name]:,.1f} ms: {times[name] / times['ours']:.2f}"
            if name in times
            else ""
            for name in ("poker-equity", "OMPEval")
        ]
        rows.append(
            [
                " against ".join(f"`{hand}`" for hand in hands),
                f"{1000 * times['ours']:,.1f} ms",
                *peers,
            ]
        )
    table(["Exact equity", "drawodds", "poker-equity, and ratio", "OMPEval, and ratio"], rows)


def large_counts(released):
    rows, ratios = [], []
    for game, question, deal in LARGE:
        arguments = {"game": game, "question": question, "deal": deal}
        now, then = race(
            {"now": ours(**arguments), "then": ours(released, **arguments)}, 3
        ).values()
        ratios.append(then / now)
        rows.append(
            [
                f"{game} `{question}` {deal or ''}",
                f"{now:.3f} s",
                f"{then:.2f} s",
                f"{then / now:.1f}",
            ]
        )
    mean = ["geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}"]
    table(["Question", "drawodds", "Commit 8dd4823", "Ratio"], [*rows, mean])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    equity(sys.argv[1])
    large_counts(sys.argv[2])
