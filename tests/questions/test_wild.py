"""Wild cards, against trying every card in their place."""

from contextlib import nullcontext
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from drawodds import DrawoddsError, odds
from drawodds.games.model import members
from drawodds.questions.evaluate import evaluate
from drawodds.questions.queries import check_question
from tests.helpers.generated import Grammar, game_file
from tests.helpers.situations import situation_of


def tree(situation, question):
    return next(iter(check_question(situation, question).by_seat.values())).question


def best_with_stand_ins(question, hand, wild, allowed):
    natural = [0 if card in wild else copies for card, copies in enumerate(hand)]
    choices = combinations_with_replacement(allowed, sum(hand) - sum(natural))
    return max(
        evaluate(question, [[copies + chosen.count(card) for card, copies in enumerate(natural)]])
        for chosen in choices
    )


@settings(max_examples=200)
@given(st.randoms(use_true_random=True))
def test_a_wild_card_stands_for_the_best_card_that_matches(random):
    game, deck = game_file(random)
    situation = situation_of(game, {"p": len(deck)})
    grammar = Grammar(random, ["p"])
    where, wild = grammar.pick("True", grammar.condition), grammar.condition()
    start = grammar.pick("sets(1, ", "sets(2, ", "run(1, ", "run(2, ", "most(")
    call = f"{start}{where}, by={grammar.pick('rank', 'rank', 'suit')}"
    try:
        plain, with_wild = tree(situation, f"{call})"), tree(situation, f"{call}, wild={wild})")
        allowed, wilds = (
            list(members(tree(situation, f"count({cards})").card_sets[0]))
            for cards in (where, wild)
        )
    except DrawoddsError:
        reject()
    for _ in range(10):
        hand = [random.randint(0, copies) for copies in situation.game.copies]
        value = evaluate(with_wild, [hand])
        assert value == best_with_stand_ins(plain, hand, wilds, allowed) <= with_wild.high


def plain_category(cards):
    ranks, suits = zip(*cards, strict=True)
    shape = sorted((ranks.count(rank) for rank in set(ranks)), reverse=True)
    straight = len(shape) == 5 and (max(ranks) - min(ranks) == 4 or set(ranks) == {0, 1, 2, 3, 12})
    flush = len(set(suits)) == 1
    by_shape = {(5,): 9, (4, 1): 7, (3, 2): 6, (3, 1, 1): 3, (2, 2, 1): 2, (2, 1, 1, 1): 1}
    return max(by_shape.get(tuple(shape), 0), 8 * (straight and flush), 5 * flush, 4 * straight)


@settings(max_examples=150)
@given(st.permutations([*product((0, 1, 2, 3, 12), range(4))]))
def test_category_spends_each_wild_card_once(deck):
    situation = situation_of("poker", wild="2")
    natural = [card for card in deck[:5] if card[0]]
    stand_ins = combinations_with_replacement(range(13), 5 - len(natural))
    suit = natural[0][1]
    best = max(plain_category(natural + [(rank, suit) for rank in ranks]) for ranks in stand_ins)
    hand = [int(divmod(card, 4) in deck[:5]) for card in range(52)]
    assert evaluate(tree(situation, "category"), [hand]) == best


def test_guandans_level_hearts_are_wild():
    expected = Fraction(1563593953840681409105765, 2623088493962720896616609)
    assert odds("guandan", "north.straight_flush").answers[0].fraction == expected
    by_rank, by_card = (odds("guandan", "north.bombs", wild=wild) for wild in ("5", "5h"))
    assert by_rank == by_card
    assert by_rank.setup.wild == "5h (2 in the deck)"
    without = odds("guandan", "north.bombs", wild="none").answers
    assert without == odds("guandan", "north.natural_bombs").answers


def test_a_laizi_card_is_never_a_joker():
    holds = {"me": "777X"}
    answer = odds("doudizhu", "me.bombs", deal="me=4", holds=holds, wild="7").answers[0]
    assert answer.mean == 0


def test_a_users_name_or_a_cards_beats_ours():
    assert odds("wild=4,other=4", "count(wild)", deal="hand=2").answers[0].mean == 1
    assert odds("poker", "count(wild)", tag="wild=h", deal="me=4").answers[0].mean == 1
    assert odds("poker", "count(wild)").setup.notes[0].startswith("No card is wild")


def test_a_games_own_term_gives_way_to_the_option():
    def mean(**options):
        return odds("examples/deuces-wild.toml", "count(wild)", **options).answers[0].mean_fraction

    assert (mean(), mean(wild="h")) == (Fraction(5, 13), Fraction(5, 4))


@pytest.mark.parametrize(
    ("game", "question", "message"),
    [
        ("poker", "sets(3)", "nothing in the question reads wild="),
        ("guandan", "natural_bombs", "nothing in the question reads wild="),
        ("bridge", "north.hcp + north.count(wild)", "hcp cannot honour"),
        ("holdem", "equity", "equity cannot honour"),
    ],
)
def test_refusals(game, question, message):
    with pytest.raises(DrawoddsError, match=message):
        odds(game, question, wild="2")


@pytest.mark.parametrize(
    ("question", "refused"),
    [
        ("bombs + straight_flush", True),
        ("sets(3, wild=wild) >= 1 and run(1, wild=wild) >= 3", True),
        ("bombs >= 1 or straight_flush", False),
        ("1 <= bombs <= 2", False),
        ("a.bombs + b.bombs", False),
        ("bombs + natural_bombs", False),
        ("bombs >= 1 and not straight_flush", False),
        ("bombs == 0 and straight_flush", False),
        ("not (bombs >= 1 and straight_flush)", False),
        ("bombs != 0 and straight_flush", True),
        ("bombs > 0 and straight_flush", True),
    ],
)
def test_spending_the_same_wild_cards_twice_is_refused(question, refused):
    with pytest.raises(DrawoddsError, match="natural_bombs") if refused else nullcontext():
        check_question(situation_of("guandan", "a=5,b=5"), question)
