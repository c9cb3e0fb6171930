"""A list may spell one hand, but several hands are never merged into one."""

from functools import partial

import pytest

from drawodds import DrawoddsError, compare, deal, odds, play, simulate, solve, split

TWO = {"me": ["AhKh", "QsQd"]}


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (partial(split, "doudizhu", ["34567", "QQ"]), "hand"),
        (partial(split, "doudizhu", ("34567", "Q")), "hand"),
        (partial(split, "doudizhu", [["3", "4"], ["5", "6"]]), "hand"),
        (partial(split, "doudizhu", [{"3": 2}, {"4": 2}]), "hand"),
        (partial(split, "doudizhu", "345", holds={"left": ["66", "77"]}), "holds"),
        (partial(play, "mahjong", ["123m456p78s11122z", "123m456p78s33344z"]), "hand"),
        (partial(play, "a=9,b=9", ["a=1,b=2", "a=2,b=1"], goal="count(a) == 6"), "hand"),
        (partial(solve, "doudizhu", [["33", "44"], "55"]), "hands"),
        (partial(solve, "doudizhu", "345", holds={"peasant1": ["66", "77"]}), "holds"),
        (partial(odds, "poker", "flush", holds=TWO), "holds"),
        (partial(simulate, "poker", "flush", holds=TWO), "holds"),
        (partial(deal, "poker", holds=TWO), "holds"),
        (partial(compare, "poker", ask="flush", holds=TWO), "holds"),
    ],
)
def test_several_hands_are_refused(call, argument):
    with pytest.raises(DrawoddsError, match=r"several hands.* loop, or use evaluator") as refused:
        call()
    assert refused.value.argument == argument


@pytest.mark.parametrize(
    ("game", "listed", "written"),
    [
        ("poker", ["Ah", "Kh"], "AhKh"),
        ("poker", ["AhKh"], "AhKh"),
        ("doudizhu", ["10", "10", "小王"], "TTX"),
        ("land=24,other=36", ["land=2", "other=3", "..."], "land=2,other=3,..."),
    ],
)
def test_a_list_of_single_cards_is_one_hand(game, listed, written):
    asked = partial(odds, game, "most()", deal="me=7")
    assert asked(holds={"me": listed}) == asked(holds={"me": written})


def test_a_listed_hand_may_have_a_meld():
    tiles = ["1m", "2m", "3m", "4p", "5p", "6p", "7s", "8s", "2z", "2z", "[111z]"]
    assert play("mahjong", tiles, exact=True).useful == {"6s": 4, "9s": 4}


def test_piles_of_seen_cards_add_up():
    assert odds("poker", "flush", seen=["AhKh", "QsQd"]) == odds("poker", "flush", seen="AhKhQsQd")


def test_an_unknown_card_in_a_list_is_named():
    with pytest.raises(DrawoddsError, match="Z"):
        split("doudizhu", ["3", "Z"])
