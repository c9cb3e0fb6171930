"""Omaha, short deck, and the rule for choosing a hand's cards, against plain evaluators."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest
from phevaluator import evaluate_cards, evaluate_omaha_cards

from drawodds import DrawoddsError, deal, odds, simulate
from drawodds.questions.evaluate import evaluate
from drawodds.questions.queries import check_question
from tests.helpers.situations import situation_of

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]


def omaha(own, board):
    if len(own) == 4:
        return -evaluate_omaha_cards(*board, *own)
    choices = product(combinations(own, 2), combinations(board, 3))
    return -min(evaluate_cards(*two, *three) for two, three in choices)


def short_five(cards):
    counts = Counter(RANKS.index(rank) for rank, _ in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    ranks = [7, 6, 5, 4, 3] if ranks == [12, 7, 6, 5, 4] else ranks
    flush = len({suit for _, suit in cards}) == 1
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    shape = sorted(counts.values(), reverse=True)
    return flush and straight, shape[0] == 4, flush, shape == [3, 2], straight, shape, ranks


def short_deck(own, board):
    return max(map(short_five, combinations([*own, *board], 5)))


def equities(strength, deck, hands, board):
    rest = [card for card in deck if not any(card in cards for cards in (board, *hands))]
    boards = [[*board, *more] for more in combinations(rest, 5 - len(board))]
    shares = [Fraction(0)] * len(hands)
    for cards in boards:
        each = [strength(hand, cards) for hand in hands]
        for at, own in enumerate(each):
            shares[at] += Fraction(own == max(each), each.count(max(each)) * len(boards))
    return shares


@pytest.mark.parametrize(
    ("game", "sizes", "seed"),
    [
        *(("omaha", (4, 4), seed) for seed in range(4)),
        ("omaha", (4, 4, 4), 4),
        ("omaha", (5, 6), 5),
        *(("shortdeck", (2, 2, 2), seed) for seed in range(4)),
    ],
)
def test_equity_on_the_flop_against_every_board(game, sizes, seed):
    deck, strength = (DECK, omaha) if game == "omaha" else (DECK[16:], short_deck)
    # Odd seeds deal from two suits, so that flushes matter.
    dealt = [card for card in deck if card[1] in "hs" or not seed % 2]
    cards = iter(random.Random(seed).sample(dealt, sum(sizes) + 3))
    *hands, board = ([next(cards) for _ in range(size)] for size in (*sizes, 3))
    holds = {
        seat: "".join(own) for seat, own in zip(("board", *"abc"), (board, *hands), strict=False)
    }
    result = odds(game, "equity", deal="board=5", holds=holds, exact=True)
    assert [each.mean_fraction for each in result.answers] == equities(strength, deck, hands, board)


def test_equity_before_the_flop():
    """Checked once against all 1,086,008 boards."""
    result = odds("omaha", "equity", holds={"me": "AhKsQd2c", "you": "9c9d8s7s"}, exact=True)
    assert result.answers[0].mean_fraction == Fraction(525411, 1086008)


def test_dealt_winners_have_the_better_hand():
    for each in deal("omaha", given="me.wins", count=500, seed=1).deals:
        me, you, board = (each[seat].split() for seat in ("me", "you", "board"))
        assert omaha(me, board) > omaha(you, board)


def test_a_flush_takes_two_and_three():
    """Two or more of a suit in the hand, and three or more of it on the board."""
    exact = odds("omaha", "me.flush", holds="me=AhKh9d8s", exact=True)
    assert exact.fraction == Fraction(165 * 666 + 330 * 37 + 462, 1712304)
    estimate = simulate("omaha", "me.flush", holds="me=AhKh9d8s", trials=300_000, seed=1)
    assert estimate.probability == pytest.approx(exact.probability, abs=0.002)
    holds = {"me": "AhKc9d8s", "board": "2h7hTh3h4h"}
    assert odds("omaha", "board.flush and not me.flush", holds=holds).fraction == 1


def test_the_usual_table_of_omaha_hands():
    published = [2.99, 26.47, 36.83, 8.79, 11.29, 6.73, 6.35, 0.48, 0.09]  # percent, from high card
    answer = simulate("omaha", "me.category", trials=1_000_000, seed=1).answers[0]
    assert [100 * o.probability for o in answer.distribution] == pytest.approx(published, abs=0.15)


def test_short_deck_has_its_own_order():
    names = odds("shortdeck", "me.category", deal="me=2,board=3")
    ways = {names.value_names[o.value]: o.fraction * 376992 for o in names.answers[0].distribution}
    assert (ways["straight"], ways["full house"], ways["flush"]) == (6120, 1728, 480)
    assert list(ways)[4:7] == ["straight", "full house", "flush"]


GAME = """format = 1
common = ["board"]
attributes.n.order = [-2, 1, 40000]
cards = [{ n = [-2, 1, 40000], copies = 3 }]
seats = { me = 3, board = 3 }
hand = { own = 2, common = 1 }
terms = { low = "-total(n)", plain = "sets(2) == 0", both = "low * plain" }
"""


@pytest.mark.parametrize("seats", ["me=0..4,board=2", "me=3,board=0..3"])
@pytest.mark.parametrize("term", ["low", "plain", "both"])
def test_any_term_is_the_greatest_over_the_choices_even_of_a_short_hand(seats, term):
    def value(cards):
        low, plain = -sum(cards), len(set(cards)) == len(cards)
        return {"low": low, "plain": plain, "both": low * plain}[term]

    kinds = -2, 1, 40000
    situation = situation_of(GAME, seats)
    tree = check_question(situation, f"me.{term} + 0").by_seat[None].question
    answers = odds(GAME, f"me.{term} + 0", deal=seats, exact=True).answers
    for (mine, common), answer in zip(situation.table.sizes, answers, strict=True):
        ways = Counter()
        for own in combinations(range(9), mine):
            for board in combinations(set(range(9)) - {*own}, common):
                hands = [[kinds[card // 3] for card in hand] for hand in (own, board)]
                taken = combinations(hands[0], min(mine, 2)), combinations(hands[1], min(common, 1))
                best = max(value(two + one) for two, one in product(*taken))
                assert evaluate(tree, [tuple(map(hand.count, kinds)) for hand in hands]) == best
                ways[best] += 1
        assert {o.value: o.fraction * ways.total() for o in answer.distribution} == ways


def test_after_steps():
    asked = {"deal": "me=2,board=3", "then": "draw(count(1))"}
    exact = odds(GAME, "me.plain", exact=True, **asked).probability
    assert simulate(GAME, "me.plain", trials=200_000, seed=1, **asked).probability == pytest.approx(
        exact, abs=0.005
    )
    assert exact > odds(GAME, "me.plain", deal="me=2,board=3").probability


@pytest.mark.parametrize(
    "line",
    [
        "odds holdem equity --deal me=4,you=4,board=5",
        "odds holdem equity --holds me=AhKc9d8s",
        "odds holdem equity --deal board=5 --range me=AhKc9d8s",
        "simulate holdem me.flush --then draw(2)",
        "deal shortdeck --deal me=3,board=5",
    ],
)
def test_more_than_two_cards_point_to_omaha(refusal, line):
    assert "use omaha" in refusal(*line.split())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("own = 2, common = 1", "own = 2"), "go together"),
        (("own = 2", "own = 0"), "hand.own"),
        (('"low * plain"', '"1 / count()"'), "cannot be a fraction"),
    ],
)
def test_a_broken_rule_is_refused(change, cause):
    with pytest.raises(DrawoddsError, match=cause):
        odds(GAME.replace(*change), "both")


def test_too_many_choices_are_refused():
    with pytest.raises(DrawoddsError, match="ways to choose"):
        odds("omaha", "me.flush", deal="me=6,board=20")
    with pytest.raises(DrawoddsError, match="chosen hands apart"):
        odds('format = 1\nextends = "omaha"\nhand.common = 5\n', "equity")
