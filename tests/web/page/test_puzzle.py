"""Dou Dizhu puzzles on the page, checked against the library."""

from playwright.sync_api import expect

from drawodds import solve
from tests.helpers.page import HOLD_BACK, copied_link, press
from tests.web.page.test_doudizhu import LANDLORD_HAND, PHONE, Table, spelled

DUEL = {"mode": "puzzle", "puzzleMe": "3TTKAA", "puzzleRight": "TTJJQKA"}


def lists(page, solution):
    rows = page.locator(".advised")
    expect(rows).to_have_count(len(solution.plays), timeout=120_000)
    keys = [f"advised-{p.cards}:{p.kind}".removesuffix(":pass") for p in solution.plays]
    assert rows.evaluate_all("(rows) => rows.map((row) => row.dataset.key)") == keys
    expect(page.locator(".advised.sure")).to_have_count(sum(p.sure for p in solution.plays))


def choose(page, cards):
    row = page.locator(f".advised[data-key^='advised-{cards}:']")
    expect(row).to_be_attached(timeout=120_000)
    row.dispatch_event("click")  # it may be folded away


def test_a_puzzle_is_tapped_in_and_won_in_chinese_on_a_phone(visit, tmp_path):
    table = Table(visit, PHONE, mode="puzzle", lang="zh")
    page = table.page
    table.enter("puzzleMe", "3TTKAA")
    expect(page.locator("#needed")).to_have_text("请输入另外一家或两家的手牌")
    table.enter("puzzleRight", "TTTJJQKA")  # there is no fifth ten
    lists(page, solve("doudizhu", ["3TTKAA", "TTJJQKA"]))
    expect(page.locator("#advice .badge")).to_have_text("已解出")
    page.screenshot(path=tmp_path / "puzzle.png", full_page=True)
    ready = page.locator("#best, #needed")
    while ready.get_attribute("id") == "best":
        ready.click()
    expect(ready).to_have_text("你方赢了")
    page.screenshot(path=tmp_path / "won.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_losing_play_is_refuted_and_undone(visit):
    page, found = visit(view="doudizhu", **DUEL), solve("doudizhu", ["3TTKAA", "TTJJQKA"])
    lists(page, found)
    wrong = next(play for play in found.plays if play.cards == "3")
    reply = spelled(wrong.reply[0].cards)
    expect(page.locator("[data-key='advised-3:single']")).to_contain_text(f"by Right: {reply}")
    choose(page, "3")
    expect(page.locator("#outlook")).to_have_text("Every play loses, against the best defence")
    answer = solve("doudizhu", ["TTJJQKA", "TTKAA"], beat="3").plays[0].cards
    expect(page.locator("#turns")).to_have_text(f"Me: 3 · Right: {spelled(answer)}")
    page.reload()
    press(page, "Undo")
    lists(page, found)
    expect(page.locator("#turns")).to_have_count(0)


def test_a_lost_seat_resists(visit):
    page = visit(view="doudizhu", mode="puzzle", puzzleMe="3D", puzzleRight="45", puzzleLeft="67")
    choose(page, "3")
    expect(page.locator("#turns")).to_contain_text("Left")
    expect(page.locator("#turns")).not_to_contain_text("Right: Pass")
    page.click("#best")
    expect(page.locator("#needed")).to_have_text("Your side has won")


def test_three_hands_a_seat_a_play_on_the_table_and_bans(visit):
    hands = {"puzzleMe": "5559K", "puzzleRight": "389", "puzzleLeft": "TJ2"}
    page = visit(view="doudizhu", mode="puzzle", puzzleCardsTo="puzzleTable", **hands)
    cards = list(hands.values())
    page.click("[data-key=tab-puzzleLandlord-left]")
    lists(page, solve("doudizhu", cards, seat="peasant1"))
    press(page, "triple with a single")
    lists(page, solve("doudizhu", cards, seat="peasant1", without="triple_with_single"))
    press(page, "triple with a single")
    press(page, "Add 7")
    lists(page, solve("doudizhu", cards, seat="peasant1", beat="7"))
    page.click("[data-key=tab-puzzleTableBy-right]")
    lists(page, solve("doudizhu", cards, seat="peasant1", beat="peasant2=7"))
    expect(page.locator("#output")).to_contain_text("to beat 7 (Right)")
    press(page, "Add 8")
    expect(page.locator("#needed")).to_have_text("These cards make no play: 7 8.")


def test_what_is_missing_or_unreadable_is_asked_about(visit):
    page = visit(view="doudizhu", mode="puzzle")
    duel = "puzzleMe=34&puzzleRight=56"
    for state, text in {
        f"{duel}&puzzleLandlord=left": "Enter the landlord's hand",
        f"{duel}&puzzleLeft=XX": "fewer copies of small joker",
        f"{duel}&puzzleTable=77&puzzleBans=pair": "7 7 is banned",
        f"{duel}z&puzzleTurns=me%3D9": "cannot be read",
    }.items():
        page.evaluate(f"location.hash = 'view=doudizhu&mode=puzzle&{state}'")
        expect(page.locator("#needed")).to_contain_text(text)
    press(page, "Leave out what cannot be read")
    lists(page, solve("doudizhu", ["34", "56"]))


def test_a_puzzle_is_saved_and_linked_apart_from_the_game(visit, server):
    page = visit(view="doudizhu", mine=LANDLORD_HAND)
    press(page, "Play 4")
    page.evaluate("location.hash = 'view=doudizhu&mode=puzzle&puzzleMe=3TTKAA&puzzleRight=TTJJQK'")
    page.click("[data-key=tab-puzzleRight]")
    press(page, "Add A")
    link = copied_link(page, ".counter")
    assert "puzzleRight=TTJJQKA" in link
    assert "mine" not in link
    page.close()
    page = visit(server.address)
    expect(page.locator("#puzzleRight")).to_have_text("10 10 J J Q K A")
    press(page, "A real game")
    expect(page.locator("#byMe")).to_have_text("4")
    assert "puzzle" not in copied_link(page, ".counter")
    lists(visit(link), solve("doudizhu", ["3TTKAA", "TTJJQKA"]))


def test_a_slow_search_shows_that_it_works_and_a_stale_reply_is_dropped(visit):
    page, found = visit(view="doudizhu", **DUEL), solve("doudizhu", ["3TTKAA", "TTJJQKA"])
    lists(page, found)
    page.evaluate(HOLD_BACK, "/api/solve")
    with page.expect_response("**/page/plays*"):
        choose(page, "K")
    expect(page.locator("#headline")).to_have_text("Working…")
    expect(page.locator(".advised")).to_have_count(0)
    press(page, "Undo")
    page.evaluate("release()")
    lists(page, found)
    expect(page.locator("#turns")).to_have_count(0)
