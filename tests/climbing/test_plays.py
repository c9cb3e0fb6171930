"""`plays`, against a plain search over every legal play."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from drawodds import DrawoddsError, audit, deal, odds, simulate
from drawodds.games.notation import parse_cards
from drawodds.questions.evaluate import evaluate
from drawodds.questions.queries import check_question
from tests.helpers.climbing import (
    DOUDIZHU,
    PAO_DE_KUAI,
    PAO_DE_KUAI_FILE,
    RULES,
    clumped_hand,
    fewest_plays,
    seeded_hands,
)
from tests.helpers.situations import situation_of

GAMES = {name: own[:3] for name, own in RULES.items()} | {
    "run fast": (PAO_DE_KUAI_FILE, 1, PAO_DE_KUAI)
}


@pytest.mark.parametrize(
    ("rules", "wild"), [*((name, None) for name in GAMES), ("one deck", "7"), ("two decks", "7")]
)
def test_against_a_plain_search(rules, wild):
    game, decks, kinds = GAMES[rules]
    situation = situation_of(game, "me=20", wild=wild)
    tree = check_question(situation, "me.plays()").by_seat[None].question
    for hand in seeded_hands(situation.game, random.Random(3), 40 if wild else 150, wild):
        found = evaluate(tree, [parse_cards(situation.game, hand)])
        assert found == fewest_plays(hand, decks, kinds, wild), hand


@pytest.mark.parametrize(
    ("hand", "wild", "fewest"),
    [
        ("33334444", None, 1),  # four with two pairs
        ("33334445", None, 2),  # a body's spare card is no wing
        ("333444XD", None, 2),  # the jokers are no pair of wings
        ("3333XD", None, 2),
        ("3334445556XD", None, 2),
        ("333777XD", None, 2),
        ("3337444XD", "7", 2),
        ("33337", "7", 2),
        ("7X", "7", 2),
        ("7777", "7", 1),
        ("3459TJK7777", "7", 1),
    ],
)
def test_corner_cases(hand, wild, fewest):
    result = odds("doudizhu", "me.plays()", deal={"me": len(hand)}, holds={"me": hand}, wild=wild)
    assert result.fraction == fewest


def test_a_house_rule_lets_the_jokers_be_wings():
    house = 'format = 1\nextends = "doudizhu"\nplays.rocket.as_wings = true\n'
    assert odds(house, "me.plays()", deal="me=8", holds="me=333444XD").fraction == 1
    assert odds(house, "me.beats('3333XD')", deal="me=4").fraction > 0
    with pytest.raises(DrawoddsError, match="no play"):
        odds("doudizhu", "me.beats('3333XD')", deal="me=4")


def test_hands_with_both_jokers_against_a_plain_search():
    situation, rng = situation_of("doudizhu", "me=24"), random.Random(4)
    tree = check_question(situation, "me.plays()").by_seat[None].question
    for _ in range(200):
        hand = clumped_hand(rng, 1).replace("X", "").replace("D", "")[:18] + "XD"
        found = evaluate(tree, [parse_cards(situation.game, hand)])
        assert found == fewest_plays(hand, 1, RULES["one deck"][2]), hand


def test_three_more_cards_are_counted_exactly_and_simulated():
    hand, rest = "334556789TJJKKA2D", "3446QQQ2X"
    seen = Counter("3456789TJQKA2" * 4 + "XD") - Counter(hand + rest)
    _, decks, kinds, _ = RULES["one deck"]
    extras = Counter(map("".join, combinations(rest, 3)))
    total = sum(ways * fewest_plays(hand + extra, decks, kinds) for extra, ways in extras.items())
    options = {"deal": "me=20", "holds": {"me": hand}, "seen": seen}
    exact = odds("doudizhu", "plays()", exact=True, **options)
    assert exact.fraction == Fraction(total, extras.total())
    assert simulate("doudizhu", "plays()", trials=2e4, seed=1, **options).mean == pytest.approx(
        exact.mean, abs=0.03
    )


def test_in_steps_deals_and_audits():
    game = {"game": PAO_DE_KUAI_FILE, "question": "plays()", "deal": "me=4"}
    steps = ["draw(1)", "discard(most=1, least=1, prefer=-plays())"]
    exact = odds(**game, then=steps, exact=True).mean
    assert exact < odds(**game).mean
    assert simulate(**game, then=steps, trials=3e4, seed=1).mean == pytest.approx(exact, abs=0.02)
    strong = deal(PAO_DE_KUAI_FILE, deal="me=16", given="plays() <= 3", count=20, seed=1).deals
    hands = [own["me"] for own in strong]
    assert max(fewest_plays(hand, 1, PAO_DE_KUAI) for hand in hands) == 3
    assert audit(PAO_DE_KUAI_FILE, hands, ask="plays()").suspicious


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("poker", {}, "no .plays"),
        ("doudizhu", {"deal": "me=40"}, "too large to split"),
        ("doudizhu", {"deal": "me=17", "exact": True}, "too large to count"),
        (DOUDIZHU.replace("single = { copies = 1 }", "", 1), {}, "a play on its own"),
    ],
    ids=range(4),
)
def test_refusals(game, options, cause):
    with pytest.raises(DrawoddsError, match=cause):
        odds(game, "plays()", **options)
