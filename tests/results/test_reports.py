import csv
import io
import json
import os
from fractions import Fraction
from functools import partial
from xml.etree import ElementTree

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from drawodds import deal, odds, play, simulate
from drawodds.results import fonts
from drawodds.results.document import one_in, percent
from drawodds.results.odds import plot as odds_plot

HOSTILE = ["=1+1", "\x1b[31Jred\x07", "<img src=x onerror=alert(1)>", r"$\frac{$"]
DECK = "".join(f"4 {name}\n" for name in HOSTILE)
PLAY = (
    "play",
    DECK,
    ",".join(f"{name}=1" for name in HOSTILE),
    "--deal",
    "me=3",
    "--goal",
    "most() >= 3",
)


def test_card_names_cannot_reach_the_terminal_as_escapes(command, refusal):
    outputs = [command(*PLAY)[1], command(*PLAY, "--csv")[1], command(*PLAY, "--json")[1]]
    outputs += [command("games", DECK)[1], command("deal", DECK, "--deal", "me=16")[1]]
    outputs.append(refusal("odds", DECK, "count('\x1b[31Jrad')"))
    for output in outputs:
        assert "[31J" in output
        assert output.replace("\n", "").isprintable()


def test_a_formula_stays_text_in_csv(command):
    rows = list(csv.DictReader(io.StringIO(command(*PLAY, "--csv")[1])))
    assert "'=1+1" in [row["discard"] for row in rows]
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_csv_has_the_exact_numbers(command):
    _, output, _ = command("odds", "a=1,b=3", "count(a) - 1", "--deal", "hand=1..2", "--csv")
    assert output.splitlines() == [
        "size,seat,value,method,probability,numerator,denominator",
        "1,hand,-1,exact,0.75,3,4",
        "1,hand,0,exact,0.25,1,4",
        "2,hand,-1,exact,0.5,1,2",
        "2,hand,0,exact,0.5,1,2",
    ]


def test_notebook_tables_escape_markup():
    results = [
        deal(DECK, deal="me=16"),
        odds(DECK, f"count({HOSTILE[2]!r})"),
        play(DECK, dict.fromkeys(HOSTILE, 1), deal="me=3", goal="most() >= 3"),
    ]
    for result in results:
        html = result._repr_html_()
        assert "<table>" in html
        assert "&lt;img" in html
        assert "<img" not in html


@pytest.mark.parametrize(
    ("arguments", "label"),
    [
        (("odds", "doudizhu", "bombs >= 1"), "landlord"),
        (("odds", "poker", "flush", "--deal", "me=5..8"), "cards in me"),
        (("odds", "poker", "count(A)", "--deal", "me=1..8"), "me=8"),
        (("odds", "a=90,b=90", "count(a)", "--deal", "me=1..90"), "20 of 90 answers"),
        (("simulate", "doudizhu", "bombs", "--trials", "1000"), "estimate from 1,000 deals"),
        (("play", "mahjong", "123m456p789s1134z"), "exact floor"),
        (PLAY, r"discard $\frac{$"),
    ],
)
def test_plots_are_labelled(command, arguments, label, tmp_path):
    assert command(*arguments, "--plot", tmp_path / "chart.svg")[0] == 0
    assert label in "".join(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())


def test_a_failed_run_leaves_the_old_plot(command, refusal, tmp_path):
    chart = tmp_path / "chart.png"
    command("odds", "poker", "flush", "--plot", chart)
    before = chart.read_bytes()
    assert before.startswith(b"\x89PNG")
    refusal("odds", "poker", "flsh", "--plot", chart)
    (tmp_path / "folder.png").mkdir()
    assert "cannot write" in refusal("odds", "poker", "flush", "--plot", tmp_path / "folder.png")
    assert chart.read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["chart.png", "folder.png"]


@pytest.mark.skipif(os.name != "posix", reason="needs modes and links")
def test_a_plot_keeps_a_files_mode_and_follows_links(command, refusal, tmp_path):
    chart, link, loop = (tmp_path / f"{name}.svg" for name in ("chart", "link", "loop"))
    chart.touch()
    chart.chmod(0o640)
    link.symlink_to(chart)
    loop.symlink_to(loop)
    command("odds", "poker", "flush", "--plot", link)
    assert (chart.stat().st_mode & 0o777, link.is_symlink()) == (0o640, True)
    assert "<svg" in chart.read_text()
    for path in (loop, loop / "chart.svg"):
        assert "symbolic links" in refusal("odds", "poker", "flush", "--plot", path)


@pytest.mark.parametrize("ask", [odds, partial(simulate, trials=1e5, seed=1)])
def test_many_values_share_a_bar(ask):
    result = ask("a=30,b=30,c=30", "3 * (31 * count(a) + count(b)) - 700", deal="hand=30")
    axes = Figure().add_subplot()
    odds_plot._distributions(axes, result)
    outcomes = result.answers[0].distribution
    assert len(axes.patches) <= 150 < len(outcomes)
    span = int(axes.get_xlabel().removeprefix("value, in ranges of "))
    for bar in axes.patches:
        under = [each for each in outcomes if abs(each.value - bar.get_center()[0]) < span / 2]
        assert bar.get_height() == pytest.approx(sum(each.probability for each in under))
    assert sum(bar.get_height() for bar in axes.patches) == pytest.approx(1)


def write_font(path, char):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 900))
    pen.lineTo((900, 0))
    pen.closePath()
    glyphs = dict.fromkeys([".notdef", "only"], pen.glyph())
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(char): "only"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=900, descent=-100)
    font.setupNameTable({"familyName": "One Glyph", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(path)


def test_a_plot_finds_a_font_that_was_just_installed_or_says_there_is_none(
    command, monkeypatch, tmp_path
):
    own = [font for font in fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(fontManager, "ttflist", own)
    monkeypatch.setattr(fonts, "findSystemFonts", lambda: map(str, tmp_path.glob("*.ttf")))
    chart = tmp_path / "chart.png"
    line = "odds", "poker", "flush", "--deal", "闪=5", "--plot", chart
    assert "no installed font has '闪'" in command(*line)[2]
    boxes = chart.read_bytes()
    write_font(tmp_path / "new.ttf", "闪")
    assert command(*line)[::2] == (0, "")
    assert chart.read_bytes() != boxes


def test_a_chance_is_never_rounded_to_certainty():
    tiny = Fraction(1, 10**500)
    assert [percent(tiny), percent(1 - tiny), percent(1)] == [
        "1.00e-498%",
        ">99.9999%",
        "100.0000%",
    ]
    assert one_in(tiny) == "1 in 1.00e+500"


def test_the_keys_of_a_compared_simulation(command):
    _, output, _ = command("simulate", "poker", "count(A)", "--trials", "1", "--compare", "--json")
    result = json.loads(output)
    (answer,) = result["answers"]
    assert result.keys() > {"question", "method", "seed", "finished", "dealt", "answers", "setup"}
    assert "seconds" not in result
    assert {*answer} == {"kind", "seat", "trials", "mean", "mean_interval", "distribution", "exact"}
    assert list(answer["distribution"][0]) == ["value", "probability", "hits", "interval"]
    assert answer["exact"]["mean_fraction"] == "5/13"


def test_text_says_when_no_deal_met_the_condition(command):
    line = "simulate", "bridge", "north.hcp > 9", "--given", "north.spades == 13", "--trials", "100"
    status, output, _ = command(*line, "--compare")
    assert status == 0
    assert "no deal meets the condition" in output


BY_TURN = ("a=2,b=2", "count(a)", "--deal", "hand=1", "--then", "draw(0..2)")
HOLDS = ("play", "a=4,b=2,c=2", "b=1,c=1", "--goal", "count(a)", "--then", "redraw(best, most=1)")


def rows_of(output):
    return [line.replace("█", "").split() for line in output.splitlines()]


def test_a_range_of_draws_is_one_table_of_means(command):
    output = command("odds", *BY_TURN)[1]
    assert "Step 1: draw 0 to 2 cards" in output
    means = [(row[0], row[1], row[-1]) for row in rows_of(output) if row and "draw=" in row[0]]
    assert means == [
        ("draw=0", "0.5000", "1/2"),
        ("draw=1", "1.0000", "1"),
        ("draw=2", "1.5000", "3/2"),
    ]


def test_only_a_range_of_draws_adds_draw_to_the_data(command):
    answers = json.loads(command("odds", *BY_TURN, "--json")[1])["answers"]
    assert [answer["draw"] for answer in answers] == [0, 1, 2]
    rows = csv.DictReader(io.StringIO(command("odds", *BY_TURN, "--csv")[1]))
    assert "".join(row["draw"] for row in rows) == "0011122"
    fixed = "odds", *BY_TURN[:-1], "draw(1)"
    assert "draw" not in json.loads(command(*fixed, "--json")[1])["answers"][0]
    assert "draw" not in command(*fixed, "--csv")[1]


def test_a_shared_history_is_shown_once_and_a_simulated_one_is_labelled(command):
    line = "a=1,b=1,c=2", "count(b)", "--deal", "hand=2"
    line += "--then", "mulligan(count(a) >= 1, most=1)", "--then", "draw(0..1)"
    output = command("odds", *line)[1]
    assert output.count("Mulligans taken\n") == 1
    assert rows_of(output).count(["50.0000%", "50.0000%", "25.0000%"]) == 1
    assert output.count("Step 1 left a choice to chance") == 1
    assert "Mulligans taken (estimate)" in command("simulate", *line, "--trials", 1000)[1]


def test_best_shows_its_hands_and_what_a_mulligan_is_worth(command):
    line = "a=1,b=3", "count(a) >= 1", "--deal", "hand=1"
    output = command("odds", *line, "--then", "mulligan(best, most=1, free=1)")[1]
    assert "Mulligan 1 is worth 25.0000%." in output
    assert ["75.0000%", "mulligan", "25.0000%"] in [row[-3:] for row in rows_of(output)]
    assert ["25.0000%", "keep", "100.0000%"] in [row[-3:] for row in rows_of(output)]


def test_choices_in_each_form(command):
    assert "Mean: 0.6667 = 2/3" in command(*HOLDS)[1]
    data = json.loads(command(*HOLDS, "--json")[1])
    assert list(data) == ["hand", "goal", "kind", "value", "fraction", "choices", "setup"]
    assert list(data["choices"][0]) == ["mulligan", "throw", "keep", "value", "fraction"]
    assert [choice["fraction"] for choice in data["choices"]] == ["2/3", "0"]
    rows = csv.DictReader(io.StringIO(command(*HOLDS, "--csv")[1]))
    assert [(row["numerator"], row["denominator"]) for row in rows] == [("2", "3"), ("0", "1")]
    result = play("poker", "AhKh7h2h9s", goal="flush", then="redraw(best)")
    assert ">19.1489%</td>" in result._repr_html_()


def test_tied_choices_are_named(command):
    goal = "count(a) >= 1"
    output = command("play", "a=4,b=4", "a=1,b=1", "--goal", goal, "--then", "redraw(best)")[1]
    assert "Best: keep; or throw b=1 (equally good)\n" in output


@pytest.mark.parametrize(
    ("line", "labels"), [(("odds", *BY_TURN), {"mean", "cards drawn"}), (HOLDS, {"keep", "0.6667"})]
)
def test_plots_of_steps(command, line, labels, tmp_path):
    command(*line, "--plot", tmp_path / "chart.svg")
    texts = set(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())
    assert labels <= texts
    assert not any(text.endswith("%") for text in texts)
