"""The Audit view, checked against the library."""

from playwright.sync_api import expect

from drawodds import audit, deal
from tests.helpers.files import ROOT
from tests.helpers.page import copied_link

LOG = "\n".join(" | ".join(d.values()) for d in deal("doudizhu", count=30, seed=1).deals)
SMOOTHED = ROOT / "examples" / "smoothed-hands.txt"


def test_a_pasted_log_a_slip_and_undo(visit):
    visit.foresee("status of 400")
    page = visit(view="audit")
    page.fill("#log", LOG)
    expect(page.locator("#headline")).to_have_text("No evidence of bias in these 30 deals.")
    bombs = next(test for test in audit("doudizhu", LOG).tests if test.name == "bombs")
    expect(page.locator("tr", has_text="bombs")).to_contain_text(f"{bombs.observed:.3f}")
    page.fill("#logAsk", "bomb >= 1")
    expect(page.locator("label:has(#logAsk) + div mark")).to_have_text("bomb")
    expect(page.locator("#output table")).to_have_count(0)
    page.get_by_role("button", name="Clear").click()
    page.reload()
    for _ in range(2):
        page.click("#undo")
    expect(page.locator("#log")).to_have_value(LOG)
    expect(page.locator("#output table")).to_be_visible()
    assert visit.statuses.count(400) == 1


def test_the_deck_list_comes_from_ask_and_goes_into_the_link(visit):
    page = visit(game="deck", deck="24 land\n36 other")
    page.select_option("#game", "bridge")
    page.get_by_role("button", name="Rigged?").click()
    page.select_option("#logGame", "deck")
    page.fill("#log", SMOOTHED.read_text())
    expect(page.locator("#headline")).to_contain_text("Suspicious")
    expect(visit(copied_link(page, "#output")).locator("#headline")).to_contain_text("Suspicious")
