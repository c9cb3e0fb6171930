from collections import Counter

import pytest

from drawodds import DrawoddsError, odds
from drawodds.importers.loader import load_game
from tests.helpers.files import FORMATS

DECK = {"Lightning Bolt": 4, "Fire // Ice": 4, "Borrowing 100,000 Arrows": 2, "Mountain": 50}


def cards(game):
    counts = Counter()
    for card in game.cards:
        if card.copies or card.name not in game.commanders:
            counts[card.name] += card.copies
    return counts


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_deck(name, encoding, ending, tmp_path):
    (tmp_path / "deck").write_bytes(FORMATS[name].replace("\n", ending).encode(encoding))
    game = load_game(tmp_path / "deck")
    assert cards(game) == DECK
    assert ("Smash" in FORMATS[name]) == ("Smash" in "".join(game.notes))


@pytest.mark.parametrize(
    ("name", "encoding"), [("Flabébé", "cp1252"), ("Æther Vial’s", "cp1252"), ("闪电击", "gbk")]
)
def test_older_encodings(name, encoding, tmp_path):
    (tmp_path / "deck").write_bytes(f"4 {name}\n56 Rest\n".encode(encoding))
    assert cards(load_game(tmp_path / "deck")) == {name: 4, "Rest": 56}


@pytest.mark.parametrize("headed", [True, False])
def test_a_blank_line_starts_no_sideboard_in_pokemon(headed):
    blocks = {
        "Pokémon: 2": "20 Porygon2 PAR 143\n4 Mew ex MEW 151 PH",
        "Trainer (24)": "24 Pokégear 3.0 PR-SV 186",
        "Energy: 1": "\n".join(f"4 Basic {{L}} Energy {s}" for s in ("SVE 4", "SMEnergy 1", "4")),
    }
    text = "\n\n".join(f"{header}\n" * headed + lines for header, lines in blocks.items())
    expected = {"Porygon2": 20, "Mew ex": 4, "Pokégear 3.0": 24, "Basic {L} Energy": 12}
    assert cards(load_game(text)) == expected


@pytest.mark.parametrize(("main", "last", "deck"), [(40, 15, 40), (39, 15, 54), (40, 16, 56)])
def test_when_a_last_block_is_a_sideboard(main, last, deck):
    assert sum(load_game(f"{main - 1} A\n1 B\n\n{last} C\n").copies) == deck


def test_a_ydk_deals_five_from_its_main_deck():
    game = load_game(
        "#created by me\n#main\n" + "0123\n" * 3 + "456\n" * 37 + "#extra\n7\n!side\n123\n"
    )
    assert (cards(game), game.seats) == ({"123": 3, "456": 37}, {"hand": 5})


def mean(deck, question, **options):
    return odds(deck, question, deal="hand=60", **options).answers[0].mean


def test_tags_and_columns_can_be_asked_about():
    assert mean(FORMATS["moxfield"], "count(burn) + count(card_draw)") == 8
    assert mean(FORMATS["archidekt"], "count(removal or land)") == 54
    assert mean(FORMATS["csv"], "count(edition == m10)", holds="hand=Lightning Bolt=3,...") == 2
    sheet = "Qty,Card,Mana Value,Foil,Tags\n4,Bolt,1,yes,burn\n6,Helix,2,no,burn;life\n50,Land,,,\n"
    assert mean(sheet, "total(mana_value) + count(mana_value <= 1)") == 20
    assert mean(sheet, "count(foil) + count(life)") == 10


@pytest.mark.parametrize(
    ("text", "question", "message"),
    [
        ("4 Bolt\nMountain\n", "1", "line 2: cannot read 'Mountain'"),
        ("Count,Name\n4,Bolt\nfour,Land\n", "1", "line 3: the count 'four'"),
        ("Count,Name\n4,Thalia, Guardian\n", "1", "line 2: more cells"),
        ('Count,Name\n4,"Bolt\n56,Land\n4,Helix\n', "1", "quote left open"),
        ("Name,Tradelist Count,Set\nBolt,4,M10\n", "1", "no Count column"),
        ("Count,Type,Cost\n4,Instant,1\n", "1", "no Name column"),
        ("Name,Qty,Copies\nBolt,4,3\n", "1", "which is the Count"),
        ("4,Bolt,Instant\n56,Land,Land\n", "1", "row of headings"),
        ("#main\n123\nDark Magician\n", "1", "line 3"),
        ('<!DOCTYPE d [<!ENTITY a "aa">]>\n<Deck>&a;</Deck>', "1", "no entities"),
        ("-" * 900 + "1x\n", "1", "line 1: cannot read"),
        ("Sideboard\n4 Bolt\n", "1", "no cards"),
        ("2001 Bolt\n", "1", "limit is 2,000"),
        ("4 Bolt\n" + "// pad\n" * 200_000, "1", "1 MB"),
        ("Count,Name,Cost\n4,Bolt,1\n56,Fireball,X\n", "count(cost <= 2)", "no order.* X"),
        ("4 Bolt\n56 Mountain\n", "count(land)", "tag='land="),
        ("4 Nidoran♀\n4 Bolt #burn\n4 Burn\n", "count(BURN)", "could mean"),
    ],
    ids=lambda item: item[:25],
)
def test_refusals(text, question, message):
    with pytest.raises(DrawoddsError, match=message):
        odds(text, question)
