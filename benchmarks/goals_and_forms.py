"""On mid-game hands, with 40 to 70 tiles seen: how often a goal is below one of its own forms."""

import argparse
import random
from collections import Counter

from measure import table

from drawodds import play
from drawodds.importers.loader import load_game
from drawodds.mahjong.ruleset import ruleset

HANDS = 150
PRESETS = "mahjong", "sichuan", "sanma"  # those with several forms
NOISE = 1e-9


def mid_game(game, shuffler):
    """Some pairs are planted, so that the forms are rivals."""
    pairs = Counter(2 * shuffler.sample([card.name for card in game.cards], shuffler.randint(0, 4)))
    rest = [card.name for card in game.cards for _ in range(card.copies - pairs[card.name])]
    shuffler.shuffle(rest)
    singles = 14 - pairs.total()
    return pairs + Counter(rest[:singles]), Counter(rest[singles:][: shuffler.randint(40, 70)])


def is_below(goal, form):
    ours = {discard.card: discard for discard in goal.discards}
    return any(
        ours[theirs.card].expected_draws > theirs.expected_draws + NOISE
        or ours[theirs.card].win_by[-1] < theirs.win_by[-1] - NOISE
        for theirs in form.discards
        if theirs.expected_draws is not None and ours[theirs.card].win_by is not None
    )


def compare(name, count):
    game, shuffler, below, unvalued = load_game(name), random.Random(1), 0, 0
    for _ in range(count):
        hand, seen = mid_game(game, shuffler)
        whole = play(name, hand, seen=seen)
        forms = [play(name, hand, seen=seen, goal=form) for form in ruleset(game).winning.forms]
        below += any(is_below(whole, form) for form in forms)
        unvalued += any(discard.win_by is None for discard in whole.discards)
    return name, count, below, unvalued


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=HANDS, help="in all")
    each = parser.parse_args().hands // len(PRESETS)
    rows = [compare(name, each) for name in PRESETS]
    table(["Game", "Hands", "Below a form", "With a discard over budget"], rows)
