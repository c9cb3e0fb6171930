"""`beats`, against a plain generator of every legal play."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from drawodds import DrawoddsError, odds
from drawodds.games.notation import parse_cards
from drawodds.questions.evaluate import evaluate
from drawodds.questions.queries import check_question
from tests.helpers.climbing import (
    DOUDIZHU,
    RANKS,
    RULES,
    clumped_hand,
    is_beaten,
    legal_plays,
    plays_with_wilds,
)
from tests.helpers.situations import situation_of


@pytest.mark.parametrize("rules", RULES)
def test_against_every_legal_play(rules):
    game, decks, kinds, powers = RULES[rules]
    rng = random.Random(1)
    situation = situation_of(game, "me=33")
    hands = [clumped_hand(rng, decks) for _ in range(300)]
    replies = {hand: list(legal_plays(hand, decks, kinds)) for hand in hands}
    plays = {play[:3]: play for each in replies.values() for play in each}
    assert {kind for kind, _, _ in plays} >= {*kinds, "rocket"} - {"bomb_of_7", "bomb_of_8"}
    held = {hand: [parse_cards(situation.game, hand)] for hand in hands}
    replies = {hand: {play[:3] for play in each} for hand, each in replies.items()}
    for play in plays.values():
        # Cards that make one kind in two ways are read at the higher.
        play = max(
            other
            for other in legal_plays(play[3], decks, kinds)
            if other[0] == play[0] and len(other[3]) == len(play[3])
        )
        question = f"me.beats('{play[3]}', kind={play[0]})"
        tree = check_question(situation, question).by_seat[None].question
        for hand in rng.sample(hands, 60):
            expected = is_beaten(play, replies[hand], powers)
            assert evaluate(tree, held[hand]) == expected, (play, hand)


@pytest.mark.parametrize("rules", ["one deck", "two decks"])
def test_with_wild_cards_against_every_card_that_they_can_be(rules):
    game, decks, kinds, powers = RULES[rules]
    rng, situation = random.Random(2), situation_of(game, "me=33", wild="7")
    hands = [clumped_hand(rng, decks).replace("7", "") for _ in range(60)]
    plays = {play[:3]: play for hand in hands for play in legal_plays(hand, decks, kinds)}
    replies = {}
    for hand in hands:
        # Most hands with a wild card would otherwise have a bomb.
        wilds = rng.choice([0, 1, 1, 1, 2, 2])
        most = 3 - wilds + (rng.random() < 0.1)
        hand = "".join(r * min(n, most) for r, n in Counter(hand).items()) + "7" * wilds
        replies[hand] = plays_with_wilds(hand, "7", decks, kinds)
    for play in (own for own in plays.values() if own[0] not in powers[:-1]):
        same = (own for own in legal_plays(play[3], decks, kinds) if len(own[3]) == len(play[3]))
        play = max(own for own in same if own[0] == play[0])
        question = f"me.beats('{play[3]}', kind={play[0]})"
        tree = check_question(situation, question).by_seat[None].question
        for hand in rng.sample(sorted(replies), 30):
            held = [parse_cards(situation.game, hand)]
            assert evaluate(tree, held) == is_beaten(play, replies[hand], powers), (play, hand)


@pytest.mark.parametrize(
    ("hand", "wild", "play", "beats"),
    [
        ("7", "7", "K", False),
        ("7", "7", "6", True),
        ("77", "7", "88", False),
        ("779", "7", "88", True),
        ("777", "7", "888", False),
        ("7777", "7", "22", True),
        ("78", ["7", "8"], "77", True),
        ("78", ["7", "8"], "88", False),
        ("X", "X", "2", True),
    ],
)
def test_wild_cards_alone_have_their_own_rank(hand, wild, play, beats):
    options = {"deal": {"left": len(hand)}, "holds": {"left": hand}, "wild": wild}
    assert odds("doudizhu", f"left.beats('{play}')", **options).probability == beats


def test_a_play_with_wild_cards_is_read_at_face_value_first():
    def read(play):
        return odds("doudizhu", f"me.beats({play})", deal="me=5", wild="7").setup

    assert read("'3337'").plays == {"3337": "triple_with_single"}
    assert "add kind=bomb" in " ".join(read("'3337'").notes)
    assert read("'34577'").plays == {"34577": "straight"}
    assert "taken as straight (4 to 8)" in " ".join(read("'45677'").notes)
    assert not read("'77'").notes
    with pytest.raises(DrawoddsError, match="no play"):
        read("'7X'")


@pytest.mark.parametrize(("hand", "beats"), [("555666XD", False), ("5556667XD", True)])
def test_the_jokers_are_no_pair_of_wings_in_a_reply(hand, beats):
    """Only a game whose rocket is no bomb can show it."""
    house = 'format = 1\nextends = "doudizhu"\nplays.rocket.power = 0\n'
    options = {"deal": {"left": len(hand)}, "holds": {"left": hand}}
    assert odds(house, "left.beats('33344489')", **options).probability == beats


@pytest.mark.parametrize("play", ["K", "3334", "33344", "33344456", "34567", "4444"])
def test_two_opponents_are_counted_exactly(play):
    unseen, (_, decks, kinds, powers) = "66677789TT2XD", RULES["one deck"]
    seen = Counter(RANKS[:13] * 4 + "XD") - Counter(unseen)
    read = next(p for p in legal_plays(play, decks, kinds) if len(p[3]) == len(play))
    lefts = Counter(map("".join, combinations(unseen, 8)))
    beaten = sum(
        ways
        for left, ways in lefts.items()
        if any(
            is_beaten(read, legal_plays(hand, decks, kinds), powers)
            for hand in (left, Counter(unseen) - Counter(left))
        )
    )
    question = f"left.beats('{play}') or right.beats('{play}')"
    result = odds("doudizhu", question, deal="left=8,right=5", seen=seen, exact=True)
    assert result.answers[0].fraction == Fraction(beaten, lefts.total())


def test_the_output_says_how_the_play_was_read(command):
    output = command("odds", "doudizhu", "left.beats('333444555666')", "--deal", "left=12")[1]
    assert "Play 333444555666: plane\n" in output
    assert "add kind=plane_with_singles" in " ".join(output.split())


@pytest.mark.parametrize(
    ("options", "seen"),
    [
        ({}, "KK"),
        ({"seen": "K"}, "KK"),
        ({"seen": "KKK"}, "KKK"),
        ({"holds": "me=KK"}, ""),
        ({"holds": "left=KK"}, "KK"),
    ],
)
def test_the_plays_own_cards_leave_the_deck(options, seen):
    assert odds("doudizhu", "left.beats('KK')", deal="left=9", **options).setup.seen == seen


@pytest.mark.parametrize("mine", ["AA2", "459"])
def test_a_play_that_the_totals_lack_is_not_among_the_seen(mine):
    seen = Counter("33334445556667788899TTJJQQKKAD" + "AA2") - Counter(mine)
    options = {"deal": "me=3,left=9,right=6", "holds": {"me": mine}}
    answers = [
        odds("doudizhu", "left.beats('456789')", seen=cards, **options).answers
        for cards in (seen, seen + Counter("456789"))
    ]
    assert answers[0] == answers[1]


def test_a_play_that_the_deal_has_no_room_for_is_refused():
    with pytest.raises(DrawoddsError, match=r"own cards \(KK\) leave the deck"):
        odds("doudizhu", "peasant1.beats('KK')")


@pytest.mark.parametrize(
    ("question", "message"),
    [
        *((f"beats('{play}')", "is no play") for play in ("JQKA2", "3456", "3344", "AAA222", " ")),
        ("beats('33333')", "more copies"),
        ("beats('3Z')", "'Z' is not a card"),
        ("beats('33', kind=bomb)", "only be read as pair"),
        ("beats('3', '4')", "the form is"),
        ("beats(3 + 4)", "PLAY is some cards"),
    ],
)
def test_refusals(question, message):
    with pytest.raises(DrawoddsError, match=message):
        odds("doudizhu", question)


def test_it_needs_plays_and_ranks_no_bomb_among_wild_cards():
    own = DOUDIZHU + "\n[wild]\ncards = ['7']\n"
    for game, wild, message in [
        ("poker", None, "no .plays"),
        ("doudizhu", "7", "wild"),
        (own, None, "wild"),
    ]:
        with pytest.raises(DrawoddsError, match=message):
            odds(game, "beats('2222')", wild=wild)
    plain = odds("doudizhu", "beats('2')", deal="me=17")
    assert odds(own, "beats('2')", deal="me=17", wild="none").answers == plain.answers


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        ("{ copies = 0 }", "pair.copies: expected 1 to"),
        ("{ chain = 3 }", "pair: a kind of play needs copies"),
        ("{ copies = 2, wing_copies = 2 }", "needs wings"),
        ("{ values = ['Z'] }", "pair.values: 'Z' is not one of"),
        ("{ values = ['3'], copies = 2 }", "pair.copies: unknown key"),
    ],
)
def test_errors_in_a_game_file_name_the_key(kind, message):
    with pytest.raises(DrawoddsError, match=message):
        odds(DOUDIZHU.replace("{ copies = 2 }", kind), "count()")


def test_games_describes_the_rules(command):
    assert "Play rocket: X D, never together as wings; power 2" in command("games", "doudizhu")[1]
    assert "Wild: 2h" in command("games", "guandan")[1]
    assert "Common to all players: board" in command("games", "holdem")[1]
