"""The mahjong solver beside its peers, which are built elsewhere and given by their paths.

The work is the same: one warm core, the nearest forms together, and 17 draws. Direct play values
the discards that keep the distance; one detour values every discard, as the peers do.
"""

import argparse
import re
import resource
import statistics
import sys
import time
from pathlib import Path

from measure import interleaved, run, table

HANDS = ["234578m1689p357s1z", "13579m2468p1357s1z", "147m258p369s12345z"]
DRAWS = 17


def solve(text, detours):
    """In a process of its own: print the seconds, the memory added, and the chance to win."""

    from drawodds.games.notation import parse_cards
    from drawodds.importers.loader import load_game
    from drawodds.mahjong.rules import meets_goal
    from drawodds.mahjong.ruleset import USUAL
    from drawodds.mahjong.shapes import goal_for
    from drawodds.mahjong.tiles import FORMS, TILES
    from drawodds.strategy.advice import Judge, Request
    from drawodds.strategy.mahjong import one_search
    from drawodds.strategy.mahjong.hand_graph import Start
    from drawodds.strategy.mahjong.outlook import distances
    from drawodds.strategy.verify import verify

    one_search.FRACTION_NODES = 0  # the peers give no exact fraction

    def best_chances(hand):
        goal, wall = goal_for(FORMS, 4), tuple(4 - held for held in hand)
        kept = Request(TILES, hand, wall, True, DRAWS, (4,) * len(TILES)).kept_hands().values()
        found = distances([goal], [hand, *kept], wall)[1:]
        away = {each: own.distance for each, (own,) in zip(kept, found, strict=True)}
        nearest = min(away.values())
        start = Start(hand, [h for h in kept if away[h] <= nearest + detours], wall, nearest)
        search = one_search.Search(goal, FORMS, USUAL, start, DRAWS, detours or None)
        found, _ = one_search.value_hands(
            search, [one_search.Root()] * len(start.hands), float("inf")
        )
        return *max(zip(found, start.hands, strict=True), key=lambda own: own[0].win_by[-1]), wall

    def megabytes():
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024

    warm_up, hand = (parse_cards(load_game("mahjong"), h) for h in ("3456m4567p3456s11z", text))
    best_chances(warm_up)
    before, began = megabytes(), time.perf_counter()
    best, kept, wall = best_chances(hand)
    seconds, peak = time.perf_counter() - began, megabytes()
    judge = Judge(lambda held, left: meets_goal("any", held, left))
    chance = verify(best, kept, wall, judge, 10**6, 1).probability if detours else best.payoff
    print(seconds, peak - before, peak, chance)


def ours(hand, detours):
    output = run(sys.executable, __file__, "--solve", hand, detours).output
    return list(map(float, output.split()))


def win_prob(folder, hand, detours):
    program, typed = ("main2", f"{hand} {detours} 0") if detours else ("main1", f"{hand} 0")
    finished = run(folder / program, stdin=typed, folder=folder)
    chance = max(map(float, re.search(r"^1 +(.*)", finished.output, re.MULTILINE)[1].split()))
    return int(re.search(r"msec.\): *(\d+)", finished.output)[1]) / 1000, finished.megabytes, chance


def mahjong_cpp(program, hand):
    finished = run(program, hand)
    return int(re.search(r"time: (\d+) ms", finished.output)[1]) / 1000, finished.megabytes


def direct(options):
    rows, ratios = [], []
    for hand in HANDS:
        if abs(ours(hand, 0)[3] - win_prob(options.win_prob, hand, 0)[2]) > 1e-4:
            sys.exit(f"{hand}: the chances differ")
        rivals = {
            "ours": lambda hand=hand: ours(hand, 0)[0],
            "theirs": lambda hand=hand: win_prob(options.win_prob, hand, 0)[0],
        }
        own, theirs = interleaved(rivals, 5).values()
        ratios.append(theirs / own)
        rows.append(
            (f"`{hand}`", f"{1000 * own:,.1f} ms", f"{1000 * theirs:,.0f} ms", f"{ratios[-1]:.1f}")
        )
    rows.append(("geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}"))
    table(["Direct play", "drawodds", "mahjong-win-prob", "Ratio"], rows)


def one_detour(options):
    rows = []
    for hand in HANDS[:2]:
        runs = [ours(hand, 1)]
        slow, memory, figure = win_prob(options.win_prob, hand, 1)
        peers = {"mahjong-win-prob": (slow, memory)}
        runs.append(ours(hand, 1))
        if options.mahjong_cpp:
            peers["mahjong-cpp"] = mahjong_cpp(options.mahjong_cpp, hand)
        seconds, added, peak, verified = sorted([*runs, ours(hand, 1)])[1]
        won = f"{verified:.4f} verified: {verified / figure:.3f} of {figure}"
        rows.append(
            (
                f"`{hand}`",
                "drawodds",
                f"{seconds:.2f} s",
                f"{added:.0f} MB added, {peak:.0f} MB in all",
                won,
            )
        )
        for name, (theirs, memory) in peers.items():
            rows.append(
                (
                    "",
                    name,
                    f"{theirs:.2f} s ({theirs / seconds:.0f} times)",
                    f"{memory:,.0f} MB",
                    "",
                )
            )
    table(["One detour", "Solver", "Time", "Peak memory", "Win rate"], rows)


def main():
    if sys.argv[1:2] == ["--solve"]:
        return solve(sys.argv[2], int(sys.argv[3]))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "win_prob", type=Path, help="the folder with mahjong-win-prob's main1 and main2"
    )
    parser.add_argument(
        "mahjong_cpp",
        type=Path,
        nargs="?",
        help="a mahjong-cpp program that takes the hand as its argument and prints 'time: N ms'",
    )
    options = parser.parse_args()
    direct(options)
    return one_detour(options)


if __name__ == "__main__":
    main()
