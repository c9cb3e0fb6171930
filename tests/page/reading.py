"""Reading what the page shows."""


def percent(chance, places=4):
    return f"{100 * chance:.{places}f}%"


def figures(page):
    return page.locator("#output .big")
