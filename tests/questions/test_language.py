"""What each form means on a hand that is known in full, and what is refused."""

import pytest

from drawodds import DrawoddsError, odds
from tests.helpers.generated import chances

HANDS = {"me": "AhAdKhQhJhTh2c", "you": "3c3d3s4c5c"}


def value(question, game="bridge", holds=None, **options):
    deal = "me=7,you=5" if holds is None else "nobody=0"
    answers = odds(game, question, deal=deal, holds=holds or HANDS, **options).answers
    (only,) = chances(next(answer for answer in answers if answer.seat != "nobody"))
    return only


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("count()", 7),
        ("count(A)", 2),
        ("count(a)", 2),
        ("count(Ah)", 1),
        ("count(2)", 1),
        ("count(10)", 1),
        ("count('10h')", 1),
        ("count(h)", 5),
        ("count(rank >= 'T' and suit == 'h')", 5),
        ("count('J' <= rank < A)", 3),
        ("count('K' > rank)", 4),
        ("count(rank in ('A', 'K'))", 3),
        ("count(rank not in (A, K))", 4),
        ("count(not h or A)", 3),
        ("count(points % 2 == 1)", 2),
        ("total(points)", 14),
        ("total(points, h)", 10),
        ("sets(2)", 1),
        ("sets(1, by=suit)", 3),
        ("run(1)", 5),
        ("you.run(1)", 3),
        ("(me + you).run(1, rank <= '5' or A)", 5),
        ("most(by=suit)", 5),
        ("fewest(by=suit)", 0),
        ("fewest(not s, by=suit)", 1),
        ("you.hcp", 0),
        ("ME.HCP", 14),
        ("sum(clubs)", 4),
        ("max(clubs) - min(clubs)", 2),
        ("any(hcp > 10) + all(hcp > 10)", 1),
        ("sum(count(suit == s) >= 1 for s in suit)", 3),
        ("sum(count(s) for s in suit if s != 'h')", 2),
        ("max(count(r) for r in ('A', 3))", 2),
        ("sum(seat.clubs for seat in (me, you))", 4),
        ("sum(n * sets(n) for n in (1, 2))", 8),
        ("min(hcp, 3, 9)", 3),
        ("-7 // 2 * count(K) + -7 % 3", -2),
        ("abs(3 - hcp)", 11),
        ("hcp in (13, 14)", 1),
        ("hcp and clubs", 1),
        ("count(rank == 10 or 2)", 2),
        ("count(suit == c and 2)", 1),
        ("hcp == 17-3", 1),
        ("5 if hearts > 4 else 6", 5),
        ("count(“A”) == 2", 1),
        (" + ".join(["count(A)"] * 200), 400),
    ],
)
def test_forms(question, expected):
    assert value(question) == expected


def test_a_card_without_an_attribute_matches_no_comparison_on_it():
    hand = {"game": "guandan", "holds": {"me": "B R Ah Ks"}}
    assert value("count(suit != 'h')", **hand) == value("count(suit not in ('h',))", **hand) == 1
    assert value("count(not h)", **hand) == 3


def test_no_run_crosses_mahjongs_suits():
    assert value("run(1)", "mahjong", {"me": "89m123p1234z"}) == 3


def test_a_users_names_come_first_but_do_not_change_the_games_terms():
    assert value("hcp", term="hcp=count(A)") == 2
    assert value("count(A)", tag="A=K") == 1
    assert value("hcp + count(points)", tag="points=Q") == 15


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("count(A) and count(K)", "probability"),
        ("max(count(A) > 1, False)", "probability"),
        ("count(A) > 1 if count(K) else True", "probability"),
        ("(count(A) > 1) + 0", "distribution"),
        ("max(count(A) > 1, 0)", "distribution"),
    ],
)
def test_which_questions_are_true_or_false(question, kind):
    assert odds("poker", question).answers[0].kind == kind


@pytest.mark.parametrize(
    ("question", "options", "message"),
    [
        ("flsh", {}, "Did you mean 'flush'"),
        ("you.flush", {}, "unknown seat 'you'"),
        ("count(A) >=", {}, "ends too soon"),
        ("count(A) = 2", {}, "write =="),
        ("count(2h)", {}, "quotes"),
        ("count(A and K)", {}, "no card of the game"),
        ("run(5)", {}, r"run\(1\) >= 5"),
        ("sets(count(A))", {}, "fixed number"),
        ("count(A) == 2 or 3 or 4", {}, r"count\(A\) in \(2, 3, 4\)"),
        ("count(A) != 2 and 3", {}, r"not in \(2, 3\)"),
        ("count(A) == (2 or 3)", {}, r"X in \(2, 3\)"),
        ("count(A) >= 2 and -1", {}, "-1 stands alone"),
        ("count(rank != 2 and 3)", {}, r"rank not in \(2, 3\)"),
        ("flush", {"given": "count(A) == 1 or 2"}, "stands alone"),
        ("count(A) == 1-3", {}, r"1 <= count\(A\) <= 3"),
        ("count(A) in (0, 2-4)", {}, "subtraction"),
        ("count(rank == 2-4)", {}, "2 <= rank <= 4"),
        ("count(A) == 1..3", {}, "For a range"),
        ("A >= 1", {}, r"count\(A\)"),
        ("count(flush)", {}, "about a whole hand"),
        ("count(rank >= 'Z')", {}, "not a value of rank"),
        ("total(rank)", {}, "whole numbers"),
        ("count(A) / 2 > 1", {}, "last operation"),
        ("count(A) % 0", {}, "other than zero"),
        ("(me + me).flush", {}, "itself"),
        ("__import__('os').system('true')", {}, "unknown function '__import__'"),
        ("count(A) * 2 * 4611686018427387904", {}, "64 bits"),
        ("1 + " * 1001 + "1", {}, "4,000"),
        ("not " * 51 + "flush", {}, "50 levels"),
        ("(" * 51 + "flush" + ")" * 51, {}, "50 levels"),
        ("t14", {"term": {"t0": "1"} | {f"t{n + 1}": f"t{n} + t{n}" for n in range(14)}}, "10,000"),
        ("t400", {"term": {"t0": "1"} | {f"t{n + 1}": f"t{n}" for n in range(400)}}, "levels deep"),
        ("one", {"term": ["one=two", "two=one"]}, "one -> two -> one"),
        ("flush", {"deal": {f"p{n}": 1 for n in range(17)}}, "limit is 16"),
        ("flush", {"deal": "a=1..2,b=1..2"}, "only one size"),
        ("flush", {"deal": "a=30,b=30"}, "deck has 52"),
        ("flush", {"holds": "me=Ah", "seen": "Ah"}, "too many of 'Ah'"),
        ("flush", {"holds": "me=AhKh", "deal": "me=1"}, "its size is 1"),
        ("any(flush)", {"given": "straight", "deal": "a=5,b=5"}, "whose hand"),
        ("flush", {"given": "count(A) > 4"}, "never hold"),
    ],
    ids=lambda item: str(item)[:30],
)
def test_refusals(question, options, message):
    with pytest.raises(DrawoddsError, match=message):
        odds("poker", question, **options)


def test_a_number_after_or_may_not_name_another_attributes_cards():
    with pytest.raises(DrawoddsError, match=r"points in \(2, 3\)"):
        odds("bridge", "count(points == 2 or 3)")


def test_a_stored_game_with_a_slip_still_opens_and_says_so():
    game = "format = 1\nseats.me = 1\nterms.odd = 'count() == 1 or 3'\n[[cards]]\nname = 'a'"
    assert not odds(game, "count(a)").setup.notes
    assert "term odd, 3 stands alone" in odds(game, "odd").setup.notes[0]


ENDGAME = {"deal": "left=2,right=2", "seen": "3456789TJQKA" * 4}


@pytest.mark.parametrize(
    ("game", "question", "options", "note"),
    [
        ("poker", "flush", {"term": "lucky=rank == 7"}, "term lucky"),
        ("poker", "flush", {"term": ["a=b", "b=flush"], "given": "a"}, None),
        ("poker", "flush", {"tag": "lucky=7"}, "tag lucky"),
        (
            "poker",
            "count(outer) + count('Low')",
            {"tag": ["inner=7", "outer=inner", "low=2"]},
            None,
        ),
        ("doudizhu", "left.rocket", ENDGAME, "2 unseen cards in no hand"),
        ("doudizhu", "left.rocket", ENDGAME | {"deal": "left=3,right=3"}, None),
        ("poker", "any(flush)", {"deal": "you=5", "holds": "me=AhKh"}, "cover me"),
        ("poker", "you.flush", {"deal": "you=5", "holds": "me=AhKh"}, None),
        ("poker", "flush", {"holds": "me=AhKh"}, None),
    ],
)
def test_notes(game, question, options, note):
    notes = odds(game, question, **options).setup.notes
    assert [note in each for each in notes] == [True] if note else notes == ()


def test_a_passcode_may_start_with_zeros():
    deck = "#main\n" + "09674034\n" * 2 + "89631139\n" * 3
    assert odds(deck, "count(09674034) + count(9674034)").answers[0].mean == 4


def test_the_caret_stands_under_the_fault():
    with pytest.raises(DrawoddsError) as caught:
        odds("闪电=4,b=9", "count('闪电') + oops")
    assert str(caught.value).splitlines()[1:] == ["  count('闪电') + oops", " " * 18 + "^"]
