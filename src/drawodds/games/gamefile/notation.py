"""A game file's notation."""

from typing import get_args, get_type_hints

from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.games.gamefile.fields import as_table, as_values, fault, member, typed
from drawodds.games.model import (
    Notation,
)


def read_notation(value: object, names: list[str]) -> Notation:
    keys = get_type_hints(Notation)
    table = as_table(value, "notation", keys)
    style = table.get("style", "list")
    styles = get_args(keys["style"])
    if style not in styles:
        raise fault("notation.style", tr("expected one of {styles}", styles=listed(styles)))
    suits = tuple(map(str, as_values(table.get("suits", []), "notation.suits")))
    if bool(suits) == (style in ("list", "plain")):
        raise fault(
            "notation.suits", tr("the suited, dotted and grouped styles, alone, take suits")
        )
    heads = [name.removesuffix(suit) for name in names for suit in suits if name.endswith(suit)]

    def spellings(part: str, known: list[str]) -> dict[str, str]:
        key, meanings = f"notation.{part}", {name: name for name in known}
        return {
            str(spelling): str(member(meaning, meanings, key))
            for meaning, written in as_table(table.get(part, {}), key).items()
            for spelling in as_values(written, f"{key}.{meaning}")
        }

    refused = {
        spelling: typed(why, str, f"notation.refused.{spelling}")
        for spelling, why in as_table(table.get("refused", {}), "notation.refused").items()
    }
    for key, needed in (("void", "dotted"), ("face_down", "grouped"), ("red", "grouped")):
        if key in table and style != needed:
            raise fault(
                f"notation.{key}", tr("only the {needed} style takes this key", needed=needed)
            )
    return Notation(
        style,
        suits,
        parts=spellings("parts", [*suits, *heads]),
        cards=spellings("cards", names),
        refused=refused,
        words=spellings("words", names),
        void=tuple(map(str, as_values(table.get("void", []), "notation.void"))),
        face_down=typed(table.get("face_down", ""), str, "notation.face_down"),
        red=tuple(map(str, as_values(table.get("red", []), "notation.red"))),
    )
