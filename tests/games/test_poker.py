"""Poker's strength and hold'em's equity, against published counts and a published evaluator."""

import random
from contextlib import nullcontext
from fractions import Fraction
from itertools import combinations, pairwise

import pytest
from phevaluator import evaluate_cards

from drawodds import DrawoddsError, odds, simulate
from drawodds.questions.evaluate import evaluate
from drawodds.questions.queries import check_question
from tests.helpers.situations import situation_of

SITUATION = situation_of("poker", "me=7")
STRENGTH = check_question(SITUATION, "strength").by_seat["me"].question
CARDS = [card.name for card in SITUATION.game.cards]


def strength(cards):
    return evaluate(STRENGTH, [[int(name in cards) for name in CARDS]])


def test_strength_ranks_all_five_card_hands_as_the_published_evaluator_does():
    hands, example = {}, {}
    for hand in combinations(range(52), 5):
        rank = evaluate_cards(*hand)
        hands[rank] = hands.get(rank, 0) + 1
        example[rank] = hand
    worst_first = sorted(hands, reverse=True)
    outcomes = odds("poker", "strength", exact=True).answers[0].distribution
    assert len(outcomes) == 7462
    assert [o.fraction * 2_598_960 for o in outcomes] == [hands[rank] for rank in worst_first]
    examples = ([CARDS[card] for card in example[rank]] for rank in worst_first[::5])
    assert [o.value for o in outcomes[::5]] == list(map(strength, examples))


def test_strength_ranks_seven_cards_as_the_published_evaluator_does():
    shuffler = random.Random(1)
    # Short decks make the rare hands common.
    decks = [CARDS, CARDS[:16], CARDS[-20:], CARDS[::2], CARDS[::4] + CARDS[1:12:4]]
    hands = [shuffler.sample(deck, 7) for deck in decks for _ in range(500)]
    ranked = sorted({(-evaluate_cards(*hand), strength(hand)) for hand in hands})
    assert {value // 1_000_000 for _, value in ranked} == set(range(9))
    assert all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(ranked))


def test_seven_cards_have_4824_strengths_whose_millions_are_the_category():
    assert len(odds("poker", "strength", deal="me=7").answers[0].distribution) == 4824
    assert odds("poker", "strength // 1000000 == category", deal="me=7").answers[0].fraction == 1


def test_equity_agrees_with_playing_out_every_board():
    hands, flop = [["Ah", "Kh"], ["Ad", "Kc"], ["Jh", "Th"]], ["Qh", "9h", "2c"]
    rest = [card for card in CARDS if not any(card in known for known in (*hands, flop))]
    boards, shares = list(combinations(rest, 2)), [0, 0, 0]
    for board in boards:
        ranks = [evaluate_cards(*hand, *flop, *board) for hand in hands]
        for seat, rank in enumerate(ranks):
            shares[seat] += Fraction(rank == min(ranks), ranks.count(rank) * len(boards))
    holds = dict(zip(["a", "b", "c", "board"], map("".join, (*hands, flop)), strict=True))
    result = odds("holdem", "equity", deal="board=5", holds=holds)
    assert [(a.seat, a.mean_fraction) for a in result.answers] == list(
        zip("abc", shares, strict=True)
    )


def test_equity_before_the_flop():
    """The figures are from OMPEval's enumeration."""
    holds = {"me": "AhKh", "you": "QsQd"}
    result = simulate("holdem", "equity", holds=holds, trials=1e6, seed=1, compare=True)
    me, you = result.answers
    assert me.exact.mean_fraction == 1 - you.exact.mean_fraction == Fraction(197833, 428076)
    assert me.mean == pytest.approx(me.exact.mean, abs=0.002)
    wins, ties = (odds("holdem", f"me.{term}", holds=holds).answers[0] for term in ("wins", "ties"))
    assert wins.fraction + ties.fraction / 2 == me.exact.mean_fraction


def test_terms_read_the_board_once_and_functions_do_not():
    known = {"me": "AhAd", "you": "KhKd", "board": "AsKs2c7d9h"}

    def value(question):
        answer = odds("holdem", question, holds=known).answers[0]
        return answer.distribution[0].value

    assert (value("me.category"), value("(me + board).category"), value("(me + you).category")) == (
        3,
        3,
        6,
    )
    assert (value("me.count(A)"), value("sum(count(A))"), value("board.count(A)")) == (2, 2, 1)
    with pytest.raises(DrawoddsError, match="no board"):
        odds("holdem", "equity", deal="me=2,you=2")


@pytest.mark.parametrize(
    ("question", "refused"),
    [
        ("me.category > you.category", True),
        ("me.category - you.category >= 1", True),
        ("category == max(category)", True),
        ("me.category >= 2 and you.category >= 2", False),
        ("max(category) >= 5", False),
    ],
)
def test_comparing_categories_is_refused_and_points_to_strength(question, refused):
    with pytest.raises(DrawoddsError, match="strength") if refused else nullcontext():
        check_question(situation_of("holdem"), question)
