"""`evaluator` on one core, beside the packages that bots use. Every answer is compared.

Each program gets the same random hands, made beforehand in the form that it takes.
"""

import os
import sys
import time
from functools import partial

import numpy as np
import phevaluator
import treys
import xiangting
from mahjong.shanten import Shanten
from measure import interleaved, table

from drawodds import evaluator
from drawodds.games.notation import format_cards
from drawodds.games.presets.loading import preset

ROUNDS = 7
BATCH = 100_000
LOOP = 5_000  # hands for the slower loops
TEXTS = 500


def dealt(copies, size):
    return np.random.default_rng(size).multivariate_hypergeometric(copies, size, BATCH)


def loop(function, hands):
    return lambda: [function(hand) for hand in hands]


def ours(game, question, rows):
    function, lists = evaluator(game, question), rows.tolist()
    texts = [format_cards(preset(game), hand) for hand in lists[:TEXTS]]
    return {
        "one hand, a list": loop(function, lists[:LOOP]),
        "one hand, an array": loop(function, list(rows[:LOOP])),
        "one hand, text": loop(function, texts),
        "a batch, an `int64` array": partial(function, rows),
        "a batch, a `uint8` array": partial(function, rows.astype(np.uint8)),
        "a batch, a list of lists": partial(function, lists),
        "a batch, a list of texts": partial(function, texts),
    }


def microseconds(job):
    began = time.process_time()
    hands = len(job())
    return (time.process_time() - began) / hands * 1e6


def compare(title, jobs, rivals, agree):
    """`agree` takes a rival's name, our answers and the rival's."""
    answers = {name: np.array(job()) for name, job in (jobs | rivals).items()}
    whole = answers["a batch, an `int64` array"]
    for name, values in answers.items():
        expected = whole[: len(values)]
        if not (agree(name, expected, values) if name in rivals else (expected == values).all()):
            sys.exit(f"{title}: {name} gives other answers")
    measures = {name: partial(microseconds, job) for name, job in (rivals | jobs).items()}
    times = interleaved(measures, ROUNDS)
    rows = [
        (name, f"{taken:.3g}", *(f"{times[rival] / taken:.3g}" for rival in rivals))
        for name, taken in times.items()
    ]
    table([title, "µs a hand", *(f"Times as fast as {rival}" for rival in rivals)], rows)


def shanten(title, rows):
    lists, players = rows.tolist(), xiangting.PlayerCount.FOUR
    distance = xiangting.calculate_replacement_number
    rivals = {
        "`mahjong`": loop(Shanten.calculate_shanten, lists[:LOOP]),
        "`xiangting`": lambda: [distance(hand, players) for hand in lists],
    }

    def agree(rival, values, theirs):
        return (values + (rival == "`xiangting`") == theirs).all()

    compare(title, ours("mahjong", "shanten", rows), rivals, agree)


def strength():
    cards, rows = evaluator("poker", "strength").cards, dealt([1] * 52, 7)
    hands = [np.repeat(cards, row).tolist() for row in rows]
    ids = {name: int(phevaluator.Card(name)) for name in cards}
    numbered = [[ids[name] for name in hand] for hand in hands]
    coded = [[treys.Card.new(name) for name in hand] for hand in hands[:LOOP]]
    split, rank = [(hand[:2], hand[2:]) for hand in coded], treys.Evaluator().evaluate
    evaluate = phevaluator.evaluate_cards
    rivals = {
        "`treys`": lambda: [rank(hand, board) for hand, board in split],
        "`phevaluator`": lambda: [evaluate(*hand) for hand in numbered],
    }

    def agree(_rival, values, ranks):
        """Their best hand has the least number, so the order is compared, ties included."""
        places = (np.unique(each, return_inverse=True)[1] for each in (values, -ranks))
        return np.array_equal(*places)

    compare("`strength`, 7 cards", ours("poker", "strength", rows), rivals, agree)


def plays():
    jobs = ours("doudizhu", "plays()", dealt([4] * 13 + [1, 1], 17))
    compare("`plays()`, 17 cards", jobs, {}, None)


if __name__ == "__main__":
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    shanten("`shanten`, 14 tiles", dealt([4] * 34, 14))
    mixed = np.concatenate([dealt([4] * 34, size)[: BATCH // 2] for size in (13, 14)])
    shanten("`shanten`, 13 or 14 tiles", np.random.default_rng(1).permutation(mixed))
    strength()
    plays()
