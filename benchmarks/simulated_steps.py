"""Simulated steps on one core: London mulligans beside C, and some wider decks. Needs `cc`."""

import tempfile
from functools import partial
from pathlib import Path

from measure import BASELINES, interleaved, run, table

from drawodds import simulate

ROUNDS = 5
LONDON = ["mulligan(2 <= count(land) <= 5, prefer=count(land))", "draw(2)"]
WIDER = [
    ("poker", "category", "me=5", ["redraw(prefer=category, most=5)"], 1e6),
    ("doudizhu", "count()", "me=0", ["draw(until=bombs >= 1)"], 5e6),
    ("mahjong", "shanten", "me=13", ["draw(1)", "discard(most=1, prefer=-shanten)"], 3e5),
]


def rate(game, question, deal, then, trials):
    result = simulate(game, question, deal=deal, then=then, trials=trials, threads=1)
    return result.dealt / result.seconds


def millions(games_a_second):
    return f"{games_a_second / 1e6:,.1f} M"


def against_c(program):
    run("cc", "-O3", "-march=native", BASELINES / "mulligan.c", "-o", program)
    rivals = {
        "drawodds": partial(rate, "land=24,other=36", "count(land) >= 3", "hand=7", LONDON, 5e7),
        "mulligan.c": lambda: float(run(program).output.split()[-2]),
    }
    rates = interleaved(rivals, ROUNDS)
    rows = [(name, millions(r), f"{rates['drawodds'] / r:.2f}") for name, r in rates.items()]
    table(["Program", "Games a second", "drawodds is faster by"], rows)


def wider_decks():
    rows = [(case[0], ", ".join(case[3]), millions(rate(*case))) for case in WIDER]
    table(["Game", "Steps", "Games a second"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        against_c(Path(folder) / "mulligan")
    wider_decks()
