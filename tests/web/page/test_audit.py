"""The Audit view, checked against the library."""

from playwright.sync_api import expect

from drawodds import audit, deal
from tests.helpers.files import ROOT
from tests.helpers.page import copied_link, press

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


def test_groups_are_shared_a_hand_is_shown_and_a_faulty_line_is_marked(visit):
    visit.foresee("status of 400")
    page = visit(view="audit", logGame="deck", logDeck="12 Island\n12 Swamp\n36 Bear")
    page.set_viewport_size({"width": 320, "height": 700})
    sample = page.inner_text("#sample")
    page.fill("#log", f"{sample}\nBear=6\n{sample}")
    expect(page.locator("#log-error mark")).to_have_text("Bear=6")
    page.fill("#log", "Island=1,Swamp=2,Bear=4\nIsland=2,Swamp=1,Bear=4\n" * 30)
    expect(page.locator("#output")).to_contain_text("Lands were not tested")
    press(page, "New group")
    page.get_by_label("Name of the group").fill("lands")
    for card in ("Island", "Swamp"):
        page.get_by_label(card).check()
    expect(page.locator("#output")).to_contain_text("count(lands): ")
    assert page.locator("#output .scrolls").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    page.select_option("#logGame", "bridge")
    press(page, "Ask")
    page.select_option("#game", "deck")
    expect(page.locator("fieldset")).to_contain_text("Cards in this group: 24")
