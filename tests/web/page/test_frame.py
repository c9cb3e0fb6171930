"""What all views share."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("view", ["ask", "doudizhu", "mahjong"])
def test_chinese_and_dark_on_a_phone(visit, view):
    page = visit(view=view, mine="X222AKQJT98877665544")
    page.set_viewport_size({"width": 340, "height": 700})
    expect(page.locator("#output")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.get_by_role("button", name="中文").click()
    page.get_by_role("button", name="明 / 暗").click()
    expect(page.locator("#output .badge").first).to_have_text(re.compile("精确值|估计值"))
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 24, 26)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_every_english_word_has_a_chinese_one(visit):
    missing = visit().evaluate(
        """async () => {
            const { WORD_LISTS } = await import("/static/language.js");
            return WORD_LISTS.flatMap(({ en, zh }) => Object.keys(en).filter((k) => !(k in zh)));
        }"""
    )
    assert missing == []


def test_no_two_views_share_a_word(visit):
    keys = visit(view="audit").evaluate(
        """async () => {
            const { WORD_LISTS } = await import("/static/language.js");
            return WORD_LISTS.flatMap(({ en }) => Object.keys(en));
        }"""
    )
    assert [key for key in set(keys) if keys.count(key) > 1] == []


def test_typing_writes_the_address_seldom_and_a_quick_reload_loses_nothing(visit):
    page = visit(view="audit")
    page.evaluate(
        """() => {
            const replace = history.replaceState.bind(history);
            window.writes = [];
            history.replaceState = (...all) => (writes.push(performance.now()), replace(...all));
        }"""
    )
    page.locator("#logAsk").press_sequentially("count(A) >= 2 and bombs >= 1")
    times = page.evaluate("writes")
    assert times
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
