"""Finds every message in the source, the presets and the page. Run it to update the catalogues."""

import ast
import io
import json
import re
import tomllib
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import drawodds
from drawodds.base.language import ENGLISH, LANGUAGES
from drawodds.base.text import counted_forms

SOURCE = Path(drawodds.__file__).parent
PAGE = SOURCE / "web" / "static"
TEXT = r'"(?:[^"\\]|\\.)*"'
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]


def calls():
    """Each call in the source, with its file and its function's name."""
    for path in sorted(SOURCE.rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        found = [node for node in nodes if isinstance(node, ast.Call)]
        for call in sorted(found, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            yield path.relative_to(SOURCE).as_posix(), name, call


def template():
    """Locations have no line numbers, so that only a changed message changes a catalogue."""
    catalogue = Catalog()
    for place, name, call in calls():
        if name in ("tr", "marked") and isinstance(call.args[0], ast.Constant):
            catalogue.add(call.args[0].value, locations=[(place, None)])
        elif name == "counted":
            forms = counted_forms(*map(ast.literal_eval, call.args[1:]))
            catalogue.add(forms, locations=[(place, None)])
    for path in sorted((SOURCE / "games" / "presets").glob("*.toml")):
        for text in _descriptions(tomllib.loads(path.read_text("utf-8"))):
            catalogue.add(text, locations=[(path.relative_to(SOURCE).as_posix(), None)])
    for place, text in page_messages():
        catalogue.add(text, locations=[(place, None)])
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "95% interval" for one
    return catalogue


def page_messages():
    """The first argument of each `t`, and every text in a `marked` that is not a key."""
    for path in sorted(PAGE.rglob("*.js")):
        calls = rf'\bt\(\s*({TEXT})|\bmarked\(((?:{TEXT}|[^")])*)\)'
        for one, several in re.findall(calls, path.read_text("utf-8")):
            for text, colon in re.findall(f"({TEXT})(:?)", one or several):
                if not colon:
                    yield path.relative_to(SOURCE).as_posix(), json.loads(text)


def for_the_page(catalogue):
    words = {text: catalogue[text].string for _, text in page_messages()}
    return json.dumps(words, ensure_ascii=False, separators=(",", ":")) + "\n"


def _descriptions(preset):
    yield preset["title"]
    for term in preset.get("terms", {}).values():
        if isinstance(term, dict) and term.get("about"):
            yield from (term["about"], *term.get("values", ()))
    yield from preset.get("notation", {}).get("refused", {}).values()


def path_of(language):
    return SOURCE / "locale" / language / "LC_MESSAGES" / "drawodds.po"


def read(language):
    with path_of(language).open("rb") as file:
        return read_po(file, locale=language)


def compiled(catalogue):
    file = io.BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def update(language):
    catalogue, messages = read(language), template()
    catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")
    with path_of(language).open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True)
    path_of(language).with_suffix(".mo").write_bytes(compiled(read(language)))
    (PAGE / f"{language}.json").write_text(for_the_page(read(language)), "utf-8")


if __name__ == "__main__":
    for each in TRANSLATED:
        update(each)
