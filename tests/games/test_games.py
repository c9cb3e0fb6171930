"""What holds for every preset and example, and the tables that others have published."""

import tomllib
from fractions import Fraction
from math import sqrt

import pytest

from drawodds import odds, simulate
from drawodds.games.presets import PRESETS
from drawodds.importers.loader import load_game
from tests.helpers.files import ROOT
from tests.helpers.generated import chances

TABLES = tomllib.loads((ROOT / "tests/data/published.toml").read_text())["table"]
EXAMPLES = sorted((ROOT / "examples").glob("*.toml"))
CARD_CONDITIONS = {"orphan"}
TERMS = [
    pytest.param(
        game, f"count({term})" if term in CARD_CONDITIONS else term, id=f"{loaded.name}-{term}"
    )
    for game in [*PRESETS, *EXAMPLES]
    for loaded in [load_game(game)]
    for term in loaded.terms
]


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table["name"])
def test_published_tables(table):
    exact = chances(odds(**table["ask"], exact=True).answers[0])
    for value, hands in table.get("hands", {}).items():
        assert exact[int(value)] == Fraction(hands, table["of"])
    for value, rounded in table.get("percent", {}).items():
        # Some sources nudge a figure so that a column adds up to 100.
        last_digit = 10 ** -len(rounded.partition(".")[2])
        assert 100 * exact[int(value)] == pytest.approx(float(rounded), abs=0.6 * last_digit)


@pytest.mark.parametrize(("game", "term"), TERMS)
def test_every_term(game, term):
    trials = 200_000
    # A showdown of two unknown hands is only counted with most of the board known.
    known = {"holds": "board=Kh7h6c9d"} if term in ("wins", "ties", "equity") else {}
    if game == "omaha":  # whose choices of cards are only listed
        known = {"holds": ["board=Kh9hKd9d", "me=QhJhTd", "you=QdJdTh"]}
    result = odds(game, term, exact=True, **known)
    sampled = simulate(game, term, trials=trials, seed=1, **known)
    by_size = {}
    for answer, estimate in zip(result.answers, sampled.answers, strict=True):
        exact, estimated = chances(answer), chances(estimate)
        assert sum(exact.values()) == 1
        assert by_size.setdefault(result.setup.seats[answer.seat], exact) == exact
        # Naming the seat counts it afresh, where the run above reused another seat's answer.
        assert chances(odds(game, f"{answer.seat}.{term}", **known).answers[0]) == exact
        assert estimated.keys() <= exact.keys()
        for value, chance in exact.items():
            bound = 5 * sqrt(chance * (1 - chance) / trials) + 5 / trials
            assert abs(estimated.get(value, 0) - chance) <= bound


def test_the_founding_bomb_rates():
    fractions = [answer.fraction for answer in odds("doudizhu", "bombs >= 1").answers]
    assert list(map(str, fractions)) == ["1072537271251/3531729300435", *["45602141/246646365"] * 2]


@pytest.mark.parametrize("name", PRESETS)
def test_a_printed_preset_is_a_game_file_that_opens_with_its_rules(name, command, tmp_path):
    _, text, _ = command("games", name, "--toml")
    assert text.startswith("# ")
    assert "Simplified:" in text
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    assert command("games", tmp_path / "mine.toml") == command("games", name)
