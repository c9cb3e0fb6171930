"""An evaluator's values, against `odds` and against independent packages."""

from pathlib import Path

import numpy as np
import phevaluator
import pytest
import treys
import xiangting
from mahjong.shanten import Shanten

from drawodds import evaluator, odds
from drawodds.asking.situating import read_game

EXAMPLES = Path(__file__).parents[2] / "examples"
BURN, FACTS = EXAMPLES / "burn.txt", EXAMPLES / "burn-facts.csv"


def dealt(copies, sizes, each):
    random = np.random.default_rng(1)
    rows = [random.multivariate_hypergeometric(copies, size, each) for size in sizes]
    return random.permutation(np.concatenate(rows))


def dealt_with_boards(size, board, hands):
    places = np.random.default_rng(1).permuted(np.tile(np.arange(52), (hands, 1)), axis=1)
    return places < size, (size <= places) & (places < size + board)


def named(function, row):
    return {card: int(copies) for card, copies in zip(function.cards, row, strict=True) if copies}


def names(function, row):
    return np.repeat(function.cards, row.astype(int)).tolist()


def by_odds(game, question, holds, **options):
    deal = {seat: sum(cards.values()) for seat, cards in holds.items()}
    (answer,) = odds(game, question, deal=deal, holds=holds, exact=True, **options).answers
    if answer.kind == "probability":
        return {0: False, 1: True}[answer.fraction]
    (outcome,) = answer.distribution
    return float(outcome.value) if "/" in question else outcome.value


def places(values):
    return np.unique(values, return_inverse=True)[1].tolist()


@pytest.mark.parametrize(
    ("game", "question", "sizes", "options"),
    [
        ("mahjong", "shanten", [1, 2, 4, 5, 7, 8, 10, 11, 13, 14], {}),
        ("mahjong", "shanten", [13, 14], {"wild": "5z,1m"}),
        ("riichi", "10 * shanten + count(red)", [11, 14], {}),
        ("hongzhong", "shanten <= 2", [13, 14], {}),
        ("sanma", "shanten", [13], {}),
        ("taiwan", "shanten", [14, 16, 17], {}),
        ("poker", "strength", [0, 1, 4, 5, 7, 12], {}),
        ("poker", "category", [5, 7, 20], {"wild": "2"}),
        ("poker", "flush", [4, 5, 12, 52], {}),
        ("poker", "count(suit == 'h') / count()", [1, 3, 7], {}),
        ("poker", "-count(A) / (count(K) - 5)", [2, 30], {}),
        ("poker", "10 * count(suit != 'h')", [3, 12, 13, 40], {}),  # its columns widen
        ("poker", "1000000000000 * count(big)", [5, 9], {"tag": {"big": "A,K,Q"}}),
        ("shortdeck", "strength", [2], {}),
        ("bridge", "hcp + long", [5, 13], {"term": {"long": "most(by=suit) - 4"}}),
        ("doudizhu", "plays()", [1, 5, 17, 20], {}),
        ("doudizhu", "plays()", [17], {"wild": "7"}),
        ("guandan", "bombs", [10, 27], {}),
        ("land=300,other=400", "count(land)", [7, 600], {}),
        ("a=5,b=5,c=5", "count(a or b) >= 1 and count(b or c) >= 1", [1, 2], {}),
        (BURN, "count(land)", [7, 10], {"cards": FACTS}),
        (BURN, "pays('1RR')", [3, 7, 10], {"cards": FACTS}),
    ],
)
def test_every_form_of_a_hand_gets_the_value_of_odds(game, question, sizes, options):
    function, deck = evaluator(game, question, **options), read_game(game)
    rows = dealt(deck.copies, sizes, 3)
    hands = [named(function, row) for row in rows]
    board = {seat: {} for seat in deck.common}
    expected = [by_odds(game, question, {"me": hand, **board}, **options) for hand in hands]
    texts = [",".join(f"{card}={copies}" for card, copies in hand.items()) for hand in hands]
    for batch in (rows, rows.tolist(), list(map(tuple, rows.tolist())), list(rows), hands, texts):
        for values in (function(batch).tolist(), [function(hand) for hand in batch]):
            assert values == expected
            assert list(map(type, values)) == list(map(type, expected))


@pytest.mark.parametrize(
    ("game", "question", "size"),
    [
        ("holdem", "strength", 2),
        ("holdem", "count(A or K or Q) + 10 * board.count(suit == 'h')", 2),
        ("omaha", "strength", 4),
        ("omaha", "category", 5),
    ],
)
@pytest.mark.parametrize("board_size", [0, 3, 5])
def test_a_hand_with_a_board_gets_the_value_of_odds(game, question, size, board_size):
    function = evaluator(game, question)
    hands, boards = (rows.astype(int) for rows in dealt_with_boards(size, board_size, 4))
    expected = [
        by_odds(game, question, {"me": named(function, hand), "board": named(function, board)})
        for hand, board in zip(hands, boards, strict=True)
    ]
    assert function(hands, boards).tolist() == expected
    assert list(map(function, hands, boards)) == expected


def test_shanten_agrees_with_two_packages_over_several_chunks_of_mixed_sizes():
    rows = dealt([4] * 34, [4, 8, 13, 14], 2500)
    values, four = evaluator("mahjong", "shanten")(rows).tolist(), xiangting.PlayerCount.FOUR
    assert values == [xiangting.calculate_replacement_number(h, four) - 1 for h in rows.tolist()]
    full = np.flatnonzero(rows.sum(axis=1) >= 13)[:300]
    assert [values[row] for row in full] == list(
        map(Shanten.calculate_shanten, rows[full].tolist())
    )


def test_seven_cards_rank_as_in_two_packages_with_either_game():
    poker, holdem = evaluator("poker", "strength"), evaluator("holdem", "strength")
    hands, boards = dealt_with_boards(2, 5, 3000)
    seven = [names(poker, row) for row in hands | boards]
    values = poker(hands | boards).tolist()
    assert holdem(hands | boards).tolist() == holdem(hands, boards).tolist() == values
    assert places(values) == places([-phevaluator.evaluate_cards(*cards) for cards in seven])
    rank = treys.Evaluator().evaluate
    assert places(values) == places([-rank(list(map(treys.Card.new, each)), []) for each in seven])


def test_omaha_ranks_as_in_phevaluator():
    omaha, (hands, boards) = evaluator("omaha", "strength"), dealt_with_boards(4, 5, 1000)
    ranks = [
        -phevaluator.evaluate_omaha_cards(*names(omaha, board), *names(omaha, hand))
        for hand, board in zip(hands, boards, strict=True)
    ]
    assert places(omaha(hands, boards)) == places(ranks)


def test_a_board_may_be_shared_or_differ_in_size():
    category = evaluator("holdem", "category")
    assert category(["AhKh", "QsQd"], board="Qh7h2h").tolist() == [5, 3]
    assert category(["AhKh"] * 3, board=["", "Qh7h2h", "AsAd7c7d"]).tolist() == [0, 5, 6]


@pytest.mark.parametrize("dtype", [*np.typecodes["AllInteger"], ">i4", "f2", "f4", "O"])
def test_any_type_and_layout_of_array(dtype):
    shanten, rows = evaluator("mahjong", "shanten"), dealt([4] * 34, [13, 14], 20)
    expected, typed = shanten(rows).tolist(), rows.astype(dtype)
    typed.flags.writeable = False
    assert shanten(typed).tolist() == shanten(np.asfortranarray(typed)).tolist() == expected
    assert shanten(typed[::-2]).tolist() == expected[::-2]
    assert [shanten(row) for row in typed] == [shanten(list(row)) for row in typed] == expected


@pytest.mark.parametrize(
    ("question", "dtype"), [("count(A)", np.int64), ("flush", bool), ("count(A) / 2", float)]
)
def test_an_empty_batch_gives_an_empty_array_of_the_questions_type(question, dtype):
    for batch in ([], (), np.zeros((0, 52), np.uint8), np.array([])):
        values = evaluator("poker", question)(batch)
        assert (values.shape, values.dtype) == ((0,), dtype)


def test_a_question_may_name_its_one_seat():
    assert evaluator("doudizhu", "peasant2.bombs")("33334444") == 2
    assert evaluator("holdem", "(you + board).count(A)")("AhKh AsAd2c") == 3


def test_a_question_may_suit_only_an_unusual_size():
    assert evaluator("bridge", "shape('2111')")(["AK.A.A.A", "AKQ.A.A."]).tolist() == [True, False]


def test_printings_that_share_a_name_each_have_a_count():
    count = evaluator("Count,Name,Foil\n2,land,a\n2,land,b\n6,other,c\n", "count(land)")
    assert count.cards == ("land", "land", "other")
    assert count({"land": 3}) == count([1, 2, 4]) == 3
