"""Reading what the page shows, sends and copies."""

import json
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.helpers.scryfall import collection

STAND_IN_CLIPBOARD = """() => {
    navigator.clipboard.writeText = async (text) => (navigator.clipboard.readText = () => text);
}"""
# Requests to one path wait in the page, until it calls release().
HOLD_BACK = """(path) => {
    const [send, released] = [fetch, new Promise((resolve) => (window.release = resolve))];
    window.fetch = async (url, options) => {
        if (String(url).startsWith(path)) await released;
        return send(url, options);
    };
}"""


def percent(chance, places=4):
    return f"{100 * chance:.{places}f}%"


def points(worth):
    return f"~{round(worth):,}"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def figures(page):
    return page.locator("#output .big")


def tick_new(page, *cards):
    """Answers the page's first question about new cards."""
    box = page.locator("#new-cards fieldset").first
    for card in cards:
        box.get_by_label(card, exact=True).check()
    box.locator("button").click()


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def sent(route):
    return json.loads(route.request.post_data or unquote(route.request.headers["x-body"]))


def stand_in_for_scryfall(visit, page, reply=collection):
    """Returns the names in each request so far. A status of None is no connection."""
    if page.context.browser.browser_type.name != "chromium":
        pytest.skip("only Chromium is started so that it cannot reach the real service")
    asked = []
    cors = {"access-control-allow-origin": "*", "access-control-allow-headers": "*"}

    def answer(route):
        if route.request.method == "OPTIONS":
            return route.fulfill(status=204, headers=cors)
        asked.append([each["name"] for each in sent(route)["identifiers"]])
        status, body = reply(sent(route))
        return route.fulfill(status=status, json=body, headers=cors) if status else route.abort()

    visit.foresee("https://api.scryfall.com/cards/collection")
    if reply is not collection:
        visit.foresee("Failed to load resource")
    page.context.route("https://api.scryfall.com/**", answer)
    return asked


def copied_link(page, within):
    """Firefox lets no test read the clipboard, so there this takes what the page gives to it."""
    if page.context.browser.browser_type.name == "firefox":
        page.evaluate(STAND_IN_CLIPBOARD)
    else:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.locator(within).get_by_role("button", name="Copy link").first.click()
    expect(page.locator(".copied")).to_have_count(1)
    return page.evaluate("navigator.clipboard.readText()")
