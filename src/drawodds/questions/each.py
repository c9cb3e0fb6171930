"""`each`: a question for every card that meets a condition, written out with that card's values."""

import re
from collections.abc import Sequence

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import find, listed, nearest
from drawodds.base.text import quote
from drawodds.games.mana import MANA_COST
from drawodds.games.model import Card, members
from drawodds.games.situation import Situation
from drawodds.questions.conditions import Conditions
from drawodds.questions.functions.pays import no_cost
from drawodds.questions.scope import Names, Scope
from drawodds.questions.syntax import parse

_MOST_CARDS = 300
_CARD = re.compile(r"""('[^']*'|"[^"]*")|(\bpays\(\s*card\s*\))|\bcard\b(?:\s*\.\s*(\w+))?""")


def cards_meeting(where: str, situations: Sequence[Situation]) -> list[dict[int, Card]]:
    """For each name, that card in each deck that has it. The cheapest come first."""
    source, found = parse(where), dict[str, dict[int, Card]]()
    for deck, situation in enumerate(situations):
        for card in members(Conditions(Names(situation)).cards(source.tree, Scope(source))):
            if (own := situation.game.cards[card]).copies:
                found.setdefault(own.name, {}).setdefault(deck, own)
    if len(found) > _MOST_CARDS:
        cause = tr(
            "that is {count:,} cards; the limit is {limit}", count=len(found), limit=_MOST_CARDS
        )
        raise DrawoddsError(cause)

    def cost(by_deck: dict[int, Card]) -> int:
        value = next(iter(by_deck.values())).values.get("mana_value")
        return value if isinstance(value, int) else 0

    return sorted(found.values(), key=cost)


def written_for(card: Card, text: str) -> str:
    def replacement(found: re.Match[str]) -> str:
        quoted, pays, attribute = found.groups()
        if pays and MANA_COST not in card.values:
            raise DrawoddsError(no_cost(card.name))
        if pays:
            return f"pays({str(card.values[MANA_COST])!r})"
        return quoted or (_value(card, attribute) if attribute else repr(card.name))

    return _CARD.sub(replacement, text)


def _value(card: Card, attribute: str) -> str:
    if (name := find(attribute, card.values)) is None:
        raise DrawoddsError(
            tr(
                "the card has no {attribute}.{hint} It has {known}.",
                attribute=quote(attribute),
                hint=nearest(attribute, card.values),
                known=listed(card.values),
            )
        )
    value = card.values[name]
    return f"({value})" if isinstance(value, int) and value < 0 else repr(value)
