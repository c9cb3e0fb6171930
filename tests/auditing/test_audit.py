"""The audit's tests, against plain arithmetic and against shufflers with known faults."""

import json
import random
from fractions import Fraction
from functools import cache
from math import comb

import pytest

from drawodds import DrawoddsError, audit, deal
from drawodds.base import limits
from drawodds.base.statistics import holm

LANDS = "land=24,other=36"


@cache
def fair(game, count, seed=1):
    return [" | ".join(each.values()) for each in deal(game, count=count, seed=seed).deals]


def failed(result):
    return [test.name for test in result.tests if test.adjusted_p < 0.01]


def opening(lands):
    return f"land={lands},other={7 - lands}"


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


@pytest.mark.parametrize("hits", [0, 3, 11, 20])
def test_a_true_or_false_question_gets_the_binomial_test(hits):
    chance = sum(Fraction(comb(24, n) * comb(36, 7 - n), comb(60, 7)) for n in range(4, 8))
    each = [comb(20, n) * chance**n * (1 - chance) ** (20 - n) for n in range(21)]
    log = [opening(4)] * hits + [opening(2)] * (20 - hits)
    (test,) = audit(LANDS, log, ask="count(land) >= 4").tests
    assert (test.observed, test.expected, test.method) == (hits / 20, float(chance), "exact")
    assert test.p == pytest.approx(min(2 * min(sum(each[: hits + 1]), sum(each[hits:])), 1))


def test_a_fair_log_shows_no_evidence_and_its_report_repeats(command, tmp_path):
    log = tmp_path / "log.txt"
    log.write_text("\n".join(fair("doudizhu", 100)))
    status, text, _ = command("audit", "doudizhu", log)
    assert status == 0
    assert "No evidence of bias in these 100 deals." in text
    assert "a landlord who bid" in text
    assert command("audit", "doudizhu", log)[1] == text
    data = json.loads(command("audit", "doudizhu", log, "--json")[1])
    rocket = next(test for test in data["tests"] if test["name"] == "rocket")
    assert rocket["expected"] == pytest.approx((190 + 2 * 136) / 1431)
    assert rocket["observed"] == sum("XD" in line for line in fair("doudizhu", 100)) / 100
    table = command("audit", "doudizhu", log, "--csv", "--plot", tmp_path / "audit.svg")[1]
    assert len(table.splitlines()) == len(data["tests"]) + 1
    assert "rocket" in (tmp_path / "audit.svg").read_text()


def test_smoothed_hands_are_caught_though_their_mean_is_right():
    result = audit(LANDS, [opening(n) for n in (2, 3, 3, 3, 3)] * 20, ask="count(land)")
    assert result.tests[0].observed == pytest.approx(result.tests[0].expected)
    assert result.suspicious


def test_cards_that_stay_in_their_seats_are_caught():
    source, cards, log = random.Random(1), [*"3456789TJQKA2" * 4, "X", "D"], []
    source.shuffle(cards)
    for _ in range(60):
        moved = source.sample(range(54), 30)
        for at, card in zip(moved, source.sample([cards[at] for at in moved], 30), strict=True):
            cards[at] = card
        log.append("|".join("".join(cards[at : at + 17]) for at in (0, 17, 34)))
    assert "cards that stay" in failed(audit("doudizhu", log))


def test_a_second_record_counts_once_and_a_later_repeat_fails():
    log = fair("doudizhu", 100)
    twice = audit("doudizhu", [line for line in log for _ in range(2)])
    assert (twice.deals, twice.repeats, twice.suspicious) == (100, 100, False)
    again = audit("doudizhu", [*log, log[4]])
    assert (again.deals, again.repeats, failed(again)) == (100, 0, ["repeated deals"])
    assert again.tests[-1].detail == "line 101 repeats line 5"
    numbered = [f"{number}|{line}" for number, line in enumerate(log)]
    boards = audit("doudizhu", ["board|landlord|peasant1|peasant2", *numbered, *numbered])
    assert (boards.deals, boards.repeats, boards.suspicious) == (100, 100, False)


def test_hands_that_chance_repeats_all_count():
    result = audit(LANDS, fair(LANDS, 300))
    assert (result.deals, result.repeats, result.suspicious) == (300, 0, False)


def test_one_deals_hands_are_not_taken_as_independent():
    """One of two seats always has the ace, so no log can be odd in that."""
    log = ["ace=1|blank=1", "blank=1|ace=1"] * 10
    result = audit("ace=1,blank=1", log)
    assert "count(ace)" not in [test.name for test in result.tests]
    assert "cannot vary" in result.setup.notes[-1]


def test_a_log_past_the_limit_is_refused(monkeypatch, refusal, tmp_path):
    monkeypatch.setattr(limits, "LOG_DEALS", 10)
    (tmp_path / "log").write_text("\n".join([opening(3)] * 11))
    assert "11 deals; the limit is 10" in refusal("audit", LANDS, tmp_path / "log")


POKER = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def hole_cards(seed, count, keep=lambda _: True):
    source = random.Random(seed)
    pairs = (source.sample(POKER, 2) for _ in range(100 * count))
    return list(map("".join, filter(keep, pairs)))[:count]


@pytest.mark.parametrize("deals", [5, 10, 20])
def test_short_fair_logs_of_hole_cards_pass(deals):
    assert sum(audit("holdem", hole_cards(seed, deals)).suspicious for seed in range(12)) <= 1


@pytest.mark.parametrize("suited", [True, False])
def test_hole_cards_that_are_always_or_never_suited_are_caught(suited):
    log = hole_cards(1, 60, lambda pair: (pair[0][1] == pair[1][1]) == suited)
    assert failed(audit("holdem", log)) == ["most(by=suit)"]


def test_the_verdict_says_what_was_tested_and_that_lands_were_not():
    deck = "12 Island\n12 Swamp\n" + "".join(f"4 Spell {letter}\n" for letter in "abcdefghi")
    log = [each["hand"] for each in deal(deck, count=30, seed=1).deals]
    text = " ".join(str(audit(deck, log)).split())
    assert text.startswith("Lands were not tested")
    assert "Tested: most(by=name), cards" in text
    assert audit(deck, log, tag="land=Island,Swamp").caveat is None
    assert audit(deck, log, tag="地=Island,Swamp").caveat is None
    assert audit(deck, log, tag="cheap=Spell a").caveat.startswith("Lands were not tested")


def test_a_card_called_land_is_tested_beside_any_group():
    deck = "24 land\n" + "".join(f"4 Spell {letter}\n" for letter in "abcdefghi")
    log = [each["hand"] for each in deal(deck, count=30, seed=1).deals]
    names = [test.name for test in audit(deck, log, tag="cheap=Spell a").tests]
    assert names[:2] == ["count(land)", "count(cheap)"]


def test_with_wild_cards_a_tag_is_still_tested():
    result = audit("doudizhu", fair("doudizhu", 20), tag={"big": "2,X,D"}, wild="3")
    assert "count(big)" in [test.name for test in result.tests]
    assert not any("big" in note for note in result.setup.notes)


def test_a_tag_does_not_hide_that_nothing_reads_the_wild_cards():
    with pytest.raises(DrawoddsError, match="none of the game's terms reads"):
        audit(LANDS, fair(LANDS, 20), tag={"mana": "land"}, wild="other")


def test_questions_past_the_limit_are_not_said_to_be_unfit():
    result = audit(LANDS, fair(LANDS, 20), tag={f"t{n}": "land" for n in range(41)})
    assert (
        result.setup.notes[0] == "Not tested, as an audit takes at most 40 questions: count(t40)."
    )
