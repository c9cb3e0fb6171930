"""`each`: a question for every card that meets a condition, written out with that card's values."""

import re
from collections.abc import Sequence

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import find, listed, nearest
from drawodds.base.text import quote
from drawodds.games.mana import MANA_COST
from drawodds.games.model import Card, Game, members
from drawodds.games.situation import Situation
from drawodds.questions.conditions import Conditions
from drawodds.questions.functions.pays import no_cost
from drawodds.questions.scope import Names, Scope
from drawodds.questions.syntax import parse

_MOST_CARDS = 300
_CARD = re.compile(r"""('[^']*'|"[^"]*")|(\bpays\(\s*card\s*(?=[,)]))|\bcard\b(?:\s*\.\s*(\w+))?""")


def cards_meeting(
    where: str, situations: Sequence[Situation], question: str
) -> list[dict[int, Card]]:
    """For each name, that card in each deck that has it. The cheapest come first.

    A commander is never drawn, so it is only among them for a question about paying for it.
    """
    source, found = parse(where), dict[str, dict[int, Card]]()
    is_cast = any(pays for _, pays, _ in _CARD.findall(question))
    for deck, situation in enumerate(situations):
        for place in members(Conditions(Names(situation)).cards(source.tree, Scope(source))):
            card = situation.game.cards[place]
            if card.copies or (is_cast and card.name in situation.game.commanders):
                found.setdefault(card.name, {}).setdefault(deck, card)
    if len(found) > _MOST_CARDS:
        cause = tr(
            "that is {count:,} cards; the limit is {limit}", count=len(found), limit=_MOST_CARDS
        )
        raise DrawoddsError(cause)

    def cost(by_deck: dict[int, Card]) -> int:
        value = next(iter(by_deck.values())).values.get("mana_value")
        return value if isinstance(value, int) else 0

    return sorted(found.values(), key=cost)


def has_mana_of_its_own(game: Game, name: str) -> bool:
    """Whether some land makes more for this card than for any spell with its cost."""
    if not (facts := game.facts):
        return False
    return any(
        land.makes_for(facts.kinds.get(card, ())) != land.makes
        for card in members(game.printings.get(name, 0))
        for land in facts.lands.values()
    )


def written_for(card: Card, text: str, *, pays_by_name: bool) -> str:
    """Spells that are paid for by their cost share one count."""

    def replacement(found: re.Match[str]) -> str:
        quoted, pays, attribute = found.groups()
        if pays and MANA_COST not in card.values:
            raise DrawoddsError(no_cost(card.name))
        if pays:
            return f"pays({card.name if pays_by_name else str(card.values[MANA_COST])!r}"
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
