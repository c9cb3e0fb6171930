"""Exact equities in hold'em and Omaha, beside poker's own evaluators.

usage: equity.py [OMPEVAL_PROGRAM]

It needs poker-equity 0.1.1 installed. OMPEVAL_PROGRAM takes a range for each player, enumerates on
one thread, and prints the first player's equity and its seconds. Each figure is from a fresh
process. A "first" question follows one with other seats, which loads the kernels. A "later" one
follows the same question about other cards, and reuses its programs.
"""

import json
import sys

from measure import interleaved, run, table

# The game, the hands, and others for an earlier question.
MATCHES = (
    ("holdem", ["AhKh", "QsQd"], ["2c3c", "4d5h"]),
    ("holdem", ["AhKh", "QsQd", "JcTc"], ["2c3c", "4d5h", "9s9d"]),
    ("omaha", ["AhKsQd2c", "9c9d8s7s"], ["2c3c4h5h", "JdTd6s6c"]),
    ("holdem", ["QQ+,AK", "22+,ATs+,KQs,AQo+"], None),
)
OURS = """
import gc, json, sys, time
from drawodds import odds
game, option, hands, earlier = json.loads(sys.argv[1])
def equity(hands):
    return odds(game, "equity", deal="board=5", exact=True, **{option: dict(zip("abc", hands))})
mine, yours = ("2c3c", "4d5h") if game == "holdem" else ("2c3c6d7d", "4d5h8s9s")
odds(game, "equity", holds={"me": mine, "you": yours})
if earlier:
    equity(earlier)
gc.collect()  # or the objects of Numba's import would be swept on this question's clock
began = time.perf_counter()
print(equity(hands).answers[0].mean, time.perf_counter() - began)
"""
POKER_EQUITY = """
import sys, time, poker_equity
game, *hands = sys.argv[1:]
poker_equity.exact_from_text(game, hands, "4s5s6d")
began = time.perf_counter()
result = poker_equity.exact_from_text(game, hands)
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


def ours(*arguments):
    return sys.executable, "-c", OURS, json.dumps(arguments)


def equity(ompeval):
    rows = []
    for game, hands, earlier in MATCHES:
        lines = {"first": ours(game, "holds" if earlier else "range", hands, None)}
        if earlier:
            lines["later"] = ours(game, "holds", hands, earlier)
            lines["poker-equity"] = sys.executable, "-c", POKER_EQUITY, game, *hands
        if ompeval and game == "holdem":
            lines["OMPEval"] = *ompeval, *hands
        times = race(lines, 7)
        own = [times[name] for name in ("first", "later") if name in times]
        peers = [
            f"{1000 * times[name]:,.1f} ms: {', '.join(f'{times[name] / n:.2f}' for n in own)}"
            if name in times
            else ""
            for name in ("poker-equity", "OMPEval")
        ]
        against = " against ".join(f"`{hand}`" for hand in hands)
        rows.append([against, ", ".join(f"{1000 * each:,.1f} ms" for each in own), *peers])
    table(["Exact equity", "First, later", "poker-equity, and ratios", "OMPEval, and ratios"], rows)


if __name__ == "__main__":
    equity(sys.argv[1:2])
