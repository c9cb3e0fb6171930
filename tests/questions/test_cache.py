"""A question reads the same, whatever was asked before it."""

from itertools import permutations

import pytest

from drawodds import odds
from drawodds.base.language import as_flag, as_keyword, speaking
from drawodds.questions.queries import _read_for_any_cards

# The calls of one group differ in one thing that a check might read.
GROUPS = {
    "terms": [
        ("poker", "aces >= 1", {"term": term})
        for term in ("aces=count(A)", "aces=count(K or A)", ["aces=count(A)", "kings=count(K)"])
    ],
    "tags": [("poker", "count(big)", {"tag": f"big={cards}"}) for cards in ("Ah", "Ah,Kh")],
    "known cards": [
        ("doudizhu", "left.beats('KK')", {"deal": "me=4,left=4", **known})
        for known in ({}, {"seen": "KKK"}, {"holds": "me=KK"}, {"holds": "left=KK"})
    ],
    "sizes": [("poker", "count(A)", {"deal": deal}) for deal in ("me=2", "me=3", "me=2..3")],
    "wild cards": [("doudizhu", "bombs", {"deal": "me=5", "wild": wild}) for wild in (None, "7")],
}


@pytest.mark.parametrize("group", GROUPS)
def test_warm_is_as_cold(group):
    for (game, question, before), (_, _, options) in permutations(GROUPS[group], 2):
        _read_for_any_cards.cache_clear()
        cold = odds(game, question, **options)
        _read_for_any_cards.cache_clear()
        odds(game, question, **before)
        assert odds(game, question, **options) == odds(game, question, **options) == cold
        assert _read_for_any_cards.cache_info().hits


def test_a_note_is_worded_for_whoever_asks():
    def note(language, naming):
        with speaking(language, naming):
            return odds("poker", "count(wild)").setup.notes[0]

    assert "wild=" in note("en", as_keyword)
    assert "--wild" in note("en", as_flag)
    assert "Name some" not in note("zh", as_flag)
