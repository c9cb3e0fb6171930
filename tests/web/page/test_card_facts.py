"""Card facts on the page. A route stands in for Scryfall, so no request leaves the browser."""

import gzip
import json

import pytest
from playwright.sync_api import expect

from drawodds import compare
from tests.helpers.magic import write_facts
from tests.helpers.page import percent, press, stand_in_for_scryfall, tick_new
from tests.helpers.scryfall import CARDS

FIRST = "10 Plains\n14 Island\n16 Squire\n4 Up // Away\n16 Flood"
SECOND = "14 Plains\n6 Island\n4 Ford\n16 Squire\n4 Owl\n16 Flood"
LOOK_UP = "Look up the cards on Scryfall"
DROP = """(node, [name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    node.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
}"""


def test_from_two_pasted_lists_to_the_hardest_spell_on_a_phone(visit, tmp_path):
    page = visit(view="deck")
    asked = stand_in_for_scryfall(visit, page)
    page.set_viewport_size({"width": 360, "height": 700})
    page.fill("#deck", FIRST)
    page.get_by_text("A second list, to compare").click()
    page.fill("#deckTwo", SECOND)
    expect(page.locator("#new-cards")).to_contain_text("Ford")
    assert asked == []
    press(page, LOOK_UP)

    table = compare([FIRST, SECOND], questions="magic", cards=write_facts(tmp_path / "c", CARDS))
    line = next(each for each in table.lines if each.card == "Flood")
    chances = " → ".join(percent(answer.probability, 1) for answer in line.answers)
    hardest = expect(page.locator("#output .verdict"))
    hardest.to_have_text(f"Hardest spell: Flood. Mana on curve: {chances}")
    assert asked == [["Plains", "Island", "Squire", "Up", "Flood", "Ford", "Owl"]]
    assert "--cards scryfall" in page.text_content(".command code")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.reload()
    press(page, "中文")
    hardest.to_contain_text(chances)
    press(page, "English")

    page.fill("#deckTwo", SECOND.replace("Ford", "Unheard Glade"))
    expect(page.locator("#new-cards label")).to_have_text(["Unheard Glade"])
    tick_new(page, "Unheard Glade")
    expect(page.locator("#lands")).to_have_text("24 lands in 60 cards; 24 lands in 60 cards")
    hardest.to_contain_text("Flood")
    expect(page.locator("#output tr", has_text="Lands for turn 4").locator("td").last).to_have_text(
        "0"
    )
    assert len(asked) == 1


@pytest.mark.parametrize(
    ("status", "cause"), [(None, "cannot be reached"), (503, "status 503"), (429, "30 seconds")]
)
def test_offline_or_refused_it_says_so_and_keeps_the_ticks(visit, status, cause):
    page = visit(view="deck", deckOne=FIRST, deckTwo=FIRST.replace("10", "9").replace("14", "15"))
    stand_in_for_scryfall(visit, page, lambda _: (status, {}))
    tick_new(page, "Plains", "Island")
    press(page, LOOK_UP)
    expect(page.locator("#facts .error")).to_contain_text(cause)
    expect(page.locator("#lands")).to_contain_text("24 lands in 60 cards")
    expect(page.locator("#headline")).to_contain_text("Colours are not compared yet")


def test_a_long_list_goes_in_batches_and_facts_add_a_missed_land(visit):
    deck = "10 Plains\n10 Island\n" + "".join(f"1 Spell {number}\n" for number in range(80))
    groups = '[["land",["Plains"],1]]'
    page = visit(game="deck", deck=deck + "Commander: none", groups=groups, question="count(land)")
    asked = stand_in_for_scryfall(visit, page)
    expect(page.locator("#headline")).to_have_text("mean 0.7000")
    press(page, LOOK_UP)
    expect(page.locator("#headline")).to_have_text("mean 1.4000")
    assert list(map(len, asked)) == [75, 7]


def test_a_dropped_file_of_facts(visit):
    visit.foresee("status of 400")
    page = visit(view="deck", deckOne=FIRST)
    facts = page.locator("#facts")
    atomic = {"data": {"Plains": [{"name": "Plains", "type": "Basic Land", "manaValue": 0}]}}
    lines = "\n".join(map(json.dumps, CARDS)).encode()
    for name, data, outcome in [
        ("cut.json", json.dumps(CARDS)[:99].encode(), "whole JSON"),
        ("other.csv", b"Name,Tags\nBear,creature", "none of these cards"),
        ("notes.txt", b"buy sleeves", "not a file of card facts"),
        ("atomic.json", json.dumps(atomic).encode(), "No facts yet: Island"),
        ("mine.csv", b"Name,Tags\nIsland,land", "No facts yet: Plains"),
        ("oracle.jsonl.gz", gzip.compress(lines), "All 5 cards have facts"),
    ]:
        facts.evaluate(DROP, [name, list(data)])
        expect(facts).to_contain_text(outcome)
    expect(page.locator("#output .verdict")).to_contain_text("Hardest spell: Flood")
    press(page, "Forget the facts")
    expect(page.locator("#headline")).to_contain_text("Which cards are lands?")
