"""The crowd's fold and the power of like classes, forced on small decks and at their real size."""

from collections import Counter
from fractions import Fraction
from math import comb, factorial, prod

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from drawodds import odds
from drawodds.exact.fold import crowd, powers
from tests.helpers.generated import Grammar, brute_force, chances, game_file


def crowded_case(random):
    game, deck = game_file(random)
    random.shuffle(deck)
    seen = Counter(deck.pop() for _ in range(len(deck) - 7))  # listing more is slow
    size = random.choice([1, 2, 2])
    seats = list("pqrs"[: min(len(deck), 6) // size])
    deal, holds = dict.fromkeys(seats, size), {}
    if random.random() < 0.3:
        holds["p"] = Counter([deck.pop()])
    elif random.random() < 0.2:
        deal["p"] = range(size + 1)

    class OneSeat(Grammar):
        def function(self, where=None):
            call = Grammar(random, ["p"]).function(where).removeprefix("(p).").removeprefix("p.")
            return self.pick("", "", "", "", "p.") + call

    grammar = OneSeat(random, seats)

    def over_seats():
        if random.random() < 0.5:
            return f"{grammar.pick('any', 'all', 'sum')}({grammar.truth(random.randint(0, 1))})"
        return f"{grammar.pick('sum', 'max', 'min')}({grammar.number(random.randint(0, 1))})"

    question = grammar.pick(over_seats, lambda: f"{over_seats()} - {over_seats()}")
    condition = [f"{over_seats()} >= 1"] if random.random() < 0.25 else []
    situation = {"deal": deal, "holds": holds, "seen": seen, "given": condition}
    return {"game": game, "question": question, **situation}


def summed_case(random):
    copies = random.choice([1, 2])
    ranks = list("ABCDE"[: 5 if copies == 1 else 3])
    game = f"""format = 1
        attributes.rank.order = {[*ranks, "X"]}
        seats.p = 1
        cards = [{{ rank = {ranks}, copies = {copies} }}, {{ rank = "X" }}]"""
    deal = {seat: random.randint(1, 2) for seat in "pqr"[: random.randint(2, 3)]}
    holds = {"q": Counter("A")} if random.random() < 0.2 else {}
    if random.random() < 0.2:
        deal["p"] = range(3)
    sets = f"sets({random.randint(1, copies)}{random.choice(['', ', not X'])})"
    total = random.choice(
        [
            f"sum({sets})",
            f"sum({sets} + (count(X) == 1))",
            f"(p.{sets} - 2 * q.sets(1))",
            f"((p + q).{sets} + p.count(A))",
            f"(sum({sets}) + p.run(1))",
        ]
    )
    question = total + random.choice(["", "", " >= 2", " == 1", " % 2"])
    situation = {"deal": deal, "holds": holds, "seen": Counter(), "given": []}
    return {"game": game, "question": question, **situation}


def check_forced(strategy, examples, tuning, engine, method):
    """Compare with every deal, and see that the engine really did a fair share of them."""
    calls, original = [], getattr(engine, method)

    @settings(max_examples=examples, phases=[Phase.generate])
    @given(strategy)
    def agrees(case):
        expected = brute_force(case)
        assert list(map(chances, odds(**case, exact=True).answers)) == expected

    with pytest.MonkeyPatch.context() as patch:
        for name, value in tuning.items():
            patch.setattr(f"drawodds.exact.fold.{name}", value)
        patch.setattr(engine, method, lambda *args: calls.append(1) or original(*args))
        agrees()
    assert len(calls) > examples / 10


def test_the_crowd_agrees_with_every_deal():
    crowds = st.randoms(use_true_random=True).map(crowded_case)
    check_forced(crowds, 120, {"fold._CROWD": 0, "fold._CROWDED_TABLE": 0}, crowd.Crowd, "count")


def test_a_power_of_like_classes_agrees_with_every_deal():
    sums = st.randoms(use_true_random=True).map(summed_case)
    check_forced(
        sums,
        100,
        {"power_fold._POWER_ABOVE": 1, "power_fold._POWER_TERMS": 0, "power_fold._POWER_SHARE": 0},
        powers.Power,
        "expand",
    )


def seats(count, size):
    return {f"p{seat}": size for seat in range(count)}


@pytest.mark.parametrize("players", [9, 10])
def test_any_pocket_pair_matches_inclusion_and_exclusion(players):
    def all_paired(hands):
        """`twice` ranks give two of the pairs each."""
        ways = sum(
            comb(13, twice)
            * comb(13 - twice, hands - 2 * twice)
            * 3**twice
            * 6 ** (hands - 2 * twice)
            for twice in range(hands // 2 + 1)
        )
        deals = prod(comb(52 - 2 * hand, 2) for hand in range(hands))
        return Fraction(ways * factorial(hands), deals)

    none = sum((-1) ** n * comb(players, n) * all_paired(n) for n in range(players + 1))
    answer = odds("poker", "any(sets(2) >= 1)", deal=seats(players, 2), exact=True).answers[0]
    assert answer.fraction == 1 - none


def test_suited_hands_at_ten_seats_have_ten_times_the_mean_of_one():
    answer = odds("poker", "sum(most(by=suit) == 2)", deal=seats(10, 2), exact=True).answers[0]
    assert answer.mean_fraction == 10 * Fraction(12, 51)


def test_the_bombs_of_two_decks_have_the_mean_of_the_seats():
    each = odds("doudizhu2", "bombs").answers
    total = odds("doudizhu2", "sum(bombs)", exact=True).answers[0]
    assert total.mean_fraction == sum(seat.mean_fraction for seat in each)


@pytest.mark.parametrize("question", ["sum(sets(2, rank >= '5'))", "sum(sets(3, not A)) == 2"])
def test_a_power_with_unread_cards_agrees_with_the_plain_fold(question, monkeypatch):
    quick = odds("bridge", question, exact=True).answers[0]
    monkeypatch.setattr("drawodds.exact.fold.power_fold._POWER_ABOVE", 99)
    assert chances(quick) == chances(odds("bridge", question, exact=True).answers[0])
