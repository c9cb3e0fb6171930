"""A built site in Chromium, beside the native product on one core: `static_site.py [FOLDER]`."""

import gzip
import os
import shutil
import sys
import time
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from dealt_hands import dealt
from measure import interleaved, table
from playwright.sync_api import sync_playwright

from drawodds.site import downloads
from drawodds.web.jobs import Job, run_job

sys.path.append(str(Path(__file__).parents[1]))
from tests.helpers.site import send, serving

ROUNDS, HANDS = 7, 50
WARM = {
    "`play mahjong 234578m1689p357s1z`": Job(
        "/api/play", {"game": "mahjong", "hand": "234578m1689p357s1z"}
    ),
    "`play riichi 234578m1689p357s1z`": Job(
        "/api/play", {"game": "riichi", "hand": "234578m1689p357s1z"}
    ),
    "`solve doudizhu 33456778899TJQKKAA2X`": Job(
        "/api/solve", {"game": "doudizhu", "hands": ["33456778899TJQKKAA2X"]}
    ),
    "50 million simulated deals for bombs": Job(
        "/api/simulate",
        {"game": "doudizhu", "question": "bombs >= 1", "trials": 5 * 10**7, "threads": 1},
    ),
}
ANSWERED = """() => document.querySelector("#output .big") && performance.now()"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
loadPyodide().then(() => postMessage(0));"""
BARE_PAGE = """<script>
new Worker("worker.js", { type: "module" }).onmessage = () => (self.started = performance.now());
</script>"""
# Python's memory never shrinks, and it grows through this one function.
WATCH_MEMORY = """() => {
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (pages) {
        self.memory = this;
        return grow.call(this, pages);
    };
}"""


@cache
def compressed(file):
    return len(gzip.compress(file.read_bytes(), 6)) if file.is_file() else 0


def seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def first_visit(page, server, root):
    def megabytes():
        return f"{sum(compressed(root / path[1:]) for path in set(server.asked)) / 1e6:.1f} MB"

    page.goto(f"{server.address}/site/index.html")
    page.wait_for_function(ANSWERED)
    before = megabytes()
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    table(["Download before the first answer", "In all"], [[before, megabytes()]])


def later_visit(context, address):
    def until(path, condition):
        with context.new_page() as page:
            page.goto(address + path)
            return page.wait_for_function(condition).json_value() / 1000

    ours, bare = (
        partial(until, "/site/", ANSWERED),
        partial(until, "/bare/package/", "self.started"),
    )
    bare()
    took = interleaved({"ours": ours, "bare": bare}, ROUNDS)
    row = [f"{took['ours']:.2f} s", f"{took['bare']:.2f} s", f"{took['ours'] / took['bare']:.2f}"]
    table(["First answer on a later visit", "A bare Pyodide's start", "Ratio"], [row])


def warm_work(page):
    rows = []
    for name, job in WARM.items():
        rivals = {
            "site": partial(seconds, send, page, job.path, job.arguments),
            "native": partial(seconds, run_job, job),
        }
        interleaved(rivals, 2)
        site, native = interleaved(rivals, ROUNDS).values()
        rows.append([name, f"{site:.2f} s", f"{native:.2f} s", f"{site / native:.2f}"])
    table(["Warm work", "Site", "Native", "Ratio"], rows)


def memory(page):
    while len(page.workers) < 2:
        page.wait_for_timeout(100)
    page.workers[0].evaluate(WATCH_MEMORY)
    fewer = 0
    for hand in dealt("riichi", HANDS):
        job = Job("/api/play", {"game": "riichi", "hand": "".join(hand.elements())})
        site, native = send(page, job.path, job.arguments)["data"], run_job(job)[1]
        fewer += site.get("detours") != native.get("detours")
    held = page.workers[0].evaluate("self.memory.buffer.byteLength")
    started = psutil.Process().children(recursive=True)
    tab = max(peak_bytes(each) for each in started if "--type=renderer" in str(each.cmdline()))
    row = [f"{held / 1e6:.0f} MB", f"{tab / 1e6:.0f} MB", fewer]
    table(["Python's memory", "The whole tab's peak", "Hands with fewer detours"], [row])


def peak_bytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return 1024 * int(status.partition("VmHWM:")[2].split()[0])


def main(folder="site"):
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with TemporaryDirectory() as name, serving(name) as server, sync_playwright() as playwright:
        root = Path(name)
        shutil.copytree(folder, root / "site")
        bare = downloads.unpack(downloads.PYODIDE, Path(".site_cache"), root / "bare")
        (bare / "index.html").write_text(BARE_PAGE)
        (bare / "worker.js").write_text(BARE_WORKER)
        browser = os.environ.get("DRAWODDS_BROWSER") or shutil.which("chromium")
        context = playwright.chromium.launch_persistent_context(
            root / "profile", executable_path=browser
        )
        with context.new_page() as page:
            first_visit(page, server, root)
        later_visit(context, server.address)
        for part in (warm_work, memory):
            with context.new_page() as page:
                page.goto(f"{server.address}/site/")
                part(page)
        context.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
