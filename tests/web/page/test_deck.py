"""The Deck view, checked against the library."""

import json
import re

import pytest
from playwright.sync_api import expect
from scipy.stats import hypergeom

from drawodds import compare
from tests.helpers.page import copied_link, percent, press, tick_new

OLD, NEW = "12 Plains\n12 Island\n36 Bear", "12 Plains\n9 Island\n35 Bear\n4 Wolf"
LANDS = {"land": ["Plains", "Island"]}
STORE = """(shelves) => Object.entries(shelves).forEach(([name, value]) =>
    localStorage.setItem(`drawodds.1.${name}`, JSON.stringify(value)))"""
# As the first release saved them, for a list with Plains, Cut Down and Opt.
RELEASED_QUESTIONS = """format = 1

[[ask]]
name = "count(removal) >= 1"
is = "count(removal) >= 1"
then = ["draw(0..2)"]
tag = { "land" = ["Plains"], "removal" = ["Cut Down"] }

[[ask]]
name = "count('Opt') >= 1"
is = "count('Opt') >= 1"
tag = { "land" = ["Plains"], "removal" = ["Cut Down"] }

[[ask]]
name = "count(removal) >= 1"
is = "count(removal) >= 1"
tag = { "land" = ["Plains"], "removal" = ["Cut Down"] }
"""


def at_least(wanted, copies, places=1):
    return percent(hypergeom.sf(wanted - 1, 60, copies, 7), places)


def row(page, name):
    return page.locator(".comparison tr", has_text=name).last.locator("td")


def cells(label, decks=(OLD, NEW), tag=LANDS, **options):
    """A row as the library has it: the one of that name, or else the last."""
    lines = compare(decks, tag=tag, **options).lines
    line = next((each for each in lines if each.name == label), lines[-1])
    points = 100 * line.differences[0]
    change = f"{points:+.1f}".replace("-", "\N{MINUS SIGN}") if points else "0"
    return [label, *(percent(answer.probability, 1) for answer in line.answers), change]


def test_two_lists_an_added_row_and_a_saved_file_on_a_phone(visit, tmp_path):
    page = visit(view="deck")
    page.set_viewport_size({"width": 320, "height": 700})
    page.fill("#deck", OLD)
    expect(page.locator("#headline")).to_contain_text("Which cards are lands?")
    tick_new(page, *LANDS["land"])
    press(page, "Copy the first list to the second")
    page.fill("#deckTwo", NEW)
    expect(page.locator("#new-cards label")).to_have_text(["Wolf"])
    tick_new(page)
    expect(page.locator("#lands")).to_contain_text("24 lands in 60 cards; 21 lands in 60 cards")
    expect(row(page, "Lands for turn 4")).to_have_text(cells("Lands for turn 4", questions="magic"))
    expect(page.locator("#output")).to_contain_text("with “Look up the cards on Scryfall”.")
    expect(page.locator("#mulligan-rule")).to_contain_text("2 to 5 lands")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320

    press(page, "Ask")
    page.select_option("#game", "deck")
    question = "count(land) >= 1 and count('Bear') >= 5"
    page.fill("#question", question)
    press(page, "Add as a row in Deck")
    page.get_by_role("link", name="Open the Deck view").click()
    name = "At least 1 × lands and at least 5 × Bear"
    added = cells(name, ask=question)
    expect(row(page, "Bear")).to_have_text(added)
    expect(row(visit(copied_link(page, "#output")), "Bear")).to_have_text(added)

    with page.expect_download() as download:
        press(page, "Save the questions")
    download.value.save_as(saved := tmp_path / "questions.toml")
    assert cells(name, tag=None, questions=saved) == added
    page.get_by_label(f"Remove {name}").click()
    expect(page.locator(".comparison tr", has_text="Bear")).to_have_count(0)
    page.locator("input[type=file]").last.set_input_files(saved)
    expect(row(page, "Bear")).to_have_text(added)
    page.reload()
    expect(row(page, "Bear")).to_have_text(added)


@pytest.mark.parametrize("name", ["Lands", "地"])
def test_a_released_link_follows_the_lists(visit, name):
    """Its row holds a copy of the groups, from when the first list was the only one."""
    first, second = "24 Swamp\n4 Cut Down\n32 Bear", "22 Swamp\n4 Cave\n4 Murder\n30 Bear"
    groups = {name: ["Swamp"], "removal": ["Cut Down"]}
    rows = [
        {"name": question, "is": question, "tag": groups}
        for question in (f"count({name}) >= 3", "count(removal) >= 1")
    ]
    ticks = [[group, cards, id] for id, (group, cards) in enumerate(groups.items(), 1)]
    state = {"deckOneGroups": json.dumps(ticks), "deckRows": json.dumps(rows)}
    page = visit(view="deck", deckOne=first, deckTwo=second, **state)
    expect(page.locator("#new-cards legend")).to_have_count(2)
    expect(page.locator(".comparison")).to_have_count(0)
    tick_new(page, "Cave")
    tick_new(page, "Murder")
    lands = expect(row(page, f"At least 3 × {name}"))
    removal = expect(row(page, "At least 1 × removal"))
    lands.to_contain_text([at_least(3, 24), at_least(3, 26), "+7.3"])
    removal.to_contain_text([at_least(1, 4), at_least(1, 4), "0"])

    page.fill("#deckTwo", "26 Cave\n34 Bear")
    removal.to_contain_text([at_least(1, 4), "0.0%"])
    page.fill("#deck", "23 Cave\n37 Bear")
    lands.to_contain_text([at_least(3, 23), at_least(3, 26)])
    removal.to_contain_text(["0.0%", "0.0%"])
    page.fill("#deck", "4 Swamp\n20 Forest\n36 Elf")
    expect(page.locator("#headline")).to_contain_text("Which cards are lands?")
    expect(page.locator("#new-cards fieldset").first.locator("label")).to_have_text(
        ["Forest", "Elf"]
    )


def test_released_work_and_saved_questions_open_with_another_deck(visit, tmp_path):
    visit.foresee("status of 400")
    shared = {"deck": "24 Swamp\n4 Murder\n32 Bear", "deckGroups": '[["land",["Swamp"],1]]'}
    work = {"now": {"deckTwo": "", "deckQuestions": "", "deckFile": "", "deckRows": "", **shared}}
    page = visit()
    page.evaluate(STORE, {"deck": work | {"earlier": []}, "shared": shared})
    press(page, "Deck")
    expect(page.locator("#lands")).to_have_text("24 lands in 60 cards")
    (file := tmp_path / "questions.toml").write_text(RELEASED_QUESTIONS)
    page.locator("input[type=file]").last.set_input_files(file)
    expect(page.locator("#headline")).to_contain_text("Which new cards belong in “removal”?")
    tick_new(page, "Murder")
    expect(row(page, "At least 1 × removal: turn 1")).to_contain_text([at_least(1, 4)])
    expect(row(page, "At least 1 × removal (2)")).to_contain_text([at_least(1, 4)])
    expect(page.locator("#output .error")).to_contain_text("left out (At least 1 × Opt)")


def test_a_row_keeps_its_group_through_a_new_name_and_a_cut_card(visit):
    visit.foresee("status of 400")  # Ask opens on its own question, which has the old name
    groups = '[["land",["Plains","Island"],1],["big",["Bear"],2]]'
    page = visit(game="deck", deck=OLD, groups=groups, question="count(big) + count(Plains) >= 5")
    press(page, "Add as a row in Deck")
    press(page, "Deck")
    page.get_by_label("Name of the row").fill("Threats")
    page.get_by_label("Name of the group").last.fill("large")
    expect(row(page, "Threats")).to_contain_text([at_least(5, 48)])
    page.fill("#deck", "24 Island\n36 Bear")
    expect(row(page, "Threats")).to_contain_text([at_least(5, 36)])
    press(page, "Ask")
    page.fill("#question", "count('land') >= 3")
    page.fill("#deck", "20 Island\n5 Cave\n35 Bear")
    expect(page.locator("#headline")).to_contain_text("Which cards are lands?")
    tick_new(page, "Cave")
    expect(page.locator("#headline")).to_contain_text(at_least(3, 25, 4))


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
