"""`solve`: its speed on one core, and its strength.

usage: solving.py puzzles PROGRAM   beside YunyanDeng/doudizhu_endgame, built elsewhere
       solving.py deals             the share of random open deals that the budget decides
       solving.py rlcard DEALS      against RLCard's rule agent; needs `rlcard` and `douzero`
       solving.py self GAMES        its chances and bids, beside what happens among three of itself
       solving.py fit GAMES         the weights of `solving/correction.py`, from other such games
"""

import multiprocessing
import os
import random
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from functools import partial

import numpy as np
from measure import interleaved, run, table
from scipy.optimize import minimize
from scipy.stats import mannwhitneyu

from drawodds import solve
from drawodds.asking.options import Options
from drawodds.base.statistics import wilson
from drawodds.importers.loader import game_from_text
from drawodds.solving import correction
from drawodds.solving.judging import Judge
from drawodds.solving.position import read_position
from drawodds.solving.puzzle import STATES
from drawodds.solving.states import States
from drawodds.splitting.bid import bid_for
from drawodds.strategy.climbing.open_hands import WON
from drawodds.strategy.climbing.turns import after

RANKS = "3456789TJQKA2XD"
DECK = RANKS[:13] * 4 + "XD"
SEATS = "landlord", "peasant1", "peasant2"
PUZZLES = (  # the hard ones in SimonFang1/PokerRaceAI's README
    ("3345558JQQA2", "46799TJKKA2XD"),
    ("335599TJQQKKX", "3446688TTKAA2"),
    ("45667899J22", "345667TTQA2X"),
    ("3368TTTQQKKAA", "444556799KAXD"),
    ("3444556778T2D", "36899TTJJQKAX"),
)
DOUZERO_CARDS = dict(zip([*range(3, 15), 17, 20, 30], RANKS, strict=True))
DOUZERO_SEATS = dict(zip(("landlord", "landlord_down", "landlord_up"), SEATS, strict=True))


def first_win(hands):
    """A winning play, without judging the rest, and the seconds from the hands' text."""
    began = time.perf_counter()
    states = States(read_position(Options({"game": "doudizhu", "hands": list(hands)})))
    judge, options = Judge(states, STATES), states.options(states.first)
    results = judge.each(after(states.setting, states.first, options), until=WON).tolist()
    turn = states.turn(states.first, options[results.index(WON)]) if WON in results else None
    is_decided = turn or judge.spent < judge.budget
    return turn, is_decided, judge.spent, time.perf_counter() - began


def peer_seconds(program, hands):
    """As it reports them. It then waits for the opponent's play, for ever."""
    typed = "\n".join(hands).translate(str.maketrans("TXD", "0zy")) + "\n"
    line = ["stdbuf", "-oL", program]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        peer.stdin.write(typed)
        peer.stdin.flush()
        found = next(filter(None, map(partial(re.search, r"time: (\S+)"), peer.stdout)))
        peer.kill()
    return float(found[1])


def puzzles(program):
    rows, ratios = [], []
    for hands in PUZZLES:
        turn, _, states, _ = first_win(hands)
        rivals = {
            "ours": lambda h=hands: first_win(h)[3],
            "peer": partial(peer_seconds, program, hands),
        }
        ours, peer = interleaved(rivals, 3).values()
        ratios.append(peer / ours)
        figures = f"{states:,}", f"{1000 * ours:.1f}", f"{1000 * peer:.0f}", f"{peer / ours:.1f}"
        rows.append((" ".join(hands), turn.cards, *figures))
    table(["Hands", "Wins", "States", "Ours, ms", "The peer, ms", "Ratio"], rows)
    print(f"geometric mean: {statistics.geometric_mean(ratios):.1f}")


def shuffled(seed, sizes=(20, 17, 17)):
    cards = iter(random.Random(seed).sample(DECK, len(DECK)))
    return ["".join(next(cards) for _ in range(size)) for size in sizes]


def deals():
    rows = []
    for sizes, count in (((10, 10, 10), 40), ((12, 12, 12), 20), ((20, 17, 17), 10)):
        _, decided, _, seconds = zip(
            *(first_win(shuffled(n, sizes)) for n in range(count)), strict=True
        )
        times = f"{statistics.median(seconds):.2f}", f"{max(seconds):.1f}"
        rows.append((sizes, f"{sum(map(bool, decided))} of {count}", *times))
    table(["Hands", "Decided", "Median, s", "Longest, s"], rows)


def ask(game, seat, hand, sizes, seen, beat, face_up):
    """As a player would. Returns the answer and its seconds."""
    began = time.perf_counter()
    holds = {"landlord": face_up} if face_up and seat != "landlord" else None
    others = {name: size for name, size in sizes.items() if name != seat}
    result = solve(game, [hand], seat=seat, deal=others, seen=seen or None, beat=beat, holds=holds)
    return result, time.perf_counter() - began


class Adviser:
    """An agent for DouZero's environment, where both jokers may be wings."""

    def __init__(self):
        self.game = game_from_text(
            'format = 1\nextends = "doudizhu"\nplays.rocket.as_wings = true\n'
        )
        self.seconds = []

    def act(self, view):
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        sizes = {DOUZERO_SEATS[seat]: size for seat, size in view.num_cards_left_dict.items()}
        last = next(filter(None, view.card_play_action_seq[:-3:-1]), None)
        result, seconds = ask(
            self.game,
            DOUZERO_SEATS[view.player_position],
            self.written(view.player_hand_cards),
            sizes,
            "".join(map(self.written, view.played_cards.values())),
            last and f"{DOUZERO_SEATS[view.last_pid]}={self.written(last)}",
            self.written(view.three_landlord_cards),
        )
        self.seconds.append(seconds)
        legal = {self.written(action) or "pass": action for action in view.legal_actions}
        return next(legal[play.cards] for play in result.plays if play.cards in legal)

    @staticmethod
    def written(cards):
        return "".join(DOUZERO_CARDS[card] for card in sorted(cards))


def rlcard(count, first_seed=0):
    from douzero.env.game import GameEnv
    from douzero.evaluation.rlcard_agent import RLCardAgent

    adviser, wins, numbers = Adviser(), Counter(), {v: k for k, v in DOUZERO_CARDS.items()}
    for seed in range(int(first_seed), int(first_seed) + int(count)):
        for side in ("landlord", "farmer"):
            random.seed(seed)
            is_ours = {seat: (seat == "landlord") == (side == "landlord") for seat in DOUZERO_SEATS}
            game = GameEnv({s: adviser if ours else RLCardAgent(s) for s, ours in is_ours.items()})
            hands = [list(map(numbers.get, hand)) for hand in shuffled(seed)]
            dealt = dict(zip(DOUZERO_SEATS, map(sorted, hands), strict=True))
            game.card_play_init(dealt | {"three_landlord_cards": sorted(hands[0][17:])})
            while not game.game_over:
                game.step()
            wins[side] += game.winner == side
    games = 2 * int(count)
    low, high = wilson(wins.total(), games)
    print(
        f"won {wins.total()} of {games}: {wins.total() / games:.1%} ({low:.1%} to {high:.1%})",
        dict(wins),
    )
    numpy = statistics.median(run(sys.executable, "-c", "import numpy").seconds for _ in range(9))
    mean, longest = statistics.mean(adviser.seconds), max(adviser.seconds[1:])
    print(f"an answer takes {mean:.3f} s ({mean / numpy:.2f} imports), at most {longest:.2f} s")


def one_game(seed):
    """The landlord's bid, each estimate with its seat, and whether the landlord won."""
    hands = dict(zip(SEATS, shuffled(seed), strict=True))
    bid, face_up = (
        bid_for(game_from_text("doudizhu"), hands["landlord"][:17], "landlord"),
        hands["landlord"][17:],
    )
    turn, seen, last, estimates = 0, "", None, []
    while all(hands.values()):
        seat, turn = SEATS[turn % 3], turn + 1
        last = None if last and last[0] == seat else last
        sizes = {name: len(hand) for name, hand in hands.items()}
        beat = last and "{}={}:{}".format(*last)
        result, _ = ask("doudizhu", seat, hands[seat], sizes, seen, beat, face_up)
        if result.method == "playouts":
            estimates.append((result.chance, seat, sizes))
        if (play := result.plays[0]).cards != "pass":
            seen, last = seen + play.cards, (seat, play.cards, play.kind)
            for card in play.cards:
                hands[seat] = hands[seat].replace(card, "", 1)
                face_up = face_up.replace(card, "", seat == "landlord")
    return bid.landlord, estimates, not hands["landlord"]


def many_games(first_seed, count):
    """On every core, as no time is measured."""
    with multiprocessing.get_context("fork").Pool() as pool:
        return pool.map(one_game, range(int(first_seed), int(first_seed) + int(count)), 5)


def self_play(count, first_seed=3000):
    games = many_games(first_seed, count)
    chances, won = np.array(
        [
            (chance, (seat == "landlord") == landlord_won)
            for _, estimates, landlord_won in games
            for chance, seat, _ in estimates
        ]
    ).T
    fifths = np.minimum(chances * 5, 4).astype(int)
    rows = [
        (
            f"{20 * n} to {20 * n + 20}%",
            at.sum(),
            f"{chances[at].mean():.1%}",
            f"{won[at].mean():.1%}",
        )
        for n in range(5)
        for at in [fifths == n]
    ]
    table(["Chance", "Answers", "Their mean", "Won"], rows)
    wins, losses = ([bid for bid, _, result in games if result == each] for each in (True, False))
    print(f"the bid's AUC: {mannwhitneyu(wins, losses).statistic / len(wins) / len(losses):.2f}")
    print(f"its mean: {statistics.mean(wins + losses):.1%}; won: {len(wins) / len(games):.1%}")


def fit(count, first_seed=7000):
    correction.WEIGHTS, game = (1, 0, 0, 0), game_from_text("doudizhu")
    rows = [
        (correction.signs(share, game, seat, sizes), 1 if (seat == "landlord") == won else -1)
        for _, estimates, won in many_games(first_seed, count)
        for share, seat, sizes in estimates
    ]
    signs, results = map(np.array, zip(*rows, strict=True))
    print(
        minimize(
            lambda weights: np.logaddexp(0, -results * (signs @ weights)).mean(), np.zeros(4)
        ).x
    )


if __name__ == "__main__":
    checks = {"puzzles": puzzles, "deals": deals, "rlcard": rlcard, "self": self_play, "fit": fit}
    if len(sys.argv) < 2 or sys.argv[1] not in checks:
        sys.exit(__doc__)
    if sys.argv[1] == "puzzles":  # the peer starts a thread for each first play
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    first_win(PUZZLES[2])
    checks[sys.argv[1]](*sys.argv[2:])
