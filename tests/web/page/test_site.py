"""The static site, under a sub-path of a plain file server. DRAWODDS_SITE names a built one."""

import json
import os
import re
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from drawodds import deal, odds, play
from drawodds.site.__main__ import build
from drawodds.site.samples import SAMPLES
from drawodds.web.jobs import Job, run_job
from tests.helpers.files import ROOT
from tests.helpers.page import copied_link, percent, press, stand_in_for_scryfall
from tests.helpers.site import send, serving

SITE = os.environ.get("DRAWODDS_SITE")
FACTS, BURN = ROOT / "examples/burn-facts.csv", (ROOT / "examples/burn.txt").read_text()
HAND = "222567m34p33667s1z"
BOMBS = {"game": "doudizhu", "question": "bombs >= 1"}
ENDLESS = BOMBS | {"trials": 10**15}
IS_KEPT = "navigator.serviceWorker.ready.then(() => true)"

pytestmark = pytest.mark.skipif(not SITE, reason="run make site, and set DRAWODDS_SITE=site")


@pytest.fixture
def server(tmp_path):
    shutil.copytree(SITE, tmp_path / "drawodds")
    with serving(tmp_path) as files:
        yield files


@pytest.fixture
def enter(visit, server):
    return lambda **state: visit(f"{server.address}/drawodds/#{urlencode(state)}")


def headline(page):
    return expect(page.locator("#headline"))


def near(value):
    if isinstance(value, dict):
        return {key: near(part) for key, part in value.items()}
    if isinstance(value, list):
        return list(map(near, value))
    return pytest.approx(value, rel=1e-9, abs=1e-12) if isinstance(value, float) else value


def test_every_kernel_gives_the_native_answer(enter):
    page = enter()
    slip = Job("/api/odds", {"game": "斗地主", "question": "炸弹 >= 1 and 炸"})
    steps = Job("/api/odds", {"game": "a=9,b=30", "question": "has(a)", "then": "mulligan(best)"})
    for job in (*SAMPLES, slip, steps):
        status, body = run_job(job)
        native = {"ok": status == 200, "data": json.loads(json.dumps(body))}
        assert send(page, job.path, job.arguments) == near(native), job.arguments


def test_each_view_does_its_job_offline_after_one_visit(visit, enter, server):
    visit.foresee("status of 503")
    page = enter()
    headline(page).to_contain_text("landlord 30.3686%")
    assert not re.search("numpy|mpmath|cards-", " ".join(server.asked))
    page.evaluate(IS_KEPT)
    page.close()
    server.asked.clear()
    server.broken.append("/")

    page = enter()
    page.set_viewport_size({"width": 375, "height": 800})
    press(page, "Check by simulation")
    expect(page.locator("#compared")).to_contain_text("95% interval")
    press(page, "Dou Dizhu")
    for rank in "X222AKQJT98877665544":
        page.click(f"[data-key=add-{rank}]")
    headline(page).to_contain_text("10.26%")
    press(page, "Mahjong")
    page.select_option("#rules", "riichi")
    page.fill("#hand", HAND)
    headline(page).to_contain_text(f"~{play('riichi', HAND).discards[0].points:,.0f} points")
    assert copied_link(page, "main").startswith(f"{server.address}/drawodds/#view=mahjong")
    press(page, "Deck")
    page.fill("#deck", "24 land\n36 other")
    expect(page.locator(".comparison")).to_contain_text("84.4%")
    press(page, "Rigged?")
    deals = deal("doudizhu", count=30, seed=1).deals
    page.fill("#log", "\n".join(" | ".join(each.values()) for each in deals))
    headline(page).to_have_text("No evidence of bias in these 30 deals.")
    press(page, "中文")
    expect(page.locator("nav")).to_contain_text("斗地主")
    page.click("footer a")
    expect(page.locator("body")).to_contain_text("Mozilla Public License")
    assert set(server.asked) <= {"/drawodds/service-worker.js", "/favicon.ico"}


def test_cards_are_looked_up_from_the_browser_and_kept(visit, enter):
    page = enter(view="deck", deckOne="12 Plains\n12 Island\n18 Squire\n18 Flood")
    asked = stand_in_for_scryfall(visit, page)
    press(page, "Look up the cards on Scryfall")
    for _ in range(2):
        expect(page.locator("#output .verdict")).to_contain_text("Hardest spell: Flood")
        page.reload()
    assert asked == [["Plains", "Island", "Squire", "Flood"]]


@pytest.mark.parametrize("part", ["pyodide.asm.wasm", "python_stdlib", "drawodds-", "numpy"])
def test_the_page_is_usable_through_a_failed_download(visit, enter, server, part):
    visit.foresee("status of 503")
    server.broken.append(part)
    page = enter(view="mahjong", hand=HAND)
    expect(page.locator("#loading")).to_contain_text("A download failed")
    page.fill("#draws", "5")
    expect(page.locator("#loading")).to_contain_text("A download failed")
    server.broken.clear()
    with page.expect_response(re.compile(part)):
        page.evaluate("document.querySelector('#loading button')?.click()")
    best = play("mahjong", HAND, draws=5).discards[0]
    headline(page).to_contain_text(percent(best.win_by[-1], 2))
    expect(page.locator("#loading")).to_be_hidden()


@pytest.mark.parametrize("can_pause", [True, False])
def test_slow_work_holds_nothing_up_and_stops(enter, tmp_path, can_pause):
    if not can_pause:  # as in a browser that cannot suspend WebAssembly
        (worker,) = tmp_path.glob("drawodds/static-*/site/worker.js")
        worker.write_text("delete WebAssembly.Suspending;\n" + worker.read_text())
    page = enter()
    headline(page).to_contain_text("30.3686%")
    send(page, "/api/simulate", BOMBS | {"trials": 1})
    first = page.workers[0]
    page.evaluate(
        """async (body) => {
            const { send } = await import(new URL("transport.js", document.scripts[0].src));
            window.slow = new AbortController();
            send("/api/simulate", "lang=en", body, slow.signal);
        }""",
        json.dumps(ENDLESS),
    )
    page.fill("#question", "rocket")
    headline(page).to_contain_text(percent(odds("doudizhu", "rocket").answers[0].probability))
    page.evaluate("slow.abort()")
    assert send(page, "/api/simulate", BOMBS | {"trials": 1000})["data"]["dealt"] == 1000
    while first in page.workers and not can_pause:  # the browser takes its time to end one
        assert page.evaluate("performance.now()") < 120_000
    assert (first in page.workers) == can_pause


@pytest.mark.parametrize(
    "breakage",
    [
        "WebAssembly.Suspending = function () { throw new TypeError('no suspending') }",
        "WebAssembly.promising = () => () => { throw new TypeError('no suspending') }",
        "WebAssembly.promising = () => async () => { throw new TypeError('no suspending') }",
    ],
)
def test_a_browser_that_throws_on_suspending_gets_its_answers(visit, enter, tmp_path, breakage):
    visit.foresee("")  # Pyodide reports its end at length
    (worker,) = tmp_path.glob("drawodds/static-*/site/worker.js")
    worker.write_text(f"{breakage};\n{worker.read_text()}")
    page = enter()
    headline(page).to_contain_text("30.3686%")
    assert send(page, "/api/simulate", BOMBS | {"trials": 1000})["data"]["dealt"] == 1000


def test_what_passes_the_memory_takes_fewer_detours_or_is_refused(enter):
    page = enter()
    far = {"game": "riichi", "hand": "147m258p369s12345z"}
    assert send(page, "/api/play", far)["data"]["discards"]
    assert "memory" in send(page, "/api/play", far | {"detours": 2})["data"]["error"]
    too_long = {"game": "poker", "log": "AhKh\n" * 300_000}
    assert "1 MB" in send(page, "/api/audit", too_long)["data"]["error"]
    assert send(page, "/api/odds", BOMBS)["ok"]


def test_a_question_that_breaks_python_costs_only_its_worker(visit, enter):
    visit.foresee("")  # Pyodide reports its end at length
    page = enter()
    assert (
        "nested" in send(page, "/api/odds", BOMBS | {"question": "-" * 3900 + "1"})["data"]["error"]
    )
    assert send(page, "/api/odds", BOMBS)["ok"]


def test_a_new_build_replaces_the_old_and_keeps_the_work(enter, server, tmp_path):
    build(tmp_path / "drawodds", "", ROOT / ".site_cache")
    page = enter(game="deck")
    page.fill("#deck", BURN)
    page.fill("#question", "count(land) >= 2")
    page.keyboard.press("Enter")
    expect(page.locator("mark").first).to_have_text("land")
    page.evaluate(IS_KEPT)
    old = page.evaluate("caches.keys()")

    build(tmp_path / "drawodds", str(FACTS), ROOT / ".site_cache")
    server.asked.clear()
    page.evaluate(
        """async () => {
            const { serviceWorker } = navigator;
            const changed = new Promise((resolve) => (serviceWorker.oncontrollerchange = resolve));
            await (await serviceWorker.ready).update();
            await changed;
        }"""
    )
    assert not re.search("pyodide|numpy", " ".join(server.asked))
    server.broken.append("/")
    assert send(page, "/api/simulate", BOMBS | {"trials": 10})["ok"]  # the open tab goes on
    page.reload()
    lands = odds(ROOT / "examples/burn.txt", "count(land) >= 2", cards=FACTS).probability
    headline(page).to_contain_text(percent(lands))
    while len(kept := page.evaluate("caches.keys()")) > 1:
        assert page.evaluate("performance.now()") < 60_000
    assert kept != old
