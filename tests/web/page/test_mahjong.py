"""The Mahjong view, checked against the library."""

import re

import pytest
from playwright.sync_api import expect

from drawodds import play
from drawodds.games.notation import parse_cards
from drawodds.importers.loader import load_game
from tests.helpers.page import centre, copied_link, figures, percent, points, press, sent

PLAY = re.compile("/api/play")
WIDTHS = pytest.mark.parametrize("width", [1280, 375])


def open_view(visit, width=1280, **state):
    page = visit(view="mahjong", **state)
    page.set_viewport_size({"width": width, "height": 800})
    return page


def chance(hand):
    return "~" * hand.estimate + percent(hand.win_by[-1], 2)


def best(result):
    return result.discards[0] if result.discards else result


@WIDTHS
def test_the_top_row_and_the_headline_have_the_best_discard(visit, width):
    hand = "1235m456p789s1123z"
    exact, later = (play("mahjong", hand, draws=8, exact=flag).discards for flag in (True, False))
    assert [each.card for each in exact] != [each.card for each in later]
    page = open_view(visit, width, hand=hand, draws=8)
    expect(page.locator(".discards strong")).to_have_text(list(map(chance, later)))
    page.locator("#headline").get_by_label(f"Discard {later[0].card}").click()
    expect(page.locator("#out")).to_have_value(later[0].card)
    expect(page.locator("#headline .drew .tile")).to_be_in_viewport()


@WIDTHS
def test_turns_count_down_and_survive_a_double_click_a_reload_and_undo(visit, width):
    hand = "123m456p789s12345z"  # too far to win in the turns played
    page = open_view(visit, width, hand=hand, draws=6)
    for left in (5, 4):
        page.locator(".discards .tile-button").first.dblclick(delay=60)
        expect(page.locator("#draws")).to_have_value(str(left))
        now, out = page.input_value("#hand"), page.input_value("#out")
        assert sum(parse_cards(load_game("mahjong"), out)) == 6 - left
        shown = chance(best(play("mahjong", now, seen=out, draws=left)))
        expect(page.locator("#headline")).to_contain_text(f"{shown} within {left} draws")
    page.reload()
    expect(page.locator("#hand")).to_have_value(now)
    expect(page.locator("#hand-tiles .drawn")).to_have_count(1)
    for _ in range(2):
        press(page, "Undo")
    expect(page.locator("#hand")).to_have_value(hand)
    expect(page.locator("#draws")).to_have_value("6")


def test_a_late_second_click_plays_no_turn_and_the_last_draw_ends_the_game(visit):
    page = open_view(visit, hand="123m456p789s12345z", draws=2)
    row = page.locator(".discards .tile-button").first
    row.click()
    expect(page.locator("#headline")).to_contain_text("on the last draw")
    row.dispatch_event("click", {"detail": 2})
    expect(page.locator("#draws")).to_have_value("1")
    row.click()
    expect(page.locator("#headline")).to_have_text("No draws are left.")


def test_a_double_tap_plays_one_turn_and_the_link_holds_it(visit):
    page = open_view(visit, 375, hand="123m456p789s12345z", draws=3)
    page.locator(".discards").get_by_label("Discard 1z", exact=True).evaluate(
        """(tile) => {
            window.matchMedia = () => ({ matches: true });
            [1, 1].forEach((detail) => tile.dispatchEvent(new MouseEvent("click", { detail })));
        }"""
    )
    again = visit(copied_link(page, ".tile-form"))
    expect(again.locator("#draws")).to_have_value("2")
    expect(again.locator("#out")).to_have_value("1z")


def test_following_a_real_table(visit):
    page = open_view(visit, hand="123m456p789s11235z", draws=5, drawing="own")
    press(page, "Discard 5z")
    expect(page.locator("#hand")).to_have_value("123m456p789s1123z")
    for name in ("Seen", "Add 3z", "Hand", "Add 2z"):
        press(page, name)
    after = play("mahjong", "123m456p789s11223z", seen="35z", draws=4)
    expect(page.locator("#headline")).to_contain_text(f"{chance(best(after))} within 4 draws")
    for name in ("Discard 3z", "Pon", "Add 1z"):  # a call takes no draw
        press(page, name)
    called = play("mahjong", "123m456p789s22z [111z]", seen="335z", called="1z", draws=4)
    expect(figures(page)).to_have_text([chance(best(called))])
    expect(page.locator("#draws")).to_have_value("4")


@WIDTHS
def test_taps_at_fixed_places_enter_a_hand_while_the_server_is_silent(visit, width):
    page = open_view(visit, width, hand="")
    expect(page.locator("#headline")).to_contain_text("0 of 13")
    page.route(re.compile("/api/play|/page/"), lambda _: None)
    page.evaluate("document.querySelector('.tile-form').scrollIntoView()")
    names = ["1m", "2m", "3m", "4p", "5p", "6p", "7s", "8s", "9s", "1z", "1z", "2z", "2z", "3z"]
    spots = {name: centre(page.get_by_label(f"Add {name}")) for name in names}
    seen = centre(page.get_by_role("button", name="Seen", exact=True))
    for spot in [*map(spots.get, names), seen, spots["9s"], spots["9s"]]:
        page.mouse.click(*spot)
    expect(page.locator("#hand")).to_have_value("123m456p789s11223z")
    expect(page.locator("#out")).to_have_value("99s")
    expect(page.locator("#headline")).to_have_text("Working…")


def test_a_short_hand_asks_for_its_tiles_or_melds(visit):
    page = open_view(visit, hand="123m456p789s1z")
    asking = "The hand has 11 of 13 tiles. Add its other tiles or melds."
    press(page, "Add 1z")
    page.select_option("#goal", "standard")
    expect(page.locator("#headline")).to_have_text(asking)
    page.reload()
    expect(page.locator("#headline")).to_have_text(asking)
    press(page, "Pon")
    press(page, "Add 7z")
    expect(page.locator("#headline")).to_have_text("The hand has won.")


@pytest.mark.parametrize(
    ("hand", "kind", "tiles", "expected"),
    [
        ("11z", "Chi", ["3m"], "11z [345m]"),
        ("11z", "Chi", ["3m", "0m"], "11z [340m]"),
        ("11z", "Closed kan", ["5p"], "11z (0555p)"),
        ("11z (2222m)", "Open kan", ["9s"], "11z (2222m) [9999s]"),
        ("112z [222z]", "Open kan", ["2z"], "11z [2222z]"),
        ("123m456p789s1134z", "Pon", ["1z"], "123m456p789s34z [111z]"),
        ("123m4556p789s112z", "Chi", ["4p"], "123m45p789s112z [456p]"),
    ],
)
def test_melds_can_be_clicked_in(visit, hand, kind, tiles, expected):
    page = open_view(visit, rules="riichi", hand="")
    page.route(PLAY, lambda _: None)
    page.fill("#hand", hand)
    expect(page.locator("#hand-tiles button").first).to_be_visible()
    press(page, kind)
    for name in tiles:
        press(page, f"Add {name}")
    expect(page.locator("#hand")).to_have_value(expected)
    page.reload()
    expect(page.locator("#hand-tiles .meld")).to_have_count(len(expected.split()) - 1)
    expect(page.locator("#hand-tiles .closed")).to_have_count(expected.count("("))


def test_errors_appear_at_their_field_and_a_click_keeps_the_text(visit):
    visit.foresee("status of 400")
    page = open_view(visit, hand="123m406p")
    press(page, "Add 1z")
    expect(page.locator("#hand")).to_have_value(re.compile("406p"))
    page.fill("#hand", "123m456")
    expect(page.locator("#hand-tiles .error")).to_contain_text("has no suit")
    press(page, "Add 9s")
    expect(page.locator("#hand")).to_have_value("9s 123m456")
    page.fill("#hand", "11z [135m]")
    expect(page.locator("#hand-tiles .error")).to_contain_text("meld 1")
    page.fill("#hand", "123m456p78s11122z")
    page.fill("#out", "11z")
    expect(page.locator("#out-tiles .error")).to_contain_text("too many")
    page.fill("#out", "")
    page.fill("#draws", "soon")
    expect(page.locator("#setting-errors")).to_contain_text("“Draws left”")


def test_a_failed_estimate_keeps_the_exact_answer(visit):
    visit.foresee("status of 503")
    hand = "123m456p789s1134z"
    page = open_view(visit, hand="")
    stopped = {"status": 503, "json": {"error": "a worker was stopped"}}
    page.route(PLAY, lambda r: r.continue_() if "exact" in sent(r) else r.fulfill(**stopped))
    page.fill("#hand", hand)
    expect(page.locator("#output .error")).to_have_text("a worker was stopped")
    exact = play("mahjong", hand, exact=True)
    expect(figures(page)).to_have_text([chance(exact)])
    for place, tiles in ((".helpful", exact.useful), ("details", exact.upgrades)):
        expected = [f"^{name}.×{copies}$" for name, copies in tiles.items()]
        shown = page.locator(f"#output {place} .useful > span")
        expect(shown).to_have_text(list(map(re.compile, expected)))


@pytest.mark.parametrize("hand", ["123m456p78s11122z", "123m456p78s111223z"])
def test_the_ready_goal_shows_its_waits(visit, hand):
    page = open_view(visit, hand=hand, goal="ready", rules="riichi", dora="9s")
    waits = page.locator("#output .helpful").first
    expect(waits).to_contain_text("Waits: 7")
    expect(waits.locator("title")).to_have_text(["6s", "9s"])


@pytest.mark.parametrize(
    ("rules", "state", "options"),
    [
        ("sichuan", {"void": "m"}, {"only": "suit != m"}),
        ("hongzhong", {}, {}),
        ("hongzhong", {"jokers": "none"}, {"wild": "none"}),
        ("taiwan", {"jokers": "1z"}, {"wild": "1z"}),
        ("sanma", {}, {}),
    ],
)
def test_each_rule_set_gives_the_librarys_figures(visit, rules, state, options):
    page = open_view(visit, draws=4)
    page.select_option("#rules", rules)
    for name, value in state.items():
        (page.select_option if name == "void" else page.fill)(f"#{name}", value)
    result = play(rules, page.input_value("#hand"), draws=4, **options)
    valued = [chance(each) for each in result.discards if each.win_by and each.distance]
    expect(page.locator(".discards strong")).to_have_text(valued)


def test_riichi_shows_points_and_yaku(visit):
    hand = "12345678m340p556s"
    page = open_view(visit, rules="riichi", hand=hand, draws=3)
    page.select_option("#seatWind", "east")
    press(page, "Dora")
    press(page, "Add 4s")
    first = best(play("riichi", hand, draws=3, dora="4s", seat_wind="east"))
    expect(figures(page)).to_have_text([f"{points(first.points)} points"])
    table = page.locator(".wins").first
    expect(table.locator("td:nth-child(4)")).to_have_text([f"{w.points:,}" for w in first.wins])
    rons = page.locator(".wins").nth(1).locator("td:nth-child(4)")
    expect(rons).to_have_text([f"{win.points:,}" for win in first.rons])
    expect(table).to_contain_text("ittsu 2")
    press(page, "中文")
    expect(table).to_contain_text("一气通贯 2")


def test_a_riichi_win_is_scored_on_the_tile_drawn(visit):
    page = open_view(visit, rules="riichi", hand="123456789m340p55s", drawn="9m")
    wins = {win.card: win for win in play("riichi", "12345678m340p55s", exact=True).wins}
    expect(page.locator(".wins td:nth-child(4)")).to_have_text([f"{wins['9m'].points:,}"])


HAND = "123m456p789s1234z"


def has_left(page, draws):
    expect(page.locator("#headline")).to_contain_text(f"within {draws} draws")


def test_every_way_to_enter_a_draw_counts_one_down(visit):
    page = open_view(visit, hand=HAND, draws=9)
    has_left(page, 9)
    press(page, "Add 5z")  # the first draw
    has_left(page, 8)
    page.select_option("#drawing", "own")
    press(page, "Discard 5z")
    expect(page.locator("#output .palette")).to_be_in_viewport()
    page.fill("#hand", HAND + "6z")  # a typed one
    has_left(page, 7)
    press(page, "Discard 6z")
    for name in ("Remove 4z", "Add 7z", "Drew 5z"):  # one after a correction
        press(page, name)
    has_left(page, 6)
    for name in ("Remove 5z", "Add 6z"):  # a corrected draw is still one
        press(page, name)
    has_left(page, 6)
    expect(page.locator("#hand")).to_have_value("123m456p789s12367z")


def test_the_draws_start_from_the_tables_and_an_older_link_keeps_18(visit):
    hand = "19m12346678p2234s"  # too far to win on one random draw
    has_left(open_view(visit, rules="sichuan", hand=hand), 18)
    page = open_view(visit, rules="sichuan", hand=hand, draws="")
    draws = play("sichuan", hand, exact=True).draws
    has_left(page, draws)
    expect(page.locator("#draws")).to_have_attribute("placeholder", str(draws))
    page.locator("#headline .tile-button").first.press("Enter")
    has_left(page, draws - 1)
    expect(page.locator("#headline .tile-button").first).to_be_focused()


def test_a_hand_that_is_clicked_in_takes_no_draw(visit):
    page = open_view(visit, hand="123m456p789s12z", draws=5)
    for name in ("Add 3z", "Add 4z", "Add 5z"):
        page.get_by_label(name).click()
    has_left(page, 5)
    page.fill("#hand", "147m258p369s12345z")  # another hand is no move of this one
    expect(page).not_to_have_url(re.compile("moves"))


def test_a_called_tile_leaves_the_seen_ones_and_a_chi_asks_which(visit):
    page = open_view(visit, hand="123m2356p789s112z", draws=5)
    for name in ("Seen", "Add 4p", "Chi", "Add 4p", "Call [456p]"):
        press(page, name)
    expect(page.locator("#hand")).to_have_value("123m23p789s112z [456p]")
    expect(page.locator("#out")).to_have_value("")
    has_left(page, 5)


@pytest.mark.parametrize("rules", ["sichuan", "sanma"])
def test_other_rules_offer_no_chi_and_keep_no_goal_that_they_lack(visit, rules):
    page = open_view(visit, goal="thirteen-orphans", draws=3)
    page.select_option("#rules", rules)
    expect(page.get_by_role("button", name="Chi", exact=True)).to_be_disabled()
    expect(page.locator("#goal")).to_have_value("any" if rules == "sichuan" else "thirteen-orphans")


def test_triplets_are_a_goal_under_each_rule_set(visit):
    hand = "111225m3344p7789s"
    page = open_view(visit, hand=hand, draws=4)
    page.select_option("#goal", label="All triplets")
    expect(figures(page)).to_have_text(
        [chance(best(play("mahjong", hand, goal="triplets", draws=4)))]
    )
    page.select_option("#rules", "sichuan")
    expect(page.locator("#goal")).to_have_value("triplets")


def test_a_discard_that_the_void_suit_forbids_is_marked(visit):
    hand = "1m12346678p22345s"
    page = open_view(visit, rules="sichuan", hand=hand, void="m", draws=4)
    ranked = play("sichuan", hand, only="suit != m", draws=4).discards
    expect(page.locator(".discards li", has_text="forbidden")).to_have_count(len(ranked) - 1)
    expect(page.locator(".discards li").first).not_to_contain_text("forbidden")
