"""`beats`, against a plain generator of every legal play."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from drawodds import DrawoddsError, odds
from drawodds.games.notation import parse_cards
from drawodds.games.presets import preset_text
from drawodds.questions.evaluate import evaluate
from drawodds.questions.queries import check_question
from tests.helpers.situations import situation_of

RANKS = "3456789TJQKA2XD"
PLAIN = {  # copies, lengths, wings for each rank of the body, a wing's copies
    "single": (1, [1], 0, 1),
    "pair": (2, [1], 0, 1),
    "triple": (3, [1], 0, 1),
    "triple_with_pair": (3, [1], 1, 2),
    "straight": (1, range(5, 13), 0, 1),
    "pair_chain": (2, range(3, 13), 0, 1),
    "plane": (3, range(2, 13), 0, 1),
    "plane_with_pairs": (3, range(2, 13), 1, 2),
}
ONE_DECK = PLAIN | {
    "triple_with_single": (3, [1], 1, 1),
    "plane_with_singles": (3, range(2, 13), 1, 1),
    "four_with_singles": (4, [1], 2, 1),
    "four_with_pairs": (4, [1], 2, 2),
}
DOUDIZHU = preset_text("doudizhu")
RULES = {  # the game, its decks, its kinds, and those that beat others from the weakest up
    "one deck": ("doudizhu", 1, ONE_DECK | {"bomb": (4, [1], 0, 1)}, ["bomb", "rocket"]),
    "two decks": (
        "doudizhu2",
        2,
        PLAIN | {f"bomb_of_{n}": (n, [1], 0, 1) for n in range(4, 9)},
        [*(f"bomb_of_{n}" for n in range(4, 9)), "rocket"],
    ),
    "no bombs": (DOUDIZHU.replace("bomb = { copies = 4, power = 1 }", ""), 1, ONE_DECK, ["rocket"]),
}


def legal_plays(hand, decks, kinds):
    """Each as its kind, length, lowest rank and cards."""
    held = Counter(hand)
    if held["X"] == held["D"] == decks:
        yield "rocket", 1, 0, "XD" * decks
    for kind, (copies, lengths, wings, wing_copies) in kinds.items():
        for length in lengths:
            for low in range(15 if length == 1 else 13 - length):
                body = RANKS[low : low + length]
                if all(held[rank] >= copies for rank in body):
                    spare = [
                        r for r in RANKS if r not in body for _ in range(held[r] // wing_copies)
                    ]
                    for extra in dict.fromkeys(combinations(spare, wings * length)):
                        yield kind, length, low, body * copies + "".join(extra) * wing_copies


def is_beaten(play, replies, powers):
    def power(kind):
        return powers.index(kind) + 1 if kind in powers else 0

    return any(
        power(reply[0]) > power(play[0]) or (reply[:2] == play[:2] and reply[2] > play[2])
        for reply in replies
    )


def clumped_hand(rng, decks):
    """Random hands seldom hold a plane."""
    low, copies = rng.randrange(13), rng.choice([1, 2, 3, 3, 3])
    held = Counter(dict.fromkeys(RANKS[low : low + rng.randint(1, 12 // copies)], copies))
    for rank in rng.sample(RANKS, rng.randint(0, 4)):
        held[rank] = rng.choice([1, 1, 2, 2, 3, rng.randint(1, 4 * decks)])
    if rng.random() < 0.1:
        held["X"] = held["D"] = decks
    return "".join(r * min(n, decks if r in "XD" else 4 * decks) for r, n in held.items())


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


def test_it_needs_plays_and_no_wild_cards():
    own = DOUDIZHU + "\n[wild]\ncards = ['7']\n"
    for game, wild, message in [
        ("poker", None, "no .plays"),
        ("doudizhu", "7", "wild"),
        (own, None, "wild"),
    ]:
        with pytest.raises(DrawoddsError, match=message):
            odds(game, "beats('2')", wild=wild)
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
    assert "Play rocket: X D; power 2" in command("games", "doudizhu")[1]
    assert "Wild: 2h" in command("games", "guandan")[1]
    assert "Common to all players: board" in command("games", "holdem")[1]
