"""Steps: both engines against real cards in every order, and what is refused."""

from fractions import Fraction
from math import sqrt
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from drawodds import DrawoddsError, odds, play, simulate
from drawodds.exact.steps import refining
from tests.helpers.step_oracle import (
    Case,
    Oracle,
    ShortOfCardsError,
    cases,
    chances,
    in_order,
    mean,
    numbers,
    preferences,
)

TRIALS = 20_000


def truths(case):
    """The oracle's ends for each answer. A case that the oracle finds short must be refused."""
    try:
        return {draw: Oracle(each).ends() for draw, each in case.by_draw().items()}
    except ShortOfCardsError:
        with pytest.raises(DrawoddsError, match=r"can run out|too few cards|with a shuffle"):
            odds(**case.arguments(), exact=True)
        assume(False)


def answered(function, *arguments, **options):
    """Two refusals rest on more than the oracle knows, and have tests of their own."""
    try:
        return function(*arguments, **options)
    except DrawoddsError as error:
        assume("with a shuffle" not in error.cause and "given(" not in error.cause)
        raise


def counted_mean(ends):
    return sum(value * chance for value, chance in distribution(ends).items())


def distribution(ends):
    """Among the deals that meet `given`; empty if none does."""
    counted = {end: chance for end, chance in ends.items() if end.counts}
    values = chances(counted, lambda end: end.value)
    return {value: chance / sum(counted.values()) for value, chance in values.items()}


def as_distribution(answer, field):
    if answer.kind == "distribution":
        return {outcome.value: getattr(outcome, field) for outcome in answer.distribution or ()}
    chance = getattr(answer, field)
    return {} if chance is None else {v: c for v, c in ((0, 1 - chance), (1, chance)) if c}


def value(answer):
    return answer.mean_fraction if answer.kind == "distribution" else answer.fraction


def assert_history(history, ends, within):
    taken = chances(ends, lambda end: end.mulligans)
    for mulligans, chance in enumerate(history.mulligans):
        assert chance == pytest.approx(taken[mulligans], abs=within)
    assert history.forced == pytest.approx(chances(ends, lambda end: end.forced)[True], abs=within)


@settings(max_examples=200)
@given(cases())
def test_counting_agrees_with_every_order(case):
    expected = truths(case)
    assume(all(map(distribution, expected.values())))
    answers = answered(odds, **case.arguments(), exact=True).answers
    assert [answer.draw for answer in answers] == list(expected)
    for answer in answers:
        assert as_distribution(answer, "fraction") == distribution(expected[answer.draw])
        assert_history(answer.history, expected[answer.draw], 1e-12)
        if case.steps[0].startswith("mulligan"):
            assert sum(answer.history.mulligans) == pytest.approx(1)


@settings(max_examples=150)
@given(cases())
def test_steps_on_their_own_classes_give_the_same_answers_and_ties(case):
    case = case._replace(holds="")
    assume(all(map(distribution, truths(case).values())))
    found = []
    for worth_it in (1e-9, 1e9):  # always, and never
        with patch.object(refining, "_WORTH_IT", worth_it):
            found.append(answered(odds, **case.arguments(), exact=True).answers)
    for coarse, fine in zip(*found, strict=True):
        assert as_distribution(coarse, "fraction") == as_distribution(fine, "fraction")
        assert coarse.history.by_chance == pytest.approx(fine.history.by_chance, abs=1e-12)


def test_best_stopping_gives_its_rule_and_the_choice_for_a_hand():
    deck, gain = "red=26,black=26", "count(red) - count(black)"
    (answer,) = odds(deck, gain, deal="me=0", then="draw(until=best)").answers
    assert answer.mean_fraction == Fraction(41984711742427, 15997372030584)  # OEIS A108884
    assert next(rule.stops_at for rule in answer.history.stopping if rule.stops_at) == (6, 6)
    for reds, draws in ((5, True), (6, False)):
        choices = play(deck, {"red": reds}, goal=gain, then="draw(until=best)").choices
        assert [choice.draw for choice in choices] == [draws, not draws]


@settings(max_examples=60)
@given(cases())
def test_simulation_agrees_with_every_order(case):
    expected = truths(case)
    assume(all(map(distribution, expected.values())))
    answers = answered(simulate, **case.arguments(), trials=TRIALS, seed=1, threads=1).answers
    assert [answer.draw for answer in answers] == list(expected)
    for answer in answers:
        truth, found = distribution(expected[answer.draw]), as_distribution(answer, "probability")
        assert found.keys() <= truth.keys()
        for outcome, chance in truth.items():
            spread = 5 * sqrt(chance * (1 - chance) / answer.trials) + 3 / answer.trials
            assert found.get(outcome, 0) == pytest.approx(chance, abs=spread)
        assert_history(answer.history, expected[answer.draw], 2.5 / sqrt(TRIALS))


@settings(max_examples=150)
@given(cases(best=True))
def test_best_agrees_with_every_order(case):
    expected = truths(case)
    assume(all(map(distribution, expected.values())))
    found = {answer.draw: value(answer) for answer in answered(odds, **case.arguments()).answers}
    assert found == {draw: counted_mean(ends) for draw, ends in expected.items()}


@settings(max_examples=60)
@given(cases(best=True, ranges=False), preferences(numbers(mulligans=False)))
def test_best_is_never_below_a_spelled_out_rule(case, rule):
    assume(distribution(truths(case)[None]))

    def spelled_out(step):
        step = step.replace("mulligan(best", f"mulligan(count(a) >= 1, prefer={rule}")
        step = step.replace("until=best", "until=count(a) >= 2")
        return step.replace("prefer=best", "best").replace("best", f"prefer={rule}")

    ruled = case._replace(steps=tuple(map(spelled_out, case.steps)))
    truths(ruled)
    best, other = (value(answered(odds, **each.arguments()).answers[0]) for each in (case, ruled))
    assert best >= other


def test_best_does_not_see_the_order_of_the_deck():
    # Holding b, a player who saw the top card would swap only for an a, and average 2.
    case = Case("abc", 1, ("redraw(best)",), "3 * count(a) + count(b) - 3 * count(c)", holds="b")
    assert value(odds(**case.arguments()).answers[0]) == mean(Oracle(case).ends()) == 1


def test_best_remembers_what_was_set_aside():
    # With an a set aside, the b is kept; with a c set aside, it is swapped.
    steps = "look(1, take=0, prefer=0)", "redraw(best)"
    case = Case("abc", 1, steps, "3 * count(a) + 2 * count(b)", holds="b")
    assert value(odds(**case.arguments()).answers[0]) == mean(Oracle(case).ends()) == Fraction(5, 2)


FIRST_STEPS = st.sampled_from(
    [
        "redraw(best)",
        "redraw(not a, most=2, prefer=best)",
        "discard(best, most=1)",
        "mulligan(best, most=2)",
        "mulligan(best, most=2, taken=1)",
        "mulligan(best, most=2, taken=2, free=1)",
    ]
)


@settings(max_examples=80)
@given(cases(best=True, ranges=False), FIRST_STEPS, st.data())
def test_play_values_each_choice_as_every_order_does(case, first, data):
    assume(case.size and not case.steps[0].startswith("mulligan"))
    assume("given" not in "".join(case.steps))
    hand = in_order(data.draw(st.permutations(case.deck))[: case.size])
    case = case._replace(steps=(first, *case.steps), holds=hand, other_holds="")
    try:
        expected = Oracle(case).choices()
    except ShortOfCardsError:
        assume(False)
    options = case.arguments()
    result = answered(
        play,
        options["game"],
        list(hand),
        goal=case.question,
        deal=options["deal"],
        then=options["then"],
    )
    fractions = [choice.fraction for choice in result.choices]
    assert fractions == sorted(fractions, reverse=True)
    assert set(fractions) == set(expected.values())
    assert result.fraction == fractions[0]
    for choice in result.choices:
        assert choice.fraction == expected[None if choice.mulligan else letters(choice.throw)]


def letters(cards):
    items = (item.strip().partition("=") for item in cards.strip("-").split(","))
    return in_order("".join(card * int(copies or 1) for card, _, copies in items))


@pytest.mark.parametrize("verb", ["odds", "simulate", "deal"])
@pytest.mark.parametrize(
    ("steps", "cause", "marked"),
    [
        (["drow(2)"], "unknown step 'drow'", "drow(2)"),
        (["draw(-1)"], "cannot be negative", "-1)"),
        (["redraw(most=-2)"], "cannot be negative", "-2)"),
        (["draw(count(a) - 1)"], "negative for some hands", "draw(count(a) - 1)"),
        (["draw(you.count(a))"], "only the first seat", "you.count(a))"),
        (["shuffle()"] * 20 + ["draw(1)"], "the limit is 20", "draw(1)"),
        (["draw(7)"], "too few cards for this draw", "draw(7)"),
        (["redraw()"] * 4, "reshuffle=True", "redraw()"),
        (["draw(1, reshuffle=2)"], "True or False", "2)"),
        (["discard(least=1)"], "least alone", "1)"),
        (["discard(least=2, most=1)"], "more than most", "2, most=1)"),
        (["redraw(best)", "given(count(a))"], "cannot follow best", "given(count(a))"),
        (["draw(1)", "mulligan(count(a) >= 1)"], "the first step", "mulligan(count(a) >= 1)"),
        (["draw(0..1)", "draw(1..2)"], "range", "1..2)"),
        (["look(2)"], "prefer", "look(2)"),
    ],
)
def test_a_bad_step_is_refused_with_a_caret(refusal, verb, steps, cause, marked):
    asked = ["--count", 200] if verb == "deal" else ["me.count(a) + you.count(a)"]
    then = [word for step in steps for word in ("--then", step)]
    message = refusal(verb, "a=4,b=6", *asked, "--deal", "me=2,you=2", *then)
    *_, text, caret = message.splitlines()
    assert cause in message
    assert text[caret.index("^") :] == marked


@pytest.mark.parametrize(
    "line",
    [
        ("odds", "a=4,b=6", "count(a)", "--given", "count(b) >= 1"),
        ("simulate", "a=4,b=6", "count(a)"),
        ("deal", "a=4,b=6"),
    ],
)
def test_best_is_refused_where_it_cannot_be_exact(refusal, line):
    message = refusal(*line, "--then", "redraw(best)")
    assert "best" in message.splitlines()[0]
    assert message.endswith("  redraw(best)\n  ^\n")


def test_best_is_refused_past_the_budget():
    with pytest.raises(DrawoddsError, match="best"):
        odds("poker", "strength", deal="me=13", then=["redraw(best)"] * 5)


PRIZES = {"game": "key=1,other=59", "deal": "hand=7,prizes=6"}
DIG = ["look(7, prefer=count(key))", "shuffle()", "draw(3)"]


def test_other_seats_come_first_whether_or_not_they_are_read():
    prized, found = (
        odds(question=question, then=DIG, **PRIZES).answers[0].fraction
        for question in ("prizes.count(key) >= 1", "hand.count(key) >= 1")
    )
    # Of the 60 places, 14 are seen at once, and 40 are in a deck that the shuffle makes 46.
    assert (prized, found) == (Fraction(1, 10), (14 + Fraction(40 * 3, 46)) / 60)


def test_best_never_knows_the_other_seats_cards():
    with pytest.raises(DrawoddsError, match="best cannot go with a shuffle"):
        odds(question="hand.count(key)", then=[*DIG, "redraw(best, most=1)"], **PRIZES)


def test_a_given_step_that_no_game_meets_is_refused():
    for function in (odds, simulate):
        with pytest.raises(DrawoddsError, match="no possible game"):
            function("a=2,b=8", "count(a)", then=["given(count(b) == 0)", "draw(1)"])
