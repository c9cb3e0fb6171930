"""What all views share."""

import re

import pytest
from playwright.sync_api import expect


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
            const { WORD_LISTS } = await import("/static/language.js");
            return WORD_LISTS.flatMap(({ en, zh }) => Object.keys(en).filter((k) => !(k in zh)));
        }"""
    )
    assert missing == []
