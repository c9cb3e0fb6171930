"""Exact answers beside icepool 2.2, and how they grow. Needs Python 3.12+ with icepool installed.

Each figure is from a fresh process, without its imports or the loading of the game.
"""

import runpy
import statistics
import subprocess
import sys
from functools import partial

from measure import BASELINES, interleaved, run, table

ICEPOOL = BASELINES / "icepool_questions.py"
GIVE_UP_SECONDS = 60
OURS = """
import sys, time, gmpy2
from drawodds import odds
from drawodds.importers.loader import load_game
game = load_game(sys.argv[1])
began = time.perf_counter()
answer = odds(game, sys.argv[2], deal=sys.argv[3] or None, exact=True).answers[0]
print(answer.fraction, time.perf_counter() - began)
"""


def ours(game, question, deal, first=""):
    finished = run(sys.executable, "-c", first + OURS, game, question, deal or "")
    fraction, seconds = finished.output.split()
    return fraction, float(seconds), finished.megabytes


def race(name, game, question, deal):
    """Our seconds and icepool's. Where icepool finishes, the fractions must agree."""
    try:
        line = [sys.executable, ICEPOOL, name]
        first = subprocess.run(
            line, capture_output=True, text=True, timeout=GIVE_UP_SECONDS, check=True
        )
    except subprocess.TimeoutExpired:
        return statistics.median(ours(game, question, deal)[1] for _ in range(3)), GIVE_UP_SECONDS
    fraction, seconds = first.stdout.split()
    if ours(game, question, deal)[0] != fraction:
        sys.exit(f"{name}: the fractions differ")
    rivals = {
        "ours": lambda: ours(game, question, deal)[1],
        "theirs": lambda: float(run(*line).output.split()[1]),
    }
    return interleaved(rivals, 9 if float(seconds) < 0.2 else 3).values()


def growth():
    def ranks(count):
        return ",".join(f"r{rank}=4" for rank in range(count))

    cases = [
        (
            "count(a) >= 2 and count(b) >= 1",
            lambda n: (f"a={24 * n},b={4 * n},c={32 * n}", f"me={7 * n}"),
        ),
        ("sets(4) >= 1", lambda n: (ranks(13 * n), f"me={17 * n}")),
        ("sets(2)", lambda n: (ranks(13 * n), f"me={17 * n}")),
        ("run(1) >= 5", lambda n: (ranks(13 * n), f"me={17 * n}")),
        ("any(sets(4) >= 1)", lambda n: (ranks(13 * n), f"a={13 * n},b={13 * n}")),
    ]
    rows = []
    for question, situation in cases:
        row = [f"`{question}`"]
        for game, deal in map(situation, (1, 10)):
            _, seconds, megabytes = sorted(map(partial(ours, game, question), [deal] * 3))[1]
            row.append(f"{deal}: {1000 * seconds:,.1f} ms, {megabytes:.0f} MB")
        rows.append(row)
    table(["Question", "52 or 60 cards", "Ten times the deck and hands"], rows)


def integer_types(game, question, deal):
    """Whether gmpy2 earns its place: the same fold on other big integers."""
    swap = "from drawodds.exact.fold import polynomials; polynomials.integers_for = lambda _: "
    types = {"gmpy2": "", "Python's int": swap + "int"}
    rivals = {name: lambda t=t: ours(game, question, deal, t)[1] for name, t in types.items()}
    table(
        ["Integers", "Time"], [(name, f"{s:.2f} s") for name, s in interleaved(rivals, 3).items()]
    )


def main():
    questions = runpy.run_path(str(ICEPOOL))
    for group in ("ONE_HAND", "TABLE"):
        times = {name: tuple(race(name, *row[:3])) for name, row in questions[group].items()}
        mean = statistics.geometric_mean(theirs / own for own, theirs in times.values())
        rows = [
            (name, f"{1000 * own:,.1f} ms", f"{1000 * theirs:,.1f} ms", f"{theirs / own:.1f}")
            for name, (own, theirs) in times.items()
        ]
        table(
            ["Question", "drawodds", "icepool", "Ratio"],
            [*rows, ("geometric mean", "", "", f"{mean:.1f}")],
        )
    growth()
    integer_types(*questions["TABLE"]["any-six-alike"][:3])


if __name__ == "__main__":
    main()
