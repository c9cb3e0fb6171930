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

from measure import table

from drawodds import DrawoddsError, play, review
from drawodds.games.presets.loading import preset
from drawodds.importers.logs.riichi import read_match
from drawodds.mahjong.danger import danger
from drawodds.mahjong.rules import meets_goal
from drawodds.mahjong.ruleset import ruleset
from drawodds.results.types.play import Action
from drawodds.reviewing.luck import luck
from drawodds.reviewing.positions import game_for, positions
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


def choices_in(games, count):
    """One seat of each game, in turn."""
    return [
        position
        for place, match in enumerate(islice(games.values(), count))
        for played in match.rounds
        for position in positions(game_for(match), match, played, place % 4)
        if not position.is_away
    ]


def mistakes(games):
    verdicts = judged(choices_in(games, 20), None)
    discards = [each.decision for each in verdicts if each.decision]
    kinds = {
        "discards, with nobody in riichi": [each for each in discards if not each.scene.riichi],
        "discards against a riichi": [each for each in discards if each.scene.riichi],
        "calls and passes": [each.call for each in verdicts if each.call],
        "riichi or silence": [each.declaration for each in verdicts if each.declaration],
    }
    shares_of_mistakes(kinds)


def random_discards(games):
    chance, kinds = random.Random(1), {}
    discards = [each for each in choices_in(games, 20) if each.chosen.discard]
    for name, is_threatened in (("with nobody in riichi", False), ("against a riichi", True)):
        alike = [each for each in discards if bool(each.scene.riichi) == is_threatened]
        asked = [
            each._replace(
                chosen=Action(action="silent", discard=chance.choice(each.scene.tiles)), lost_to=()
            )
            for each in chance.sample(alike, min(len(alike), 250))
        ]
        kinds[name] = [each.decision for each in judged(asked, None)]
    shares_of_mistakes(kinds)


def shares_of_mistakes(kinds):
    rows = [
        (
            name,
            len(choices),
            f"{sum(each.mistake for each in choices) / len(choices):.1%}",
            sum(each.cost is None for each in choices),
        )
        for name, choices in kinds.items()
    ]
    table(["Choices", "Number", "Mistakes", "Not valued"], rows)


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
    def play_at(decision):
        names = "seen", "dora", "seat_wind", "round_wind", "riichi", "discards", "called"
        options = {name: getattr(decision.scene, name) or None for name in names}
        return play("riichi", decision.hand, draws=decision.draws, **options)

    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    review(next(iter(games)), seat=0, round=1)  # load the kernels
    reviews = []
    ours = timed(lambda: reviews.extend(review(path, seat=0) for path in islice(games, 2)))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    decisions = [e for each in reviews for played in each.rounds for e in played.decisions]
    plain = timed(lambda: list(map(play_at, decisions)))
    row = (
        len(decisions),
        f"{ours:.1f} s",
        f"{megabytes:.0f} MB",
        f"{plain:.1f} s",
        f"{plain / ours:.1f}",
    )
    table(["Discards", "review", "Its peak", "play for each", "Ratio"], [row])


def main():
    checks = {
        check.__name__: check for check in (speed, mistakes, random_discards, dangers, fortunes)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", type=Path)
    parser.add_argument("check", choices=checks)
    options = parser.parse_args()
    checks[options.check](replay(options.logs))


if __name__ == "__main__":
    main()
