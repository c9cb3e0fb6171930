"""A game file that extends a preset: the preset's tables, less `without`, under the file's own."""

import tomllib

from drawodds.base.language import tr
from drawodds.games.gamefile.fields import Section, as_table, as_values, fault, member, typed
from drawodds.games.model import Value
from drawodds.games.presets import PRESETS, preset_text

_NAMED_PARTS = "terms", "plays", "seats"


def extended(file: Section) -> Section:
    if "extends" not in file:
        if "without" in file:
            raise fault("without", tr("this key goes with extends"))
        return file
    presets = {name: name for name in PRESETS}
    name = str(member(typed(file["extends"], str, "extends"), presets, "extends"))
    base = extended(tomllib.loads(preset_text(name)))
    del base["name"], base["title"]
    attributes = [name for name, table in base["attributes"].items() if "order" in table]
    without = as_table(file.get("without", {}), "without", [*attributes, *_NAMED_PARTS])
    for part, written in without.items():
        key = f"without.{part}"
        known = base["attributes"][part]["order"] if part in attributes else base.get(part, {})
        spelled = {str(each): each for each in known}
        gone = {member(each, spelled, key) for each in as_values(written, key)}
        if part in attributes:
            _leave_out_values(base, part, gone)
        else:
            base[part] = _lacking(base.get(part, {}), gone)
            base["aliases"] = _lacking(base.get("aliases", {}), gone)
    merged = _merged(base, file)
    if "sides" in base and "sides" not in file:
        merged["sides"] = _sides_left(base["sides"], merged)
    return merged


def _sides_left(sides: list[list[str]], file: Section) -> list[list[str]]:
    """The preset's sides say nothing of a new seat, so a game with one has none."""
    common = as_values(file.get("common", []), "common")
    players = as_table(file["seats"], "seats").keys() - common
    left = [kept for side in sides if (kept := [seat for seat in side if seat in players])]
    return left if len(left) > 1 and sum(map(len, left)) == len(players) else []


def _merged(base: Section, extension: Section) -> Section:
    """Tables merge key by key. Any other value replaces the preset's."""
    both = {
        key: _merged(base[key], value)
        for key, value in extension.items()
        if isinstance(value, dict) and isinstance(base.get(key), dict)
    }
    return base | extension | both


def _leave_out_values(base: Section, attribute: str, gone: set[Value]) -> None:
    """The values go from the order and the rows, with their cards and their spellings."""

    def kept(values: object) -> list[Value]:
        return [value for value in as_values(values, attribute) if value not in gone]

    table = base["attributes"][attribute]
    table["order"] = kept(table["order"])
    if row := table.get("row"):
        table["row"] = [*map(kept, row)] if isinstance(row[0], list) else kept(row)
    for derived in base["attributes"].values():
        if derived.get("from") == attribute:
            derived["values"] = _lacking(derived["values"], gone)
    for entry in base["cards"]:
        if attribute in entry:
            entry[attribute] = kept(entry[attribute])
    base["cards"] = [entry for entry in base["cards"] if entry.get(attribute) != []]
    notation = base.get("notation", {})
    for part in notation.keys() & {"parts", "cards", "words"}:
        notation[part] = _lacking(notation[part], gone)
    if "suits" in notation:
        notation["suits"] = kept(notation["suits"])


def _lacking(table: Section, gone: set[Value]) -> Section:
    return {key: value for key, value in table.items() if key not in set(map(str, gone))}
