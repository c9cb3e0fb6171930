"""What a review calls a mistake, and what it calls luck."""

import json
import re
import shlex
from dataclasses import fields

import pytest

from drawodds import DrawoddsError, odds, play, review
from drawodds.base.language import speaking
from drawodds.importers.logs.riichi import read_match
from drawodds.reviewing import luck
from drawodds.reviewing.review import review_match
from tests.helpers.riichi_games import Game

GAME = Game(7, calling=0.08)
HONOURS = dict(zip("1234567", "ESWNPFC", strict=True))


def mjai_tile(digit, suit):
    return HONOURS[digit] if suit == "z" else f"5{suit}r" if digit == "0" else digit + suit


def tiles(written):
    groups = written.split()
    return [mjai_tile(digit, group[-1]) for group in groups for digit in group[:-1]]


def log_of(hand, *moves, winner=None):
    """Seat 0 holds `hand`, and the others' tiles are hidden. A move is a seat and what it does."""
    start = {"type": "start_kyoku", "bakaze": "E", "kyoku": 1, "oya": 1, "dora_marker": "N"}
    events = [start | {"tehais": [tiles(hand), *[["?"] * 13] * 3]}]
    for actor, take, thrown, *riichi in moves:
        called, *own = tiles(take) or ["?"]
        kind = "tsumo" if not own else "pon" if called in own else "chi"
        events.append({"type": kind, "actor": actor, "pai": called, "consumed": own})
        events[-1]["target"] = next((e["actor"] for e in events[-2:-1] if "actor" in e), None)
        events += [{"type": "reach", "actor": actor}] * len(riichi)
        events.append({"type": "dahai", "actor": actor, "pai": tiles(thrown)[0]})
    ending = {"type": "hora", "actor": winner, "target": 0} if winner else {"type": "ryukyoku"}
    return "\n".join(map(json.dumps, [*events, ending]))


def reviewed(hand, *moves, **ending):
    return review(log_of(hand, *moves, **ending), seat=0).rounds[0]


def last_decision(hand, *moves):
    return reviewed(hand, *moves).decisions[-1]


def played(scene):
    names = [field.name for field in fields(scene)]
    options = {name: getattr(scene, name) for name in names[1 : names.index("by") + 1]}
    return play("riichi", scene.hand, **{k: v for k, v in options.items() if v not in ("", ())})


QUIET = (1, "", "9m"), (2, "", "9p"), (3, "", "9s")
READY = "234567m 234p 6788s"
FAR = "147m 258p 369s 1235z"


def test_breaking_a_ready_hand_is_a_mistake_that_costs_what_play_says():
    decision = last_decision(READY, *QUIET, (0, "1z", "3m"))
    assert (decision.best, decision.mistake, decision.danger) == (("1z",), True, None)
    same = played(decision.scene)
    points = {each.card: each.points for each in same.discards}
    assert same.wall == decision.wall == 118
    assert decision.cost == pytest.approx(points["1z"] - points["3m"])
    assert [(each.card, each.distance) for each in decision.compared] == [("3m", 2), ("1z", 1)]
    assert decision.says == (
        f"1z was ~{decision.cost:,.0f} points better than 3m: it leaves the hand ready. A mistake."
    )


def test_a_verdict_is_in_the_callers_language():
    with speaking("zh"):
        assert last_decision(READY, *QUIET, (0, "1z", "3m")).says.endswith("这是失误。")


def test_the_best_discard_costs_nothing():
    decision = last_decision(READY, *QUIET, (0, "1z", "1z"))
    assert (decision.cost, decision.mistake, decision.excuse) == (0, False, None)


def test_an_opened_turn_has_the_figures_of_play():
    game, kinds = Game(3, 1, calling=0.3), set()
    whole = review(game.json, seat=1).rounds[0]
    for turn in {whole.calls[-1].turn, whole.decisions[-1].turn}:
        opened = review(game.json, seat=1, turn=turn).rounds[0]
        for decision in opened.decisions:
            same = played(decision.scene)
            assert (decision.turn, decision.deep, decision.best) == (turn, True, same.best)
            figures = {each.card: (each.points, each.danger) for each in same.discards}
            assert all((e.points, e.danger) == figures[e.card] for e in decision.compared)
            kinds.add("discard")
        for call in opened.calls:
            points = {each.meld: each.points for each in played(call.scene).calls}
            assert all(each.points == points[each.meld] for each in (call.chosen, call.other))
            kinds.add("call")
    assert kinds == {"discard", "call"}


RIICHI_ON_1Z = (1, "", "1z", "riichi"), *QUIET[1:]


def test_folding_a_far_hand_is_best_and_needs_no_excuse():
    decision = last_decision(FAR, *RIICHI_ON_1Z, (0, "5m", "1z"))
    assert (decision.cost, decision.danger, decision.excuse) == (0, 0, None)


def test_between_two_safe_tiles_safety_is_no_reason():
    moves = (1, "", "1z", "riichi"), (2, "", "3m"), (3, "", "9s"), (0, "1z", "3m")
    decision = last_decision(READY, *moves)
    assert (decision.mistake, decision.danger) == (True, 0)
    assert "it leaves the hand ready" in decision.says


@pytest.mark.parametrize(
    ("hand", "drawn", "winner", "is_mistake", "words"),
    [
        (FAR, "5m", 1, True, "5m dealt in, and it was not a fair push."),
        ("234067m 234p 6788s", "2p", 1, False, "2p dealt in, but it was a fair push"),
        (FAR, "1z", 2, False, "1z dealt in to a hand that had not declared riichi."),
    ],
)
def test_a_deal_in_says_whether_the_push_was_fair(hand, drawn, winner, is_mistake, words):
    found = reviewed(hand, *RIICHI_ON_1Z, (0, drawn, drawn), winner=winner)
    (decision,) = found.decisions
    assert (decision.dealt_in, decision.deep, decision.mistake) == (True, True, is_mistake)
    assert found.deal_in.startswith(words)


def test_a_deal_in_that_was_not_valued_is_not_called_fair():
    moves = (1, "", "1z", "riichi"), QUIET[1], (3, "", "2m"), (0, "234m", "7p")
    match = read_match(log_of("345m 234p 67p 345s 88s", *moves, winner=1))
    found = review_match(match._replace(open_tanyao=False), 0, match.rounds, turn=None, threads=1)
    assert found.rounds[0].deal_in == "7p dealt in. 7p could not be valued."


def test_a_deal_in_after_riichi_is_put_down_to_the_riichi():
    later = (1, "", "1p"), (2, "", "1p"), (3, "", "1p"), (0, "7z", "7z")
    found = reviewed(READY, *QUIET, (0, "1z", "1z", "riichi"), *later, winner=1)
    assert [each.dealt_in for each in (*found.decisions, *found.after_riichi)] == [False, True]
    assert found.deal_in.startswith("7z dealt in after your riichi")
    assert found.deal_in.endswith(found.declarations[0].says)


@pytest.mark.parametrize("declares", [True, False])
def test_a_wide_wait_with_no_yaku_should_declare(declares):
    later = (1, "", "1p"), (2, "", "1p"), (3, "", "1p"), (0, "7z", "7z")
    turn = (0, "1z", "1z", *["riichi"] * declares)
    result = review(log_of("111m 406p 789p 23s 55s", *QUIET, turn, *later), seat=0)
    (choice,) = result.rounds[0].declarations  # the same silence is judged once
    riichi = played(choice.scene).discards[0].riichi
    assert (choice.chosen.action, choice.mistake) == (("silent", "declare")[declares], not declares)
    assert choice.cost == pytest.approx(0 if declares else riichi.declared - riichi.free)
    assert (result.mistakes, result.declaration_mistakes) == (0, int(not declares))


@pytest.mark.parametrize("calls", [True, False])
def test_a_pon_of_dragons_in_a_dear_hand_should_be_called(calls):
    hand = "067m 068p 23s 11z 3z 77z"
    answer = (0, "777z", "3z") if calls else (0, "2z", "2z")
    result = review(log_of(hand, QUIET[0], (2, "", "1m"), (3, "", "7z"), answer), seat=0)
    (choice,) = result.rounds[0].calls
    assert (choice.scene.offered, choice.scene.by, choice.turn) == ("7z", "left", 1)
    assert (choice.chosen.action, choice.mistake) == (("pass", "pon")[calls], not calls)
    assert (result.mistakes, result.call_mistakes) == (0, int(not calls))


def test_a_win_that_was_let_go_is_not_valued():
    decision = last_decision(READY, *QUIET, (0, "8s", "8s"))
    assert (decision.cost, decision.mistake) == (None, False)
    assert "could have won" in decision.says


def test_what_the_server_played_is_not_judged():
    away = GAME.xml.replace("<INIT", '<BYE who="2"/><INIT', 1)
    result, present = (review(log, seat=2, round=2) for log in (away, GAME.xml))
    assert (result.mistakes, len(result.rows())) == (0, len(present.rows()))
    assert present.mistakes
    assert {(row["judged"], row["cost"]) for row in result.rows()} == {(False, None)}


def test_a_game_with_no_red_fives_has_four_plain_ones():
    log = log_of("555m 234p 67p 345s 88s", *QUIET, (0, "5m", "5m"))
    decision = review(log.replace("{", '{"type": "start_game", "aka_flag": false}\n{', 1), seat=0)
    assert decision.rounds[0].decisions[0].compared[0].useful == {"5p": 4, "8p": 4}


def test_a_discard_that_is_safe_against_two_calls_is_excused():
    calls = (1, "", "7z"), (2, "777z", "6z"), (3, "", "9s"), (0, "1z", "1z"), (1, "", "5z")
    moves = *calls, (2, "555z", "3m"), (3, "", "9s"), (0, "5p", "3m")
    decision = last_decision(READY, *moves)
    assert (decision.mistake, decision.excuse) == (False, "open hand")


def test_going_for_a_flush_is_excused():
    decision = last_decision("12457889m 456p 25z", *QUIET, (0, "6z", "5p"))
    assert (decision.mistake, decision.excuse) == (False, "call")


def test_a_tile_that_may_not_be_thrown_after_a_call_is_never_best():
    # After calling 2m with 34m, throwing 5m would leave the hand ready.
    decision = last_decision("345m 234p 67p 345s 88s", *QUIET[:2], (3, "", "2m"), (0, "234m", "7p"))
    assert "5m" not in decision.best
    assert not decision.mistake
    assert decision.scene.rivers[3].called == (0,)


def test_the_result_is_the_same_on_any_number_of_threads_and_round_by_round():
    whole = review(GAME.json, seat=1, threads=2)
    assert review(GAME.xml, seat="b", round=2, threads=1).rounds == whole.rounds[1:]
    assert whole.mistakes == sum(row["mistake"] for row in whole.rows())
    by_name = {own.name: own for own in whole.luck}
    assert (by_name["riichi"].chances, by_name["riichi"].happened) == (2, 1)
    assert by_name["deal_in"].happened == 1  # in the first round, after its own riichi
    assert by_name["shanten"].expected == pytest.approx(2 * 3.5797, abs=1e-3)
    assert by_name["useful"].happened >= by_name["shanten"].happened  # it became ready twice


def test_the_text_opens_with_the_costliest_mistake_and_tells_each_round():
    result = review(GAME.json, seat=2)
    choices = [
        (part.name, each)
        for part in result.rounds
        for each in (*part.decisions, *part.calls, *part.declarations)
    ]
    name, worst = max(choices, key=lambda each: (each[1].mistake, each[1].cost or 0))
    headline, _, text = str(result).split("\n", 2)
    assert headline.startswith(
        f"Mistakes by seat 2 (C, west at the start): discards {result.mistakes} of "
        f"{len(result.rows())}, calls "
    )
    text = " ".join(text.split())
    assert text.startswith(f"{name}, turn {worst.turn}: {worst.says}")
    for outcome in (part.result for part in result.rounds):
        assert f"{outcome.says} You have {outcome.scores[2]:,}." in text
    assert len(result.plot().axes[0].patches) == 2 * len(result.rows())


def test_the_report_says_how_to_open_a_turn_and_that_gives_plays_command(command, tmp_path):
    (log := tmp_path / "log").write_text(GAME.json)
    asked = "review", str(log), "--seat", "2"
    flags = re.search(r"To see it, add (.*)", command(*asked)[1])[1].split()
    line = re.findall(r"^drawodds (play .*)", command(*asked, *flags)[1], re.MULTILINE)[-1]
    decision = review(log, seat=2, round=flags[1], turn=flags[3]).rounds[0].decisions[0]
    best = json.loads(command(*shlex.split(line), "--json")[1])["discards"][0]
    assert decision.mistake
    assert best["points"] == pytest.approx(decision.compared[0].points + decision.cost)


def test_a_fair_deals_shanten_is_the_exact_one():
    (answer,) = odds("mahjong", "shanten").answers
    variance = sum(own.probability * (own.value - answer.mean) ** 2 for own in answer.distribution)
    assert pytest.approx((answer.mean, variance), abs=1e-5) == (
        luck.FAIR_SHANTEN,
        luck.SHANTEN_VARIANCE,
    )


def test_names_stay_text(command, tmp_path):
    (tmp_path / "log").write_text(Game(10, 1, 0.08, ["1", "\x1b[2J=x", "C", "C"]).json)
    text = command("review", str(tmp_path / "log"), "--seat", "\x1b[2J=x")[1]
    assert "by seat 1 (\\x1b[2J=x, south" in text
    assert "\x1b" not in text + command("review", str(tmp_path / "log"))[2]
    assert review(tmp_path / "log", seat="1", round=1).seat == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "whose game .* 0 'A', 1 'B'"),
        ({"seat": "E"}, "'E' is not one of"),
        ({"seat": 4}, "from 0 to 3"),
        ({"seat": 0, "round": 3}, "only 2 rounds"),
        ({"seat": 0, "turn": 1}, "Say which"),
        ({"seat": 0, "round": 1, "turn": 40}, "no choice to make in turn 40"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(DrawoddsError, match=cause):
        review(GAME.link, **options)
