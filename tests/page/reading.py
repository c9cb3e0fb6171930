"""Reading what the page shows, sends and copies."""

import json
from urllib.parse import unquote

from playwright.sync_api import expect


def percent(chance, places=4):
    return f"{100 * chance:.{places}f}%"


def figures(page):
    return page.locator("#output .big")


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def sent(route):
    return json.loads(route.request.post_data or unquote(route.request.headers["x-body"]))


def copied_link(page, within):
    """Browsers differ in who may read the clipboard, so this takes what the page gives to it."""
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => (window.copy = text) }")
    page.locator(within).get_by_role("button", name="Copy link").first.click()
    expect(page.locator(".copied")).to_have_count(1)
    return page.evaluate("window.copy")
