"""What Hearthstone copies: comments such as `# 2x (1) Arcane Missiles`, then a deck code."""

import re

from drawodds.base.errors import DrawoddsError, line_error
from drawodds.base.language import tr
from drawodds.base.text import quote
from drawodds.importers.decklists.entries import Entry

OPENING_HAND = 3  # of the player who goes first

_CARD = re.compile(r"#(\s*+)(\d{1,9})\s*[x×]\s*\((\d{1,9})\)\s*+(.+)", re.I)
_LIKE_A_CARD = re.compile(r"#\s*\d+\s*[x×]\s", re.I)
_CODE = re.compile(r"AAE[A-Za-z0-9+/]{9,}={0,2}")


def recognises(text: str) -> bool:
    lines = [line.strip() for line in text.split("\n")]
    if any(map(_CODE.fullmatch, lines)):
        return True
    return any(map(_CARD.fullmatch, lines)) and all(line[:1] in "#" for line in lines)


def read(text: str) -> list[Entry]:
    cards = []
    ended = False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if card := _CARD.fullmatch(line):
            if ended:
                raise line_error(number, tr("a second deck starts here. Give one deck at a time."))
            cards.append(card)
        elif _CODE.fullmatch(line):
            ended = bool(cards)
        elif _LIKE_A_CARD.match(line) or line[:1] not in "#":
            cause = tr(
                "cannot read {line}. Write a card as '# 2x (1) Arcane Missiles'.", line=quote(line)
            )
            raise line_error(number, cause)
    if not cards:
        raise DrawoddsError(
            tr(
                "a Hearthstone deck code holds no names or costs. Give all that the game copies, "
                "with its lines such as '# 2x (1) Arcane Missiles'."
            )
        )
    # A band's members and Zilliax's modules are set in under their card, and are not shuffled.
    margin = max(len(cards[0][1]), 1)
    return [
        Entry(
            name, int(copies), "sideboard" if len(indent) > margin + 1 else None, (), {"cost": cost}
        )
        for indent, copies, cost, name in (card.groups() for card in cards)
    ]
