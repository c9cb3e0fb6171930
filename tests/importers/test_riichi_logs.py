"""The readers of riichi logs and the replay, on simulated games."""

import gzip
import json
import random
from collections import Counter

import pytest

from drawodds import DrawoddsError, audit, review
from drawodds.games.presets.loading import preset
from drawodds.importers.logs import read_log
from drawodds.importers.logs.riichi import read_match
from drawodds.reviewing.positions import positions
from tests.helpers.riichi_games import Game, json_tile, name

RIICHI = preset("riichi")
GAME = Game(7, calling=0.08)
FINAL = ' owari="250,35.0,250,5.0,250,-15.0,250,-25.0"'
# Mortal's report holds each round in Tenhou's JSON too, and the moves that it would have made.
REPORT = json.dumps(
    {
        "review": {"kyokus": [{"entries": [{"expected": {"type": "reach", "actor": 0}}]}]},
        "split_logs": [json.loads(GAME.json)],
        "mjai_log": list(map(json.loads, GAME.mjai.splitlines())),
    },
    indent=1,
)


def seen_by(text, seat):
    match = read_match(text)
    return [list(positions(RIICHI, match, played, seat)) for played in match.rounds]


def test_every_format_gives_what_each_player_saw():
    kinds = Counter()
    for seed in range(12):
        game, seat = Game(seed, 4, calling=0.9 if seed % 2 else 0.2), seed % 4
        first, *others = (seen_by(text, seat) for text in (game.json, game.xml, game.mjai))
        assert others == [first, first]
        for asked, played in zip(first, game.rounds, strict=True):
            found = [(p.chosen.discard, sum(p.unseen), p.scene.draws) for p in asked]
            assert [each for each in found if each[0]] == played.truth[seat]
        kinds.update(event.kind for each in read_match(game.xml).rounds for event in each.events)
    assert len(kinds) == 11


def test_a_call_is_matched_to_the_copy_that_lets_the_round_go_on():
    # The dealer throws 5m twice. Seat 1's chi fits the first, but then seat 3 could never pon.
    hands = [
        [15, 15, 21, 21, 21, 22, 22, 22, 23, 23, 23, 24, 24],
        [13, 14, 31, 31, 31, 32, 32, 32, 33, 33, 33, 34, 34],
        [41, 41, 41, 42, 42, 42, 43, 43, 43, 44, 44, 44, 45],
        [15, 51, 36, 36, 36, 37, 37, 37, 38, 38, 38, 39, 39],
    ]
    seats = [[11, 12], [15, 15]], [["c151314"], [34]], [[], []], [["1551p15"], [39]]
    items = [part for hand, moves in zip(hands, seats, strict=True) for part in (hand, *moves)]
    log = {"log": [[[0, 0, 0], [25000] * 4, [19], [], *items, ["流局"]]]}
    (played,) = read_match(json.dumps(log)).rounds
    assert [e[:2] for e in played.events if e.kind in ("chi", "pon")] == [("pon", 3), ("chi", 1)]


def rounds_one_by_one(text):
    whole = json.loads(text)
    return "\n".join(json.dumps(whole | {"log": [played]}) for played in whole["log"])


@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress(GAME.xml.encode()),
        gzip.compress(GAME.mjai.encode()),
        GAME.mjai.replace("\n", "\r\n").encode("utf-16"),
        json.dumps(json.loads(GAME.json), indent=2).encode("utf-8-sig"),
        f"[{','.join(GAME.mjai.splitlines())}]".encode(),
        rounds_one_by_one(GAME.json).encode(),
        f'<?xml version="1.0"?>\n{GAME.xml}'.replace("<T", '<BYE who="2"/><T', 1).encode(),
        f"```\n{GAME.link}\n```".encode(),
        REPORT.encode(),
        GAME.xml.replace("/></mjloggm>", f"{FINAL}{FINAL}/></mjloggm>").encode(),
    ],
    ids=range(10),
)
def test_a_log_reads_the_same_however_it_was_saved(saved, tmp_path):
    (tmp_path / "game").write_bytes(saved)
    assert audit("riichi", tmp_path / "game", ask="pairs") == audit(
        "riichi", GAME.json, ask="pairs"
    )


def test_many_files_are_audited_together_and_a_copy_counts_once(command, tmp_path):
    texts = GAME.json, GAME.xml, Game(1, 3).mjai
    for place, text in enumerate(texts):
        (tmp_path / str(place)).write_text(text)
    result = json.loads(command("audit", "riichi", *map(str, tmp_path.iterdir()), "--json")[1])
    assert (result["deals"], result["suspicious"]) == (5, False)
    assert "shanten" in {test["name"] for test in result["tests"]}
    (tmp_path / "cut").write_text(GAME.xml[:-400])
    with pytest.raises(DrawoddsError, match="cut': East 2: the log is cut off"):
        audit("riichi", sorted(tmp_path.iterdir()))
    with pytest.raises(DrawoddsError, match="only riichi logs"):
        audit("bridge", sorted(tmp_path.iterdir()))


def test_a_game_without_red_fives_is_no_sign_of_bias():
    plain = GAME.xml.replace('type="169"', 'type="171"')
    assert {each.unseen[4] for each in seen_by(plain, 0)[0]} == {0}
    assert audit("mahjong", plain, ask="pairs").deals == 2
    with pytest.raises(DrawoddsError, match="audit the log as mahjong"):
        audit("riichi", plain)


def mjai_with(change):
    events = list(map(json.loads, GAME.mjai.splitlines()))
    return "\n".join(json.dumps(event) for event in change(events) or events)


def as_seen_by_seat_one(events):
    for event in events:
        if "tehais" in event:
            event["tehais"] = [
                hand if at == 1 else ["?"] * 13 for at, hand in enumerate(event["tehais"])
            ]
        if event["type"] == "tsumo" and event["actor"] != 1:
            event["pai"] = "?"


def test_the_others_tiles_make_no_difference():
    hidden = mjai_with(as_seen_by_seat_one)
    assert seen_by(hidden, 1) == seen_by(GAME.mjai, 1)
    assert list(audit("riichi", hidden, ask="pairs").setup.seats) == ["me"]


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (GAME.json[:-200] + "\n", "East 2: the log is cut off"),
        (GAME.xml[:-200] + "\n", "East 2: the log is cut off"),
        (GAME.mjai[:-205], "East 2: line .*cut off"),
        (mjai_with(lambda events: events[:9]), "East 1: the log is cut off before the round ends"),
        (mjai_with(lambda events: events[:3] + events[4:]), "East 1: seat 1 moves out of turn"),
        (mjai_with(lambda events: events[3].update(pai="5mr")), "East 1: .* does not hold"),
        (mjai_with(lambda events: events[3].update(actor=7)), "East 1: line 4: .*cannot be read"),
        (mjai_with(lambda events: events[1]["tehais"][2].clear()), "three players"),
        (mjai_with(lambda events: events[1]["tehais"][2].append("E")), "has 14 tiles"),
        (mjai_with(lambda events: events[1].update(tehais=[["E"] * 13] * 4)), "more of 1z than"),
        (mjai_with(as_seen_by_seat_one), "East 1: the log hides the tiles of seat 0"),
        (GAME.xml.replace('type="169"', 'type="185"'), "three players"),
        (GAME.xml.replace("<T", "<T9", 1), "East 1: .*cannot be read"),
        (GAME.json.replace(",60,", ",99,", 1), "East 1: .*cannot be read"),
        (GAME.json + GAME.json, "2 games"),
        ('{"log": [[1]]}\n', "not a game"),
        ('{"log": []}\n', "no round"),
        ("https://tenhou.net/0/?log=2026010100gm-00a9-0000-00000000&tw=1", "only names a game"),
        ("牌譜:https://game.example.com/1/?paipu=260101-0a", "only names a game"),
        ("4 Lightning Bolt\n", "not a riichi log"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(log, cause):
    with pytest.raises(DrawoddsError, match=cause):
        review(log, seat=0)


def test_a_file_that_unpacks_too_far_is_refused(tmp_path):
    (tmp_path / "large").write_bytes(gzip.compress(b" " * (51 << 20), 1))
    (tmp_path / "cut").write_bytes(gzip.compress(GAME.xml.encode())[:-30])
    with pytest.raises(DrawoddsError, match="unpacks to over the limit of 50 MB"):
        review(tmp_path / "large", seat=0)
    with pytest.raises(DrawoddsError, match="cut off or damaged"):
        review(tmp_path / "cut", seat=0)


def fair_games(games, rounds, *, sorts, seed=1):
    """Tenhou's JSON of rounds that stop at the first draw, and each dealer's 14 tiles."""
    chance, lines, dealt = random.Random(seed), [], []
    for game in range(games):
        log = []
        for number in range(rounds):
            wall = chance.sample(range(136), 54)
            dealt.append(sorted(wall[:14]) if sorts else wall[:14])
            tiles = list(map(json_tile, dealt[-1] + wall[14:]))
            seats = [[tiles[at : at + 13], [], []] for at in (14, 27, 40)]
            seats.insert(number % 4, [tiles[:13], tiles[13:14], []])
            parts = (part for seat in seats for part in seat)
            log.append([[number, 0, 0], [25000] * 4, tiles[53:], [], *parts, ["九種九牌"]])
        lines.append(json.dumps({"name": [str(game)], "log": log}))
    return lines, dealt


def dealers_hands(lines):
    log = read_log(RIICHI, {"": "\n".join(lines)})
    names = [RIICHI.cards[card].name for card in log.cards]
    return [Counter(names[at : at + 13]) for at in range(0, len(names), 52)]


@pytest.mark.parametrize(("games", "rounds"), [(50, 8), (400, 1)])
def test_a_dealer_whose_tiles_are_sorted_gets_a_fair_13_of_them(games, rounds):
    lines, dealt = fair_games(games, rounds, sorts=True)
    found = dealers_hands(lines)
    left_out = [Counter(map(name, tiles)) - hand for tiles, hand in zip(dealt, found, strict=True)]
    assert {tiles.total() for tiles in left_out} == {1}
    honours = sum(tile.endswith("z") for tiles in left_out for tile in tiles)
    assert honours == pytest.approx(400 * 28 / 136, abs=25)  # three standard deviations
    assert not audit("riichi", lines).suspicious
    assert all(hand in found for hand in dealers_hands(lines[::-2]))


@pytest.mark.parametrize(("games", "rounds"), [(10, 8), (200, 1)])
def test_a_dealer_who_drew_keeps_the_13_that_were_dealt(games, rounds):
    lines, dealt = fair_games(games, rounds, sorts=False)
    beside = fair_games(2, 8, sorts=True, seed=2)[0]
    assert dealers_hands(lines + beside)[:-16] == [Counter(map(name, it[:13])) for it in dealt]
