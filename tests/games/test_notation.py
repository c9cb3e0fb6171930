import pytest
from hypothesis import given
from hypothesis import strategies as st

from drawodds import DrawoddsError
from drawodds.games.notation import Hand, format_hand, parse_hand
from drawodds.games.presets import PRESETS
from drawodds.importers.loader import load_game

OWN_DECK = "4 Thalia, Guardian\n4 Thalia\n2 Fire // Ice\n3 1996 World Champion\n"


@pytest.mark.parametrize(
    ("game", "typed", "printed"),
    [
        ("doudizhu", "2 a, k;10-t 小王 R", "TTKA2XD"),
        ("doudizhu", "b大王１０", "TXD"),
        ("doudizhu", "3=2,10=1,x=1", "33TX"),
        ("guandan", "2h 小王 r 2H", "2h 2h B R"),
        ("poker", "AH 10♥\ufe0f, kd2♣", "2c Th Kd Ah"),
        ("bridge", "AKQ2.T98.543.J72", "AKQ2.T98.543.J72"),
        ("bridge", "ak10.-..2", "AKT...2"),
        ("bridge", "♠AK ♥- ♦10 9 ♣2", "AK..T9.2"),
        ("bridge", "As 2c", "A...2"),
        ("mahjong", "1m2m3m 1M", "1123m"),
        ("mahjong", "40r5p0s", "455p5s"),
        ("mahjong", "ESWNPFC", "1234567z"),
        ("mahjong", "123S S 45P P", "45p123s25z"),
        ("mahjong", "東南西北白發中东发", "112345667z"),
        ("mahjong", "一二三萬 4筒5饼6餅 7条8索", "123m456p78s"),
        ("mahjong", "🀇🀐🀙🀄\ufe0f🀅🀆🀀", "1m1p1s1567z"),
        ("mahjong", "１２３ｍ［６６６ｓ］【東東東】", "123m [666s] [111z]"),
        ("doudizhu", "3 3 J BJ,rj", "33JXD"),
        ("doudizhu", "33 BJRJ", "33XD"),
        ("doudizhu", "33 Red Joker, black joker", "33XD"),
        ("doudizhu2", "small joker big joker 3", "3XD"),
        ("guandan", "red joker Jh small joker", "Jh B R"),
        ("doudizhu", "33BJ RJJ", "33JJJXD"),
        ("doudizhu2", "BJ=2,RJ=1", "XXD"),
        ("guandan", "RJ BJ BJh", "Jh B B R"),
        ("bridge", "SAK52.HQ73.DJ84.CT96", "AK52.Q73.J84.T96"),
        ("bridge", " c2. h. s10 9.", "T9...2"),
        ("bridge", "♠None ♥AK ♦— ♣void", ".AK.."),
        ("bridge", "None.AK.—.2", ".AK..2"),
        ("bridge", "AhKd[2c3c]", "Kd Ah [2c 3c]"),
        ("mahjong", "78m 0220s", "78m (2222s)"),
        ("mahjong", "11z0330p0110z 0550m", "11z (3333p) (1111z) (5555m)"),
        ("mahjong", "12 0440s [0990m]", "12s (4444s) [9999m]"),
        ("mahjong", "0220m 022p 40550s 0230m", "2355m225p45555s (2222m)"),
        ("mahjong", "m78p234s067z11222", "78m234p567s11222z"),
        ("mahjong", "m78p234s567z11,z222=", "78m234p567s11z [222z]"),
        ("mahjong", "z11,s4-06,m5550,p222+2,m123-,", "11z [456s] (5555m) [2222p] [123m]"),
        ("mahjong", "m1111 p2222, s123,s4 東 S [z555]", "1111m2222p1234s12z [555z]"),
        ("mahjong", "S123M456", "456m123s"),
        ("mahjong", "S123m", "123m2z"),
        ("mahjong", "S=2,1m=1", "1m22z"),
        (
            OWN_DECK,
            "thalia, guardian=2,Thalia,fire_ice",
            "Thalia, Guardian=2,Thalia=1,Fire // Ice=1",
        ),
    ],
)
def test_spellings(game, typed, printed):
    loaded = load_game(game)
    assert format_hand(loaded, parse_hand(loaded, typed)) == printed


@pytest.mark.parametrize(
    ("game", "typed", "message"),
    [
        ("doudizhu", "1JQK", "ace to some and ten to others"),
        ("doudizhu", "33Z", "'Z' is not a card"),
        ("poker", "AKs", "'A' has no suit"),
        ("poker", "1h", "ace to some"),
        ("bridge", "AK.QJ.T", "one part for each suit"),
        ("mahjong", "123m456", "'456' has no suit"),
        ("mahjong", "12東", "'12' has no suit"),
        ("mahjong", "456 S", "'456' has no suit"),
        ("mahjong", "1mz", "no card before it"),
        ("mahjong", "p123m", "no card after it"),
        ("mahjong", "m123 456s", "has no suit"),
        ("mahjong", "m123s", "no card after it"),
        ("mahjong", "m123*", "riichi"),
        ("mahjong", "m123__", "hidden"),
        ("mahjong", "m1=2", "called card of a meld"),
        ("mahjong", "m123-p456", "called card of a meld"),
        ("mahjong", "m78z222=", "called card of a meld"),
        ("mahjong", "z10", "red five"),
        ("mahjong", "5670220s", "closed kan"),
        ("bridge", "SAK52.Q73.J84.T96", "before every part"),
        ("bridge", "A—5.K.Q.J", "marks a void"),
        ("mahjong", "0z", "red five"),
        ("mahjong", "8z", "no card '8z'"),
        ("mahjong", "[123m", "never closed"),
        ("mahjong", "[12]3m", "no suit"),
        ("mahjong", "🀢", "not a card"),
        (OWN_DECK, "Thalya", "Did you mean 'Thalia'"),
    ],
)
def test_nothing_is_dropped(game, typed, message):
    with pytest.raises(DrawoddsError, match=message):
        parse_hand(load_game(game), typed)


@pytest.mark.parametrize("name", [*PRESETS, OWN_DECK])
@given(st.data())
def test_a_printed_hand_reads_back_the_same(name, data):
    game = load_game(name)
    counts = st.tuples(*(st.integers(0, copies) for copies in game.copies))
    melds = data.draw(st.lists(counts, max_size=2 if name in PRESETS else 0))
    hand = Hand(data.draw(counts), tuple(melds))
    assert parse_hand(game, format_hand(game, hand)) == hand


def test_the_list_of_cards_says_which_are_jokers(refusal):
    message = refusal("solve", "doudizhu", "33joker")
    assert "2, X (BJ, black joker, small joker), D (RJ, red joker, big joker)" in message
