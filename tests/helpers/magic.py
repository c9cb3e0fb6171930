"""Made-up Magic cards in the shape of Scryfall's file."""

import json

_TYPES = {"W": "Plains", "U": "Island", "B": "Swamp", "R": "Mountain", "G": "Forest"}


def land(name, colours="", *, kind="Land", text=""):
    made = {"produced_mana": list(colours)} if colours else {}
    return {"object": "card", "name": name, "type_line": kind, "cmc": 0, "oracle_text": text} | made


def typed_land(colours, *, basic=False):
    types = " ".join(map(_TYPES.get, colours))
    return land(types, colours, kind=f"{'Basic ' * basic}Land — {types}")


def fetch_land(name, wanted, cost="{T}, Pay 1 life, Sacrifice this land"):
    text = f"{cost}: Search your library for a {wanted} card, put it onto the battlefield."
    return land(name, text=text)


def spell(name, cost, value, kind="Sorcery"):
    return {"object": "card", "name": name, "type_line": kind, "mana_cost": cost, "cmc": value}


BASICS = [typed_land(colour, basic=True) for colour in _TYPES]


def write_facts(path, cards):
    path.write_text(json.dumps(cards))
    return path
