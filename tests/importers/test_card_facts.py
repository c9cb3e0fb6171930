"""--cards: each format, the names that clash, and the index."""

import gzip
import json
import sqlite3
from contextlib import closing
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

from drawodds import DrawoddsError, deal, odds, play, simulate
from drawodds.importers.facts import formats, json_stream
from drawodds.importers.facts.index import load_catalog, standalone
from drawodds.web.jobs import Job, run_job

# name, layout, mana value, each face's type line, mana made
CARDS = [
    ("Cat", "token", 0, ["Token Artifact Creature — Cat"], ""),
    ("Isle // Isle", "art_series", 0, ["Card", "Card"], ""),
    ("Isle", "normal", 0, ["Basic Snow Land — Island"], "U"),
    ("Cat", "normal", 1, ["Creature — Cat"], ""),
    ("Call // Keep", "modal_dfc", 7, ["Sorcery", "Land"], "W"),
    ("Hunt // Ruin", "transform", 2, ["Enchantment", "Legendary Land"], ""),
    ("Hot // Cold", "split", 4, ["Sorcery", "Instant"], ""),
    ("Giant // Step", "adventure", 3, ["Creature — Giant", "Instant — Adventure"], ""),
    ("Half", "normal", 0.5, ["Artifact"], ""),
]
DECK = "1 Isle\n2 Cat\n4 Call\n8 Hunt // Ruin\n16 Hot/Cold\n32 Giant\n64 Half\n128 Lost\n"
YDK = "#main\n" + "100\n" * 3 + "101\n" * 2 + "500\n" * 4 + "900\n" + "7\n" * 2


def faces(name, lines):
    return zip(name.split(" // "), lines, strict=True)


def scryfall():
    return [
        {"object": "card", "name": name, "layout": layout, "cmc": value}
        | {"type_line": " // ".join(lines), "produced_mana": list(mana)}
        | {"card_faces": [{"name": n, "type_line": t} for n, t in faces(name, lines) if lines[1:]]}
        for name, layout, value, lines, mana in CARDS
    ]


def atomic():
    data = {
        name: [
            {"name": name, "layout": layout, "manaValue": value, "type": line}
            | ({"faceName": face, "side": side} if lines[1:] else {})
            for side, (face, line) in zip("ab", faces(name, lines), strict=False)
        ]
        for name, layout, value, lines, _ in CARDS[2:]
    }
    return json.dumps({"meta": {"version": "5"}, "data": data}).encode()


FILES = {
    "array": json.dumps(scryfall(), ensure_ascii=False, indent=1).encode(),
    "gzip": gzip.compress(json.dumps(scryfall()).encode()),
    "lines": "\n".join(map(json.dumps, scryfall())).encode(),
    "page": json.dumps({"object": "list", "data": scryfall(), "more": [1]}).encode("utf-8-sig"),
    "atomic": atomic(),
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("DRAWODDS_CARDS", raising=False)
    for name, data in FILES.items():
        Path(name).write_bytes(data)
    with closing(sqlite3.connect("cdb")) as database:
        database.executescript("""
            CREATE TABLE datas(id, alias, type); CREATE TABLE texts(id, name);
            INSERT INTO datas VALUES (100, 0, 17), (101, 100, 17), (500, 0, 2), (900, 100, 33);
            INSERT INTO texts VALUES (100, 'Drake'), (101, 'Drake 2'), (500, 'Jar'), (900, 'Twin');
        """)


def copies(where, cards, deck=DECK, **options):
    result = odds(deck, f"count({where})", cards=cards, deal="hand=1", **options)
    return result.answers[0].mean_fraction * result.setup.deck


@pytest.mark.parametrize("file", FILES)
def test_magic_faces(file):
    expected = {"land": 5, "snow": 1, "creature": 34, "instant": 48, "sorcery": 20, "artifact": 64}
    expected |= {"legendary": 0, "battle": 0, "mana_value >= 4": 20, "mana_value == 0": 1}
    assert {where: copies(where, file) for where in expected} == expected
    origin, lacking, half = odds(DECK, "count(land)", cards=file).setup.notes
    assert (file in origin, lacking[-6:], half[-6:]) == (True, ": Lost", ": Half")


def test_mana_is_zero_only_where_the_file_says_so():
    assert [copies(f"makes_{colour}", "array") for colour in "wug"] == [4, 1, 0]
    with pytest.raises(DrawoddsError, match="does not say what mana"):
        copies("makes_g", "atomic")
    with pytest.raises(DrawoddsError, match=r"unknown name 'land'.*cards="):
        copies("land", None)


def test_reversible_and_joke_cards():
    face = {"name": "Tomb", "type_line": "Land", "cmc": 0}
    both = {"name": "Tomb // Tomb", "layout": "reversible_card", "card_faces": [face, face]}
    joke = {"name": "To mb", "type_line": "Instant", "cmc": 0, "set_type": "funny"}
    Path("file").write_text(json.dumps([joke, both]))
    assert copies("land and mana_value == 0", "file", "3 Tomb\n1 Lost\n") == 3


@pytest.mark.parametrize("default", [False, True])
def test_passcodes(default, monkeypatch):
    monkeypatch.setenv("DRAWODDS_CARDS", "cdb")
    expected = {"drake": 5, "101": 2, "twin": 1, "monster": 6, "trap": 0, "name == 500": 4, "7": 2}
    cards = None if default else "cdb"
    assert {where: copies(where, cards, YDK) for where in expected} == expected
    assert copies("jar", cards, YDK, seen="500", vary="500=3", against="7") == Fraction(24, 11)
    five = odds(YDK, "most() == 5", cards=cards).answers[0].fraction
    assert five == (0 if default else Fraction(1, comb(12, 5)))


def test_a_table_and_the_names_that_win():
    Path("csv").write_text(
        "Name;Tags;Kind;Cost;Foil\nIsle;mana;Island;0;x\nCat;isle,pet;Beast;1;\nOpt;draw;Spell;1;\n"
    )
    deck = "1 Isle\n2 Cat\n4 Island #pet\n"
    expected = {"isle": 1, "island": 4, "pet": 4, "beast": 2, "draw": 0, "cost == 1": 2, "foil": 1}
    assert {where: copies(where, "csv", deck) for where in expected} == expected
    assert copies("mana", "csv", deck, tag="Mana=cat") == 2
    assert copies("mana_value == 5", "array", "Count,Name,Mana value\n3,Cat,5\n1,Isle,0\n") == 3


@pytest.mark.parametrize("file", ["array", "cdb", "missing"])
def test_the_default_changes_no_answer(file, monkeypatch):
    quiet = [("land=24,Cat=36", "count(land)"), ("poker", "flush")]
    listed = [("9 Land\n9 Isle\n", "count(land)"), ("9 Cat\n9 7\n9 Isle\n", "count(7)")]
    before = [odds(*asked) for asked in quiet], [odds(*asked).answers for asked in listed]
    monkeypatch.setenv("DRAWODDS_CARDS", file)
    assert before == ([odds(*a) for a in quiet], [odds(*a).answers for a in listed])
    assert copies("x", None, tag=["Land=cat", "x=land"]) == 2


def test_every_command_takes_it(command, refusal):
    swept = odds(
        DECK, "count(land)", cards="array", deal="hand=255", vary="Isle=0..2", against="Cat"
    )
    assert [answer.mean for answer in swept.answers] == [4, 5, 6]
    assert (
        simulate(DECK, "count(land) == 5", cards="array", deal="hand=255", trials=9).answers[0].hits
        == 9
    )
    assert deal(DECK, cards="array", deal="hand=1", given="count(snow) == 1").deals == (
        {"hand": "Isle=1"},
    )
    redrawn = play(
        DECK, "Cat", goal="count(land) == 1", deal="hand=1", then="redraw(best)", cards="array"
    )
    assert redrawn.fraction == Fraction(5, 254)
    assert "Tag land: 5 cards" in command("games", DECK, "--cards", "array")[1]
    assert "goes with a deck list" in refusal("odds", "poker", "flush", "--cards", "array")
    assert "none of this deck's" in refusal("odds", "a=9", "count(a)", "--cards", "array")


def test_a_request_gets_the_default_and_names_no_file(monkeypatch):
    monkeypatch.setenv("DRAWODDS_CARDS", "array")
    assert "land" in run_job(Job("/page/game", {"game": DECK}))[1]["tags"]
    status, body = run_job(
        Job("/api/odds", {"game": DECK, "question": "count(land)", "cards": "array"})
    )
    assert (status, "cannot name a file" in body["error"]) == (400, True)


@pytest.mark.parametrize("file", [*FILES, "cdb"])
def test_a_file_that_is_cut_off(file):
    data = Path(file).read_bytes()
    for end in (len(data) // 2, len(data) - (1 if file != "cdb" else 4096)):
        Path(file).write_bytes(data[:end])
        with pytest.raises(DrawoddsError, match="cut off"):
            copies("land", file)


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b"[1]", b"{}", b'[{"name": "Cat"}]', b'{"data": {"A": {"b": 1}}}', b"\x89PNG\x81"],
)
def test_a_foreign_file(data):
    Path("file").write_bytes(data)
    with pytest.raises(DrawoddsError, match="not a file of card facts"):
        copies("land", "file")


def test_the_index_is_used_until_it_is_stale_or_damaged(monkeypatch):
    reads, read = [], formats.read_catalog
    monkeypatch.setattr(formats, "read_catalog", lambda *given: reads.append(1) or read(*given))

    def lands_and_reads():
        return copies("land", "big"), len(reads)

    Path("big").write_bytes(FILES["array"] + b" " * 300_000)
    assert [lands_and_reads(), lands_and_reads()] == [(5, 1), (5, 1)]
    (index,) = Path("cache/drawodds").iterdir()
    index.write_bytes(index.read_bytes().replace(b'"isle"', b'"isla"'))
    assert [lands_and_reads(), lands_and_reads()] == [(5, 2), (5, 2)]
    Path("big").write_bytes(Path("big").read_bytes().replace(b"Snow Land", b"Snow Lend"))
    assert lands_and_reads() == (4, 3)
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("big").resolve()))  # no folder can be made there
    assert lands_and_reads() == (4, 4)


def test_translated_names_and_one_slash_find_their_facts(tmp_path):
    land = {"name": "Island", "types": ["Land"], "foreignData": [{"name": "海岛"}]}
    front = {"name": "Glade", "types": ["Land"]}
    path = tmp_path / "cards.json"
    path.write_text(json.dumps({"data": {"Island": [land], "Glade": [front]}}))
    result = odds("2 海岛\n3 Glade / Grove\n2 Opt\n", "count(land)", cards=path)
    assert result.mean == 5


@pytest.mark.parametrize("file", FILES)
def test_cards_are_read_wherever_the_window_ends(file, monkeypatch):
    whole = formats.read_catalog(Path(file))
    for size in range(600, 700):
        monkeypatch.setattr(json_stream, "_LONGEST_VALUE", size)
        assert formats.read_catalog(Path(file)) == whole


@pytest.mark.parametrize(
    ("start", "piece", "times", "zipped", "cause"),
    [
        (b"", b"[", 200_000, False, "not a file of card facts"),
        (b"", b'{"data":{"a":', 50_000, False, "not a file of card facts"),
        (b"[[", b"{},", 2_000_000, False, "not a file of card facts"),
        (b'[{"cmc":', b"9", 5_000, False, "not a file of card facts"),
        (b"[[", b"{},", 2_000_000, True, "unpacks to over 250 times"),
        (b"[", b'{"object":"card","name":"a"},', 200_000, True, "unpacks to over 250 times"),
        (b"Name\n", b"a\n", 1_000_000, False, "over 200,000 rows"),
        (b"Name" + b",x" * 199 + b"\n", b"a\n", 100_000, False, "over 20,000 rows"),
    ],
    ids=range(8),
)
def test_a_file_that_would_fill_the_memory(start, piece, times, zipped, cause):
    data = start + piece * times
    Path("file").write_bytes(gzip.compress(data) if zipped else data)
    with pytest.raises(DrawoddsError, match=cause):
        copies("land", "file")


def test_a_database_that_never_ends():
    with closing(sqlite3.connect("cdb")) as database:
        database.executescript("""
            DROP TABLE texts;
            CREATE VIEW texts AS WITH RECURSIVE up(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM up)
            SELECT id, 'Drake' AS name FROM up;
        """)
    with pytest.raises(DrawoddsError, match="damaged"):
        copies("monster", "cdb", YDK)


def test_an_index_in_place_of_its_file_is_whole_or_refused():
    index = standalone(load_catalog("array"))
    Path("index").write_bytes(index)
    assert copies("land", "index") == 5
    for broken in (index[:17], index[:99], index[:-1], index.replace(b"isle", b"isla")):
        Path("index").write_bytes(broken)
        with pytest.raises(DrawoddsError, match="cut off or damaged"):
            copies("land", "index")
