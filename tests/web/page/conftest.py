"""A real browser on the page."""

import os
import shutil
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = (
    os.environ.get("DRAWODDS_BROWSER")
    or shutil.which("chromium")
    or shutil.which("chromium-browser")
)
# Firefox tells a route nothing of a request's body, so there a header repeats it.
REPEAT_BODY = """{
    const send = fetch;
    window.fetch = (url, { headers, ...rest } = {}) => {
        const body = rest.body?.length < 4000 && { "x-body": encodeURIComponent(rest.body) };
        return send(url, { ...rest, headers: { ...headers, ...body } });
    };
}"""
NO_SCRYFALL = "--host-resolver-rules=MAP api.scryfall.com ~NOTFOUND"
expect.set_options(timeout=90_000)  # the first answer may wait for a compile


@pytest.fixture(scope="module")
def browser():
    if not BROWSER:
        pytest.skip("no Chromium found: install it, or set DRAWODDS_BROWSER to a browser's path")
    with sync_playwright() as playwright:
        if "firefox" in Path(BROWSER).name:  # an ordinary one, driven by WebDriver BiDi
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=BROWSER)
        else:
            yield playwright.chromium.launch(executable_path=BROWSER, args=[NO_SCRYFALL])


@pytest.fixture
def visit(browser, server):
    """Opens the page. Afterwards its console must be empty, and no other host was asked."""
    context = browser.new_context(locale="en-GB")
    if browser.browser_type.name == "firefox":
        context.add_init_script(REPEAT_BODY)
    complaints, foreseen, statuses = [], [], []
    context.on("response", lambda response: statuses.append(response.status))
    context.on("console", lambda message: complaints.append(message.text))
    context.on("weberror", lambda error: complaints.append(str(error.error)))
    context.on("dialog", lambda dialog: complaints.append(dialog.message))
    context.on("request", lambda r: r.url.startswith(server.address) or complaints.append(r.url))

    def open_page(address=None, **state):
        page = context.new_page()
        page.goto(address or f"{server.address}/#{urlencode(state)}")
        return page

    # Chromium logs a failed request some time after the page hears, so tests name theirs ahead.
    open_page.foresee = foreseen.append
    open_page.statuses = statuses
    yield open_page
    context.close()
    assert [text for text in complaints if not any(part in text for part in foreseen)] == []
