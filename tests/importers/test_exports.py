"""What is particular to one game's deck lists, and the notes on a doubtful list."""

import base64
import struct

import pytest

from drawodds import DrawoddsError, odds
from drawodds.importers.loader import load_game

HEARTHSTONE = """### Band
# Class: Mage
#
# 2x (1) Arcane Missiles
# 1x (4) E.T.C., Band Manager
#   1x (2) Frostbolt
# 2x (10) Pyroblast
#
AAEBAf0EArgIvwgEuwKrBLQElgUA
# To use this deck, copy it
"""
FABRARY = """Name: Swords
Hero: Dorinthea, Quicksilver Prodigy
Format: Blitz

Arena cards
1x Dawnblade

Deck cards
2x Sharpen Steel (red)
3x Sharpen Steel (blue)

Made with love at the FaBrary
See the full deck @ https://fabrary.net/decks/01
"""
SINGLES = "".join(f"1 Elf {number}\n" for number in range(65))


def cards(deck):
    game = load_game(deck)
    return {it.name: it.copies for it in game.cards if it.copies or it.name not in game.commanders}


def notes(deck):
    return " ".join(load_game(deck).notes)


def mean(deck, question, **options):
    return odds(deck, question, **options).answers[0].mean


def link(*parts):
    packed = (struct.pack(f"<{len(part)}I", *part) for part in parts)
    return "ydke://" + "".join(base64.b64encode(part).decode() + "!" for part in packed)


def test_hearthstone_has_costs_and_shuffles_no_band():
    assert cards(HEARTHSTONE) == {"Arcane Missiles": 2, "E.T.C., Band Manager": 1, "Pyroblast": 2}
    assert mean(HEARTHSTONE, "total(cost)") == pytest.approx(26 * 3 / 5)


def test_fabrary_keeps_pitches_apart_and_the_arena_out():
    assert cards(FABRARY) == {"Sharpen Steel (red)": 2, "Sharpen Steel (blue)": 3}
    assert mean(FABRARY, "total(pitch)") == pytest.approx(11 * 4 / 5)
    assert "Dawnblade" in notes(FABRARY)
    assert "suffix" not in notes(FABRARY)
    assert cards("Hero: Ira\nWeapons: Edge\n\n(3) Snatch (red)\n") == {"Snatch (red)": 3}
    assert cards("2 Snatch (red)\n1 Snatch (blue)\n") == {"Snatch (red)": 2, "Snatch (blue)": 1}


@pytest.mark.parametrize("extra", [[], [7]], ids=["unpadded", "padded"])
def test_a_link_is_a_game(extra):
    deck = link([9674034] * 2 + [89631139] * 4, extra, [])
    assert cards(deck) == {"9674034": 2, "89631139": 4}
    assert mean(deck, "count('09674034')", seen="09674034") == 1


@pytest.mark.parametrize(
    ("deck", "side", "commander"),
    [
        ("Mazo", "Banquillo", "Comandante"),
        ("Deck", "Réserve", "Commandant"),
        ("Mazzo", "Sideboard", "Compagno"),
        ("Deck", "Sideboard", "Gefährte"),
        ("Колода", "Сайдборд", "Командир"),
        ("덱", "사이드보드", "커맨더"),
    ],
)
def test_arena_languages(deck, side, commander):
    assert cards(f"{commander}\n1 A\n\n{deck}\n9 B\n\n{side}\n2 C\n") == {"B": 9}


@pytest.mark.parametrize(
    ("trainer", "energy", "total"),
    [
        ("Dresseur ", "Énergie ", "Nombre total de cartes "),
        ("Trainer", "Energie", "Karten insgesamt"),
        ("Allenatore", "Energia", "Carte totali"),
        ("Treinador", "Energia", "Total de cartas"),
    ],
)
def test_pokemon_languages(trainer, energy, total):
    deck = f"Pokémon: 1\n1 A SVI 1\n\n{trainer}: 1\n2 B SVI 2\n\n{energy}: 1\n4 C\n\n{total}: 7\n"
    assert mean(deck, "10 * count(trainer) + count(energy)") == 24


@pytest.mark.parametrize(
    ("role", "rest"), [("Commander", SINGLES + "34 Forest\n"), ("Leader", "4xOP01-016\n46 Rest\n")]
)
def test_an_unmarked_commander_or_leader_is_refused_with_advice_that_works(role, rest):
    deck = "1 Boss\n" + rest
    with pytest.raises(DrawoddsError, match=f"'{role}: NAME'"):
        mean(deck, "count(boss)")
    assert cards(f"{deck}{role}: Boss\n") == cards(f"{rest}{role}: none\n")
    assert mean(f"{deck}{role}: none\n", "count(boss)") > 0
    assert mean("1 Boss\n" + rest, "count(boss)", seen="Boss") == 0
    for marked in (f"{role}: 1 Boss\n", f"{role.upper()}: Boss\n", f"{role}\n1 Boss\n\n"):
        assert notes(marked + rest) == f"Left out, {role.lower()} (1): 1 Boss"


@pytest.mark.parametrize("other", ["Strike (2)", "Strike 277", "Strike - Foil", "Strike // Back"])
def test_names_that_differ_by_a_suffix_stay_apart_with_a_note(other):
    deck = f"2 Strike\n3 {other}\n"
    assert cards(deck) == {"Strike": 2, other: 3}
    assert f"only a suffix differs: Strike, {other}." in notes(deck)


def test_a_word_taken_for_a_set_gets_a_note():
    assert "Potion (small), Potion (large)" in notes("2 Potion (small)\n2 Potion (large)\n")


@pytest.mark.parametrize(
    "deck",
    [
        "2 Mew\n2 Mew ex\n",
        "2 Basic {R} Energy\n2 Basic {W} Energy\n",
        "2 Card 1\n2 Card 2\n",
        "50 A\n49 B\n1 C\n",
        "// Leader\n3 A\n",
    ],
)
def test_a_plain_list_gets_no_note(deck):
    assert not notes(deck)


def test_title_is_the_name_only_where_no_other_column_is():
    assert cards("Count,Name,Title\n4,Elsa,Snow Queen\n") == {"Elsa": 4}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ydke://o6lXBaOp!!!", "main deck is damaged"),
        ("ydke://o6lXBQ==", "one whole link"),
        ("AAEBAf0EArgIvwgEuwKrBLQElgUA\n", "no names or costs"),
        (HEARTHSTONE * 2, "line 14: a second deck"),
        (HEARTHSTONE.replace("(10) ", ""), "line 7: cannot read"),
        (FABRARY.replace("3x ", ""), "line 10: cannot read"),
        ("[metadata]\n[Main]\n-4 Forest\n", "line 3: cannot read"),
        ("Ramp\n1x Elf (m19) 1 [Ramp]\nSol Ring\n1x Forest (m19) 2 [Land]\n", "cannot read"),
        ("Sol Ring\n4x Forest\n", "line 1: cannot read"),
    ],
    ids=lambda item: item[:25],
)
def test_refusals(text, message):
    with pytest.raises(DrawoddsError, match=message):
        load_game(text)


def test_pokemon_lives_own_promo_sets_are_printings():
    assert cards("3 Iono SWSHALT 32\n1 Iono PAL 185\n") == {"Iono": 4}


@pytest.mark.parametrize(
    ("deck", "expected"),
    [
        ("4 カラカラ\n3 ガラガラ\n2 ｶﾞﾗｶﾞﾗ\n", {"カラカラ": 4, "ガラガラ": 5}),
        ("套牌（6）\n6 抉择\n\n备牌（3张）\n3 抉择\n", {"抉择": 6}),
        ("section,count,name\nlands,9,Forest\noutside,1,Lurrus\n", {"Forest": 9}),
    ],
)
def test_lists_that_could_be_misread(deck, expected):
    assert cards(deck) == expected


@pytest.mark.parametrize("cell", ["NaN", "n/a", "#N/A"])
def test_a_total_needs_every_number(cell):
    sheet = f"count,name,cost\n4,A,2\n4,B,{cell}\n4,C,\n"
    with pytest.raises(DrawoddsError, match="cost of B"):
        mean(sheet, "total(cost)")
    assert mean(sheet, "total(cost, not B)") == mean(sheet, "2 * count(A)")
