"""The Ask view, checked against the library."""

import json
import re
import shlex

import pytest
from playwright.sync_api import expect

from drawodds import odds
from drawodds.games.presets import PRESETS
from drawodds.web.jobs import Job, run_job
from tests.helpers.files import ROOT
from tests.helpers.page import copied_link, figures, percent, press, sent

HOSTILE = "<img src=x onerror=alert(1)>"
DECK = f"4 {HOSTILE}\n12 Mountain\n12 Forest\n32 Bear"
EXAMPLES = ROOT / "examples"
BURN = (EXAMPLES / "burn.txt").read_text()
LANDS = ["Mountain", "Sacred Foundry"]
PHONE = {"width": 360, "height": 700}


def chance(question, game=BURN, **options):
    return percent(odds(game, question, **options).answers[-1].probability)


def with_lands(visit, **state):
    """The burn deck, as a released link gives it, with one group."""
    return visit(game="deck", deck=BURN, groups=json.dumps([["lands", LANDS]]), **state)


def add_row(page, count, label):
    press(page, "Add a row")
    page.get_by_label("How many").last.fill(str(count))
    page.get_by_label("Of which cards").last.select_option(label=label)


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
    expect(page).to_have_url(re.compile("holds="))  # the address follows after a pause
    expect(visit(page.url).locator("#output")).to_contain_text("378/1081")
    page.get_by_role("button", name="A straight, by hand size").click()
    expect(page.locator("#output .chart circle")).to_have_count(9)
    page.click("#undo")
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
    assert fraction in command(*shlex.split(page.text_content(".command code"))[1:])[1]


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
    visit.foresee("status of 400")
    page = visit(question="bombs + rockit > 1")
    expect(page.locator("#question-error mark")).to_have_text("rockit")
    expect(page.locator("#question")).to_have_attribute("aria-invalid", "true")
    assert visit.statuses.count(400) == 1


def test_a_simulation_closes_in_and_stops(visit, command):
    page = visit()
    page.get_by_role("button", name="Check by simulation").click()
    expect(page.locator("#check .chart circle").nth(6)).to_be_attached()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#check")).to_contain_text("Stopped.")
    line = shlex.split(page.text_content("#check .command code"))
    again = json.loads(command(*line[1:], "--json")[1])["answers"][0]["probability"]
    assert float(page.inner_text("#check h2")[:-1]) == pytest.approx(100 * again, abs=1e-4)
    exact = chance("landlord.bombs >= 1", "doudizhu")
    expect(page.locator("#compared")).to_contain_text(re.compile(f"95% interval.*{exact}"))
    again = visit(copied_link(page, "#check"))
    expect(again.locator("#check .command code")).to_have_text(
        page.text_content("#check .command code")
    )
    expect(again.locator("#check h2")).to_have_text(page.inner_text("#check h2"))


def test_rows_and_groups_outlast_everything(visit):
    visit.foresee("status of 400")
    page = with_lands(visit)
    expect(page.locator("#deck-summary")).to_contain_text(re.compile("60 cards.*3 Smash to"))
    add_row(page, 2, "lands")
    add_row(page, 1, "Goblin Guide")
    expected = chance("count(x) >= 2 and count(goblin_guide) >= 1", tag={"x": LANDS})

    def is_whole():
        expect(page.locator("#headline")).to_contain_text(expected)
        expect(page.locator(".builder-row")).to_have_count(2)

    is_whole()
    page.reload()
    is_whole()
    for away, back in [("中文", "English"), ("Dou Dizhu", "Ask")]:
        press(page, away)
        press(page, back)
        is_whole()
    for name in ["2-drops", "2费", "if", "my ♥"]:
        page.get_by_label("Name of the group").fill(name)
        is_whole()
    page.fill("#deck", BURN.replace("Goblin Guide", "Goblin Guid"))
    expect(page.locator("#row1-error")).to_contain_text("Goblin Guide")
    expect(figures(page)).to_have_count(0)
    page.fill("#deck", "99999999 Mountain")
    expect(page.locator("#deck-error .error")).to_be_visible()
    page.fill("#deck", BURN)
    is_whole()
    page.select_option("#game", "bridge")
    assert not re.search("Mountain|Goblin", copied_link(page, "#output"))
    page.reload()
    page.select_option("#game", "deck")
    is_whole()
    press(page, "Remove my ♥")
    press(page, "New group")
    expect(page.locator("#row0-error")).to_contain_text("removed group")
    press(page, "Undo")
    press(page, "Undo")
    is_whole()


def test_a_row_leaves_a_typed_question_alone(visit):
    page = with_lands(visit, question="count(lands) == 3")
    add_row(page, 1, "#burn")
    expect(figures(page)).to_have_text([chance("count(burn) >= 1")])
    expect(page.locator("#question")).to_have_value("count(lands) == 3")
    page.select_option("#use", label="The typed question, not the rows")
    expect(figures(page)).to_have_text([chance("count(x) == 3", tag={"x": LANDS})])


def test_a_name_that_clashes_is_refused_at_its_group(visit):
    page = with_lands(visit, question="count(mountain) >= 1")
    press(page, "New group")
    page.get_by_label("Goblin Guide").last.check()
    for name, cause in [("LANDS", "Another group"), ("mountain", "card's"), ("burn", "means")]:
        page.get_by_label("Name of the group").last.fill(name)
        expect(page.locator("#group1-error")).to_contain_text(cause)
        expect(page.locator("#headline")).to_contain_text(cause)
        expect(figures(page)).to_have_count(0)


def test_the_same_file_is_read_again(visit, tmp_path):
    page = visit(game="deck", question="count(Bolt)")
    file = tmp_path / "deck.txt"
    for copies, mean in [(6, "0.7000"), (12, "1.4000")]:
        file.write_text(f"{copies} Bolt\n{60 - copies} Mountain")
        page.set_input_files("input[type=file]", file)
        expect(figures(page)).to_have_text([mean])
        expect(page.locator("input[type=file]").first).to_have_value("")


def test_a_deck_builders_job_on_a_phone(visit, monkeypatch):
    monkeypatch.setenv("DRAWODDS_CARDS", str(EXAMPLES / "burn-facts.csv"))

    def with_card_data(route):
        path = re.search(r"/(api|page)/\w+", route.request.url)[0]
        status, body = run_job(Job(path, sent(route), fields={}))
        route.fulfill(status=status, json=body)

    page = visit(game="deck")
    page.set_viewport_size(PHONE)
    page.route(re.compile("/api/odds|/page/game"), with_card_data)
    page.fill("#deck", BURN)
    add_row(page, 1, "lands that make white")
    add_row(page, 1, "lands that make red")
    page.get_by_label("How the rows combine").select_option(label="Different cards for these roles")
    question, headline = "has(land and makes_w, land and makes_r)", page.locator("#headline")
    expect(headline).to_contain_text(chance(question))
    page.get_by_label("By turn").fill("3")
    expect(headline).to_have_text(f"turn 3 {chance(question, then='draw(2)')}")
    page.select_option("#first", "draw")
    expect(page.locator("#output tr", has_text="turn 1")).to_contain_text(
        chance(question, then="draw(1)")
    )
    page.get_by_label("Take mulligans").check()
    then = ["mulligan(2 <= count(land) <= 5, most=2, prefer=-abs(count(land) - 3))", "draw(3)"]
    expect(headline).to_contain_text(chance(question, then=then))
    page.get_by_label("Find the fewest copies").check()
    page.select_option("#tune-card", "Sacred Foundry")
    page.select_option("#tune-against", "Mountain")
    page.fill("#tune-low", "8")
    page.fill("#tune-high", "13")
    tuning = {"vary": "sacred_foundry=8..13", "against": "mountain", "target": "90%"}
    fewest = next(a for a in odds(BURN, question, then=then, **tuning).answers if a.meets_target)
    copies = fewest.copies["Sacred Foundry"]
    verdict = f"the fewest is {copies} \N{MULTIPLICATION SIGN} Sacred Foundry"
    expect(headline).to_contain_text(f"{verdict} ({percent(fewest.probability)})")
    expect(headline).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.fill("#tune-target", "99.9")
    expect(headline).to_contain_text("99.9% is not reached")
    page.fill("#tune-high", "30")
    expect(page.locator("#tune-error")).to_contain_text("room for 20")


def test_a_refusal_is_at_its_field_and_names_no_flag(visit):
    visit.foresee("status of 400")
    page = visit(game="poker", question="flush", deal="me=99")
    expect(page.locator("#deal-error")).to_contain_text("“Deal”")
    assert "--" not in page.inner_text("main")
    page.fill("#deal", "")
    page.fill("#wild", "2")
    expect(figures(page)).to_have_text([chance("flush", "poker", wild="2")])


def test_a_slow_or_failed_server_leaves_no_old_figure(visit):
    visit.foresee("ERR_FAILED")
    page = visit(game="poker", question="flush")
    page.set_viewport_size(PHONE)
    expect(page.locator("#headline")).to_contain_text(chance("flush", "poker"))
    held = []
    page.route("**/api/odds*", lambda route: held.append(route))
    with page.expect_request("**/api/odds*"):
        page.fill("#question", "straight")
        assert page.inner_text("#headline") == "Working…"
    expect(page.locator("#output")).to_have_attribute("aria-busy", "true")
    held.pop().abort()
    expect(page.locator("#output .error")).to_contain_text("does not answer")
    expect(figures(page)).to_have_count(0)
    page.unroute("**/api/odds*")
    press(page, "Answer")
    expect(figures(page)).to_have_text([chance("straight", "poker")])


def test_the_link_of_an_estimate_has_its_seed(visit):
    def estimate(route):  # a count that is too large would take ten seconds to give up
        arguments = sent(route) | {"trials": 2000}
        route.fulfill(response=route.fetch(url=simulate, post_data=arguments))

    page = visit(game="poker", question="")
    simulate = page.url.split("#")[0] + "api/simulate?page"
    page.context.route("**/api/odds*", estimate)
    page.fill("#question", "count(h) + 3 * count(A)")
    expect(page.locator("#headline")).to_contain_text("Estimate")
    link = copied_link(page, "#output")
    assert "seed=" in link
    expect(visit(link).locator("#output table")).to_have_text(page.text_content("#output table"))


def test_a_row_for_each_player(visit):
    page = visit(game="holdem")
    page.get_by_label("Cards of board").fill("2h7h9c")
    press(page, "Add a player")
    page.get_by_label("Range of player3").fill("99")
    holds, deal = ["me=AhKh", "you=QsQd", "board=2h7h9c"], "me=2,you=2,third=2,board=5"
    answers = odds("holdem", "equity", holds=holds, deal=deal, range="third=99").answers
    expect(figures(page)).to_have_text([percent(answer.mean) for answer in answers])
    press(page, "Remove player3")
    answers = odds("holdem", "equity", holds=holds).answers
    expect(figures(page)).to_have_text([percent(answer.mean) for answer in answers])


def test_every_preset_opens_with_an_answer(visit):
    page = visit()
    for game in PRESETS:
        page.select_option("#game", game)
        expect(page.locator("#output:not([aria-busy]) .badge")).to_have_text("Exact")
        assert page.locator("#examples button").count() > 1


def test_a_damaged_link_still_answers(visit):
    damaged = {"groups": "[1]", "ask.rows": "{", "ask.mulligan": "null", "deck": BURN}
    page = visit(game="poker", question="flush", **damaged)
    expect(figures(page)).to_have_text([chance("flush", "poker")])
    assert "Mountain" not in copied_link(page, "#output")


def test_mulligans_start_from_what_the_question_counts(visit):
    question = "count(mountain or sacred_foundry) >= 3"
    page = visit(game="deck", deck=BURN, question=question)
    expect(figures(page)).to_have_text([chance(question)])
    page.get_by_label("Take mulligans").check()
    count = "count(mountain or sacred_foundry)"
    then = f"mulligan(2 <= {count} <= 5, most=2, prefer=-abs({count} - 3))"
    expect(figures(page)).to_have_text([chance(question, then=then)])


def test_an_opening_hand_with_exactly_two_lands(visit):
    page = with_lands(visit, question="count(lands) >= 3", **{"ask.turn": "3"})
    expect(page.locator(".group")).to_contain_text("Cards in this group: 20")
    assert page.locator(".ticks").evaluate("(list) => list.scrollHeight <= list.clientHeight")
    page.get_by_label("My opening hand had exactly").check()
    then = ["given(count(x) == 2)", "draw(2)"]
    expected = chance("count(x) >= 3", tag={"x": LANDS}, then=then)
    expect(page.locator("#headline")).to_contain_text(expected)


def test_a_target_may_be_a_fraction(visit):
    tune = {"card": "land", "against": "other", "target": "0.9"}
    deck = {"game": "deck", "deck": "24 land\n36 other", "deal": "hand=9"}
    page = visit(**deck, question="count(land) >= 3", **{"ask.tune": json.dumps(tune)})
    expect(page.locator("#headline")).to_contain_text("For 90%, the fewest is 29")


def test_a_players_error_is_under_that_row(visit):
    visit.foresee("status of 400")
    page = visit(game="holdem")
    page.get_by_label("Cards of me").fill("AA")
    expect(page.locator("#player-me-error")).to_contain_text("“Range” (me=AA)")


def test_an_unmarked_commander_is_chosen_and_two_readings_are_shown(visit):
    visit.foresee("status of 400")
    deck = "1 Boss\n" + "".join(f"1 Elf {n}\n" for n in range(59)) + "40 Forest"
    question = "count(elf_1 or elf_2) >= 1 and count(elf_2 or elf_3) >= 1"
    page = visit(game="deck", deck=deck, question=question)
    expect(page.locator("#deck-error")).to_contain_text("commander")
    page.select_option("#role", "Boss")
    answer = odds(deck, question, seen="Boss").answers[0]
    both = [percent(each.probability) for each in (answer, answer.distinct)]
    expect(figures(page)).to_have_text(both)
