"""Reading what the page shows, sends and copies."""

import json
from urllib.parse import unquote

from playwright.sync_api import expect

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


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def figures(page):
    return page.locator("#output .big")


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def sent(route):
    return json.loads(route.request.post_data or unquote(route.request.headers["x-body"]))


def copied_link(page, within):
    """Firefox lets no test read the clipboard, so there this takes what the page gives to it."""
    if page.context.browser.browser_type.name == "firefox":
        page.evaluate(STAND_IN_CLIPBOARD)
    else:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.locator(within).get_by_role("button", name="Copy link").first.click()
    expect(page.locator(".copied")).to_have_count(1)
    return page.evaluate("navigator.clipboard.readText()")
