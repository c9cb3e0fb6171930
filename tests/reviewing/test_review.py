"""What a review calls a mistake, and what it calls luck."""

import json

import pytest

from drawodds import DrawoddsError, odds, play, review
from drawodds.reviewing import luck
from tests.helpers.riichi_games import Game

GAME = Game(7, calling=0.08)
HONOURS = dict(zip("1234567", "ESWNPFC", strict=True))


def tiles(written):
    groups = written.split()
    return [HONOURS[n] if own[-1] == "z" else n + own[-1] for own in groups for n in own[:-1]]


def log_of(hand, *moves):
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
    return "\n".join(map(json.dumps, [*events, {"type": "ryukyoku"}]))


def last_decision(hand, *moves):
    return review(log_of(hand, *moves), seat=0).rounds[0].decisions[-1]


QUIET = (1, "", "9m"), (2, "", "9p"), (3, "", "9s")
READY = "234567m 234p 6788s"


def test_breaking_a_ready_hand_is_a_mistake_that_costs_what_play_says():
    decision = last_decision(READY, *QUIET, (0, "1z", "3m"))
    assert (decision.best, decision.mistake, decision.danger) == (("1z",), True, None)
    scene = decision.scene
    options = {name: getattr(scene, name) for name in ("seen", "dora", "seat_wind", "round_wind")}
    same = play("riichi", scene.hand, draws=decision.draws, alone=True, **options)
    points = {each.card: each.points for each in same.discards}
    assert same.wall == decision.wall == 118
    assert decision.cost == pytest.approx(points["1z"] - points["3m"], rel=1e-4)
    assert [(each.card, each.distance) for each in decision.compared] == [("3m", 2), ("1z", 1)]


def test_the_best_discard_costs_nothing():
    decision = last_decision(READY, *QUIET, (0, "1z", "1z"))
    assert (decision.cost, decision.mistake, decision.excuse) == (0, False, None)


@pytest.mark.parametrize(("declared", "is_mistake"), [("3m", False), ("1z", True)])
def test_against_a_riichi_only_a_safer_discard_is_excused(declared, is_mistake):
    decision = last_decision(READY, (1, "", declared, "riichi"), *QUIET[1:], (0, "1z", "3m"))
    assert decision.cost > 500
    assert (decision.mistake, decision.danger > 0) == (is_mistake, is_mistake)
    assert decision.excuse == (None if is_mistake else "riichi")
    same = play(
        "riichi",
        decision.hand,
        seen=decision.scene.seen,
        dora="4z",
        exact=True,
        riichi=decision.scene.riichi,
    )
    assert decision.danger == next(each.danger for each in same.discards if each.card == "3m")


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


def test_the_text_opens_with_the_costliest_mistake():
    result = review(GAME.json, seat=2)
    mistakes = [row for row in result.rows() if row["mistake"]]
    worst, lines = max(mistakes, key=lambda row: row["cost"]), str(result).splitlines()
    assert lines[0] == f"{len(mistakes)} mistakes in {len(result.rows())} discards by seat 2 (C)."
    assert lines[2].startswith(f"{worst['round']}, turn {worst['turn']}: {worst['discard']} cost ~")
    assert len(result.plot().axes[0].patches) == 2 * len(result.rows())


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
    assert "by seat 1 (\\x1b[2J=x)" in text
    assert "\x1b" not in text + command("review", str(tmp_path / "log"))[2]
    assert review(tmp_path / "log", seat="1", round=1).seat == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "whose game .* 0 'A', 1 'B'"),
        ({"seat": "E"}, "'E' is not one of"),
        ({"seat": 4}, "from 0 to 3"),
        ({"seat": 0, "round": 3}, "only 2 rounds"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(DrawoddsError, match=cause):
        review(GAME.link, **options)
