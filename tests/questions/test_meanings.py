"""A line with two common readings gets both answers, or is refused with both spelled out."""

from fractions import Fraction
from itertools import combinations, permutations
from math import comb

import pytest

from drawodds import DrawoddsError, deal, odds, simulate

LANDS = "land=24,key=4,other=32"
ROLES = "a=2,b=2,both=2,other=3"


def test_an_earlier_hand_is_said_with_a_step():
    result = odds(LANDS, "count(land) >= 3", then=["given(count(land) == 2)", "draw(2)"])
    assert result.fraction == 1 - Fraction(comb(31, 2), comb(53, 2))


@pytest.mark.parametrize("ask", [odds, simulate])
def test_a_given_that_rules_the_question_out_points_to_the_step(ask):
    with pytest.raises(DrawoddsError, match=r"given\(count\(land\) == 2\)"):
        ask(LANDS, "count(land) >= 3", given="count(land) == 2", then="draw(2)")


def test_one_row_of_a_sweep_may_be_ruled_out():
    result = odds(LANDS, "count(key) >= 2", given="count(land) == 7", then="draw(1..2)")
    assert [answer.fraction > 0 for answer in result.answers] == [False, True]


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("count(land) >= 3", {}),
        ("count(land or key) >= 3", {}),
        ("sets(2)", {}),
        ("count(key)", {"then": "redraw(land)"}),
        ("count(key)", {"then": "mulligan(count(land) >= 3)"}),
    ],
)
def test_holds_on_a_list_must_say_whether_more_may_come(question, options):
    with pytest.raises(DrawoddsError, match=r"count\(land\) == 2.*hand=land=2,\.\.\."):
        odds(LANDS, question, holds="hand=land=2", **options)
    assert odds(LANDS, question, holds="hand=land=2,...", **options).mean > 0


@pytest.mark.parametrize(
    ("question", "holds"),
    [
        ("count(key)", "land=2"),
        ("count(key) + count()", "land=2"),
        ("count(key)", "key=4"),
        ("count(land)", "land=2,other=5"),
    ],
)
def test_holds_with_one_reading_needs_no_mark(question, holds):
    marked = odds(LANDS, question, holds=f"hand={holds},...")
    assert odds(LANDS, question, holds=f"hand={holds}").answers == marked.answers


@pytest.mark.parametrize(
    ("question", "term"),
    [
        ("count(a or both) >= 1 and count(b or both) >= 1", None),
        ("0 < hand.count(a or both) and hand.count(b or both)", None),
        ("one and two", ["one=count(a or both) >= 1", "two=count(b or both) >= 1"]),
        ("combo", "combo=count(a or both) > 0 and count(b or both) > 0"),
    ],
)
def test_a_card_that_could_fill_two_roles_gets_both_answers(question, term):
    hands = list(combinations("aabbxx...", 3))
    shared = sum(bool({*hand} & {*"ax"} and {*hand} & {*"bx"}) for hand in hands)
    apart = sum(any(p in "ax" and q in "bx" for p, q in permutations(hand, 2)) for hand in hands)
    result = odds(ROLES, question, deal="hand=3", term=term)
    assert result.fraction == Fraction(shared, len(hands))
    assert result.answers[0].distinct.fraction == Fraction(apart, len(hands))
    assert "has(a or both, b or both)" in str(result)
    estimate = simulate(ROLES, question, deal="hand=3", term=term, trials=100_000, seed=1)
    assert estimate.answers[0].distinct.probability == pytest.approx(apart / len(hands), abs=0.01)


@pytest.mark.parametrize(
    "question",
    [
        "count(a) >= 1 and count(b) >= 1",
        "count(a or both) >= 2 and count(both) >= 1",
        "count(a or both) >= 1 or count(b or both) >= 1",
    ],
)
def test_groups_that_are_apart_or_nested_have_one_answer(question):
    assert odds(ROLES, question, deal="hand=3").answers[0].distinct is None


@pytest.mark.parametrize(
    ("question", "holds"),
    [
        ("me.count(7) >= 3", None),
        ("me.most(by=suit) >= 5", None),
        ("me.count(A) >= 1", "me=7h7d"),
        ("any(me.count(s) >= 3 for s in suit)", None),
    ],
)
def test_a_comparison_that_needs_the_board_is_refused(question, holds):
    with pytest.raises(DrawoddsError, match=r"\(me \+ board\)"):
        odds("holdem", question, holds=holds)
    with pytest.raises(DrawoddsError, match=r"\(me \+ board\)"):
        deal("holdem", given=question, holds=holds)


@pytest.mark.parametrize(
    ("question", "chance"),
    [
        ("any(me.count(s) >= 2 for s in suit)", 1),
        ("me.count(A) == 0", 0),  # the board could not help
        ("any(count(7) >= 1)", 1 - Fraction(comb(46, 2), comb(50, 2))),
    ],
)
def test_a_question_about_the_hole_cards_is_answered(question, chance):
    assert odds("holdem", question, holds="me=AhKh").fraction == chance


def test_a_card_that_holds_the_decks_size_is_refused():
    with pytest.raises(DrawoddsError, match="other=36"):
        odds("land=24,total=60", "count(land)")
    assert odds("land=24,Deck=4", "count(land)").setup.deck == 28


@pytest.mark.parametrize(("wild", "level"), [(None, "2"), ("7", "7"), ("none", "")])
def test_guandans_level_ranks_above_the_ace_and_keeps_its_place_in_a_run(wild, level):
    for rank in "27K":
        holds = f"me={rank}s"
        above = odds("guandan", "me.count(rank > A)", deal="me=1", holds=holds, wild=wild)
        assert above.fraction == (rank == level)
    for run in ("2s3s4s5s6s", "5s6s7s8s9s"):
        assert odds("guandan", "me.straight_flush", deal="me=5", holds=f"me={run}", wild=wild).mean


def test_add_puts_more_copies_into_the_deck():
    result = odds("poker", "count(A) >= 1", add=["AsAs", "Ah"], deal="me=8")
    assert result.fraction == 1 - Fraction(comb(48, 8), comb(55, 8))


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        (("斗地主", "地主.炸弹 >= 1", None), ("doudizhu", "landlord.bombs >= 1", None)),
        (
            ("德州扑克", "(我 + 公共牌).count(A)", "我=AhKh"),
            ("holdem", "(me + board).count(A)", "me=AhKh"),
        ),
        (("桥牌", "北.大牌点", None), ("bridge", "north.hcp", None)),
    ],
)
def test_presets_seats_and_terms_have_chinese_names(chinese, english):
    first, second = (odds(game, text, holds=holds) for game, text, holds in (chinese, english))
    assert first.answers == second.answers


@pytest.mark.parametrize(
    ("game", "first", "last"),
    [
        ("guandan", "S9 H9 C10 SB HR", "9s 9h Tc B R"),
        ("poker", "♠K♥A", "KsAh"),
        ("poker", "♠AK5 d2", "AsKs5s2d"),
    ],
)
def test_cards_may_have_their_suits_first(game, first, last):
    assert (
        odds(game, "True", deal="me=5", seen=first).setup
        == odds(game, "True", deal="me=5", seen=last).setup
    )


@pytest.mark.parametrize(
    ("arguments", "said", "unsaid"),
    [
        (("holdem", "equity", "--holds", "me=AA"), "--range me=AA", "Traceback"),
        (("4 Basic Fire Energy\n9 Pikachu\n", "count(basic)"), "--tag basic=", "Did you mean"),
        (("poker", "count(A) ) 2", "--lang", "zh"), "括号", "unmatched"),
        (("poker", "count(A) 2", "--lang", "zh"), "读不通", "syntax"),
    ],
)
def test_an_error_shows_the_way_on(refusal, arguments, said, unsaid):
    message = refusal("odds", *arguments)
    assert said in message
    assert unsaid not in message


def test_a_result_prints_its_report_with_named_values_and_short_fractions(command):
    assert "2 two pair " in str(odds("poker", "category"))
    line = "odds", "land=100,other=200", "count(land) >= 30", "--deal", "hand=90"
    fraction = str(odds(*line[1:3], deal="hand=90").fraction)
    assert fraction not in command(*line)[1]
    assert fraction in command(*line, "--all")[1]


def test_a_result_with_several_answers_has_no_one_probability():
    with pytest.raises(AttributeError, match="3 answers"):
        _ = odds("doudizhu", "rocket").probability
