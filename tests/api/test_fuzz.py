"""Whatever is typed, the outcome is a sound result or the product's own error."""

import json
import re
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drawodds import DrawoddsError, odds
from drawodds.games.notation import format_hand, parse_hand
from drawodds.games.presets import PRESETS, preset_text
from drawodds.games.range_notation import parse_range
from drawodds.importers.facts.formats import read_catalog
from drawodds.importers.loader import game_from_text, load_game
from drawodds.importers.logs import read_log
from drawodds.results.text import to_text
from drawodds.results.views import report
from tests.helpers.files import FORMAT_1, FORMATS
from tests.helpers.generated import chances
from tests.helpers.magic import BASICS, fetch_land, spell
from tests.helpers.riichi_games import Game

QUESTIONS = [
    "any(run(1, suit == s, by=rank) >= 2 for s in suit if s != 'r')",
    "(me + you).total(points, not wild or cost * 2 in (4, 5)) // 3 % 2",
    "max(abs(-score), 2) if 1 <= you.most() < 3 else sum(x.count('W') for x in (me, you))",
    "all(count(rank in k) > 0 and sets(n) for k in (('1', 2), [W]) for n in {1, 2})",
]
PIECES = [
    *"()[]{},.:=<>+-*/%'\"#\n\t \\;|&~@_",
    *(
        "0",
        "1",
        "-1",
        "1.5",
        "1e999",
        "9" * 30,
        "9" * 5000,
        "0x" + "f" * 3900,
        "True",
        "None",
        "...",
    ),
    *(
        "()",
        "[]",
        "{}",
        "''",
        "b'x'",
        "f'{x}'",
        "lambda",
        " is ",
        " in ",
        " not ",
        "*x",
        "by=",
        "true",
    ),
    *(
        "rank",
        "cost",
        "me",
        "wild",
        "s",
        "count()",
        "m",
        "z",
        "東",
        "²",
        "٣",
        "\0",
        "\ud800",
        "\x1b",
    ),
]


def mutated(samples):
    @st.composite
    def mutate(draw):
        tokens = re.findall(r"\w+|\W", draw(st.sampled_from(samples)))
        for _ in range(draw(st.integers(1, 3))):
            at, removed = draw(st.integers(0, len(tokens))), draw(st.integers(0, 3))
            piece = st.sampled_from(PIECES) | st.sampled_from(tokens or [""]) | st.text(max_size=2)
            tokens[at : at + removed] = draw(st.lists(piece, max_size=2))
        return "".join(tokens)

    return mutate() | st.text(max_size=30)


def is_answered(game, question):
    """An answer must be sound, and a refusal must say something."""
    try:
        result = odds(game, question, exact=True)
    except DrawoddsError as error:
        message, result = str(error), None
    else:
        assert all(sum(chances(answer).values()) == 1 for answer in result.answers)
        message = to_text(report(result))
    assert message.strip()
    return result is not None


def share_answered(texts, answers, examples=1500):
    """A reader that refused everything would pass every other check here."""
    outcomes = []

    @settings(max_examples=examples)
    @given(texts)
    def each(text):
        outcomes.append(answers(text))

    each()
    return sum(outcomes) / len(outcomes)


def test_questions():
    assert all(is_answered(FORMAT_1, question) for question in QUESTIONS)
    assert share_answered(mutated(QUESTIONS), partial(is_answered, FORMAT_1)) > 0.02


HANDS = [
    "AKQ2.T98.54.J",
    "SAK.HNone.D—",
    "♠AK♥2",
    "AhKd[2c3c]",
    "12m0p[東東東] 0220s",
    "m78z11,s1-23,p2222",
    "A=1,K=2",
    "10h小王 BJ",
]


def unless_refused(read, *arguments):
    try:
        return read(*arguments)
    except DrawoddsError:
        return None


@settings(max_examples=300)
@given(mutated(HANDS) | st.sampled_from(HANDS))
def test_hands(text):
    for game in map(load_game, PRESETS):
        if hand := unless_refused(parse_hand, game, text):
            assert parse_hand(game, format_hand(game, hand)) == hand


def is_read_and_answered(question, text):
    game = unless_refused(game_from_text, text)
    return bool(game) and is_answered(game, question)


def test_deck_lists():
    lists = [*FORMATS.values(), "#main\n1\n22\n!side\n3\n", "a=4,b=56", "10=4,2=0,-1=9"]
    assert share_answered(mutated(lists), partial(is_read_and_answered, "count()")) > 0.1


def test_game_files():
    files = [FORMAT_1.read_text("utf-8"), *map(preset_text, ("bridge", "sichuan", "holdem"))]
    files = [text[text.index("format =") :] for text in files]
    assert share_answered(mutated(files), partial(is_read_and_answered, "count() + sets(1)")) > 0.03


RANGES = ["QQ+,A2s-A5s, AhKh:0.5", "[50]KK,QQ[/50] Ax:12.5%", "random"]
BRIDGE = "K854.J7.A4.KT743", "T6.6.QT762.AQJ92", "AQJ72.AQ52.KJ8.6", "93.KT9843.953.85"
RIICHI = Game(1, rounds=1)
LOGS = {
    "holdem": [
        "PokerStars Hand #1: Hold'em No Limit\nDealt to A [Kc 7c]\n",
        "date,me,you\n1,AhKd,2c2d\n2,3c4c,AsAd\n",
        '{"deals": [{"me": "AhKd"}, {"me": "2c2d"}]}',
    ],
    "bridge": [
        '[Board "1"]\n{{a}}\n[Deal "N:{} {} {} {}"]\n'.format(*BRIDGE),
        "n {} e {} s {} w {}\n".format(*BRIDGE),
        "qx|o7|md|3SAQJ72HAQ52DKJ8C6,S93HKT9843D953C85,SK854HJ7DA4CKT743,|",
        "handviewer.html?s=sAQJ72hAQ52dKJ8c6&w=s93hKT9843d953c85&b=1",
    ],
    "riichi": [RIICHI.json, RIICHI.xml, RIICHI.mjai, RIICHI.link],
}
FACTS = [
    json.dumps([BASICS[0], fetch_land("Wilds", "basic land"), spell("Opt", "{U}", 1)]),
    json.dumps({"meta": {}, "data": {"Opt": [{"name": "Opt", "types": ["Instant"]}]}}),
    "Name,Tags,Cost\nOpt,draw,1\nIsle,land,0\n",
]


def is_range(text):
    return bool(unless_refused(parse_range, load_game("holdem"), text))


def is_log(game, text):
    log = unless_refused(read_log, load_game(game), {"": text})
    assert not log or len(log.cards) == len(log.lines) * sum(log.seats.values())
    return bool(log)


def are_facts(path, text):
    path.write_text(text, "utf-8", "surrogatepass")
    return bool(unless_refused(read_catalog, path))


def test_ranges():
    assert all(map(is_range, RANGES))
    assert share_answered(mutated(RANGES), is_range, 500) > 0.02


@pytest.mark.parametrize("game", LOGS)
def test_logs(game):
    assert all(is_log(game, text) for text in LOGS[game])
    assert share_answered(mutated(LOGS[game]), partial(is_log, game), 500) > 0.02


def test_card_facts(tmp_path):
    are_read = partial(are_facts, tmp_path / "facts")
    assert all(map(are_read, FACTS))
    assert share_answered(mutated(FACTS), are_read, 500) > 0.02


def test_long_repeats(tmp_path):
    """A pattern that starts afresh at each repeat would take minutes to hours over these."""
    assert not is_range("A" * 99_000)
    assert not is_log("holdem", "PokerStars Hand #1: Hold'em\nDealt to " + " [a" * 300_000)
    assert not is_log("bridge", LOGS["bridge"][1] + "1" + " " * 300_000 + "x")
    land = BASICS[0] | {"oracle_text": "When" + " enters" * 200_000}
    assert are_facts(tmp_path / "facts", json.dumps([land]))
    for name in ("a (M10) " + "1" * 980 + " b", "a" + " [" * 490):
        assert sum(game_from_text(f"1 {name}\n" * 1000).copies) == 1000
