"""The Deck view, checked against the library."""

import re

from playwright.sync_api import expect

from drawodds import compare
from tests.helpers.page import copied_link, percent, press

OLD, NEW = "12 Plains\n12 Island\n36 Bear", "12 Plains\n9 Island\n35 Bear\n4 Wolf"
LANDS = {"land": ["Plains", "Island"]}


def row(page, name):
    return page.locator(".comparison tr", has_text=name).last.locator("td")


def cells(name, **options):
    (line,) = (
        each for each in compare([OLD, NEW], tag=LANDS, **options).lines if each.name == name
    )
    change = f"{100 * line.differences[0]:+.1f}".replace("-", "\N{MINUS SIGN}")
    return [name, *(percent(answer.probability, 1) for answer in line.answers), change]


def test_two_lists_an_added_row_and_a_saved_file_on_a_phone(visit, tmp_path):
    page = visit(view="deck")
    page.set_viewport_size({"width": 320, "height": 700})
    page.fill("#deck", OLD)
    expect(page.locator("#headline")).to_have_text("Tick the lands to begin.")
    for land in LANDS["land"]:
        page.get_by_label(land, exact=True).check()
    press(page, "Copy the first list to the second")
    page.fill("#deckTwo", NEW)
    expect(page.locator("#lands")).to_contain_text("24 lands in 60 cards; 21 lands in 60 cards")
    expect(row(page, "Lands for turn 4")).to_have_text(cells("Lands for turn 4", questions="magic"))
    expect(page.locator("#output")).to_contain_text("for want of card facts")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320

    press(page, "Ask")
    page.select_option("#game", "deck")
    question = "count(land) >= 1 and count('Bear') >= 5"
    page.fill("#question", question)
    press(page, "Add as a row in Deck")
    page.get_by_role("link", name="Open the Deck view").click()
    added = cells(question, ask=question)
    expect(row(page, "Bear")).to_have_text(added)
    expect(row(visit(copied_link(page, "#output")), "Bear")).to_have_text(added)

    with page.expect_download() as download:
        press(page, "Save the questions")
    download.value.save_as(saved := tmp_path / "questions.toml")
    assert cells(question, questions=saved) == added
    page.get_by_label(f"Remove {question}").click()
    expect(page.locator(".comparison tr", has_text="Bear")).to_have_count(0)
    page.locator("input[type=file]").last.set_input_files(saved)
    expect(row(page, "Bear")).to_have_text(added)
    page.reload()
    expect(row(page, "Bear")).to_have_text(added)


def test_a_slip_is_shown_at_its_list_or_names_its_key(visit):
    visit.foresee("status of 400")
    file = 'format = 1\n[[ask]]\nis = "count(Wolf) >= 1"\nthne = ["draw(1)"]'
    page = visit(
        view="deck", deckOne=OLD, deckTwo="4 Wolf\n-3 Bear", deckQuestions="file", deckFile=file
    )
    expect(page.locator("#deckTwo-error")).to_contain_text("line 2")
    page.fill("#deckTwo", NEW)
    expect(page.locator("#output")).to_contain_text("ask[1].thne")
    page.fill("#deckFile", file.replace("thne", "then"))
    expect(page.locator("#headline")).to_have_text(re.compile("0.0% → 44.5%"))


def test_how_many_lands_starts_from_what_the_question_counts(visit):
    page = visit(game="deck")
    page.fill("#deck", "12 Plains #land\n12 Island #land\n20 Bear\n16 Wolf")
    page.fill("#question", "count(land) >= 3")
    page.get_by_label("By turn").fill("3")
    expect(page.locator("#headline")).to_contain_text("turn 3")
    page.get_by_label("Find the fewest copies").check()
    expect(page.locator("#headline")).to_contain_text("29 × land")
    expect(page.locator("#output")).to_contain_text("The list has 24 land in 60 cards.")
