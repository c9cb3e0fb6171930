"""`compare`, its files of questions, and --vary on a group."""

import csv
import json
from dataclasses import replace

import pytest

from drawodds import DrawoddsError, api, compare, odds
from drawodds.comparing.question_files import OPTION_KEYS
from drawodds.exact import count
from drawodds.results.plot import make_figure
from drawodds.web.jobs import Job, run_job
from tests.helpers.magic import BASICS, spell, write_facts

OLD = "12 Plains\n12 Island\n20 Squire #cheap\n16 Verdict\n"
NEW = "15 Plains\n8 Island\n20 Squire\n13 Denial\n2 Reanimated\n2 Free\n"
KEEP = "mulligan(2 <= count(land) <= 5, prefer=-abs(count(land) - 3))"


@pytest.fixture
def facts(tmp_path):
    costs = [("Squire", "{W}", 1), ("Verdict", "{1}{W}{W}{U}", 4), ("Denial", "{1}{U}{U}", 3)]
    costs += [("Reanimated", "{5}{B}{B}", 7), ("Free", "{0}", 0)]
    return write_facts(tmp_path / "cards.json", [*BASICS, *(spell(*each) for each in costs)])


def fractions(line):
    return [answer and answer.fraction for answer in line.answers]


def test_each_answer_is_that_of_odds(facts):
    table = compare([OLD, NEW], questions="magic", cards=facts)
    assert [line.card for line in table.lines if line.name == "Mana on curve"] == [
        *("Squire", "Denial", "Verdict", "Reanimated")
    ]
    for line in table.lines:
        for deck, answer in zip([OLD, NEW], line.answers, strict=True):
            if line.card and line.card not in deck:
                assert answer is None
            elif line.card == "Reanimated":
                assert answer.fraction == 0
            else:
                alone = odds(deck, line.question, then=line.then, given=line.given, cards=facts)
                assert replace(answer, method=None) == alone.answers[0]
    gaps = [abs(line.differences[0] or 0) for line in table.lines]
    assert gaps[table.largest[0]] == max(gaps)
    assert table.lines[table.weakest[0]].card == "Reanimated"


def test_a_card_that_one_list_lacks_counts_none_but_a_tag_is_unknown(facts):
    (lacking,) = compare([OLD, NEW], ask="count(denial) >= 5").lines
    assert fractions(lacking) == [0, odds(NEW, "count(denial) >= 5").fraction]
    with pytest.raises(DrawoddsError, match="deck 2: unknown name 'cheap'"):
        compare([OLD, NEW], ask="count(cheap) >= 1")
    tagged = "24 Swamp #land\n36 Squire\n"
    (lands,) = compare([tagged, OLD], ask="count(land) >= 2", cards=facts).lines
    assert fractions(lands) == [odds(tagged, "count(land) >= 2").fraction] * 2


def test_the_text_says_each_questions_own_situation():
    file = 'format = 1\n[[ask]]\nis = "has(a)"\n[[ask]]\nis = "has(b)"\ndeal = "hand=3"'
    text = str(compare("a=4,b=4,c=30", questions=file, seen="c=2"))
    assert "\nSeen: c=2\nhas(a): Deal hand 7\nhas(b): Deal hand 3\n" in text


def test_ranges_seats_and_second_readings_get_rows():
    swept = compare(["a=4,b=8", "a=5,b=7"], ask="count(a)", then="draw(0..1)")
    assert [line.case for line in swept.lines] == ["before drawing", "after 1 draw"]
    assert compare("doudizhu", ask="rocket").lines[0].case == "landlord"
    both = compare("a=6,b=4,c=3,other=27", ask="count(a or c) >= 1 and count(b or c) >= 1")
    assert "with a different card for each role" in str(both)


def test_one_mulligan_counts_and_goes_first():
    file = (
        f'format = 1\nthen = ["{KEEP}", "draw(1)"]\n[[ask]]\nis = "count(land)"\nthen = ["draw(3)"]'
    )
    users = "mulligan(count(land) >= 3)"
    (line,) = compare("land=24,other=36", questions=file, then=[users, "draw(2)"]).lines
    assert line.then == (users, "draw(1)", "draw(2)", "draw(3)")


def test_an_estimate_is_labelled_and_within_a_tenth_of_a_point(monkeypatch):
    truth = odds("poker", "sets(2) >= 1").probability
    monkeypatch.setattr(count, "WORK", 1)
    table = compare("poker", ask="sets(2) >= 1", seed=1)
    (answer,) = table.lines[0].answers
    assert answer.method == "simulation"
    assert answer.interval[1] - answer.interval[0] <= 0.002
    assert answer.probability == pytest.approx(truth, abs=0.002)
    assert "~49." in str(table)


def test_every_output(command, facts, tmp_path):
    for name, text in (("old.txt", OLD), ("=new.txt", NEW)):
        (tmp_path / name).write_text(text)
    line = "compare", tmp_path / "old.txt", tmp_path / "=new.txt", "--questions", "commander"
    data = json.loads(command(*line, "--cards", facts, "--json")[1])
    assert data["decks"] == ["old.txt", "=new.txt"]
    assert data["rows"][0]["answers"][0]["method"] == "exact"
    rows = list(csv.DictReader(command(*line, "--cards", facts, "--csv")[1].splitlines()))
    assert [row["deck"] for row in rows[:2]] == ["old.txt", "'=new.txt"]
    assert float(rows[1]["difference"]) == data["rows"][0]["differences"][0]
    text = command(*line, "--cards", facts, "--plot", tmp_path / "curve.svg", "--lang", "zh")[1]
    assert text.startswith("最大的差别")
    assert "Verdict" in (tmp_path / "curve.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[ask]]\nis = "count()"', "format: this key is missing"),
        ('format = 2\n[[ask]]\nis = "count()"', "reads format 1"),
        ("format = 1\n", "ask: this key is missing"),
        ("format = 1\n[[ask]\n", "not valid TOML"),
        ('format = 1\n[[ask]]\nis = "count()"\nthne = []', r"ask\[1\].thne: .*'then'"),
        ('format = 1\ndeal = 7\n[[ask]]\nis = "count()"', "deal: "),
        ('format = 1\n[[ask]]\nname = "A"\nis = "count(denail)"', r"ask\[1\] \(A\): .*'Denial'"),
        (
            'format = 1\n[[ask]]\neach = "Squire"\nis = "card.power"',
            "Squire: the card has no 'power'",
        ),
        ('format = 1\ncards = "x"\n[[ask]]\nis = "count()"', "only a file on disk"),
    ],
)
def test_a_fault_in_a_file_names_its_key(text, cause):
    with pytest.raises(DrawoddsError, match=cause):
        compare([OLD, NEW], questions=text)


def test_a_file_finds_its_cards_beside_it_and_each_has_a_limit(facts):
    file = facts.with_name("mine.toml")
    file.write_text('format = 1\ncards = "cards.json"\n[[ask]]\neach = "land"\nis = "has(card)"')
    assert [line.card for line in compare(OLD, questions=file).lines] == ["Plains", "Island"]
    with pytest.raises(DrawoddsError, match="301 cards; the limit is 300"):
        compare(
            {f"c{n}": 1 for n in range(301)},
            questions='format = 1\n[[ask]]\neach = "True"\nis = "has(card)"',
        )


def test_a_request_names_no_file(facts):
    facts.with_name("mine.toml").write_text('format = 1\n[[ask]]\nis = "count()"')
    for arguments in (
        {"decks": [OLD], "questions": str(facts.with_name("mine.toml"))},
        {"decks": [str(facts)], "ask": "count()"},
    ):
        status, body = run_job(Job("/api/compare", arguments))
        assert (status, body["error"].split()[0]) == (400, "unknown")


@pytest.mark.parametrize("options", [{}, {"seen": "Island=11"}, {"then": KEEP}])
def test_a_group_varies_as_one_card_would(facts, options):
    question = "count(land) >= 3 and count(squire) >= 1"
    grouped = odds(OLD, question, vary="land=14..30", cards=facts, **options)
    plain = {key: value.replace("Island", "land") for key, value in options.items()}
    single = odds("land=24,squire=20,other=16", question, vary="land=14..30", **plain)
    assert [each.fraction for each in grouped.answers] == [each.fraction for each in single.answers]
    assert "The list has 24 land in 60 cards." in grouped.setup.notes


def test_a_group_that_the_question_tells_apart_is_refused(facts):
    with pytest.raises(DrawoddsError, match=r"tells the cards of 'land' apart \(Plains; Island\)"):
        odds(OLD, "pays('1W')", vary="land=22..26", cards=facts)


def test_a_file_of_questions_takes_every_option_of_odds():
    assert api.command("odds").optional == OPTION_KEYS


def test_the_output_is_in_a_players_words(facts):
    table = compare("24 Plains\n18 Squire\n18 Denial\n", questions="magic", cards=facts)
    assert "Step 1: keep a hand with 2 to 5 lands" in str(table)
    assert "mulligan(" not in str(table)
    assert table.lines[-1].setup.steps[1] == "draw 2 cards"
    assert {table.lines[at].card for at in table.weakest} == {"Denial"}  # Squire rounds to 100%
    tiny = compare(["a=1,b=1999", "a=1,b=1998,c=0"], ask="not has(a)")
    assert str(tiny).splitlines()[1].endswith(" 0.00")
    ask = '[[ask]]\nname = "A"\nis = "has(a)"\nthen = ["draw(0..1)"]\n'
    lines = compare("a=4,b=36", questions=f"format = 1\n{ask}first_turn = 0\n{ask}").lines
    assert [(line.name, line.case) for line in lines[1:3]] == [
        *(("A", "turn 2"), ("A (2)", "before drawing"))
    ]


def test_without_facts_it_says_what_was_not_compared():
    table = compare([OLD, NEW], questions="magic", tag={"land": "Plains,Island"})
    assert table.left_out == ("Mana on curve", "Colours, given enough lands")
    assert "cards='scryfall'" in table.setup.notes[-1]
    assert "mana_value" not in str(table)


def test_a_colour_that_no_land_makes_leaves_no_row_out(tmp_path):
    facts = tmp_path / "facts.csv"
    facts.write_text(
        'Name,Tags,Mana value,Mana cost\nPeek,,1,{U}\nZap,,1,{R}\nIsland,"land,makes_u",0,\n'
    )
    table = compare("24 Island\n18 Peek\n18 Zap\n", questions="magic", cards=facts)
    assert [(line.card, *fractions(line)) for line in table.lines[-2:]] == [("Peek", 1), ("Zap", 0)]


def test_a_groups_copies_are_restated_for_each_deck_once():
    decks = ["a=4,b=20,c=36", "a=8,b=20,c=30,d=2"]
    questions = {"ask": "count(land) + count(wild) >= 2", "tag": {"land": "a,b", "twenty": "b"}}
    table = compare(decks, wild="a", **questions)
    first, second = decks
    setup = table.lines[0].setup
    assert setup.terms == {
        "land": f"{first}: a, b (24 in the deck); {second}: a, b (28 in the deck)",
        "twenty": "b (20 in the deck)",
    }
    assert setup.wild == f"{first}: a (4 in the deck); {second}: a (8 in the deck)"


def test_a_card_that_one_deck_lacks_has_the_same_restatement(facts):
    table = compare([OLD, NEW], questions="magic", cards=facts, tag={"white": "Plains"})
    text = " ".join(str(table).split())
    assert text.count("Plains (12 in the deck)") == text.count("Plains (15 in the deck)") == 1


MANA = "land=24,key=4,other=32"
WITH_KEY = "count(land) >= 3 and count(key) >= 1"


def remarks(**options):
    table = compare(MANA, questions="magic", ask=WITH_KEY, **options)
    return table.lines[3].remark, table.lines[-1].remark


@pytest.mark.parametrize(
    ("then", "ready_made", "asked"),
    [
        ([], None, "opening hand, no mulligan"),
        ([KEEP], None, "opening hand"),
        (["draw(2)"], "plus 2 draws", "after 2 draws, no mulligan"),
        ([KEEP, "draw(1)", "draw(2)"], "plus 3 draws", "after 3 draws"),
        (["search(key)"], "plus search(key)", "after 1 step, no mulligan"),
    ],
)
def test_a_label_says_what_it_would_hide_about_the_steps(then, ready_made, asked):
    assert remarks(then=then) == (ready_made, asked)


def test_added_steps_reach_every_row_and_every_output_says_so(command):
    line = "compare", MANA, "--questions", "magic", "--ask", WITH_KEY
    assert f"{WITH_KEY}: no steps, so only the cards that are dealt" in command(*line)[1]
    line += "--then", "draw(2)"
    chance = odds(MANA, "count(land) >= 3", then=[KEEP, "draw(4)"]).probability
    assert f"Lands for turn 3 (plus 2 draws) {chance:.2%}" in " ".join(command(*line)[1].split())
    assert json.loads(command(*line, "--json")[1])["rows"][3]["remark"] == "plus 2 draws"
    rows = list(csv.DictReader(command(*line, "--csv")[1].splitlines()))
    assert (rows[3]["name"], rows[3]["remark"]) == ("Lands for turn 3", "plus 2 draws")
    assert compare(MANA, ask=WITH_KEY, then=[KEEP, "draw(2)"]).lines[0].remark is None


def test_added_steps_are_said_of_turns_and_of_rows_for_each_card():
    turns = '[[ask]]\nis = "has(key)"\nthen = ["draw(0..1)"]\nfirst_turn = 0\n'
    cards = '[[ask]]\nname = "Drawn"\neach = "key"\nis = "has(card)"\n'
    text = str(compare(MANA, questions=f"format = 1\n{turns}{cards}", then="draw(1)"))
    assert "has(key) (plus 1 draw): turn 2" in text
    assert "\nDrawn (plus 1 draw)\n" in text


def test_a_choice_left_to_chance_is_noted_once():
    decks, steps = [MANA, "land=20,key=4,other=36"], [KEEP, "draw(2)"]
    most = max(odds(deck, WITH_KEY, then=steps).answers[0].history.by_chance[0] for deck in decks)
    assert compare(decks, ask=[WITH_KEY, "count(land) >= 3"], then=steps).setup.notes == (
        f"Step 1 (mulligan) left a choice to chance in up to {most:.2%} of deals, for: {WITH_KEY}.",
    )
    assert compare(decks, ask="count(land) >= 3", then=steps).setup.notes == ()


def test_each_decks_own_deal_is_restated(command, tmp_path):
    cards = '[[cards]]\nname = "a"\ncopies = 4\n[[cards]]\nname = "b"\ncopies = 16\n'
    files = {size: tmp_path / f"{size}.toml" for size in (5, 7)}
    for size, file in files.items():
        file.write_text(f'format = 1\ntitle = "Of {size}"\n{cards}[seats]\nhand = {size}\n')
    table = compare(list(files.values()), ask="count(a)", seen="b=2")
    assert "\nDeal: Of 5: hand 5; Of 7: hand 7\nSeen: b=2\n" in str(table)
    data = json.loads(command("compare", *files.values(), "--ask", "count(a)", "--json")[1])
    assert data["rows"][0]["setups"]["Of 7"]["seats"] == {"hand": [7]}
    alike = compare(list(files.values()), ask="count(a)", deal="hand=6")
    assert "\nDeal: hand 6\n" in str(alike)
    assert alike.lines[0].setups is None


def test_a_chart_of_few_rows_has_their_values_and_whole_labels():
    table = compare([MANA, "land=20,key=2,other=38"], ask=WITH_KEY)
    chart, _ = make_figure(table)
    (axes,) = chart.axes
    chances = [answer.probability for answer in table.lines[0].answers]
    assert [bar.get_width() for bar in axes.patches] == chances
    assert [text.get_text() for text in axes.texts] == [f"{chance:.2%}" for chance in chances]
    assert [" ".join(label.get_text().split()) for label in axes.get_yticklabels()] == [WITH_KEY]
    assert tuple(text.get_text() for text in chart.legends[0].texts) == table.decks


def test_a_chart_of_many_rows_keeps_what_tells_them_apart():
    (axes,) = make_figure(compare(MANA, ask=WITH_KEY, vary="land=14..28"))[0].axes
    cases = [label.get_text().rpartition(": ")[2] for label in axes.get_xticklabels()]
    assert cases == [f"land={copies}" for copies in range(14, 29)]
