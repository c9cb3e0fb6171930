"""The Dou Dizhu view, checked against the library."""

from playwright.sync_api import expect

from drawodds import odds

from .reading import figures, percent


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
