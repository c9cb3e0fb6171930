"""Best play for points: how true the estimates are, and a race with mahjong-cpp."""

import argparse
import random
import re
import statistics
import time
from collections import Counter
from pathlib import Path

from measure import interleaved, run, table

from drawodds import play
from drawodds.importers.loader import load_game

HANDS = ("234578m1689p357s1z", "13579m2468p1357s1z")
PEER_DRAWS, WALLS = 17, 200_000


def timed(hand, **options):
    began = time.perf_counter()
    return play("riichi", hand, alone=True, **options), time.perf_counter() - began


def dealt_hands():
    """Each with a dora indicator."""
    deck = [card.name for card in load_game("riichi").cards for _ in range(card.copies)]
    shuffler = random.Random(1)
    while True:
        indicator, *hand = shuffler.sample(deck, 15)
        yield Counter(hand), indicator


def estimates(count):
    errors, hands = [], dealt_hands()
    while len(errors) < count:
        hand, indicator = next(hands)
        result = play("riichi", hand, dora=indicator, alone=True, verify=WALLS, seed=1)
        if result.estimate:
            errors.append(result.points / result.verified.points - 1)
    rows = [
        ("mean", f"{statistics.mean(errors):+.2%}"),
        ("largest", f"{max(errors, key=abs):+.2%}"),
        ("within 5%", sum(abs(error) <= 0.05 for error in errors)),
    ]
    table([f"Estimate over verified, {count} hands", ""], rows)


def race(program, hand, rounds):
    best, points = [], {}

    def ours():
        result, seconds = timed(hand, detours=1, draws=PEER_DRAWS)
        best.append(result.discards[0])
        return seconds

    def theirs():
        output = run(program, hand).output
        points.update(re.findall(r"discard (\w+) points ([\d.]+)", output))
        return int(re.search(r"time: (\d+) ms", output)[1]) / 1000

    own, other = interleaved({"ours": ours, "theirs": theirs}, rounds).values()
    times = f"{own:.2f} s", f"{other:.2f} s", f"{other / own:.1f}"
    return hand, *times, best[0].card, f"{best[0].points:.1f}", points[best[0].card]


def one_detour(program):
    rows = [race(program, hand, rounds) for hand, rounds in zip(HANDS, (7, 3), strict=True)]
    table(["Hand", "Ours", "Theirs", "Ratio", "Discard", "Our points", "Theirs"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--verified", type=int, default=50, help="estimates to verify")
    parser.add_argument(
        "--mahjong-cpp",
        type=Path,
        help=f"a program that takes a hand, searches {PEER_DRAWS} draws with one detour and no ura "
        "dora, and prints 'time: N ms' and each 'discard TILE points X'",
    )
    options = parser.parse_args()
    play("riichi", "123m456p789s11234z")  # load the kernels
    if options.verified:
        estimates(options.verified)
    if options.mahjong_cpp:
        one_detour(options.mahjong_cpp)


if __name__ == "__main__":
    main()
