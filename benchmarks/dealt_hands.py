"""Default runs on dealt hands in each preset, and how true the one-detour estimate is."""

import argparse
import random
import resource
import statistics
import time
from collections import Counter

from measure import table

from drawodds import DrawoddsError, play
from drawodds.importers.loader import load_game

HANDS, VERIFIED_HANDS, WALLS = 200, 60, 200_000
PRESETS = "mahjong", "sichuan", "hongzhong", "sanma", "taiwan", "riichi"


def dealt(name, count):
    game, shuffler = load_game(name), random.Random(1)
    cards = [card.name for copy in range(4) for card in game.cards if card.copies > copy]
    size = next(iter(game.seats.values())) + 1
    return [Counter(shuffler.sample(cards, size)) for _ in range(count)]


def default_runs(game, hands):
    seconds, detours, whole, measured = [], Counter(), 0, 0
    for hand in hands:
        began = time.process_time()
        result = play(game, hand)
        seconds.append(time.process_time() - began)
        detours[result.detours] += result.win_by is not None
        measured += bool(result.distance == 0 or result.discards[0].useful)
        whole += all(discard.win_by is not None for discard in result.discards)
    rows = [
        ("with a distance and useful tiles", measured),
        ("answered", detours.total()),
        ("median CPU time", f"{statistics.median(seconds):.2f} s"),
        ("worst CPU time", f"{max(seconds):.2f} s"),
        (
            "peak memory so far",
            f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB",
        ),
        ("with two detours, one, none", f"{detours[2]}, {detours[1]}, {detours[None]}"),
        ("with a value for every discard", whole),
    ]
    table([f"{len(hands)} dealt hands of {game}", ""], rows)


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=PRESETS)
    parser.add_argument("--hands", type=int, default=HANDS)
    arguments = parser.parse_args()
    for name in ("mahjong", "riichi"):  # load the kernels
        play(name, "123m456p789s11234z")
    for name in arguments.games:
        default_runs(name, dealt(name, arguments.hands))
    if "mahjong" in arguments.games:
        estimates(dealt("mahjong", arguments.hands))
