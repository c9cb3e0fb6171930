"""Exact equities in hold'em, beside poker's own evaluators.

usage: equity.py [OMPEVAL_PROGRAM]

It needs poker-equity 0.1.1 installed. OMPEVAL_PROGRAM takes a range for each player, enumerates on
one thread, and prints the first player's equity and its seconds. Each figure is from a fresh
process, after a call that loads the kernels.
"""

import json
import sys

from measure import interleaved, run, table

HANDS = (["AhKh", "QsQd"], ["AhKh", "QsQd", "JcTc"])
RANGES = ["QQ+,AK", "22+,ATs+,KQs,AQo+"]
OURS = """
import json, sys, time
from drawodds import odds
arguments = json.loads(sys.argv[1])
odds("holdem", "equity", holds={"me": "2c3c", "you": "4d5h"})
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


def ours(**arguments):
    return sys.executable, "-c", OURS, json.dumps(arguments)


def equity(ompeval):
    rows = []
    for hands in (*HANDS, RANGES):
        seats = dict(zip("abc", hands, strict=False))
        known = {"range" if hands is RANGES else "holds": seats}
        lines = {"ours": ours(game="holdem", question="equity", deal="board=5", **known)}
        if ompeval:
            lines["OMPEval"] = *ompeval, *hands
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


if __name__ == "__main__":
    equity(sys.argv[1:2])
