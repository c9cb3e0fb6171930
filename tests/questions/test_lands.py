"""`pays` on lands with rules text, against giving each symbol a land in every possible way."""

import random
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

import pytest

from drawodds import DrawoddsError, compare, odds, simulate
from tests.helpers.magic import land, spell, write_facts

ANY = "WUBRGC"
TAPPED = "This land enters tapped.\n"
FETCH = (
    "{T}, Sacrifice this land: Search your library for a %s card, put it onto the battlefield%s."
)


class Model(NamedTuple):
    """A card's text, and what the oracle knows of it without reading that."""

    kind: str
    text: str
    makes: str = ""
    tapped: bool = False
    finds: tuple[str, ...] = ()
    finds_tapped: bool = False
    for_creatures: str = ""
    listed: str = ""


BASIC = "Plains", "Island", "Frost"
LANDS = {
    "Plains": Model("Basic Land — Plains", "({T}: Add {W}.)", "W"),
    "Island": Model("Basic Land — Island", "({T}: Add {U}.)", "U"),
    "Frost": Model("Basic Snow Land — Island", "({T}: Add {U}.)", "U"),
    "Dual": Model("Land — Plains Island", "({T}: Add {W} or {U}.)", "WU"),
    "Marsh": Model("Land — Island Swamp", TAPPED, "UB", tapped=True),
    "Temple": Model("Land", TAPPED + "{T}: Add {W} or {B}.", "WB", tapped=True),
    "Toll": Model("Land", "{T}: Add {C}.\n{1}, {T}: Add one mana of any color.", "C", listed=ANY),
    "Hall": Model(
        "Land",
        "{T}: Add one mana of any color. Spend this mana only to cast a creature spell.",
        for_creatures="WUBRG",
        listed="WUBRG",
    ),
    "Ice": Model("Snow Land", "{3}: Scry 1."),
    "Mesa": Model("Land", FETCH % ("Mountain or Plains", ""), finds=("Plains", "Dual")),
    "Strand": Model("Land", FETCH % ("Plains or Island", ""), finds=(*BASIC, "Dual", "Marsh")),
    "Wilds": Model("Land", FETCH % ("basic land", " tapped"), finds=BASIC, finds_tapped=True),
    "Scape": Model(
        "Land",
        "{T}: Add {C}.\n" + FETCH % ("basic Plains or Island", " tapped"),
        "C",
        finds=BASIC,
        finds_tapped=True,
    ),
}
SYMBOLS = {"W": "W", "U": "U", "B": "B", "C": "C", "W/U": "WU", "1": ANY, "S": ANY}


def can_pay(symbols, hand, library, *, needs_untapped, creature):
    if not symbols:
        return not needs_untapped
    symbol, *rest = symbols
    for card in set(hand) & LANDS.keys():
        model = LANDS[card]
        for source in [None, *(set(model.finds) & set(library))]:
            used = LANDS[source or card]
            fits = set(SYMBOLS[symbol]) & set(used.makes + used.for_creatures * creature)
            tapped = used.tapped or bool(source and model.finds_tapped)
            if (fits and (symbol != "S" or "Snow" in used.kind)) and can_pay(
                rest,
                without(hand, card),
                without(library, source) if source else library,
                needs_untapped=needs_untapped and tapped,
                creature=creature,
            ):
                return True
    return False


def without(cards, *gone):
    left = list(cards)
    for card in gone:
        left.remove(card)
    return left


def facts_of(path, *spells):
    lands = [
        land(name, it.listed or it.makes, kind=it.kind, text=it.text) for name, it in LANDS.items()
    ]
    return write_facts(path / "cards.json", [*lands, *spells])


def check(path, deck, symbols, size, *, seen=(), creature=False):
    cost = "".join(f"{{{symbol}}}" for symbol in symbols)
    cards = facts_of(path, spell("Spell", cost, 1, "Creature — Elf" if creature else "Instant"))
    text, pile = "".join(f"1 {name}\n" for name in deck), without(deck, *seen)
    hands = list(combinations(pile, size))
    for on_curve in (False, True):
        paid = sum(
            can_pay(symbols, hand, without(pile, *hand), needs_untapped=on_curve, creature=creature)
            for hand in hands
        )
        question = f"pays(Spell, on_curve={on_curve})"
        result = odds(text, question, deal=[size], seen=list(seen), cards=cards)
        assert result.fraction == Fraction(paid, len(hands)), (deck, cost, on_curve, seen)


@pytest.mark.parametrize("seed", range(4))
def test_pays_agrees_with_giving_each_symbol_a_land(tmp_path, seed):
    chooser = random.Random(seed)
    names = [*LANDS, "Strand", "Strand", "Wilds", "Marsh", "Plains"]
    for _ in range(50):
        deck = [*chooser.choices(names, k=chooser.randint(5, 8)), "Spell"]
        symbols = chooser.choices([*SYMBOLS, *"WU1"], k=chooser.randint(1, 4))
        size = min(len(symbols) + chooser.randint(0, 1), 5)
        seen, creature = deck[: chooser.randint(0, 1)], chooser.random() < 0.5
        check(tmp_path, deck, symbols, size, seen=seen, creature=creature)


@pytest.mark.parametrize(
    ("deck", "symbols"),
    [
        ("Strand Temple Marsh Plains", "WU"),  # the fetch land must find the tapped one
        ("Scape Marsh Plains", "W1"),  # the untapped land must be spent on a search
        ("Strand Wilds Island Marsh", "UU"),  # the slow fetch land needs the only untapped one
        ("Mesa Mesa Mesa Plains", "WW"),
        ("Wilds Wilds Plains Toll", "111"),
    ],
)
def test_fetch_lands_that_compete(tmp_path, deck, symbols):
    check(tmp_path, [*deck.split(), "Spell"], list(symbols), len(symbols))


@pytest.mark.parametrize(
    ("text", "listed", "pays", "note"),
    [
        ("{T}, Pay 1 life: Add {W} or {U}.", "WU", "WU", None),
        ("{T}: Add {W} or one mana of the chosen color.", "WUBRG", "WUBRG", None),
        (
            "As this land enters, choose a basic land type.\nOdd is the chosen type.",
            "",
            "WUBRG",
            None,
        ),
        (
            "Odd enters with two wish counters on it.\n"
            "{T}, Remove a wish counter from Odd: Add {G}.",
            *("G", "G", None),
        ),
        ("", "BR", "BR", None),
        ("{T}: Add {W}.\n{T}: Add {U}. Activate only if you control a Cat.", "WU", "W", "less"),
        ("{T}: Add {C}.\n{W/U}, {T}: Add {W}{W} or {U}{U}.", "WUC", "C", "less"),
        ("{T}, Tap an untapped Cat you control: Add {R}.", "R", "", "less"),
        ("{T}: Add {G} for each Cat you control.", "G", "", "less"),
        ("{T}: Add {C}{C}.", "C", "C", "less"),
        ("{T}: Add {R}. Spend this mana only to cast a Cat spell.", "R", "", "certain spells"),
        ("{T}: Add the mana that you dreamt of.", "UB", "UB", "not understood"),
        ("Odd hums quietly.", "G", "G", "not understood"),
    ],
)
def test_a_land_counts_for_its_sure_mana_and_a_doubt_is_named(tmp_path, text, listed, pays, note):
    cards = write_facts(tmp_path / "cards.json", [land("Odd", listed, text=text)])
    for colour in ANY:
        result = odds("1 Odd\n", f"pays('{colour}')", deal=[1], cards=cards)
        assert result.fraction == (colour in pays)
        named = [each for each in result.setup.notes if each.endswith(": Odd")]
        assert [note in each for each in named] == [True] * bool(note)
        tagged = odds("1 Odd\n", f"count(makes_{colour.lower()})", deal=[1], cards=cards)
        assert tagged.mean == (colour in listed)


def test_the_tag_tapped_and_the_users_own_tags(tmp_path):
    cards, deck = facts_of(tmp_path), "1 Temple\n2 Wilds\n4 Scape\n8 Plains\n16 Toll\n"
    assert odds(deck, "count(tapped)", deal=[31], cards=cards).mean == 3
    own = odds(deck, "pays('R')", deal=[1], tag={"makes_r": "Toll"}, cards=cards)
    assert own.fraction == Fraction(16, 31)
    with pytest.raises(DrawoddsError, match="True or False"):
        odds(deck, "pays('W', on_curve=3)", cards=cards)


def test_rows_know_the_spell_and_the_commander(tmp_path):
    spells = [spell("Boss", "{W}", 1, "Creature — Elf"), spell("Bolt", "{W}", 1)]
    cards, deck = facts_of(tmp_path, *spells), "Commander\n1 Boss\n\nDeck\n20 Hall\n20 Bolt\n"
    table = compare(deck, questions="commander", cards=cards)
    colours = {line.card: line.answers[0].fraction for line in table.lines[-2:]}
    assert (colours, table.sizes) == ({"Boss": 1, "Bolt": 0}, (40,))
    drawn = 'format = 1\n[[ask]]\neach = "not land"\nis = "has(card)"'
    assert [line.card for line in compare(deck, questions=drawn, cards=cards).lines] == ["Bolt"]


def test_a_simulation_agrees(tmp_path):
    deck = "4 Strand\n4 Temple\n1 Marsh\n1 Plains\n2 Scape\n8 Ice\n"
    asked = {"game": deck, "question": "pays('1WU', on_curve=True)", "cards": facts_of(tmp_path)}
    estimate = simulate(**asked, trials=20_000, seed=1).probability
    assert estimate == pytest.approx(odds(**asked).probability, abs=0.015)
