"""The user's work outlasts other tabs, other people's links, bad files and failed downloads."""

import json

import pytest
from playwright.sync_api import expect

from tests.helpers.page import press
from tests.helpers.riichi_games import Game

HAND = "X222AKQJT98877665544"
# For each view: a box, a link's values, and the box's text in that link.
VIEWS = {
    "ask": ("#question", {"game": "poker", "question": "count(A)"}, "count(A)"),
    "deck": ("#deck", {"deckOne": "9 Bear"}, "9 Bear"),
    "mahjong": ("#out", {"hand": "123m", "out": "9p"}, "9p"),
    "review": ("#gameLog", {"gameLog": "theirs"}, "theirs"),
    "audit": ("#logAsk", {"logAsk": "rocket"}, "rocket"),
}
JPEG = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
PNG = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"
DEAF = """addEventListener("storage", (event) => event.stopImmediatePropagation())"""


def saved(page, text):
    """Each tab learns of another's change in its own time."""
    page.wait_for_function(
        "(text) => Object.values(localStorage).some((value) => value.includes(text))", arg=text
    )


def whose(page):
    return expect(page.locator("#whose span:not(.unsaid)"))


def counter_in_use(visit):
    page = visit(view="doudizhu", mine=HAND, cardsTo="byLeft")
    press(page, "Add 9")
    return page


def test_two_tabs_record_one_game(visit):
    first, second = counter_in_use(visit), visit(view="doudizhu")
    expect(second.locator("#byLeft")).to_have_text("9")
    for rank in "JQ":
        press(second, f"Add {rank}")
    first.bring_to_front()
    expect(first.locator("#byLeft")).to_have_text("9 J Q")
    press(first, "Add K")
    second.bring_to_front()
    expect(second.locator("#byLeft")).to_have_text("9 J Q K")
    for left in ("9 J Q", "9 J", "9"):
        press(second, "Undo")
        expect(second.locator("#byLeft")).to_have_text(left)


def test_a_tab_that_heard_nothing_takes_up_newer_work_before_it_writes(visit):
    first = counter_in_use(visit)
    first.context.add_init_script(DEAF)
    first.reload()
    expect(first.locator("#byLeft")).to_have_text("9")
    press(visit(view="doudizhu"), "Add J")
    saved(first, "left:J")
    press(first, "Add K")
    whose(first).to_contain_text("Another tab had newer work")
    expect(first.locator("#byLeft")).to_have_text("9 J")
    press(first, "Add K")
    expect(first.locator("#byLeft")).to_have_text("9 J K")


@pytest.mark.parametrize("view", VIEWS)
def test_a_link_becomes_the_saved_work_only_once_it_is_changed(visit, view):
    visit.foresee("status of 400")
    box, link, theirs = VIEWS[view]
    mine = visit(view=view)
    mine.fill(box, "1m")
    looking = visit(view=view, **link)
    saved(looking, '"1m"')
    looking.reload()
    expect(looking.locator(box)).to_have_value(theirs)
    whose(looking).to_contain_text("This is from a link")
    expect(visit(view=view).locator(box)).to_have_value("1m")

    mine.fill(box, "2m")
    saved(looking, '"2m"')
    expect(looking.locator(box)).to_have_value(theirs)
    looking.fill(box, "3m")
    whose(looking).to_contain_text("your own saved work")
    mine.bring_to_front()
    for text in ("3m", theirs):
        expect(mine.locator(box)).to_have_value(text)
        press(mine, "Undo")
    expect(mine.locator(box)).to_have_value("2m")


def test_looking_around_in_a_link_saves_nothing(visit):
    mine = counter_in_use(visit)
    looking = visit(view="doudizhu", mine="345", theme="dark", lang="zh")
    looking.click("[data-key=tab-faceUp]")
    expect(looking.locator("#piles [aria-pressed=true]")).to_have_attribute(
        "data-key", "tab-faceUp"
    )
    stored = looking.evaluate("Object.values(localStorage).join()")
    assert not any(text in stored for text in ('"345"', '"dark"', '"zh"'))
    press(looking, "English")
    press(looking, "Show mine")
    for page in (looking, mine):
        expect(page.locator("#byLeft")).to_have_text("9")


def test_views_in_two_tabs_share_the_deck_list(visit):
    ask, deck = visit(game="deck", question="count(Bear)"), visit(view="deck")
    ask.fill("#deck", "9 Bear\n51 Forest")
    expect(deck.locator("#deck")).to_have_value("9 Bear\n51 Forest")
    deck.fill("#deck", "6 Bear\n54 Forest")
    expect(ask.locator("#headline")).to_contain_text("0.7000")


def test_a_row_that_is_added_from_a_link_brings_its_list(visit):
    page = visit(game="deck", deck="6 Bear\n54 Forest", question="count(Bear)")
    press(page, "Add as a row in Deck")
    press(page, "Deck")
    expect(page.locator("#deck")).to_have_value("6 Bear\n54 Forest")
    name = page.get_by_label("Name of the row")
    expect(name).to_have_attribute("placeholder", "Mean number of Bear")


def test_work_that_was_saved_with_a_copy_for_each_tab_opens(visit):
    def work(plays):
        return json.dumps({"now": {"mine": HAND, "plays": plays}, "earlier": [{"mine": HAND}]})

    page = visit(view="doudizhu")
    page.wait_for_selector(".counter")
    page.evaluate(
        """([last, ofTab]) => {
            localStorage["drawodds.1.doudizhu"] = last;
            sessionStorage["drawodds.1.doudizhu"] = ofTab;
        }""",
        [work("left:9"), work("left:J")],
    )
    page.reload()
    whose(page).to_contain_text("Only this tab")
    for left in ("J", "9"):
        expect(page.locator("#byLeft")).to_have_text(left)
        press(page, "Undo")
    expect(page.locator("#byLeft")).to_have_text("\N{EN DASH}")
    expect(page.locator("#mine")).to_contain_text("small joker")


def test_a_browser_that_stores_nothing_keeps_the_work_while_the_page_is_open(visit):
    page = visit(view="doudizhu", mine="3")
    page.wait_for_selector(".counter")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    for name in ("Add 4", "Add 5", "Rigged?", "Dou Dizhu", "Undo"):
        press(page, name)
    expect(page.locator("#mine")).to_have_text("3 4")


@pytest.mark.parametrize(
    ("view", "box", "text", "picker", "unreadable"),
    [
        ("review", "gameLog", Game(7).link, 0, b"<svg></svg>"),
        ("deck", "deckOne", "60 Bear", 0, b"[[cards]\n"),
        ("deck", "deckOne", "60 Bear", -1, b"60 Bear\n"),
        ("audit", "log", "3456789TJQKA22334", 0, None),
    ],
    ids=["review", "list", "questions", "audit"],
)
def test_a_bad_file_changes_nothing(visit, view, box, text, picker, unreadable):
    visit.foresee("status of 400")
    page = visit(view=view, **{box: text})
    files = [(PNG, "not text"), (b"", "empty"), (JPEG, "not text"), (b"\xef\xbb\xbf\r\n", "empty")]
    for content, cause in [*files, (unreadable, "not opened")] if unreadable else files:
        chooser = page.locator("input[type=file]").nth(picker)
        chooser.set_input_files({"name": "a", "mimeType": "text/plain", "buffer": content})
        expect(chooser.locator("+ div .error")).to_contain_text(cause)
        expect(chooser).to_have_value("")
    expect(page.locator("textarea").first).to_have_value(text)
    whose(page).to_contain_text("This is from a link")


@pytest.mark.parametrize("status", [200, 503])
def test_english_stands_in_while_the_chinese_does_not_load(visit, status):
    visit.foresee("status of 503")
    page = counter_in_use(visit)
    page.route("**/zh.json", lambda route: route.fulfill(status=status, body="<html>"))
    press(page, "中文")
    expect(page.locator("#no-chinese")).to_be_visible()
    press(page, "Add J")
    expect(page.locator("#byLeft")).to_have_text("9 J")
    page.unroute("**/zh.json")
    press(page, "重试")
    expect(page.locator("nav")).to_contain_text("斗地主")
    expect(page.locator("#no-chinese")).to_have_count(0)
