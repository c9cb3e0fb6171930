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
from drawodds.reports import fonts, plot
from drawodds.reports.document import one_in, percent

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
    plot._distributions(axes, result)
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
    assert list(result) == ["question", "method", "seed", "finished", "dealt", "answers", "setup"]
    assert list(answer) == ["seat", "trials", "mean", "mean_interval", "distribution", "exact"]
    assert list(answer["distribution"][0]) == ["value", "probability", "hits", "interval"]
    assert answer["exact"]["mean_fraction"] == "5/13"


def test_text_says_when_no_deal_met_the_condition(command):
    line = "simulate", "bridge", "north.hcp > 9", "--given", "north.spades == 13", "--trials", "100"
    status, output, _ = command(*line, "--compare")
    assert status == 0
    assert "no deal meets the condition" in output
