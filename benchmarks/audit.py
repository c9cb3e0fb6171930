"""How often `audit` raises a false alarm, how soon it catches a bad shuffle, and its speed.

    python benchmarks/audit.py [fair] [biased] [reach] [speed] [--logs N]

Every log goes through the command's own tests. Only the work that does not depend on the log is
shared between them.
"""

import argparse
import sys
import tempfile
from array import array
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from measure import DRAWODDS, interleaved, run, table

from drawodds.auditing.auditor import Auditor
from drawodds.auditing.questions import questions_for
from drawodds.games.situation import build_situation
from drawodds.importers.loader import load_game
from drawodds.importers.logs.hands import Log

DOUDIZHU = "doudizhu", (20, 17, 17)
BRIDGE = "bridge", (13, 13, 13, 13)
LANDS = "land=24,other=36", (7,)
HOLE_CARDS = "holdem", (2,)
FIVE_CARDS = "poker", (5,)
LENGTHS = (10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 2000, 5000)

random = np.random.default_rng(1)


@cache
def deck_of(name):
    copies = load_game(name).copies
    return np.repeat(np.arange(len(copies), dtype=np.int16), copies)


def as_log(game, deals):
    seats = {f"hand{number}": size for number, size in enumerate(game[1], 1)}
    cards = array("h", deals[:, : sum(game[1])].tobytes())
    return Log(seats, cards, range(1, len(deals) + 1), [""] * len(deals), [])


@cache
def auditor_of(game):
    log = as_log(game, fair(game, 1))
    sizes = [(seat, str(size)) for seat, size in log.seats.items()]
    loaded = load_game(game[0])
    situation = build_situation(loaded, sizes + [(seat, "0") for seat in loaded.common])
    return Auditor(situation, questions_for(situation, log, []), 0)


def audited(game, deals):
    return auditor_of(game).audit(as_log(game, deals))


def caught(game, shuffler, deals, logs):
    return np.mean([audited(game, shuffler(game, deals)).suspicious for _ in range(logs)])


def hands_of(game, deals):
    return np.split(deals[:, : sum(game[1])], np.cumsum(game[1])[:-1], axis=-1)


def fair(game, count):
    return random.permuted(np.tile(deck_of(game[0]), (count, 1)), axis=1)


def bombs(deals):
    total = 0
    for hand in hands_of(DOUDIZHU, deals):
        counts = (hand[:, :, None] == np.arange(15)).sum(axis=1)
        total = total + (counts == 4).sum(axis=1) + counts[:, 13:].all(axis=1)
    return total


def more_bombs(game, count, share=0.5):
    first, second = fair(game, count), fair(game, count)
    swapped = (random.random(count) < share) & (bombs(second) > bombs(first))
    return np.where(swapped[:, None], second, first)


def smoothed(game, count):
    """Of two hands, the one whose lands are nearer to the deck's share."""
    first, second = fair(game, count), fair(game, count)
    gaps = [abs((each[:, :7] == 0).sum(axis=1) - 2.8) for each in (first, second)]
    return np.where((gaps[1] < gaps[0])[:, None], second, first)


def riffled(game, count, riffles):
    """Sorted hands are stacked, riffled as Gilbert, Shannon and Reeds model it, and dealt round."""
    deals, seats = [fair(game, 1)[0]], len(game[1])
    for _ in range(count - 1):
        deck = np.sort(deals[-1].reshape(seats, -1), axis=1).ravel()
        packets = random.integers(2**riffles, size=len(deck))
        deck = deck[np.argsort(np.argsort(packets, kind="stable"))]
        deals.append(deck.reshape(-1, seats).T.ravel())
    return np.array(deals)


def staying(game, count, cards):
    deals = fair(game, count)
    for before, deal in pairwise(deals):
        moved = random.permutation(len(deal))[cards:]
        deal[:] = before
        deal[moved] = before[random.permutation(moved)]
    return deals


def few_states(game, count, states):
    """Each deal comes from one of so many seeds."""
    seeds, which = np.unique(random.integers(states, size=count), return_inverse=True)
    return fair(game, len(seeds))[which]


def cycling(game, count, period):
    return fair(game, min(period, count))[np.arange(count) % period]


def false_alarms(logs):
    rows, lengths = [], (3, 5, 10, 20, 50, 200, 2000)
    for game in (DOUDIZHU, BRIDGE, LANDS, HOLE_CARDS, FIVE_CARDS):
        row = [game[0]]
        for deals in lengths:
            row.append(f"{caught(game, fair, deals, logs):.1%}")
        rows.append(row)
    table(["Game", *(f"{deals:,} deals" for deals in lengths)], rows)


def bad_shuffles(logs):
    print(f"500 deals with more bombs: {caught(DOUDIZHU, more_bombs, 500, logs):.1%} caught\n")
    shufflers = {
        "Dou Dizhu: half the deals have the more bombs of two": (DOUDIZHU, more_bombs),
        "24 lands in 60: the smoother hand of two": (LANDS, smoothed),
        **{f"Bridge: {n} riffles": (BRIDGE, partial(riffled, riffles=n)) for n in (2, 3, 4, 5)},
        **{f"Bridge: {n} cards stay": (BRIDGE, partial(staying, cards=n)) for n in (1, 3)},
        "Bridge: a cycle of 256 deals": (BRIDGE, partial(cycling, period=256)),
        "Bridge: 65,536 seeds": (BRIDGE, partial(few_states, states=1 << 16)),
    }
    rows = []
    for name, (game, shuffler) in shufflers.items():
        likely = (n for n in LENGTHS if caught(game, shuffler, n, 10) >= 0.5)
        enough = next((n for n in likely if caught(game, shuffler, n, logs // 10) >= 0.8), None)
        rows.append([name, f"{enough:,}" if enough else f"over {LENGTHS[-1]:,}"])
    table(["Shuffler", "Deals to catch it 4 times in 5"], rows)


def stated_reach(logs):
    """Biases the bombs to just the mean that the report says it would show."""
    sample = 200_000
    base, most = bombs(fair(DOUDIZHU, sample)).mean(), bombs(more_bombs(DOUDIZHU, sample, 1)).mean()
    rows = []
    for deals in (200, 500, 2000):
        test = next(t for t in audited(DOUDIZHU, fair(DOUDIZHU, deals)).tests if t.name == "bombs")
        shuffler = partial(more_bombs, share=(test.detectable - base) / (most - base))
        share = caught(DOUDIZHU, shuffler, deals, logs // 2)
        rows.append(
            [f"{deals:,}", f"{test.expected:.3f}", f"{test.detectable:.3f}", f"{share:.0%}"]
        )
    table(["Deals", "Expected bombs", "Would show", "Caught"], rows)


def speed(_logs):
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log.csv"
        for game, deals in [(g, n) for g in ("doudizhu", "bridge") for n in (500, 10**4, 10**5)]:
            log.write_text(run(DRAWODDS, "deal", game, "--count", deals, "--csv").output)
            megabytes = run(DRAWODDS, "audit", game, log).megabytes
            rivals = {
                "audit": lambda game=game: run(DRAWODDS, "audit", game, log).seconds,
                "numpy": lambda: run(sys.executable, "-c", "import numpy").seconds,
            }
            seconds = interleaved(rivals, 5 if deals == 500 else 1)
            figures = f"{seconds['audit']:.2f}", f"{seconds['audit'] / seconds['numpy']:.0f}"
            rows.append([game, f"{deals:,}", *figures, f"{megabytes:.0f}"])
    table(["Game", "Deals", "Seconds", "Times `import numpy`", "MB"], rows)


PARTS = {"fair": false_alarms, "biased": bad_shuffles, "reach": stated_reach, "speed": speed}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--logs", type=int, default=1000)
    options = parser.parse_args()
    for part in options.parts:
        PARTS[part](options.logs)
