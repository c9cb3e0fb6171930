"""The Review view, checked against the library."""

import gzip
import re
from functools import cache

import pytest
from playwright.sync_api import expect

from drawodds import play, review
from tests.helpers.page import HOLD_BACK, copied_link, points, press
from tests.helpers.riichi_games import Game

NAMES = ["1m", "B 2p", "<img src=x onerror=alert(1)>", ""]
SEAT = 2
GAME = Game(20, calling=0.08, names=NAMES)
ARGUMENTS = ("hand", "seen", "dora", "seat_wind", "round_wind", "riichi", "discards", "draws")
OF_CALLS = ("called", "offered", "by")
# Whether the page kept the browser from opening the file.
DROP = """(node, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "a.txt"));
    const how = { dataTransfer, bubbles: true, cancelable: true };
    return ["dragover", "drop"].every((kind) => !node.dispatchEvent(new DragEvent(kind, how)));
}"""
LIST_TURNS = """() => {
    const send = fetch;
    window.turns = [];
    window.fetch = (url, options) => {
        const { round, turn } = JSON.parse(options.body);
        if (url.startsWith("/api/review")) turns.push([round, turn]);
        return send(url, options);
    };
}"""


@cache
def reviewed():
    return review(GAME.json, seat=SEAT)


def entries(kind):
    """Each with the number of its round."""
    rounds = enumerate(reviewed().rounds, 1)
    return [(number, each) for number, played in rounds for each in getattr(played, kind)]


def played_from(scene):
    return play("riichi", **{name: getattr(scene, name) for name in (*ARGUMENTS, *OF_CALLS)})


def open_review(visit, at):
    page = visit(view="review", gameLog=GAME.link, seat=SEAT, at=at)
    expect(page.locator("#luck")).to_be_visible()
    return page


def says(node, sentence):
    """Apart from the tiles, which are drawn."""
    parts = re.split(r"\d+[mpsz]\b", sentence, flags=re.ASCII)
    pattern = ".+".join(map(re.escape, parts))
    expect(node).to_contain_text(re.compile(pattern))


def marked_tile(page, mark):
    return expect(page.locator(f".concealed .{mark} .tile").first)


def test_from_a_file_to_the_costliest_choice_and_the_story(visit):
    result = reviewed()
    page = visit(view="review")
    page.set_viewport_size({"width": 320, "height": 640})
    packed = gzip.compress(GAME.xml.encode())
    page.set_input_files("input[type=file]", {"name": "a", "mimeType": "", "buffer": packed})
    press(page, NAMES[SEAT])
    says(page.locator("#luck"), result.luck[0].says)
    counts = (result.mistakes, result.call_mistakes, result.declaration_mistakes)
    kinds = [entries(kind) for kind in ("decisions", "calls", "declarations")]
    tallies = [f"{count} of {len(kind)}" for count, kind in zip(counts, kinds, strict=True)]
    expect(page.locator("#tallies strong")).to_have_text(tallies)
    expect(page.locator(".jump.blamed")).to_have_count(sum(counts))
    for at, played in enumerate(result.rounds):
        says(page.locator(".outcome").nth(at), played.result.says)
        expect(page.locator(".score").nth(at)).to_contain_text(f"{played.result.scores[SEAT]:,}")
    (deal_in,) = [played for played in result.rounds if played.deal_in]
    says(page.locator(".round .deal-in"), deal_in.deal_in)
    expect(page.locator(".turns .dealt-in")).to_have_count(1)
    # The winner's name reads as a tile, but only the winning one is drawn.
    expect(page.locator(".round:has(.deal-in) .outcome .tile")).to_have_count(1)

    mistakes = [each for kind in kinds for _, each in kind if each.mistake]
    costliest = max(mistakes, key=lambda each: each.cost)
    says(page.locator(".jump").first, costliest.says)
    expect(page.locator(".turns b", has_text=points(costliest.cost))).to_have_count(1)
    page.locator(".jump").first.click()
    says(page.locator(".verdicts"), costliest.says)
    expect(page.locator(".concealed")).to_be_in_viewport()
    rivers = sum(len(river.tiles) for river in costliest.scene.rivers)
    expect(page.locator(".river .tile")).to_have_count(rivers)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    says(visit(copied_link(page, "main")).locator(".verdicts"), costliest.says)


def test_the_steps_go_on_past_a_riichi_to_the_end_of_the_round(visit):
    number, played = next(
        (n, each) for n, each in enumerate(reviewed().rounds, 1) if each.after_riichi
    )
    page = open_review(visit, f"{number}.{played.decisions[-1].turn}")
    marked_tile(page, "thrown").to_have_attribute("aria-label", played.decisions[-1].discard)
    expect(page.locator("#output .actions")).to_contain_text("Declare riichi")
    for forced in played.after_riichi:
        press(page, "Next step")
        expect(page.locator("#headline")).to_contain_text(f"turn {forced.turn}")
        marked_tile(page, "thrown").to_have_attribute("aria-label", forced.discard)
    press(page, "Next step")
    says(page.locator(".said"), played.result.says)
    marked_tile(page, "winning").to_have_attribute("aria-label", played.result.tile)
    expect(page.locator(".seat.mine")).to_contain_text(f"{played.result.scores[SEAT]:,}")
    expect(page.locator("#output .legend")).to_contain_text("riichi tile")


def test_only_the_open_step_is_searched_and_no_quick_verdict_is_shown(visit):
    with_calls = {(number, each.turn) for number, each in entries("calls")}
    rough = [(number, each.turn) for number, each in entries("decisions") if not each.deep]
    first, passed, last = [turn for turn in rough if turn not in with_calls][-3:]
    page = open_review(visit, "1.end")
    page.evaluate(HOLD_BACK, "/api/review")
    page.evaluate(LIST_TURNS)
    for number, turn in (first, passed, last):
        page.click(f"[data-key='turn-{number}.{turn}']")
        expect(page.locator("#headline")).to_contain_text(f"turn {turn}")
        page.wait_for_function("() => turns.length")
    expect(page.locator(".awaited")).to_be_visible()
    expect(page.locator("#output :is(.advised, .discards, .said)")).to_have_count(0)
    page.evaluate("release()")
    (deep,) = review(GAME.json, seat=SEAT, round=last[0], turn=last[1]).rounds[0].decisions
    says(page.locator(".said").first, deep.says)
    marked_tile(page, "thrown").to_have_attribute("aria-label", deep.discard)
    best = played_from(deep.scene).discards[0]
    expect(page.locator(".discards .best").first).to_contain_text(points(best.points))
    expect(page.locator(".turns [aria-current=true] .rough")).to_have_count(0)
    assert page.evaluate("turns") == [list(first), list(last)]


def test_the_mahjong_view_gets_the_position_that_play_gets(visit):
    discards = [(f"{number}.{each.turn}", each.scene) for number, each in entries("decisions")]
    calls = [(f"{number}.{each.turn}.1", each.scene) for number, each in reversed(entries("calls"))]
    scenes = [
        next((at, scene) for at, scene in discards if scene.called),
        next((at, scene) for at, scene in discards if scene.riichi),
        next((at, scene) for at, scene in dict(calls).items() if scene.riichi),
    ]
    for at, scene in scenes:
        page = open_review(visit, at)
        page.set_viewport_size({"width": 390, "height": 640})
        expect(page.locator(".said").first).to_be_visible()
        with page.expect_response("**/api/play*", timeout=90_000) as reply:
            page.get_by_role("link", name="Open this position").click()
        answer, expected = reply.value.json(), played_from(scene)
        assert (answer["wall"], answer["draws"]) == (expected.wall, expected.draws)
        worth = [each["points"] for each in answer.get("calls") or answer["discards"]]
        assert worth == pytest.approx([each.points for each in expected.calls or expected.discards])
        expect(page.locator("nav")).to_be_in_viewport()
    page.evaluate(LIST_TURNS)
    page.go_back()
    expect(page.locator("#headline")).to_contain_text("a call before turn")
    expect(page.locator(".said")).to_be_visible()
    expect(page.locator("#luck")).to_be_visible()
    assert page.evaluate("turns") == []


def test_what_the_server_played_is_shown_as_not_judged(visit):
    log = re.sub(r"<INIT [^>]*>", rf'\g<0><BYE who="{SEAT}"/>', GAME.xml, count=1)
    result = review(log, seat=SEAT)
    page = visit(view="review", gameLog=log, seat=SEAT, at="1.1")
    expect(page.locator("#luck")).to_be_visible()
    expect(page.locator(".said")).to_contain_text("not judged")
    says(page.locator(".said"), result.rounds[0].decisions[0].says)
    expect(page.locator("#output :is(.advised, .discards)")).to_have_count(0)
    expect(page.locator(".turns .unjudged").first).to_be_visible()
    expect(page.locator("#story .legend")).to_contain_text("disconnected")
    expect(page.locator("#tallies strong").first).to_have_text("0 of 0")


def test_a_slip_is_named_and_undone(visit):
    visit.foresee("status of 400")
    page = open_review(visit, "1.end")
    page.fill("#gameLog", "https://tenhou.net/0/?log=2026010100gm-00a9-0000-00000000")
    expect(page.locator("#log-error")).to_contain_text("only names a game")
    expect(page.locator(".said, .players, .turns")).to_have_count(0)
    page.click("#undo")
    expect(page.locator("#luck")).to_be_visible()
    expect(page.locator("#log-error")).to_be_hidden()


def test_a_log_is_dropped_anywhere_and_a_bad_file_changes_nothing(visit):
    visit.foresee("status of 400")
    page = visit(view="deck")
    assert page.locator("#deck").evaluate(DROP, "60 Bear")
    expect(page.locator("#deck")).to_have_value("60 Bear")
    expect(page.locator("#dropped")).to_have_text("")
    assert page.locator("h1").evaluate(DROP, GAME.json)
    expect(page.locator("#gameLog")).to_have_value(GAME.json)
    for text, cause in (("", "empty"), ("60 Bear", "not opened")):
        assert page.locator("#output").evaluate(DROP, text)
        expect(page.locator("#dropped")).to_contain_text(cause)
        expect(page.locator("#gameLog")).to_have_value(GAME.json)
    assert page.locator("#output").evaluate(DROP, GAME.xml)
    expect(page.locator("#gameLog")).to_have_value(GAME.xml)
    press(page, "Rigged?")
    assert page.locator("#logAsk").evaluate(DROP, GAME.json)
    expect(page.locator("#log")).to_have_value(GAME.json)
