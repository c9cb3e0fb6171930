"""What all views share."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.helpers.page import copied_link, press


@pytest.mark.parametrize("view", ["ask", "doudizhu", "mahjong"])
def test_chinese_and_dark_on_a_phone(visit, view):
    page = visit(view=view, mine="X222AKQJT98877665544")
    page.set_viewport_size({"width": 320, "height": 700})
    expect(page.locator("#output")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.get_by_role("button", name="中文").click()
    page.get_by_role("button", name="明 / 暗").click()
    expect(page.locator("#output .badge").first).to_have_text(re.compile("精确值|估计值"))
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 24, 26)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.mark.parametrize(
    "state",
    [
        {"view": "ask"},
        {"game": "holdem", "question": "equity", "deal": "me=2,you=2,player3=2,board=5"},
        {"game": "poker", "ask.rows": '[[">=","1","rank=:3"]]'},
        {"view": "audit", "log": "3456789TJQKA22334\n3456789TJQKA22556"},
    ],
)
def test_the_chinese_page_names_terms_and_seats_in_chinese(visit, state):
    page = visit(lang="zh", **state)
    expect(page.locator("#output :is(.badge, table)").first).to_be_visible()
    shown = page.locator("#output :is(td, strong, h2), .player-row, .builder-row").all_inner_texts()
    assert not re.search("rocket|bombs|rank 3|player3|landlord", " ".join(shown))


GAME = "mine=X222AKQJT98877665544&byLeft=9"


def test_back_changes_only_the_view(visit):
    page = visit()
    press(page, "Dou Dizhu")
    for rank in "345":
        press(page, f"Add {rank}")
    page.go_back()
    expect(page.locator("#question")).to_be_visible()
    press(page, "Dou Dizhu")
    expect(page.locator("#mine")).to_have_text("3 4 5")
    press(page, "Rigged?")
    press(page, "Dou Dizhu")
    for name in ("中文", "添加 6"):
        press(page, name)
    for _ in range(2):
        page.go_back()
    expect(page.locator("#mine")).to_have_text("3 4 5 6")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")


def test_a_reload_that_finds_an_old_address_keeps_the_work(visit):
    page = visit(view="doudizhu", mine="34")
    press(page, "Add 5")
    expect(page).to_have_url(re.compile("mine=345"))
    page.evaluate("history.replaceState(null, '', '#view=doudizhu&mine=34')")
    page.reload()
    expect(page.locator("#mine")).to_have_text("3 4 5")


def test_undo_after_another_link_brings_back_the_whole_game(visit, server):
    page = visit(f"{server.address}/#view=doudizhu&{GAME}")
    press(page, "Play 4")
    page.goto(f"{server.address}/#view=doudizhu&mine=334455678TTJQKA22&landlord=left")
    expect(page.locator("#byLeft")).to_have_text("\N{EN DASH}")
    press(page, "Undo")
    expect(page.locator("#byLeft")).to_have_text("9")
    expect(page.locator("#byMe")).to_have_text("4")
    expect(page.locator("#landlord [aria-pressed=true]")).to_have_text("Me")


def test_a_link_holds_one_view_and_an_older_one_opens_them_all(visit, server):
    page = visit(f"{server.address}/#game=bridge&question=north.hcp&log=3456&{GAME}&theme=dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert copied_link(page, "#output").endswith("#view=ask&game=bridge&question=north.hcp")
    press(page, "Dou Dizhu")
    expect(page.locator("#byLeft")).to_have_text("9")
    press(page, "Rigged?")
    expect(page.locator("#log")).to_have_value("3456")


def test_the_next_visit_has_the_work_the_language_and_the_theme(visit, server):
    page = visit(f"{server.address}/#view=doudizhu&{GAME}")
    for name in ("Play 4", "Light / dark", "中文"):
        press(page, name)
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    page.close()
    page = visit(server.address)
    expect(page.locator("#byMe")).to_have_text("4")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_two_tabs_keep_their_own_links(visit):
    first = visit(view="doudizhu", mine="333")
    expect(first.locator("#mine")).to_have_text("3 3 3")
    expect(visit(view="doudizhu", mine="44").locator("#mine")).to_have_text("4 4")
    first.reload()
    expect(first.locator("#mine")).to_have_text("3 3 3")


def test_a_tiny_chance_has_no_exponent(visit):
    page = visit(game="poker", question="count(rank >= T and s) == 5")
    expect(page.locator("#output .big")).to_have_text("0.000038%")


def test_typing_writes_the_address_seldom_and_a_quick_reload_loses_nothing(visit):
    page = visit(view="audit")
    page.wait_for_selector("#log")
    page.evaluate(
        """() => {
            const replace = history.replaceState.bind(history);
            window.writes = [];
            history.replaceState = (...all) => (writes.push(performance.now()), replace(...all));
        }"""
    )
    page.locator("#logAsk").press_sequentially("count(A) >= 2")
    page.wait_for_function("() => writes.length")
    page.locator("#logAsk").press_sequentially(" and bombs >= 1")
    times = page.evaluate("writes")
    assert all(later - earlier > 300 for earlier, later in pairwise(times))
    page.reload()
    expect(page.locator("#logAsk")).to_have_value("count(A) >= 2 and bombs >= 1")


@pytest.mark.parametrize(
    ("platform", "quoted"),
    [("Linux", r"""'count("it'\''s")'"""), ("Windows", """'count("it''s")'""")],
)
def test_commands_are_quoted_for_the_shell(visit, platform, quoted):
    line = visit(view="audit").evaluate(
        """async (platform) => {
            Object.defineProperty(navigator, "userAgentData", { value: { platform } });
            const { commandLine } = await import("/static/command.js");
            return commandLine("odds", { game: "a=1,b=9", question: `count("it's")` });
        }""",
        platform,
    )
    assert line == f'drawodds odds "a=1,b=9" {quoted}'
