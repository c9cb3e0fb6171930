"""Cards that a game keeps out of the shuffled deck: Pokémon's prizes, and Riftbound's others."""

from fractions import Fraction

import pytest

from drawodds import DrawoddsError, odds, play, simulate

POKEMON = "Pokémon: 2\n1 Frog ASR 46\n1 Toad ASR 47\n\nEnergy: 1\n58 Fire Energy SVE 2\n"
FROG = "count(frog) >= 1"


@pytest.mark.parametrize(
    ("deck", "deal", "chance"),
    [
        (POKEMON, None, Fraction(9, 10)),
        (POKEMON, "hand=7,prizes=3", Fraction(19, 20)),
        (POKEMON, "hand=7,prizes=0", 1),
        ("1 Frog ASR 46\n59 Fire Energy SVE 2\n", "hand=5", Fraction(9, 10)),
        (POKEMON.replace("58", "18"), None, 1),
        ("1 Frog M11 46\n59 Energy Flux M11 2\n", None, 1),
    ],
)
def test_a_search_cannot_find_the_prizes(deck, deal, chance):
    (answer,) = odds(deck, FROG, deal=deal, then="search(frog)").answers
    assert answer.fraction == chance


def test_prizes_in_every_engine():
    assert odds(POKEMON, FROG, then="draw(1)").setup.seats == {"hand": (7,)}
    named = odds(POKEMON, f"hand.{FROG}", deal="hand=7,side=6", then="search(frog)")
    assert named.fraction == Fraction(9, 10)
    best = odds(POKEMON, "count(frog or toad) >= 1", then="search(True, prefer=best)")
    assert best.fraction == 1 - Fraction(6 * 5, 60 * 59)
    sampled = simulate(POKEMON, FROG, then="search(frog)", trials=20_000, seed=1)
    assert sampled.probability == pytest.approx(0.9, abs=0.01)
    steps = ["discard(best, most=1)", "search(frog)"]
    choices = play(POKEMON, "Fire Energy=7", goal=FROG, then=steps)
    assert "88.6792%" in str(choices)  # 47 of the 53 unseen cards are in the deck
    with pytest.raises(DrawoddsError, match="prizes=0"):
        odds(POKEMON, FROG, then=["discard(best)", "shuffle()", "look(2, prefer=best)"])


@pytest.mark.parametrize("headings", ["MainDeck: Runes:", "Main_Deck_(39) Rune_Pool_(12)"])
def test_only_riftbounds_main_deck_is_shuffled(headings):
    main, runes = (heading.replace("_", " ") for heading in headings.split())
    deck = (
        f"Legend:\n1 Ada, the Bold\n\nChampion:\n1 Ada, Chosen\n\n"
        f"{main}\n2 Ada, Chosen\n37 Scout\n\n"
        f"Battlefields:\n1 Field\n\n{runes}\n12 Calm Rune\n\nSideboard:\n2 Trick\n"
    )
    result = odds(deck, "count('Ada, Chosen')")
    assert result.answers[0].mean_fraction == Fraction(4 * 2, 39)
    assert "Left out, runes (12): 12 Calm Rune" in result.setup.notes


def test_a_comment_about_legends_makes_no_riftbound_list():
    assert odds("// Legends\n4 Ada\n// Champions\n56 Scout\n", "has(ada)").setup.deck == 60
