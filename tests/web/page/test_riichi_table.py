"""The Mahjong view at a table: discards, riichi, calls and the verdict, against the library."""

import json
import re

import pytest
from playwright.sync_api import expect

from drawodds import play
from tests.helpers.page import copied_link, points, press

READY = "12345678m340p556s"


def open_table(visit, **state):
    page = visit(**{"view": "mahjong", "rules": "riichi", "drawing": "own"} | state)
    page.set_viewport_size({"width": 375, "height": 740})
    return page


def shows(page, result, wall="wall {}"):
    """The page's figures are those of this result."""
    best = result.discards[0] if result.discards else result
    shown = page.locator("#output:not([aria-busy])")
    expect(shown.locator(".figure-head .big")).to_contain_text(points(best.points))
    expect(shown).to_contain_text(wall.format(result.wall))
    for action in (result.verdict.best, result.verdict.other) if result.verdict else ():
        if action and result.verdict.other and result.best_call != "ron":
            expect(page.locator("#decision")).to_contain_text(points(action.points))


def has(page, **boxes):
    for name, text in boxes.items():
        expect(page.locator(f"#{name}")).to_have_value(text)


def tap(page, *keys):
    for key in keys:
        page.click(f"#output [data-key={key}]")


def discard(page, tile):
    page.locator(".discards").get_by_label(re.compile(f" {tile}$")).and_(
        page.locator("button")
    ).click()


def test_a_round_on_a_phone_in_chinese(visit):
    def check(hand, **table):
        result = play("riichi", hand, dora="9p", **table)
        shows(page, result, wall="牌山 {}")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        return result

    page = open_table(visit, hand="34569m23p67899s77z", dora="9p", draws=2)
    press(page, "中文")
    discard(page, "9m")
    tap(page, "tab-right", "drew-1z", "drew-1z", "declared-across")  # two copies, and a riichi
    has(page, right="1z", across="1z", riichi2="")
    tap(page, "drew-2m")  # the left's turn has come by itself
    table = {"seen": "11z", "discards": "9m", "riichi": "2m1z", "draws": 2}
    check("3456m23p67899s77z", offered="2m", **table)
    has(page, left="2m", riichi2="2m")
    press(page, "撤销")
    tap(page, "drew-6m", "drew-4p")  # it is let pass, and I draw
    table = {"seen": "6m11z", "discards": "9m", "riichi": "6m1z", "draws": 1}
    check("3456m234p67899s77z", **table)
    expect(page.locator("#decision")).to_contain_text(re.compile("进攻|防守"))

    discard(page, "6m")
    tap(page, "drew-1p", "drew-1z", "drew-6m")
    table = {"seen": "6m1p111z", "discards": "69m", "riichi": "6m1p1z", "draws": 1}
    check("345m234p67899s77z", offered="6m", **table)
    page.get_by_label("鸣牌 [456m]").last.click()
    has(page, hand="3m234p67899s77z [456m]", left="6m")
    check("3m234p67899s77z [456m]", called="6m", **table)
    expect(page.locator(".discards li").last).to_contain_text("鸣牌后禁打")
    expect(page.locator("#headline").get_by_label("3m")).to_have_count(0)

    press(page, "撤销")
    press(page, "不鸣")
    has(page, hand="345m234p67899s77z", left="66m")
    tap(page, "drew-2z")
    table |= {"seen": "66m1p111z", "draws": 0}
    check("345m234p67899s277z", **table)  # the last discard
    discard(page, "2z")
    has(page, thrown="69m2z")
    expect(page.locator("#output [data-key=tab-me]")).to_have_count(0)
    tap(page, "drew-7z")
    table |= {"discards": "69m2z", "riichi": "6m1p127z"}
    won = check("345m234p67899s77z", offered="7z", **table)
    expect(page.locator("#decision")).to_contain_text(f"{won.calls[0].win.points:,} 点")
    page.reload()
    expect(page.locator("#headline")).to_contain_text("荣和")


def test_earlier_discards_are_clicked_in_and_only_the_declarers_are_safe(visit):
    page = open_table(visit, hand=READY, draws=3)
    page.check("#left-riichi")
    expect(page.locator("#headline")).to_contain_text("Enter the discards")
    for name in ("Left", "Add 4m", "Add 4m", "Right", "Add 6s", "Add 4m", "My discards", "Add 9m"):
        press(page, name)
    expect(page.get_by_label("Add 4m")).to_be_disabled()
    table = {"seen": "444m6s", "discards": "9m", "draws": 3}
    shows(page, play("riichi", READY, riichi="4m", **table))
    expect(page.locator("#output")).to_contain_text("furiten")
    for name in ("Safe: left", "Add 6s"):
        press(page, name)
    shows(page, play("riichi", READY, riichi="4m6s", **table))
    page.uncheck("#left-riichi")
    shows(page, play("riichi", READY, **table))
    expect(page.locator("#decision")).to_contain_text(re.compile("Declare riichi|Stay silent"))
    page.select_option("#opponents", "none")
    alone = play("riichi", READY, alone=True, **table)
    shows(page, alone)
    shows(visit(copied_link(page, ".tile-form")), alone)
    page.select_option("#rules", "mahjong")
    has(page, out="4449m6s")
    expect(page.locator("#left")).to_be_hidden()


def test_a_safe_push_names_its_tile_once(visit):
    page = open_table(visit, hand="234m067m34p406s88s9p", draws=2, across="9p", declared="across")
    expect(page.locator("#decision")).to_contain_text("which is also your safest tile")


def test_a_hopeless_hand_folds_and_a_live_tile_is_worth_less_than_nothing(visit):
    hand = "147m258p369s12345z"
    page = open_table(visit, hand=hand, draws=2, across="1m", declared="across")
    result = play("riichi", hand, riichi="1m", draws=2)
    assert result.discards[-1].points < 0
    values = [f"{points(each.points)} points" for each in result.discards]
    expect(page.locator(".discards strong")).to_have_text(values)
    expect(page.locator("#output > :first-child")).to_contain_text("Fold with")
    expect(page.locator("#output")).not_to_contain_text("at least")


def test_a_discard_that_is_taken_back_is_no_longer_safe(visit):
    page = open_table(visit, hand="12345678m340p55s", draws=2, left="1z", declared="left")
    tap(page, "tab-right", "drew-9p")
    has(page, riichi3="9p")
    page.locator("#right-tiles").get_by_label("Remove 9p").click()
    has(page, riichi3="")
    shows(page, play("riichi", "12345678m340p55s", riichi="1z", draws=2))


def test_a_winning_tile_in_furiten_is_refused_with_its_cause(visit):
    page = open_table(visit, hand="12345678m340p55s", draws=2, thrown="3m", drawing="random")
    press(page, "Someone threw a tile")
    press(page, "Threw 9m")
    expect(page.locator("#decision")).to_contain_text("you are in furiten")


@pytest.mark.parametrize(("rules", "seats"), [("mahjong", 3), ("sanma", 2)])
def test_other_rules_weigh_a_call_too(visit, rules, seats):
    hand = "123456p789s1156z"
    page = open_table(visit, rules=rules, hand=hand, draws=3)
    expect(page.locator(".picker-players button")).to_have_count(seats + 1)
    tap(page, "tab-right", "drew-1z")
    result = play(rules, hand, offered="1z", by="right", draws=3)
    expect(page.locator("#decision")).to_contain_text(f"{100 * result.verdict.best.chance:.1f}%")
    page.locator("#headline").get_by_label("Call [111z]").click()
    has(page, hand="123456p789s56z [111z]", out="", draws="3")


def test_a_typed_call_takes_the_tile_on_offer_and_no_draw(visit):
    page = open_table(visit, hand="345m234p67899s77z", draws=2)
    tap(page, "tab-left", "drew-6m")
    page.fill("#hand", "3m234p67899s77z [456m]")
    shows(page, play("riichi", "3m234p67899s77z [456m]", called="6m", draws=2))
    has(page, left="")
    page.check("#left-riichi")  # the called tile is still one that they threw
    shows(page, play("riichi", "3m234p67899s77z [456m]", called="6m", riichi="6m", draws=2))


def test_an_older_link_keeps_its_safe_tiles_and_a_throw_puts_none_back(visit):
    """As the Review view of 6323dad wrote it, but that no pile has the 4m."""
    state = {"hand": READY, "drawn": "6s", "out": "9s1z", "dora": "2z", "draws": 3}
    page = open_table(visit, **state, seatWind="west", riichi1="4m9s", riichi2="1z")
    table = {"dora": "2z", "seat_wind": "west"}
    before = play("riichi", READY, seen="9s1z", riichi=["4m9s", "1z"], draws=3, **table)
    shows(page, before)
    discard(page, "4m")
    tap(page, "drew-7z")
    table |= {"seen": "4m9s1z", "discards": "4m", "riichi": ["4m9s", "4m1z"]}
    after = play("riichi", "1235678m340p556s7z", draws=2, **table)
    assert after.wall == before.wall - 1
    shows(page, after)


def test_work_saved_by_6323dad_opens_whole(visit):
    """Its seen tiles had the player's discards among them, and a call did not name its tile."""
    moves = [
        *(["throw", "1z"], ["see", "9p"], ["out", "2s9p1z"], ["draw", "2z"], ["throw", "2z"]),
        *(["see", "6m"], ["meld", ""], ["hand", "3m234p67899s77z [456m]"], ["out", "2s9p12z"]),
    ]
    start = {"rules": "riichi", "hand": "345m234p67899s177z", "draws": "3", "riichi1": "2s"}
    saved = {"now": start | {"moves": json.dumps(moves), "tilesTo": "riichi1"}, "earlier": [start]}
    page = visit(view="audit")
    page.evaluate("(text) => localStorage.setItem('drawodds.1.mahjong', text)", json.dumps(saved))
    press(page, "Mahjong")
    has(page, out="9p2s", thrown="12z", riichi1="2s12z", draws="2")
    table = {"seen": "9p2s", "discards": "12z", "riichi": "2s12z", "draws": 2}
    shows(page, play("riichi", "3m234p67899s77z [456m]", called="6m", **table))
    press(page, "Undo")
    has(page, hand=start["hand"], thrown="")


def test_a_link_of_a745617_opens_whole(visit):
    state = {"hand": READY, "drawn": "6s", "out": "19p", "dora": "4s", "seatWind": "east"}
    page = visit(view="mahjong", rules="riichi", **state)
    shows(page, play("riichi", READY, seen="19p", dora="4s", seat_wind="east", draws=18))
    expect(page.locator("#hand-tiles .drawn")).to_have_attribute("aria-label", "Remove 6s")
