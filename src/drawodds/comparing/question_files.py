"""A file of questions for `compare`. Its keys are the options of `odds`."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from drawodds.asking.options import OPTIONS
from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.files import read_text
from drawodds.base.language import marked, tr
from drawodds.base.names import listed, nearest
from drawodds.base.text import plain_lines, printable, quote
from drawodds.games.gamefile.fields import as_table, fault, parse_toml, typed

FORMAT = 1
READY_MADE = "magic", "commander"
_MOST_QUESTIONS = 100
OPTION_KEYS = (
    *("deal", "holds", "seen", "add", "given", "term", "tag", "wild", "range", "then", "cards"),
    *("vary", "against", "target", "exact", "seed"),
)
_QUESTION_KEYS = "name", "is", "each", "needs", "first_turn"
_FOR_ALL = "cards", "add", "seed"  # they make the decks, or the whole table
# The ready-made files' names, for the catalogue.
_NAMES = (
    marked("Keeps the first hand"),
    marked("Keeps the first or second hand"),
    marked("Lands for turn 2"),
    marked("Lands for turn 3"),
    marked("Lands for turn 4"),
    marked("Lands for turn 5"),
    marked("Mana on curve"),
    marked("Colours, given enough lands"),
)

Chosen = Mapping[str, Any]  # options, each as its reader gives it
_NONE: Chosen = {}


class Question(NamedTuple):
    name: str
    text: str
    key: str = ""  # where it is in its file
    each: str | None = None
    needs: Sequence[str] = ()
    options: Chosen = _NONE
    first_turn: int | None = None  # the draws of its range that are made by turn 1
    is_labelled: bool = False  # by a name or a turn, which its own steps make true


class QuestionFile(NamedTuple):
    name: str = ""
    options: Chosen = _NONE
    questions: Sequence[Question] = ()


def ready_made_text(name: str) -> str:
    return Path(__file__).with_name("questions").joinpath(f"{name}.toml").read_text("utf-8")


def load_questions(source: str | os.PathLike[str]) -> QuestionFile:
    """A ready-made name, a file, or a file's text."""
    if isinstance(source, str) and (source in READY_MADE or "\n" in source):
        return questions_from_text(source)
    path = Path(source)
    if not (path.exists() or re.search(r"[./\\]", str(path))):
        return questions_from_text(str(path))
    return _parsed(read_text(str(path), limits.FILE_BYTES), path.name, path.parent)


def questions_from_text(text: str) -> QuestionFile:
    """This never opens a user's file."""
    if "\n" in text:
        return _parsed(plain_lines(text), tr("the questions"), None)
    if text not in READY_MADE:
        cause = tr(
            "unknown questions {name}.{hint} Give a file, or one of {names}.",
            name=quote(text),
            hint=nearest(text, READY_MADE),
            names=listed(READY_MADE),
        )
        raise DrawoddsError(cause)
    return _parsed(ready_made_text(text), text, None)


def _parsed(text: str, name: str, folder: Path | None) -> QuestionFile:
    try:
        top = as_table(parse_toml(text), "", ("format", "ask", *OPTION_KEYS))
        if typed(top.get("format"), int, "format") != FORMAT:
            raise fault("format", tr("this version reads format {number}", number=FORMAT))
        asks, options = typed(top.get("ask"), list, "ask"), _options(top, "")
        if len(asks) > _MOST_QUESTIONS:
            raise fault("ask", tr("there are over {limit} questions", limit=_MOST_QUESTIONS))
        if "cards" in options:
            if folder is None:
                raise fault("cards", tr("only a file on disk can name another"))
            options["cards"] = str(folder / os.path.expanduser(options["cards"]))
        allowed = [*_QUESTION_KEYS, *(key for key in OPTION_KEYS if key not in _FOR_ALL)]
        tables = {f"ask[{number}]": ask for number, ask in enumerate(asks, 1)}
        questions = [_question(as_table(ask, key, allowed), key) for key, ask in tables.items()]
    except DrawoddsError as error:
        raise DrawoddsError(f"{printable(name)}: {error.cause}") from None
    return QuestionFile(name, options, questions)


def _question(ask: dict[str, Any], key: str) -> Question:
    text = typed(ask.get("is"), str, f"{key}.is")
    name = typed(ask.get("name", text), str, f"{key}.name")
    each = typed(ask["each"], str, f"{key}.each") if "each" in ask else None
    needs = [
        typed(n, str, f"{key}.needs") for n in typed(ask.get("needs", []), list, f"{key}.needs")
    ]
    name = tr(name) if name in _NAMES else name
    first_turn = typed(ask["first_turn"], int, f"{key}.first_turn") if "first_turn" in ask else None
    is_labelled = name != text or first_turn is not None
    return Question(name, text, key, each, needs, _options(ask, f"{key}."), first_turn, is_labelled)


def _options(table: Mapping[str, object], place: str) -> dict[str, Any]:
    options = {}
    for key in (key for key in table if key in OPTION_KEYS):
        try:
            options[key] = OPTIONS[key].reader(table[key], key)
        except DrawoddsError as error:
            raise fault(place + key, error.cause) from None
    return options
