"""Reviews of real riichi games: whether they replay, whom they accuse, danger, luck and speed.

LOGS is a folder of four-player games, one in each file. In the order of their names, the first 500
are those that the thresholds and rates were fitted to, so the checks take the ones after them.
"""

import argparse
import os
import random
import resource
import time
from collections import Counter
from itertools import islice
from math import log
from pathlib import Path

from measure import interleaved, table

from drawodds import DrawoddsError, play, review
from drawodds.games.presets.loading import preset
from drawodds.importers.logs.riichi import read_match
from drawodds.mahjong.danger import danger
from drawodds.mahjong.rules import meets_goal
from drawodds.mahjong.ruleset import ruleset
from drawodds.reviewing.luck import luck
from drawodds.reviewing.positions import positions
from drawodds.reviewing.review import judged
from drawodds.reviewing.scenes import counts, replayed, riichi_against

FITTED = 500
GAME = preset("riichi")
RULES = ruleset(GAME)


def replay(folder):
    games, outcomes = {}, Counter()
    for path in sorted(folder.iterdir()):
        try:
            games[path] = read_match(path.read_text())
            outcomes["replayed"] += 1
        except DrawoddsError as error:
            outcomes[str(error)] += 1
    table(["Logs", "Files"], outcomes.items())
    return dict(islice(games.items(), FITTED, None))


def mistakes(games):
    """One seat of each game, in turn."""
    asked = [
        position
        for place, match in enumerate(islice(games.values(), 20))
        for played in match.rounds
        for position in positions(GAME, match, played, place % 4)
    ]
    chance = random.Random(1)
    at_random = [
        own._replace(discard=chance.choices(range(len(GAME.cards)), own.hand.cards)[0])
        for own in asked
        if not own.riichi
    ]
    rows = []
    for name, own in (("the players'", asked), ("random, with nobody in riichi", at_random)):
        verdicts = judged(GAME, own, None)
        share = sum(each.mistake for each in verdicts) / len(own)
        rows.append((name, len(own), f"{share:.1%}", sum(each.cost is None for each in verdicts)))
    table(["Discards", "Number", "Mistakes", "Not valued"], rows)


def danger_cases(match):
    """Each unsafe kind that a player holds when they must discard against one riichi."""
    for played in match.rounds:
        for state, event in replayed(match, played, 0):
            threats = riichi_against(state, event.seat) if event.kind == "discard" else []
            if len(threats) != 1 or state.players[event.seat].riichi is not None:
                continue
            (ready,) = (own for own in state.players if own.riichi is not None)
            mine, theirs, unseen = (
                RULES.tiles(counts(GAME, tiles))
                for tiles in (state.players[event.seat].hand, ready.hand, state.unseen(event.seat))
            )
            tiles = [tile for tile, held in enumerate(mine) if held and tile not in threats[0].safe]
            for tile, chance in zip(tiles, danger(unseen, threats, tiles) or (), strict=False):
                hand = (*theirs[:tile], theirs[tile] + 1, *theirs[tile + 1 :])
                yield chance, meets_goal("any", hand, ())


def dangers(games):
    cases = [case for match in islice(games.values(), 200) for case in danger_cases(match)]
    rate, mean = (sum(case[at] for case in cases) / len(cases) for at in (1, 0))

    def loss(guess):
        each = (guess(chance) if hit else 1 - guess(chance) for chance, hit in cases)
        return f"{-sum(log(max(own, 1e-6)) for own in each) / len(cases):.4f}"

    row = len(cases), loss(float), loss(lambda _: rate), f"{mean:.2%}", f"{rate:.2%}"
    table(["Cases", "Log-loss", "A constant's", "Mean danger", "Real rate"], [row])


def fortunes(games):
    totals = {name: Counter() for name in ("chances", "happened", "expected")}
    for match in islice(games.values(), 200):
        for own in (
            each for seat in range(4) for each in luck(GAME, RULES, match, seat, match.rounds)
        ):
            for name, total in totals.items():
                total[own.name] += getattr(own, name)
    rows = [
        (name, chances, happened, f"{expected:.0f}", f"{happened / expected:.3f}")
        for name in totals["chances"]
        for chances, happened, expected in [[total[name] for total in totals.values()]]
    ]
    table(["Luck", "Chances", "Happened", "Expected", "Ratio"], rows)


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def speed(games):
    def play_at(decision, **changes):
        names = "seen", "dora", "seat_wind", "round_wind", "riichi"
        options = {name: getattr(decision.scene, name) or None for name in names} | changes
        return play("riichi", decision.hand, draws=max(decision.draws, 1), alone=True, **options)

    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    review(next(iter(games)), seat=0, round=1)  # load the kernels
    reviews = []
    ours = timed(lambda: reviews.extend(review(path, seat=0) for path in islice(games, 2)))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    decisions = [each for own in reviews for played in own.rounds for each in played.decisions]
    plain = timed(lambda: list(map(play_at, decisions)))
    row = (
        len(decisions),
        f"{ours:.1f} s",
        f"{megabytes:.0f} MB",
        f"{plain:.1f} s",
        f"{plain / ours:.1f}",
    )
    table(["Discards", "review", "Its peak", "play for each", "Ratio"], [row])

    threatened = [each for each in decisions if each.scene.riichi][:10]
    rivals = {
        name: lambda own=own: timed(lambda: [play_at(each, **own) for each in threatened])
        for name, own in (("with", {}), ("without", {"riichi": None}))
    }
    risky, safe = interleaved(rivals, 3).values()
    table(
        ["play with danger", "Without", "Ratio"],
        [(f"{risky:.2f} s", f"{safe:.2f} s", f"{risky / safe:.2f}")],
    )


def main():
    checks = {check.__name__: check for check in (speed, mistakes, dangers, fortunes)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", type=Path)
    parser.add_argument("check", choices=checks)
    options = parser.parse_args()
    checks[options.check](replay(options.logs))


if __name__ == "__main__":
    main()
