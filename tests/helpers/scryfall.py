"""A stand-in for Scryfall's /cards/collection, with made-up cards."""

from tests.helpers.magic import BASICS, land, spell

_HALVES = [{"name": name, "type_line": "Instant", "mana_cost": "{1}{U}"} for name in ("Up", "Away")]
CARDS = [
    *BASICS,
    land("Ford", "WU", text="{T}: Add {W} or {U}."),
    spell("Squire", "{W}", 1),
    spell("Flood", "{1}{U}{U}{U}", 4),
    spell("Owl", "{1}{U}", 2),
    {"object": "card", "name": "Up // Away", "layout": "split", "cmc": 4, "card_faces": _HALVES},
    *(spell(f"Spell {number}", "{1}", 1) for number in range(80)),
]


def collection(request):
    """The status and body. As in the real service, a card with two faces is found by one."""
    wanted = request["identifiers"]
    if len(wanted) > 75:
        return 422, {"object": "error"}
    by_face = {face.lower(): card for card in CARDS for face in card["name"].split(" // ")}
    found = [by_face.get(each["name"].lower()) for each in wanted]
    return 200, {
        "object": "list",
        "not_found": [each for each, card in zip(wanted, found, strict=True) if not card],
        "data": [card | {"prices": {"usd": "1"}} for card in found if card],
    }
