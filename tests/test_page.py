"""The three views in a real browser, checked against the library."""

import os
import re
import shlex
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from drawodds import odds, play

BROWSER = (
    os.environ.get("DRAWODDS_BROWSER")
    or shutil.which("chromium")
    or shutil.which("chromium-browser")
)
HOSTILE = "<img src=x onerror=alert(1)>"
DECK = f"4 {HOSTILE}\n12 Mountain\n12 Forest\n32 Bear"

pytestmark = pytest.mark.skipif(
    not BROWSER, reason="no Chromium found: install it, or set DRAWODDS_BROWSER to a browser's path"
)
expect.set_options(timeout=90_000)  # the first answer may wait for a compile


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


@pytest.fixture
def visit(browser, server):
    """Opens the page. Afterwards its console must be empty, and no other host was asked."""
    context = browser.new_context(locale="en-GB")
    complaints = []
    context.on("console", lambda message: complaints.append(message.text))
    context.on("weberror", lambda error: complaints.append(str(error.error)))
    context.on("dialog", lambda dialog: complaints.append(dialog.message))
    context.on("request", lambda r: r.url.startswith(server.address) or complaints.append(r.url))

    def open_page(address=None, **state):
        page = context.new_page()
        page.goto(address or f"{server.address}/#{urlencode(state)}")
        return page

    open_page.complaints = complaints
    yield open_page
    context.close()
    assert complaints == []


def percent(chance, places=4):
    return f"{100 * chance:.{places}f}%"


def figures(page):
    return page.locator("#output .big")


def test_shares_fractions_and_ranges(visit):
    options = {"holds": ["me=AhKh", "board=2h7h9c3d"], "range": "you=QQ+,AKs"}
    page = visit()
    page.select_option("#game", "holdem")
    expect(page.get_by_role("button", name="A flush draw against a range")).to_be_visible()
    state = options | {"holds": "\n".join(options["holds"])}
    page = visit(game="holdem", question="equity", **state)
    shares = [percent(answer.mean) for answer in odds("holdem", "equity", **options).answers]
    expect(figures(page)).to_have_text(shares)
    expect(page.locator("#output td", has_text="1/2")).to_have_count(2)
    expect(page.locator("#output .setup")).to_contain_text("you QQ+, AKs (22 hands)")


def test_steps_by_turn(visit):
    steps = ["mulligan(count(A) >= 1, most=1)", "draw(0..2)"]
    answers = odds("poker", "count(A) >= 2", then=steps).answers
    page = visit(game="poker", question="count(A) >= 2")
    page.get_by_text("conditions and steps").click()
    page.fill("#then", "\n".join(steps))
    output = page.locator("#output")
    expect(output.locator(".chart circle")).to_have_count(3)
    expect(output.locator("tr", has_text="2 drawn")).to_contain_text(
        percent(answers[2].probability)
    )
    expect(output.locator(".setup")).to_contain_text("draw 0 to 2 cards")
    expect(output.get_by_text("Mulligans taken")).to_contain_text("0: 34.1158%, 1: 65.8842%")
    expect(output).to_contain_text(f"most ran out: {percent(answers[0].history.forced)}")


def test_a_preset_its_examples_and_the_link(visit):
    page = visit()
    expect(figures(page)).to_have_text(
        [percent(a.probability) for a in odds("doudizhu", "bombs >= 1").answers]
    )
    page.select_option("#game", "poker")
    page.get_by_role("button", name="A flush draw comes in").click()
    expect(page.locator("#output")).to_contain_text("378/1081")
    expect(visit(page.url).locator("#output")).to_contain_text("378/1081")
    page.get_by_role("button", name="A straight, by hand size").click()
    expect(page.locator("#output .chart circle")).to_have_count(9)
    page.go_back()
    expect(page.locator("#output")).to_contain_text("378/1081")


def test_a_pasted_deck_with_groups_rows_and_a_hostile_name(visit, command, tmp_path, monkeypatch):
    page = visit(game="deck")
    page.fill("#deck", DECK)
    page.get_by_role("button", name="New group").click()
    page.get_by_label("Name of the group").fill("land")
    page.get_by_label("Mountain").check()
    page.get_by_label("Forest").check()
    for _ in range(2):
        page.get_by_role("button", name="Add a row").click()
    page.get_by_label("How many").first.fill("2")
    question = f"count(land) >= 2 and count('{HOSTILE}') >= 1"
    expect(page.locator("#question")).to_have_value(question)
    fraction = str(odds(DECK, question, tag="land=Mountain,Forest").answers[0].fraction)
    expect(page.locator("#output")).to_contain_text(fraction)
    expect(page.locator("main img")).to_have_count(0)
    (tmp_path / "deck.txt").write_text(DECK)
    monkeypatch.chdir(tmp_path)
    assert fraction in command(*shlex.split(page.inner_text(".command code"))[1:])[1]


def test_a_deck_file_in_an_older_encoding(visit):
    page = visit(game="deck", question="count(闪电击)")
    file = {
        "name": "deck.txt",
        "mimeType": "text/plain",
        "buffer": "6 闪电击\n54 山脉".encode("gbk"),
    }
    page.set_input_files("input[type=file]", file)
    expect(figures(page)).to_have_text(["0.7000"])


def test_an_error_is_marked_in_the_question(visit):
    page = visit(question="bombs + rockit > 1")
    expect(page.locator("#question-error mark")).to_have_text("rockit")
    expect(page.locator("#question")).to_have_attribute("aria-invalid", "true")
    assert "400" in visit.complaints.pop()  # the browser itself logs every refused request


def test_a_simulation_closes_in_and_stops(visit, command):
    page = visit()
    page.get_by_role("button", name="Check by simulation").click()
    expect(page.locator("#check .chart circle").nth(6)).to_be_attached()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#check")).to_contain_text("Stopped.")
    line = shlex.split(page.inner_text("#check .command code"))
    assert f"landlord  {page.inner_text('#check h2')}" in command(*line[1:])[1]


def test_dou_dizhu_by_keyboard(visit):
    page = visit(view="doudizhu", mine="33445678TTJQKA")
    page.get_by_role("button", name="Add 2", exact=True).focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Already played").press("Space")
    page.get_by_role("button", name="Add 5").press("Enter")
    page.fill("#left", "20")
    options = {"deal": "left=20,right=17", "seen": "33445678TTJQKA225"}
    answers = [
        a for q in ("bombs >= 1", "any(bombs >= 1)") for a in odds("doudizhu", q, **options).answers
    ]
    expect(figures(page)).to_have_text([percent(answer.probability, 2) for answer in answers])
    expect(page.locator("#dangerous .card")).to_have_text(["9", "small joker", "big joker"])


def test_mahjong_shows_the_floor_then_the_estimate_and_plays_on(visit):
    hand, held_back = "123m456p789s11234z", []
    page = visit(view="mahjong", hand="")
    page.route(
        "**/api/play",
        lambda r: r.continue_() if "exact" in r.request.post_data else held_back.append(r),
    )
    page.fill("#hand", hand)
    expect(figures(page)).to_have_text([percent(play("mahjong", hand, exact=True).win_by[-1], 2)])
    expect(page.locator("#method")).to_contain_text("Looking for")
    while not held_back:
        page.wait_for_timeout(20)
    held_back[0].continue_()
    discards = play("mahjong", hand).discards
    expected = ["~" * discard.estimate + percent(discard.win_by[-1], 2) for discard in discards]
    expect(page.locator(".discards strong")).to_have_text(expected)
    page.get_by_role("button", name="Discard 4z and draw").click()
    expect(page.locator("#out")).to_have_value("4z")
    expect(page.locator("#hand-tiles button")).to_have_count(14)


def test_mahjongs_headline_is_its_best_discards(visit):
    hand = "1245m345678p2378s"
    page = visit(view="mahjong", hand="")
    page.route("**/api/play", lambda r: r.continue_() if "exact" in r.request.post_data else None)
    page.fill("#hand", hand)
    best = play("mahjong", hand, exact=True).discards[0]
    expect(page.locator("#output")).to_contain_text(
        f"{best.distance} away · {best.expected_draws:.2f} draws expected"
    )
    expect(page.locator("#output")).to_contain_text(f"Best discard: {best.card}")


def test_a_mahjong_hand_can_be_clicked_together(visit):
    page = visit(view="mahjong", hand="123m456p78s1112z")
    expect(page.locator("#output")).to_contain_text("12 tiles")
    page.get_by_role("button", name="Add 2z").click()
    expect(page.locator("#output .useful svg title")).to_have_text(["6s", "9s"])


@pytest.mark.parametrize("view", ["ask", "doudizhu", "mahjong"])
def test_chinese_and_dark_on_a_phone(visit, view):
    page = visit(view=view)
    page.set_viewport_size({"width": 340, "height": 700})
    page.get_by_role("button", name="中文").click()
    page.get_by_role("button", name="明 / 暗").click()
    expect(page.locator("#output .badge").first).to_have_text(re.compile("精确值|估计值"))
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 24, 26)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_every_english_word_has_a_chinese_one(visit):
    missing = visit().evaluate(
        """async () => {
            const en = await import("/static/words-en.js");
            const zh = await import("/static/words-zh.js");
            return Object.keys(en.default).filter((key) => !(key in zh.default));
        }"""
    )
    assert missing == []
