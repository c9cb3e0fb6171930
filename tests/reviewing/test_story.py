"""How a round ended, what its log leaves out, and luck in words."""

import json
import re
from math import sqrt
from pathlib import Path

import pytest

from drawodds.games.presets.loading import preset
from drawodds.importers.logs.riichi import read_match
from drawodds.mahjong.ruleset import ruleset
from drawodds.reviewing.luck import luck
from drawodds.reviewing.scenes import replayed
from drawodds.reviewing.story import after_riichi, notes, outcome
from tests.helpers.riichi_games import Game
from tests.importers.test_riichi_logs import fair_games

RIICHI = preset("riichi")
GAME = Game(7, calling=0.08)
HANDS = (
    "2m 3m 4m 5m 6m 7m 2p 3p 4p 8s 8s 8s N",
    "1m 2m 3m 7m 8m 9m 1p 2p 3p 1s 2s 3s N",
    "1s 1s 1s 9s 9s 9s S S S W W W N",
    "F F F C C C P P 2s 2s 2s 8p 8p",
)


def outcomes(text, seat=0):
    match = read_match(text)
    return [outcome(RIICHI, match, played, seat) for played in match.rounds]


def notes_of(text, seat=0):
    match = read_match(text)
    return notes(match, match.rounds, seat)


def luck_of(text, seat):
    match = read_match(text)
    return {each.name: each for each in luck(RIICHI, ruleset(RIICHI), match, seat, match.rounds)}


def mjai(*moves, names="ABCD", hands=HANDS, **changes):
    """One round, from lists of events."""
    start = {"type": "start_kyoku", "bakaze": "E", "kyoku": 1, "oya": 0, "dora_marker": "5s"}
    start |= {"scores": [25000] * 4, "tehais": [hand.split() for hand in hands], **changes}
    events = [{"type": "start_game", "names": list(names)}, start]
    events += [event for move in moves for event in move]
    return "".join(json.dumps(event) + "\n" for event in events)


def draw(seat, tile):
    return [{"type": "tsumo", "actor": seat, "pai": tile}]


def turn(seat, tile, *, riichi=False):
    declaration = [{"type": "reach", "actor": seat}] if riichi else []
    return [*draw(seat, tile), *declaration, {"type": "dahai", "actor": seat, "pai": tile}]


def win(seat, source, *deltas):
    return [{"type": "hora", "actor": seat, "target": source, "deltas": list(deltas) or None}]


def no_win(*deltas, **fields):
    return [{"type": "ryukyoku", "deltas": list(deltas or [0] * 4), **fields}]


def test_every_format_gives_the_scores_that_the_game_had():
    kinds = set()
    for seed in range(8):
        game, seat = Game(seed, 4, calling=0.9 if seed % 4 == 3 else 0.05), seed % 4
        found, *others = (outcomes(text, seat) for text in (game.json, game.xml, game.mjai))
        assert others == [found, found]
        assert [list(each.scores) for each in found] == [each.scores for each in game.rounds]
        assert 25000 + sum(each.change for each in found) == game.rounds[-1].scores[seat]
        kinds |= {each.kind for each in found}
    assert kinds == {"ron", "tsumo", "draw"}


def test_the_example_has_its_results():
    found = outcomes(
        (Path(__file__).parents[2] / "examples/riichi-game.json").read_text("utf-8"), 2
    )
    assert [each.says for each in found] == [
        "You won on 4p from B: +7,400.",
        "You dealt in to B with 4m: -11,600.",
    ]
    assert found[-1].scores == (25000, 30200, 20800, 24000)


DECLARES = turn(0, "E", riichi=True)
QUIET = [*turn(1, "9p"), *turn(2, "9p"), *turn(3, "9p")]
DEPOSIT = " That includes your riichi deposit of 1,000."
CLOSED_KAN = [*draw(0, "8s"), {"type": "ankan", "actor": 0, "consumed": ["8s"] * 4}]
OPEN_KAN = [
    *turn(0, "C"),
    {"type": "daiminkan", "actor": 3, "target": 0, "pai": "C", "consumed": ["C"] * 3},
]
ADDED_KAN = [
    *turn(0, "P"),
    {"type": "pon", "actor": 3, "target": 0, "pai": "P", "consumed": ["P"] * 2},
    {"type": "dahai", "actor": 3, "pai": "8p"},
    *(event for seat in range(3) for event in turn(seat, "9p")),
    *draw(3, "P"),
    {"type": "kakan", "actor": 3, "pai": "P"},
]
INDICATOR = [{"type": "dora", "dora_marker": "6s"}]


@pytest.mark.parametrize(
    ("moves", "change", "says"),
    [
        ([turn(0, "N"), win(1, 0, -8000, 8000, 0, 0)], -8000, "You dealt in to B with 4z: -8,000."),
        ([turn(0, "N"), win(1, 0)], None, "You dealt in to B with 4z."),
        (
            [turn(0, "N", riichi=True), win(1, 0, -8000, 8000, 0, 0)],
            -8000,
            "You dealt in to B with 4z: -8,000.",
        ),
        (
            [DECLARES, QUIET, turn(0, "N"), win(1, 0, -8000, 9000, 0, 0)],
            -9000,
            "You dealt in to B with 4z: -9,000." + DEPOSIT,
        ),
        (
            [DECLARES, turn(1, "N"), win(0, 1, 4900, -3900, 0, 0)],
            3900,
            "You won on 4z from B: +3,900.",
        ),
        (  # the payments hold the deposit already
            [DECLARES, turn(1, "N"), win(0, 1, 3900, -3900, 0, 0)],
            3900,
            "You won on 4z from B: +3,900.",
        ),
        (  # they may hold it, or may have lost it
            [DECLARES, QUIET, turn(0, "N"), win(1, 0, -8000, 8000, 0, 0)],
            None,
            "You dealt in to B with 4z.",
        ),
        (
            [DECLARES, turn(1, "N"), win(2, 1, 0, -8000, 9000, 0)],
            -1000,
            "C won on 4z from B. You lost 1,000." + DEPOSIT,
        ),
        (
            [turn(0, "N"), win(1, 0, -2000, 2000, 0, 0), win(2, 0, -8000, 0, 8000, 0)],
            -10000,
            "You dealt in to B and C with 4z: -10,000.",
        ),
        (
            [turn(0, "N"), win(1, 0, -2000, 2000, 0, 0), win(2, 0)],
            None,
            "You dealt in to B and C with 4z.",
        ),
        (
            [draw(0, "N"), win(0, 0, 1500, -500, -500, -500)],
            1500,
            "You won by self-draw on 4z: +1,500.",
        ),
        (
            [ADDED_KAN, win(1, 3, 0, 1000, 0, -1000)],
            0,
            "B won by robbing D's kan of 5z. Your score did not change.",
        ),
        (
            [CLOSED_KAN, win(1, 0, -32000, 32000, 0, 0)],
            -32000,
            "B won by robbing your kan of 8s: -32,000.",
        ),
        (
            [turn(0, "N", riichi=True), no_win(reason="sanchaho")],
            0,
            "The round was called off, as three players won on one tile. "
            "Your score did not change.",
        ),
        (
            [*(turn(seat, "E") for seat in range(4)), no_win()],
            0,
            "The round was called off, as all four threw the same wind. Your score did not change.",
        ),
    ],
)
def test_an_ending(moves, change, says):
    (found,) = outcomes(mjai(*moves))
    assert (found.change, found.says) == (change, says)
    assert (found.scores is None) == (change is None)


def test_the_next_rounds_scores_show_that_payments_hold_the_deposits():
    first = mjai(DECLARES, QUIET, turn(0, "N"), win(1, 0, -9000, 9000, 0, 0))
    second = mjai(turn(0, "E"), no_win(), scores=[16000, 34000, 25000, 25000])
    assert outcomes(first + second.partition("\n")[2])[0].change == -9000


def test_the_fourth_riichi_is_paid_for_though_it_ends_the_round():
    (found,) = outcomes(mjai(*(turn(seat, "9p", riichi=True) for seat in range(4)), no_win()), 3)
    assert (found.kind, found.winners, found.loser, found.tile) == ("draw", (), None, None)
    assert found.scores == (24000,) * 4
    assert "all four declared riichi" in found.says


def test_a_winners_hand_is_given_without_the_winning_tile_unless_it_is_hidden():
    waiting = ("1m", "2m", "3m", "7m", "8m", "9m", "1p", "2p", "3p", "1s", "2s", "3s", "4z")
    for moves in ([turn(0, "N"), win(1, 0)], [turn(0, "E"), draw(1, "N"), win(1, 1)]):
        (found,) = outcomes(mjai(*moves))
        assert (found.tile, found.hands) == ("4z", (waiting,))
    hidden = [HANDS[0], *["? " * 13] * 3]
    (found,) = outcomes(mjai(turn(0, "E"), draw(1, "?"), win(1, 1), hands=hidden))
    assert (found.tile, found.hands, found.says) == (None, ((),), "B won by self-draw.")


def test_names_stay_text_and_a_seat_stands_for_none():
    log = mjai(turn(0, "N"), win(1, 0), win(2, 0), names=["A", "\x1b[2J{tile}", "", "D"])
    assert outcomes(log)[0].says == "You dealt in to \\x1b[2J{tile} and Seat 2 with 4z."


DRAWN = Game(4, 1, calling=0.9)  # the wall runs out, with nobody in riichi


def drawn_with(result, attributes):
    log = json.loads(DRAWN.json)
    log["log"][0][-1] = result
    return json.dumps(log), re.sub("<RYUUKYOKU[^/]*", f"<RYUUKYOKU {attributes}", DRAWN.xml)


@pytest.mark.parametrize(
    ("result", "attributes", "says"),
    [
        (
            ["流局", [1500, -1500, 1500, -1500]],
            'sc="250,15,250,-15,250,15,250,-15,0,0,0,0,0,0,0,0"',  # with chips
            "The wall ran out. You and C had a ready hand (tenpai). You gained 1,500.",
        ),
        (
            ["流し満貫", [-4000, 8000, -2000, -2000]],
            'type="nm" sc="250,-40,250,80,250,-20,250,-20"',
            "The wall ran out. B made a nagashi mangan. You lost 4,000.",
        ),
        (
            ["全員不聴"],
            'sc="250,0,250,0,250,0,250,0"',
            "The wall ran out, and nobody won. Your score did not change.",
        ),
        (
            ["Three Ron Abortion"],
            'type="ron3" sc="250,0,250,0,250,0,250,0"',
            "The round was called off, as three players won on one tile. "
            "Your score did not change.",
        ),
        (["流局"], "", "The wall ran out, and nobody won."),
    ],
)
def test_a_draw_in_tenhous_formats(result, attributes, says):
    assert [outcomes(log)[0].says for log in drawn_with(result, attributes)] == [says, says]


def test_a_liable_player_is_named():
    as_json = GAME.json.replace('[2,1,2,""]', '[2,1,3,""]')
    for log in (as_json, GAME.xml.replace("<AGARI", '<AGARI paoWho="3"', 1)):
        assert outcomes(log, 0)[0].says.endswith("D was liable for the hand (pao).")
        assert outcomes(log, 3)[0].says.endswith("You were liable for the hand (pao).")


@pytest.mark.parametrize(
    "damaged",
    [
        *(None, "8000", 8000, {}, [], [-8000, 8000], [-8000, 8000, 0, 0, 0], [[0]] * 4),
        *([-bad, bad, 0, 0] for bad in (10**400, 0.5, float("nan"), float("inf"), True)),
        ["-8000", "8000", "0", "0"],
    ],
    ids=lambda value: str(value)[:20],
)
def test_damaged_scores_count_as_missing(damaged):
    ending = [win(1, 0)[0] | {"deltas": damaged}]
    assert outcomes(mjai(turn(0, "N"), ending, kyotaku=damaged))[0].change is None
    (found,) = outcomes(mjai(turn(0, "N"), win(1, 0, -8000.0, 8000.0, 0, 0), scores=damaged))
    assert (found.change, found.scores) == (-8000, None)
    log = json.loads(GAME.json)
    log["log"][0][1] = log["log"][0][-1][1] = damaged
    assert [each.change is None for each in outcomes(json.dumps(log))] == [True, False]


@pytest.mark.parametrize("damaged", ["", "1,2", "a," * 8, ("9" * 5000 + ",") * 8], ids=range(4))
def test_damaged_scores_in_xml_count_as_missing(damaged):
    log = re.sub(r'\b(sc|ten)="[^"]*"', rf'\1="{damaged}"', GAME.xml)
    assert {(each.change, each.scores) for each in outcomes(log)} == {(None, None)}


@pytest.mark.parametrize("paid", [(0, 0, 0, 0), (8000, -8000, 0, 0), (-8000, 9999, 0, 0)])
def test_payments_that_cannot_be_right_give_no_change(paid):
    assert outcomes(mjai(turn(0, "N"), win(1, 0, *paid)))[0].change is None


def test_the_discards_after_riichi_run_to_the_deal_in():
    others = [event for seat in (1, 2, 3) for event in turn(seat, "7p")]
    match = read_match(mjai(DECLARES, QUIET, turn(0, "6p"), others, turn(0, "N"), win(1, 0)))
    forced = after_riichi(RIICHI, match, match.rounds[0], 0)
    found = [(each.turn, each.discard, each.scene.drawn, each.dealt_in) for each in forced]
    assert found == [(2, "6p", "6p", False), (3, "4z", "4z", True)]
    assert after_riichi(RIICHI, match, match.rounds[0], 1) == ()


@pytest.mark.parametrize(
    ("moves", "is_lacking"),
    [
        ([CLOSED_KAN, turn(0, "E"), no_win()], True),
        ([CLOSED_KAN, draw(0, "N"), win(0, 0)], True),
        ([OPEN_KAN, turn(3, "E"), no_win()], True),
        ([CLOSED_KAN, INDICATOR, turn(0, "E"), no_win()], False),
        ([OPEN_KAN, turn(3, "E"), INDICATOR, no_win()], False),
        ([OPEN_KAN, draw(3, "P"), win(3, 3)], False),
        ([ADDED_KAN, win(1, 3)], False),
        ([CLOSED_KAN, win(1, 0)], False),
        (
            [
                ADDED_KAN,
                draw(3, "F"),
                [{"type": "ankan", "actor": 3, "consumed": ["F"] * 4}],
                win(1, 3),
            ],
            False,
        ),
    ],
)
def test_a_note_names_the_round_that_lacks_a_kans_indicator(moves, is_lacking):
    note = "East 1: the log lacks a kan's dora indicator, so points leave out that dora."
    assert notes_of(mjai(*moves)) == ([note] if is_lacking else [])


def test_a_player_is_away_from_a_disconnection_until_they_return():
    first, second = ("".join(played.xml) for played in GAME.rounds)
    returning = re.sub(r"(<E\d+/>)", r'\1<UN n1="B"/>', second, count=1)
    log = GAME.xml.replace(first, '<BYE who="1"/>' + first).replace(second, returning)
    match = read_match(log)
    away = [
        [
            table.players[1].is_away
            for table, event in replayed(match, played, 1)
            if event[:2] == ("discard", 1)
        ]
        for played in match.rounds
    ]
    assert (set(away[0]), away[1][0], set(away[1][1:])) == ({True}, True, {False})
    assert list(match.names) == ["A", "B", "C", "D"]
    assert notes_of(log, 0) == []
    (note,) = notes_of(log, 1)
    assert note.startswith("East 1; East 2: you were disconnected")


def test_luck_is_said_in_words():
    found = luck_of(mjai(DECLARES, QUIET, draw(0, "N"), win(0, 0)), 0)
    assert [each.says for each in found.values()] == [
        "Your starting hands averaged 0.0 shanten, where 3.6 is usual: you were lucky.",
        "You drew a tile that advanced your hand in 0 of 1 draws, "
        f"where about {0.9 * 3 / 122:.2f} would be usual: neither lucky nor unlucky.",
        "You won 1 of your 1 riichi, "
        f"where such waits win about {found['riichi'].expected:.2f}: neither lucky nor unlucky.",
        "You threw no risky tile against a riichi.",
    ]


@pytest.mark.parametrize("sorts", [True, False])
def test_a_dealers_first_draw_is_fair_even_if_the_log_sorts_it_last(sorts):
    lines, _ = fair_games(150, 4, sorts=sorts)
    found = [luck_of(line, seat) for line in lines for seat in range(4)]
    for name in ("shanten", "useful"):
        gap = sum(each[name].happened - each[name].expected for each in found)
        assert abs(gap) < 3 * sqrt(sum(each[name].spread ** 2 for each in found))
