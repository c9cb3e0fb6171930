"""The Audit view, checked against the library."""

from playwright.sync_api import expect

from drawodds import audit, deal
from tests.helpers.files import ROOT
from tests.helpers.page import copied_link, press, tick_new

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
    expect(page.locator("#ask-error mark")).to_have_text("bomb")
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


def test_lands_are_asked_for_first_and_the_verdict_names_what_was_tested(visit):
    visit.foresee("status of 400")
    deck = "12 Island\n12 Swamp\n36 Bear"
    page = visit(view="audit", logGame="deck", logDeck=deck, logGroups='[["bears",["Bear"],1]]')
    page.set_viewport_size({"width": 320, "height": 700})
    headline = expect(page.locator("#headline"))
    sample = page.inner_text("#sample")
    page.fill("#log", "1 Island, 2 Swamp, 4 Bear\nIsland=2,Swamp=1,Bear=4\n" * 30)
    headline.to_contain_text("Which cards are lands?")
    tick_new(page, "Island", "Swamp")
    headline.to_contain_text("Suspicious: lands, bears")
    assert page.locator("#output .scrolls").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    page.fill("#log", f"{sample}\nBear=6\n{sample}")
    expect(page.locator("#log-error mark")).to_have_text("Bear=6")
    page.fill("#log", "\n".join(each["hand"] for each in deal(deck, count=30, seed=1).deals))
    headline.to_contain_text("No evidence of bias in 30 deals, as to: lands, bears")
    press(page, "Remove lands")
    tick_new(page)
    headline.to_contain_text("Lands were not tested. No evidence of bias in 30 deals, as to: bears")
    for _ in range(2):
        page.click("#undo")
    page.select_option("#logGame", "bridge")
    press(page, "Ask")
    page.select_option("#game", "deck")
    expect(page.locator(".group").last).to_contain_text("Cards in this group: 24")
