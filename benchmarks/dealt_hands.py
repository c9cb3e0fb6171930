"""Default runs on 200 dealt hands, and how true the one-detour estimate is on the first 60."""

import random
import resource
import statistics
import time
from collections import Counter

from measure import table

from drawodds import DrawoddsError, play
from drawodds.mahjong.tiles import TILES

HANDS, VERIFIED_HANDS, WALLS = 200, 60, 200_000


def default_runs(hands):
    seconds, detours, whole = [], Counter(), 0
    for hand in hands:
        began = time.perf_counter()
        result = play("mahjong", hand)
        seconds.append(time.perf_counter() - began)
        detours[result.detours] += result.win_by is not None
        whole += all(discard.win_by is not None for discard in result.discards)
    rows = [
        ("answered", detours.total()),
        ("median time", f"{statistics.median(seconds):.2f} s"),
        ("worst time", f"{max(seconds):.2f} s"),
        ("peak memory", f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"),
        ("with two detours, one, none", f"{detours[2]}, {detours[1]}, {detours[None]}"),
        ("with a value for every discard", whole),
    ]
    table([f"{len(hands)} dealt hands", ""], rows)


def estimates(hands):
    errors, refused = [], 0
    for hand in hands:
        try:
            result = play("mahjong", hand, detours=1, verify=WALLS, seed=1)
        except DrawoddsError:
            refused += 1
            continue
        errors.append(result.win_by[-1] - result.verified.probability)
        if len(errors) == VERIFIED_HANDS:
            break
    rows = [
        ("mean error", f"{statistics.mean(errors):+.4f}"),
        ("largest error", f"{max(errors, key=abs):+.4f}"),
        ("passed over, as too large for a detour", refused),
    ]
    table([f"Estimate less verified, {len(errors)} hands", ""], rows)


if __name__ == "__main__":
    shuffler = random.Random(1)
    dealt = [Counter(shuffler.sample(TILES * 4, 14)) for _ in range(HANDS)]
    play("mahjong", "123m456p789s11234z")  # load the kernels
    default_runs(dealt)
    estimates(dealt)
