"""Reading what the page shows."""

from playwright.sync_api import expect


def percent(chance, places=4):
    return f"{100 * chance:.{places}f}%"


def figures(page):
    return page.locator("#output .big")


def copied_link(page, within):
    """Browsers differ in who may read the clipboard, so this takes what the page gives to it."""
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => (window.copy = text) }")
    page.locator(within).get_by_role("button", name="Copy link").first.click()
    expect(page.locator(".copied")).to_have_count(1)
    return page.evaluate("window.copy")
