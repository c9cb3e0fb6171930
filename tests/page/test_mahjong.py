"""The Mahjong view, checked against the library."""

from playwright.sync_api import expect

from drawodds import play

from .reading import figures, percent


def test_mahjong_shows_the_floor_then_the_estimate_and_plays_on(visit):
    hand, held_back = "123m456p789s11234z", []
    page = visit(view="mahjong", hand="")
    page.route(
        "**/api/play",
        lambda r: r.continue_() if "exact" in r.request.post_data else held_back.append(r),
    )
    page.fill("#hand", hand)
    expect(figures(page)).to_have_text([percent(play("mahjong", hand, exact=True).win_by[-1], 2)])
    expect(page.locator("#method")).to_contain_text("Looking for")
    while not held_back:
        page.wait_for_timeout(20)
    held_back[0].continue_()
    discards = play("mahjong", hand).discards
    expected = ["~" * discard.estimate + percent(discard.win_by[-1], 2) for discard in discards]
    expect(page.locator(".discards strong")).to_have_text(expected)
    page.get_by_role("button", name="Discard 4z and draw").click()
    expect(page.locator("#out")).to_have_value("4z")
    expect(page.locator("#hand-tiles button")).to_have_count(14)


def test_mahjongs_headline_is_its_best_discards(visit):
    hand = "1245m345678p2378s"
    page = visit(view="mahjong", hand="")
    page.route("**/api/play", lambda r: r.continue_() if "exact" in r.request.post_data else None)
    page.fill("#hand", hand)
    best = play("mahjong", hand, exact=True).discards[0]
    expect(page.locator("#output")).to_contain_text(
        f"{best.distance} away · {best.expected_draws:.2f} draws expected"
    )
    expect(page.locator("#output")).to_contain_text(f"Best discard: {best.card}")


def test_a_mahjong_hand_can_be_clicked_together(visit):
    page = visit(view="mahjong", hand="123m456p78s1112z")
    expect(page.locator("#output")).to_contain_text("12 tiles")
    page.get_by_role("button", name="Add 2z").click()
    expect(page.locator("#output .useful svg title")).to_have_text(["6s", "9s"])
