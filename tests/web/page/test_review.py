"""The Review view, checked against the library."""

import gzip
from urllib.parse import parse_qsl

from playwright.sync_api import expect

from drawodds import review
from drawodds.games.notation import parse_cards
from drawodds.importers.loader import load_game
from tests.helpers.page import copied_link, percent, press
from tests.helpers.riichi_games import Game

NAME = "<img src=x onerror=alert(1)>"
GAME = Game(7, calling=0.08, names=["A", "B", NAME, ""])


def test_from_a_file_through_the_mistakes_to_the_mahjong_view_and_back(visit):
    result = review(GAME.json, seat=2)
    steps = [(played.name, each) for played in result.rounds for each in played.decisions]
    name, mistake = next(step for step in steps[1:] if step[1].mistake)
    page = visit(view="review")
    page.set_viewport_size({"width": 320, "height": 640})
    packed = {
        "name": "a.mjlog",
        "mimeType": "text/plain",
        "buffer": gzip.compress(GAME.xml.encode()),
    }
    page.set_input_files("input[type=file]", packed)
    press(page, NAME)
    expect(page.locator("#luck")).to_contain_text(f"~{result.luck[1].expected:.1f}")
    expect(page.locator(".turns button")).to_have_count(len(steps))
    expect(page.locator(".jump")).to_have_count(result.mistakes)
    press(page, "Next mistake")
    expect(page.locator("#headline")).to_contain_text(f"{name}, turn {mistake.turn}")
    expect(page.locator("#verdict")).to_contain_text(f"~{mistake.cost:,.0f} points. A mistake.")
    rivers = sum(len(river.tiles) for river in mistake.scene.rivers)
    expect(page.locator(".river .tile")).to_have_count(rivers)
    expect(page.locator(".own-hand .thrown .tile")).to_have_attribute("aria-label", mistake.discard)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(visit(copied_link(page, "main")).locator("#verdict")).to_contain_text("A mistake.")

    at, risky = next((at, own) for at, (_, own) in enumerate(steps) if own.danger)
    page.locator(".turns button").nth(at).click()
    page.get_by_role("link", name="Open this position").click()
    expect(page.locator("#hand")).to_have_value(risky.hand)
    expect(page.locator("#output")).to_contain_text(f"wall {risky.wall}")
    thrown = page.locator("li", has=page.get_by_label(f"Discard {risky.discard}"))
    expect(thrown).to_contain_text(f"deals in ~{percent(risky.danger, 1)}")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.go_back()
    expect(page.locator("#headline")).to_contain_text(f"turn {risky.turn}")
    expect(page.locator("#luck")).to_be_visible()
    assert not any("/api/review" in url for url in asked)


def test_a_slip_is_named_and_undone(visit):
    visit.foresee("status of 400")
    page = visit(view="review", gameLog=GAME.link, seat="1")
    expect(page.locator("#verdict")).to_be_visible()
    page.fill("#gameLog", "https://tenhou.net/0/?log=2026010100gm-00a9-0000-00000000")
    expect(page.locator("#log-error")).to_contain_text("only names a game")
    expect(page.locator("#verdict, .players, .turns")).to_have_count(0)
    page.click("#undo")
    expect(page.locator("#luck")).to_be_visible()
    expect(page.locator("#log-error")).to_be_hidden()


def test_a_link_has_each_tile_once_and_the_tile_just_called(visit):
    riichi, game = load_game("riichi"), Game(7, calling=0.3)
    decisions = [each for played in review(game.json, seat=2).rounds for each in played.decisions]
    page = visit(view="review", gameLog=game.link, seat="2")
    expect(page.locator(".turns button")).to_have_count(len(decisions))
    calls = [at for at, each in enumerate(decisions) if not each.scene.drawn]
    assert calls
    for at in [*calls, len(decisions) - 1]:
        scene = decisions[at].scene
        page.locator(".turns button").nth(at).click()
        expect(page.locator("#headline")).to_contain_text(f"turn {decisions[at].turn}")
        address = page.get_by_role("link", name="Open this position").get_attribute("href")
        linked = dict(parse_qsl(address[1:], keep_blank_values=True))
        piles = " ".join(linked[name] for name in ("thrown", "right", "across", "left", "out"))
        assert parse_cards(riichi, piles) == parse_cards(riichi, scene.seen)
        assert linked["called"] in (scene.rivers[2].melds[-1] if at in calls else [""])
