"""The Ask view, checked against the library."""

import shlex

from playwright.sync_api import expect

from drawodds import odds

from .reading import figures, percent

HOSTILE = "<img src=x onerror=alert(1)>"
DECK = f"4 {HOSTILE}\n12 Mountain\n12 Forest\n32 Bear"


def test_shares_fractions_and_ranges(visit):
    options = {"holds": ["me=AhKh", "board=2h7h9c3d"], "range": "you=QQ+,AKs"}
    page = visit()
    page.select_option("#game", "holdem")
    expect(page.get_by_role("button", name="A flush draw against a range")).to_be_visible()
    state = options | {"holds": "\n".join(options["holds"])}
    page = visit(game="holdem", question="equity", **state)
    shares = [percent(answer.mean) for answer in odds("holdem", "equity", **options).answers]
    expect(figures(page)).to_have_text(shares)
    expect(page.locator("#output td", has_text="1/2")).to_have_count(2)
    expect(page.locator("#output .setup")).to_contain_text("you QQ+, AKs (22 hands)")


def test_steps_by_turn(visit):
    steps = ["mulligan(count(A) >= 1, most=1)", "draw(0..2)"]
    answers = odds("poker", "count(A) >= 2", then=steps).answers
    page = visit(game="poker", question="count(A) >= 2")
    page.get_by_text("conditions and steps").click()
    page.fill("#then", "\n".join(steps))
    output = page.locator("#output")
    expect(output.locator(".chart circle")).to_have_count(3)
    expect(output.locator("tr", has_text="2 drawn")).to_contain_text(
        percent(answers[2].probability)
    )
    expect(output.locator(".setup")).to_contain_text("draw 0 to 2 cards")
    expect(output.get_by_text("Mulligans taken")).to_contain_text("0: 34.1158%, 1: 65.8842%")
    expect(output).to_contain_text(f"most ran out: {percent(answers[0].history.forced)}")


def test_a_preset_its_examples_and_the_link(visit):
    page = visit()
    expect(figures(page)).to_have_text(
        [percent(a.probability) for a in odds("doudizhu", "bombs >= 1").answers]
    )
    page.select_option("#game", "poker")
    page.get_by_role("button", name="A flush draw comes in").click()
    expect(page.locator("#output")).to_contain_text("378/1081")
    expect(visit(page.url).locator("#output")).to_contain_text("378/1081")
    page.get_by_role("button", name="A straight, by hand size").click()
    expect(page.locator("#output .chart circle")).to_have_count(9)
    page.go_back()
    expect(page.locator("#output")).to_contain_text("378/1081")


def test_a_pasted_deck_with_groups_rows_and_a_hostile_name(visit, command, tmp_path, monkeypatch):
    page = visit(game="deck")
    page.fill("#deck", DECK)
    page.get_by_role("button", name="New group").click()
    page.get_by_label("Name of the group").fill("land")
    page.get_by_label("Mountain").check()
    page.get_by_label("Forest").check()
    for _ in range(2):
        page.get_by_role("button", name="Add a row").click()
    page.get_by_label("How many").first.fill("2")
    question = f"count(land) >= 2 and count('{HOSTILE}') >= 1"
    expect(page.locator("#question")).to_have_value(question)
    fraction = str(odds(DECK, question, tag="land=Mountain,Forest").answers[0].fraction)
    expect(page.locator("#output")).to_contain_text(fraction)
    expect(page.locator("main img")).to_have_count(0)
    (tmp_path / "deck.txt").write_text(DECK)
    monkeypatch.chdir(tmp_path)
    assert fraction in command(*shlex.split(page.inner_text(".command code"))[1:])[1]


def test_a_deck_file_in_an_older_encoding(visit):
    page = visit(game="deck", question="count(闪电击)")
    file = {
        "name": "deck.txt",
        "mimeType": "text/plain",
        "buffer": "6 闪电击\n54 山脉".encode("gbk"),
    }
    page.set_input_files("input[type=file]", file)
    expect(figures(page)).to_have_text(["0.7000"])


def test_an_error_is_marked_in_the_question(visit):
    page = visit(question="bombs + rockit > 1")
    expect(page.locator("#question-error mark")).to_have_text("rockit")
    expect(page.locator("#question")).to_have_attribute("aria-invalid", "true")
    assert "400" in visit.complaints.pop()  # the browser itself logs every refused request


def test_a_simulation_closes_in_and_stops(visit, command):
    page = visit()
    page.get_by_role("button", name="Check by simulation").click()
    expect(page.locator("#check .chart circle").nth(6)).to_be_attached()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#check")).to_contain_text("Stopped.")
    line = shlex.split(page.inner_text("#check .command code"))
    assert f"landlord  {page.inner_text('#check h2')}" in command(*line[1:])[1]
