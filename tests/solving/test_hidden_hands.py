"""`solve` with hidden hands, against plain searches of every deal; and the bid."""

import random
from fractions import Fraction

import pytest

from drawodds import DrawoddsError, solve, split
from drawodds.asking.options import Options
from drawodds.importers.loader import game_from_text
from drawodds.solving.correction import corrected
from drawodds.solving.position import read_position
from drawodds.solving.states import States
from drawodds.strategy.climbing.plain_rule import first_side_wins
from drawodds.strategy.climbing.turns import HAND, PER_SEAT, TURN, after
from tests.helpers.endgames import DECK, Referee, dealt, every_deal, in_order, less

SEATS = "landlord", "peasant1", "peasant2"
LANDLORD = "33456778899TJQKKAA2X"


def test_shares_and_sure_wins_against_every_deal():
    rng, found = random.Random(3), set()
    for game in range(150):
        sizes = [rng.randint(2, 6), rng.randint(1, 3), rng.randint(1, 3), 2, game % 5 == 0]
        mine, left, right, spare, unplaced = dealt(rng, sizes)
        seats = SEATS[game % 3 :] + SEATS[: game % 3]
        referee = Referee([seat[0] == seats[0][0] for seat in seats])
        last, by = rng.choice([None, rng.choice(referee.options(spare, None))]), rng.randint(1, 2)
        known = left[: rng.randint(0, len(left) - 1)]
        unseen = in_order(less(left, known) + right + unplaced)
        result = solve(
            "doudizhu",
            mine,
            seat=seats[0],
            deal={seats[1]: len(left), seats[2]: len(right)},
            holds={seats[1]: known} if known else None,
            seen=less(DECK, mine + known + unseen + (last[3] if last else "")),
            beat=last and f"{seats[by]}={last[3]}",
        )
        states = {
            ((mine, in_order(known + one), other), 0, last and last[:3], by if last else 0): ways
            for (one, other), ways in every_deal(unseen, [sizes[1] - len(known), sizes[2]]).items()
        }
        assert (result.method, result.deals) == ("averaged", len(states))
        assert result.unplaced == len(unplaced)
        for play in result.plays:
            chosen = referee.find(next(iter(states)), play.cards, play.kind)
            later = {referee.after(state, chosen): ways for state, ways in states.items()}
            won = sum(ways for state, ways in later.items() if referee.wins(state))
            assert play.fraction == Fraction(won, sum(later.values()))
            assert play.sure == referee.is_sure(frozenset(later))
            found.add((play.fraction == 1, play.sure))
    assert found == {(False, False), (True, False), (True, True)}


def test_a_play_that_wins_every_deal_may_still_need_a_guess():
    seen = "3333444455566677778889999TTJJJQQKKKKAAA2222XD"
    result = solve("doudizhu", "5TTJA", deal="peasant1=2,peasant2=2", seen=seen)
    assert [(play.chance, play.sure) for play in result.plays if play.cards == "5"] == [(1, False)]


def test_the_play_on_the_table_counts_once_and_the_seat_is_the_one_left_out():
    seen, options = less(DECK, "34JAD" + "5TTQQ2K" + "8"), {"beat": "landlord=8"}
    first = solve(
        "doudizhu", "34JAD", seat="peasant2", deal="landlord=4,partner=3", seen=seen, **options
    )
    assert first.unplaced == 0
    assert first == solve(
        "doudizhu", "34JAD", deal="landlord=4,peasant1=3", seen=seen + "8", **options
    )


def test_an_estimate_is_seeded_and_labelled():
    result = solve("doudizhu", LANDLORD)
    assert result == solve("doudizhu", LANDLORD, seed=0) != solve("doudizhu", LANDLORD, seed=1)
    assert (result.method, result.plays[0].fraction) == ("playouts", None)
    low, high = result.plays[0].interval
    assert low < result.chance == max(play.chance or 0 for play in result.plays) < high
    assert "an estimate" in str(result)


def test_an_estimate_allows_for_what_short_hands_have_kept():
    def chance(share, landlord, partner):
        sizes = {"peasant1": 10, "peasant2": partner, "landlord": landlord}
        return corrected(share, game_from_text("doudizhu"), "peasant1", sizes)

    assert chance(0.5, 5, 17) < chance(0.6, 5, 17) < chance(0.6, 20, 17) < chance(0.6, 20, 5)
    assert 0 < chance(0, 1, 17) < chance(1, 20, 1) < 1


def test_a_first_trick_needs_no_sizes():
    result = solve("doudizhu", LANDLORD[3:], seat="peasant1", beat="33")
    assert result.setup.seats == {"peasant1": (17,), "peasant2": (17,), "landlord": (18,)}
    assert "pass" in [play.cards for play in result.plays if play.chance is not None]


def test_a_sure_win_is_found_among_hidden_full_hands():
    result = solve("doudizhu", "3456789TJQKAAA2222XD")
    assert result.chance > 0.95
    deal = {"peasant1": 17, "peasant2": 17}
    sure = solve("doudizhu", "3XD", deal=deal, seen=in_order(less(DECK, "3XD"))[:17])
    assert (sure.method, set(sure.best), sure.plays[0].sure) == ("playouts", {"XD", "3"}, True)


def test_playouts_are_legal_games_of_the_rules_first_choices():
    states = States(read_position(Options({"game": "doudizhu", "hands": LANDLORD})))
    deals, referee = states.sampled(15, 1), Referee([True, False, False])
    won = first_side_wins(states.setting, states.rule, deals.copy())
    names, deck = [card.name for card in states.game.cards], states.game.copies

    def written(packed):
        return "".join(map(str.__mul__, names, states.packing.unpack(int(packed), deck)))

    for row, is_won in zip(deals, won, strict=True):
        state = tuple(map(written, row[HAND::PER_SEAT])), 0, None, 0
        assert in_order("".join(state[0])) == in_order(DECK)
        while state[0][state[3]]:
            option = states.options(row)[0]
            kind = states.packing.plays[option.play].name
            assert row[TURN] == state[1]
            state = referee.after(state, referee.find(state, written(option.cards) or "pass", kind))
            row = after(states.setting, row, [option])[0]
        assert is_won == (state[3] == 0)


def test_the_bid_goes_by_strength_and_not_by_the_number_of_plays():
    strong, weak = (split("doudizhu", hand) for hand in ("34679TJQKKAA222XD", "334467788TTJJQKKA"))
    assert strong.bid.landlord > 0.7 > 0.35 > weak.bid.landlord
    assert (strong.bid.advised, weak.bid.advised) == (True, False)
    assert str(strong).startswith("Bid")
    assert split("doudizhu", LANDLORD).bid is None
    assert split("doudizhu", "34679TJQKKAA222XD", wild="3").bid is None


@pytest.mark.parametrize(
    ("hand", "options", "cause"),
    [
        ("55K", {}, "size of each other hand"),
        ("55K", {"deal": "peasant1=3"}, "size of each other hand"),
        ("55K", {"deal": "peasant1=3,peasant2=0"}, "size of each other hand"),
        ("55K", {"deal": "left=3,right=2"}, "unknown seat 'left'"),
        ("55K", {"deal": "landlord=3,partner=2"}, "which seat is yours"),
        ("55K", {"deal": "landlord=4,peasant1=3,peasant2=2"}, "not its size"),
        (LANDLORD[3:], {"seat": "peasant2", "beat": "33"}, "size of each other hand"),
        (LANDLORD, {"holds": "landlord=3"}, "your own seat"),
    ],
)
def test_refusals(hand, options, cause):
    with pytest.raises(DrawoddsError, match=cause):
        solve("doudizhu", hand, **options)


def test_asking_for_the_seat_says_which_peasant_is_which(refusal):
    message = refusal("solve", "doudizhu", "449JJ2", "--deal", "landlord=3,partner=5")
    assert "peasant1 plays right after landlord, and peasant2 right before landlord" in message


@pytest.mark.parametrize(
    "arguments", ["4 4 9 J J 2", "44 9JJ2 --deal landlord=3,peasant1=5", "2 44 9 JJ"]
)
def test_cards_given_apart_are_shown_joined(refusal, arguments):
    message = refusal("solve", "doudizhu", *arguments.split())
    assert "Each argument is one hand" in message
    assert "'449JJ2'" in message


@pytest.mark.parametrize(
    ("beat", "line"),
    [
        ("8", "To beat: peasant1 8 (single), your partner's play"),
        ("landlord=8", "To beat: landlord 8 (single), an opponent's play"),
    ],
)
def test_the_report_says_whose_play_is_on_the_table(beat, line):
    seen = less(DECK, "49" + "33556")
    result = solve("doudizhu", "49", deal="landlord=2,peasant1=3", beat=beat, seen=seen)
    report = " ".join(str(result).split())
    assert line in report
    assert result.deals == 5  # the landlord's 33, 35, 36, 55 or 56, of ten ways
    assert "a fraction need not be out of 5" in report


@pytest.mark.parametrize(("unplaced", "eights"), [("", 1), ("K", 2)])
def test_a_seen_copy_of_the_play_is_an_earlier_one_if_cards_are_left_over(unplaced, eights):
    seen = less(DECK, "4988" + "33558" + unplaced)
    result = solve("doudizhu", "4988", deal="landlord=2,peasant1=3", beat="8", seen=seen)
    assert result.setup.seen.count("8") == eights
