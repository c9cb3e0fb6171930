"""Best play for points: default runs on dealt hands, the estimates' truth, and mahjong-cpp."""

import argparse
import random
import re
import resource
import statistics
import time
from collections import Counter
from pathlib import Path

from measure import run, table

from drawodds import play
from drawodds.games.loader import load_game

HANDS = ("234578m1689p357s1z", "13579m2468p1357s1z")
PEER_DRAWS, WALLS = 17, 200_000


def timed(hand, **options):
    began = time.perf_counter()
    return play("riichi", hand, **options), time.perf_counter() - began


def dealt_hands():
    """Each with a dora indicator."""
    deck = [card.name for card in load_game("riichi").cards for _ in range(card.copies)]
    shuffler = random.Random(1)
    while True:
        indicator, *hand = shuffler.sample(deck, 15)
        yield Counter(hand), indicator


def default_runs(count):
    seconds, detours = [], Counter()
    for _, (hand, indicator) in zip(range(count), dealt_hands(), strict=False):
        result, spent = timed(hand, dora=indicator)
        seconds.append(spent)
        detours[result.detours] += result.points is not None
    rows = [
        ("valued", detours.total()),
        ("median time", f"{statistics.median(seconds):.2f} s"),
        ("worst time", f"{max(seconds):.2f} s"),
        ("peak memory", f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"),
        ("with two detours, one, none", f"{detours[2]}, {detours[1]}, {detours[None]}"),
    ]
    table([f"{count} dealt hands", ""], rows)


def estimates(count):
    errors, hands = [], dealt_hands()
    while len(errors) < count:
        hand, indicator = next(hands)
        result = play("riichi", hand, dora=indicator, verify=WALLS, seed=1)
        if result.estimate:
            errors.append(result.points / result.verified.points - 1)
    rows = [
        ("mean", f"{statistics.mean(errors):+.2%}"),
        ("largest", f"{max(errors, key=abs):+.2%}"),
        ("within 5%", sum(abs(error) <= 0.05 for error in errors)),
    ]
    table([f"Estimate over verified, {count} hands", ""], rows)


def one_detour(program):
    rows = []
    for hand in HANDS:
        output = run(program, hand).output
        theirs = int(re.search(r"time: (\d+) ms", output)[1]) / 1000
        points = dict(re.findall(r"discard (\w+) points ([\d.]+)", output))
        for goal in ("any", "standard"):
            result, ours = timed(hand, goal=goal, detours=1, draws=PEER_DRAWS)
            best = result.discards[0]
            times = f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f}"
            rows.append((hand, goal, *times, best.card, f"{best.points:.1f}", points[best.card]))
    table(["Hand", "Goal", "Ours", "Theirs", "Ratio", "Discard", "Our points", "Theirs"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dealt", type=int, default=200, help="hands to value")
    parser.add_argument("--verified", type=int, default=50, help="estimates to verify")
    parser.add_argument(
        "--mahjong-cpp",
        type=Path,
        help=f"a program that takes a hand, searches {PEER_DRAWS} draws with one detour and no ura "
        "dora, and prints 'time: N ms' and each 'discard TILE points X'",
    )
    options = parser.parse_args()
    play("riichi", "123m456p789s11234z")  # load the kernels
    if options.dealt:
        default_runs(options.dealt)
    if options.verified:
        estimates(options.verified)
    if options.mahjong_cpp:
        one_detour(options.mahjong_cpp)


if __name__ == "__main__":
    main()
