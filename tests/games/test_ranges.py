"""Ranges: their notation, their refusals, and their deals against a list of every deal."""

import csv
import io
import json
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import prod, sqrt
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drawodds import DrawoddsError, deal, odds, simulate
from drawodds.questions.queries import check_question
from drawodds.simulation import range_graph
from drawodds.web.jobs import Job, run_job
from tests.helpers.situations import situation_of


def situation(game, ranges, seats=None, holds=None, seen=None):
    return situation_of(game, seats, holds, seen, range=ranges)


def hands(text, game="holdem"):
    read = situation(game, {"me": text}, "me=2,board=0")
    return {
        "".join(read.game.cards[card].name for card in hand) for hand in read.table.ranges[0].hands
    }


@pytest.mark.parametrize(
    ("text", "count", "same"),
    [
        ("AA", 6, "AcAd,AcAh,AcAs,AdAh,AdAs,AhAs"),
        ("AKs", 4, "AcKc,KdAd,ah kh,A♠K♠"),
        ("AKo", 12, "kaO"),
        ("AK", 16, "AKs,AKo,AhKh"),
        ("JJ+", 24, "JJ QQ KK AA"),
        ("ATs+", 16, "A10s,AJs,AQs,AKs"),
        ("22-55", 24, "55 - 44, 33,22,"),
        ("A5s-A2s", 16, "A2s,A3s,A4s,A5s"),
        ("76s-98s", 12, "76s,87s,98s"),
        ("1010", 6, "TT"),
        ("87s+", 28, "87s,98s,T9s,JTs,QJs,KQs,AKs"),
        ("86s+", 8, "86s,87s"),
        ("KQ-T9s", 16, "T9s,JTs,QJs,KQs"),
        ("Ax", 192, "A2+"),
        ("aXs", 48, "A2s+"),
        ("Kxo", 132, "K2o+"),
        ("AhKh QsQd", 2, "AhKh,QsQd"),
        ("AhKh: 1 QQ 2c2d", 8, "AhKh,QQ,2c2d"),
        ("AA:0.5,KK:0, 55:50 %", 12, "AA,55"),
        ("22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52+,42+,32", 1326, None),
    ],
)
def test_notation(text, count, same):
    assert len(hands(text)) == count
    assert same is None or hands(text) == hands(same)


def test_two_decks_have_identical_pairs_and_jokers_are_no_rank():
    assert hands("AAs", "guandan") == {"AcAc", "AdAd", "AhAh", "AsAs"}
    assert len(hands("AA+", "guandan")) == 10


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--range you=QQ+,A1s", "'A1s' is not a hand"),
        ("--range you=AAs", "no hand 'AAs'"),
        ("--range you=AhAh,KK", "more of 'Ah' than the deck"),
        ("--range you=AhKh+", "'AhKh+' is not a hand"),
        ("--range you=AK,AKs:0.5", "'AK' and 'AKs:0.5' give one hand two weights"),
        ("--range you=AKs:0,AK", "two weights"),
        ("--range you=AA:0.5,random", "two weights"),
        ("--range you=AA:50", "over 1"),
        ("--range you=AA:0,55", "two readings"),
        ("--range you=[50]KK,QQ", "'[50]' has no partner"),
        ("--range you=KK,QQ[/50]", "'[/50]' has no partner"),
        ("--range you=[50]KK[/25]", "'[50]' has no partner"),
        ("--range you=[50]KK,[25]QQ[/25][/50]", "'[50]' has no partner"),
        ("--range you=[50]KK:0.5[/50]", "two weights"),
        ("--range you=KK,[50]QQ+[/50]", "two weights"),
        ("--range you=[150]KK[/150]", "over 1"),
        ("--range you=AA:-1", "A weight follows a colon"),
        ("--range you=15%", "list the hands"),
        ("--range you=AA:0", "no hands"),
        ("--range you=2x", "no hand '2x'"),
        ("--range you=A2s-A5o", "do not match"),
        ("--range you=22-A2", "do not match"),
        ("--range you=,", "no hands"),
        ("--range you=AA,AhKhQh", "one size"),
        ("--range board=AA", "the seat's size is 5"),
        ("--range yuo=AA", "unknown seat"),
        ("--range you=AA --range you=KK", "two ranges"),
        ("--range me=AA --deal me=2..3,board=5", "one size in --deal"),
        ("--range you=AA --seen AhAsAd", "rule out every hand"),
        ("--range you=AA --holds you=KhKs", "rule out every hand"),
        ("--range you=AA --range me=AA --seen Ah", "me, you together"),
    ],
)
def test_refusals(refusal, options, cause):
    assert cause in refusal("odds", "holdem", "equity", *options.split())


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("AA,[50]KK,QQ[/50],JJ", "AA,KK:0.5,QQ:0.5,JJ"),
        ("[100]AA[/100], [12.50]KK QQ[/12.5] [0]JJ[/0]", "AA,KK:0.125,QQ:0.125"),
        ("[33,3]AhKh[/33,3][0.5]22-44[/0.5]", "AhKh:0.333,22-44:0.005"),
        ("AA,KK:12.5%", "AA,KK:0.125"),
    ],
)
def test_weights_in_percent(text, same):
    one, other = (situation("holdem", {"me": it}).table.ranges[0].hands for it in (text, same))
    assert one == other


@pytest.mark.parametrize(
    ("text", "rank"), [("22+", 2), ("AA,a5s:0.5", 5), ("KK 44-99", 4), ("3x", 3), ("55", 5)]
)
def test_a_rank_that_the_deck_lacks_is_named(text, rank):
    with pytest.raises(DrawoddsError, match=f"the deck has no {rank}. Its ranks are 6, 7"):
        hands(text, "shortdeck")


def test_a_space_is_inside_a_hand_that_needs_its_cards():
    (held,) = situation("omaha", {"me": "AhKh QsQd"}).table.ranges[0].hands
    assert len(held) == 4


@pytest.mark.parametrize(("game", "seats"), [("holdem", "me=2,board=5"), ("omaha", "me=5,board=5")])
def test_random_is_a_seat_like_the_first_with_no_range(game, seats):
    table = situation(game, {"you": "Random"}, seats).table
    assert (table.sizes[0][2], table.ranges) == (table.sizes[0][0], ())


@pytest.mark.parametrize("weight", ["0.5", "0.123456789012345"])
@pytest.mark.parametrize("question", ["me.wins", "(you + board).count(A) == 2"])
def test_weights_mix_the_answers_of_single_hands(weight, question):
    """The long weight takes the ways past 64 bits, and one suit's breaks the symmetry."""
    known = {"holds": "me=JhJd", "exact": True}
    parts = {"AsKs": Fraction(weight), "AcKc": Fraction(1, 4), "AcAs": Fraction(1)}
    each = {hand: odds("holdem", question, range={"you": hand}, **known).fraction for hand in parts}
    mixed = odds("holdem", question, range=f"you=AsKs:{weight},AcKc:25%,AcAs", **known)
    assert mixed.fraction == sum(parts[hand] * each[hand] for hand in parts) / sum(parts.values())


def test_known_cards_narrow_a_range_and_say_so():
    ranges = {"me": ["QQ+", "AKs"], "him": "AA,AKo"}
    result = deal("holdem", deal="me=2,board=5", range=ranges, holds="me=Ah", seen="Kh", count=50)
    assert result.setup.seats["him"] == (2,)
    assert result.setup.ranges["me"] == "QQ+, AKs (22 hands)"
    assert "19 of the 22 hands in the range of me, with all of AKs" in result.setup.notes[0]
    assert all(re.fullmatch("A. A.", each["me"]) and "Ah" in each["me"] for each in result.deals)


def test_only_seats_with_the_same_range_share_an_answer():
    read = situation("holdem", ["a=AA,KK:0.5", "b=AA,KK", "c=AA,KK"], "a=2,b=2,c=2,d=2,board=5")
    assert check_question(read, "flush").same_as == {"c": "b"}


def every_deal(pile, allowed):
    """Each way to give copies to the seats. `allowed` has each seat's size and hands, or None."""
    if not allowed:
        yield ()
        return
    (size, wanted), *others = allowed
    for places in combinations(range(len(pile)), size):
        hand = "".join(pile[place] for place in places)
        if wanted is None or hand in wanted:
            rest = [card for place, card in enumerate(pile) if place not in places]
            yield from ((hand, *more) for more in every_deal(rest, others))


def assert_fits(found, ways):
    """A chi-square test, at about six standard deviations."""
    assert found.keys() <= ways.keys()
    scale, freedom = found.total() / ways.total(), len(ways) - 1
    square = sum((found[key] - scale * each) ** 2 / (scale * each) for key, each in ways.items())
    assert square <= freedom + 6 * sqrt(2 * freedom) + 10


HANDS = st.dictionaries(
    st.sampled_from(["aa", "ab", "ac", "ad", "bb", "bc", "bd", "cd"]),
    st.sampled_from([4, 4, 2, 1]),  # the weight, in quarters
    min_size=1,
)


@pytest.mark.parametrize("most_edges", [0, 12, 1000], ids=["apart", "mixed", "merged"])
@settings(max_examples=20)
@given(st.lists(HANDS, min_size=1, max_size=3), st.booleans())
def test_deals_and_estimates_match_a_list_of_every_deal(most_edges, ranges, condition):
    with patch.object(range_graph, "_MOST_EDGES", most_edges):
        check_against_every_deal(ranges, condition)


def check_against_every_deal(ranges, condition):
    range_graph.build_graph.cache_clear()
    named = dict(zip("xyz", ranges, strict=False))
    options = {
        "deal": "free=1",
        "range": {
            seat: [f"{'+'.join(hand)}:{quarters / 4}" for hand, quarters in own.items()]
            for seat, own in named.items()
        },
        "given": "free.count(a) == 0" if condition else None,
        "seed": 1,
    }
    listed = every_deal("aaabbbcd", [(1, None), *((2, own) for own in ranges)])
    ways = Counter()
    for each in listed:
        if not (condition and each[0] == "a"):
            ways[each] += prod(own[hand] for own, hand in zip(ranges, each[1:], strict=True))
    game = "a=3,b=3,c=1,d=1"
    if not ways:
        with pytest.raises(DrawoddsError, match=r"no deal fits|can never hold"):
            deal(game, **options)
        return

    def letters(hand):
        return "".join(item[0] * int(item[2:]) for item in hand.split(","))

    dealt = deal(game, count=3000, **options).deals
    assert_fits(Counter(tuple(map(letters, each.values())) for each in dealt), ways)
    question = "free.count(b) + 2 * x.count(a)"
    result = simulate(game, question, trials=100_000, **options)
    values = Counter(free.count("b") + 2 * x.count("a") for free, x, *_ in ways.elements())
    assert_fits(Counter({o.value: o.hits for o in result.answers[0].distribution}), values)
    counted = odds(game, question, exact=True, **options).answers[0].distribution
    assert {o.value: o.fraction for o in counted} == {
        value: Fraction(each, values.total()) for value, each in values.items()
    }


def test_a_seed_gives_the_same_counts_on_any_number_of_threads():
    options = {"range": ["me=QQ+,AK", "you=22+"], "trials": 500_000, "seed": 3}
    one, three = (simulate("holdem", "me.flush", threads=n, **options) for n in (1, 3))
    assert one.answers == three.answers


def test_ranges_that_take_every_card_they_name_are_dealt_directly():
    ranges = dict.fromkeys("abcdefgh", "JJ+")
    result = simulate("holdem", "a.count(A)", deal="board=5", range=ranges, trials=100_000, seed=1)
    assert result.answers[0].mean == pytest.approx(0.5, abs=0.02)
    with pytest.raises(DrawoddsError, match="no deal fits"):
        deal("holdem", deal="board=5", range=ranges | {"i": "JJ+"})


def test_ranges_that_almost_never_fit_are_refused():
    ranges = dict.fromkeys("abcdefghijklmnop", "77+")
    with pytest.raises(DrawoddsError, match="too rare"):
        deal("poker", deal="a=2", range=ranges)


def test_the_web_routes_take_a_range():
    request = {"game": "holdem", "question": "me.sets(2)", "range": {"me": "22+"}, "trials": 1000}
    status, body = run_job(Job("/api/simulate", request))
    assert (status, body["setup"]["ranges"]) == (200, {"me": "22+ (78 hands)"})
    assert body["answers"][0]["distribution"][0]["value"] == 1


def test_pbn_has_the_deals_with_the_cycle_of_a_duplicate_set(command):
    line = ("deal", "bridge", "--count", 17, "--seed", 5)
    deals = json.loads(command(*line, "--json")[1])["deals"]
    header, *boards = command(*line, "--pbn")[1].split("\n\n")
    assert header == "% PBN 2.1\n% Dealt by drawodds, seed 5"
    tags = [dict(re.findall(r'\[(\w+) "(.*)"\]', board)) for board in boards]
    cycle = "None NS EW All NS EW All None EW All None NS All None NS EW None"
    assert " ".join(each["Vulnerable"] for each in tags) == cycle
    assert "".join(each["Dealer"] for each in tags) == "NESW" * 4 + "N"
    assert [int(each["Board"]) for each in tags] == list(range(1, 18))
    assert tags[2]["Deal"] == "S:{south} {west} {north} {east}".format(**deals[2])


def test_pbn_is_only_for_four_bridge_hands(refusal):
    assert "bridge's deck" in refusal("deal", "poker", "--pbn")
    assert "13 cards each" in refusal("deal", "bridge", "--deal", "north=13,south=13", "--pbn")
    assert "Choose one" in refusal("deal", "bridge", "--pbn", "--csv")


def test_csv_has_a_column_for_each_seat(command):
    line = ("deal", "a=5,b=5", "--deal", "me=3,you=2", "--count", 4, "--seed", 5)
    _, output, errors = command(*line, "--csv")
    deals = json.loads(command(*line, "--json")[1])["deals"]
    assert list(csv.DictReader(io.StringIO(output))) == deals
    assert "Seed: 5" in errors


def test_a_tag_in_a_range_is_refused_with_a_way_out(refusal):
    deck = ",".join(f"card{number}=2" for number in range(20))
    options = "--deal", "me=2", "--tag", "other=card1,card2", "--range", "me=other=2"
    message = refusal("odds", deck, "count(other)", *options)
    assert "card15, ..." in message
    assert "A range names cards, and not tags" in message
