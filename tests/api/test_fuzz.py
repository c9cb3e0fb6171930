"""Whatever is typed, the outcome is a sound result or the product's own error."""

import re
from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from drawodds import DrawoddsError, odds
from drawodds.games.notation import format_hand, parse_hand
from drawodds.games.presets import PRESETS, preset_text
from drawodds.importers.loader import game_from_text, load_game
from drawodds.results.text import to_text
from drawodds.results.views import report
from tests.helpers.files import FORMAT_1, FORMATS
from tests.helpers.generated import chances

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


def share_answered(texts, answers):
    """A reader that refused everything would pass every other check here."""
    outcomes = []

    @settings(max_examples=1500)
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
