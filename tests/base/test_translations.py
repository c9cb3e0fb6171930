"""The catalogue is whole and current, and a language reaches only those who ask for it."""

import ast
import gettext
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from string import Formatter

import pytest

import drawodds
from drawodds.asking.options import OPTIONS
from drawodds.base.language import speaking, tr
from drawodds.base.text import display_width
from drawodds.cli.commands import run
from tests.helpers import catalogue

TEMPLATE = catalogue.template()
CALLS = list(catalogue.calls())
DECK = "24 Forest\n36 Bear\n\nSideboard\n2 Duress\n"
LEFT_OUT = {"en": "Left out, sideboard (2): 2 Duress", "zh": "未计入，备牌（2 张）：2 Duress"}

each_language = pytest.mark.parametrize("language", catalogue.TRANSLATED)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    found = {
        (name, spec, how) for _, name, spec, how in Formatter().parse(text) if name is not None
    }
    return found.union(*(fields(spec) for _, spec, _ in found))


def flags(text):
    return set(re.findall(r"--[a-z{][a-z-]*|%%", text))


@each_language
def test_every_message_is_translated_and_none_is_stale(language):
    found = [message for message in catalogue.read(language) if message.id]
    translated = {m.id for m in found if all(forms(m.string)) and not m.fuzzy}
    wanted = {message.id for message in TEMPLATE if message.id}
    assert wanted - translated == set(), "run make catalogue, and translate these"
    assert {message.id for message in found} - wanted == set(), "run make catalogue"


@each_language
def test_translations_keep_their_placeholders_and_flags(language):
    for message in catalogue.read(language):
        english = forms(message.id)[0]
        for text in forms(message.string) if english else ():
            assert (fields(text), flags(text)) == (fields(english), flags(english)), english


@each_language
def test_the_compiled_catalogue_is_current(language):
    stored = catalogue.path_of(language).with_suffix(".mo").read_bytes()
    fresh = catalogue.compiled(catalogue.read(language))
    # The header names Babel's version, so it may differ.
    old, new = (
        gettext.GNUTranslations(io.BytesIO(mo))._catalog | {"": ""} for mo in (stored, fresh)
    )
    assert old == new, "run make catalogue"
    page = (catalogue.PAGE / f"{language}.json").read_text("utf-8")
    assert page == catalogue.for_the_page(catalogue.read(language)), "run make catalogue"


def texts_of(message, place):
    """A literal, a module's constant, or all of its table. A local name is only known when run."""
    if isinstance(message, ast.Constant):
        return [message.value]
    known = vars(import_module("drawodds." + place.removesuffix(".py").replace("/", ".")))
    if isinstance(message, ast.Subscript):
        return known[message.value.id].values()
    return [known[message.id]] if message.id in known else []


def test_each_message_is_given_just_its_placeholders():
    for place, name, call in CALLS:
        if name != "tr":
            continue
        message, where = call.args[0], f"{place}:{call.lineno}"
        assert not isinstance(message, ast.JoinedStr | ast.BinOp), where
        if call.keywords:
            for text in texts_of(message, place):
                names = {name for name, *_ in fields(text) if not name.startswith("--")}
                assert names == {keyword.arg for keyword in call.keywords}, where


def unmarked_words(node):
    if isinstance(node, ast.Constant):
        yield from re.findall(r"[a-z]{2,} [a-z]{2,}", str(node.value))
    elif not isinstance(node, ast.Call):
        for child in ast.iter_child_nodes(node):
            yield from unmarked_words(child)


def test_no_error_is_raised_with_an_unmarked_sentence():
    makers = {"DrawoddsError", "TooLargeError", "RefusedError", "HTTPException"}
    makers |= {"error", "fault", "line_error", "refusal"}
    unmarked = [
        (place, words)
        for place, name, call in CALLS
        if name in makers
        for argument in call.args
        for words in unmarked_words(argument)
    ]
    assert unmarked == []


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["odds", DECK, "count(Forest) >= 2"], LEFT_OUT["zh"]),
        (["odds", "doudizhu", "rocket"], "术语 rocket：王炸"),
        (["odds", "a=2,b=9", "count(a)", "--then", "draw(2)"], "第 1 步：抽 2 张牌"),
        (["odds", "poker", "flsh"], "未知的名称 'flsh'。是想写 'flush' 吗？"),
        (["odds", "poker", "flush", "--exact", "--exact"], "--exact 给了两次"),
        (["games", "{name}"], "未知的游戏 '{name}'"),
    ],
)
def test_the_command_in_chinese(arguments, expected, capsys):
    run([*arguments, "--lang", "zh"])
    assert expected in "".join(capsys.readouterr())
    run(arguments)
    assert not re.search("[一-鿿]", "".join(capsys.readouterr()))


def test_an_unknown_language_is_refused(capsys):
    assert run(["games", "--lang", "fr"]) == 2
    assert "unknown language 'fr'. The languages are en, zh." in capsys.readouterr().err


def test_what_programs_read_stays_english(capsys):
    def printed(form, language):
        assert run(["odds", "poker", "count(A)", form, "--lang", language]) == 0
        return capsys.readouterr().out

    assert printed("--csv", "zh") == printed("--csv", "en")
    english, chinese = (json.loads(printed("--json", language)) for language in ("en", "zh"))
    assert chinese == english | {"setup": english["setup"] | {"game": "扑克"}}


def test_a_users_text_is_never_looked_up():
    text = 'format = 1\ntitle = "Poker"\n[[cards]]\nname = "a"\ncopies = 2\n[seats]\nme = 1\n'
    with speaking("zh"):
        assert drawodds.odds(text, "count(a)").setup.game == "Poker"


def test_wide_headings_keep_a_table_aligned(capsys):
    run(["odds", "poker", "count(A)", "--lang", "zh"])
    lines = capsys.readouterr().out.splitlines()
    top = next(at for at, line in enumerate(lines) if line.endswith("分数"))
    starts = {display_width(line[: line.rindex(" ")]) for line in lines[top : top + 6]}
    assert len(starts) == 1


def test_a_language_stays_in_its_thread():
    with ThreadPoolExecutor(1) as other:
        other.submit(int).result()
        with speaking("zh"):
            assert (tr("Poker"), other.submit(tr, "Poker").result()) == ("扑克", "Poker")


def test_each_request_has_its_own_language(client):
    question = {"game": DECK, "question": "count(Forest) >= 2"}
    for query, language in (("?lang=zh", "zh"), ("", "en"), ("?lang=zh", "zh")):
        answer = client.post(f"/api/odds{query}", json=question).json()
        assert answer["setup"]["notes"] == [LEFT_OUT[language]]
        titles = [game["title"] for game in client.get(f"/api/games{query}").json()["games"]]
        assert ("斗地主" in titles) == (language == "zh")
    broken = client.post("/api/odds?lang=zh", content="{")
    assert broken.json() == {"error": "请求不是有效的 JSON"}
    assert client.post("/api/odds?lang=fr", json=question).status_code == 400


def keys(data):
    if isinstance(data, dict):
        return {key: keys(value) for key, value in data.items()}
    return list(map(keys, data)) if isinstance(data, list) else None


def test_a_games_json_has_the_same_keys_in_each_language(capsys):
    shapes = []
    for language in ("en", "zh"):
        run(["games", "--json", "--lang", language])
        shapes.append(keys(json.loads(capsys.readouterr().out)))
    assert shapes[0] == shapes[1]


def test_only_the_edges_spell_a_flag():
    """Any other message mentions an option as {--name}, which must be one."""
    for message in TEMPLATE:
        text, places = forms(message.id)[0], [place for place, _ in message.locations]
        mentioned = {name[2:].replace("-", "_") for name, *_ in fields(text) if name[:2] == "--"}
        assert mentioned <= OPTIONS.keys(), text
        spelled = {name.replace("-", "_") for name in re.findall(r"(?<!{)--([a-z-]+)", text)}
        is_for_the_command = "drawodds " in text or all(
            re.match("cli|asking/opt", p) for p in places
        )
        assert is_for_the_command or not spelled & OPTIONS.keys(), text


def test_each_edge_names_an_option_its_own_way(refusal, client):
    question = {"game": "poker", "question": "flush", "deal": "me=99"}
    with pytest.raises(drawodds.DrawoddsError, match=r"smaller seats with deal=\.") as raised:
        drawodds.odds(**question)
    assert raised.value.argument == "deal"
    assert "smaller seats with --deal." in refusal("odds", "poker", "flush", "--deal", "me=99")
    on_the_page = client.post("/api/odds?page&field.deal=Players", json=question).json()
    assert "smaller seats with “Players”." in on_the_page["error"]
