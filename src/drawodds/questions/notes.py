"""Notes on input that is valid, but that may not say what the user meant."""

from collections.abc import Iterator

from drawodds.base.language import marked, tr
from drawodds.base.names import listed
from drawodds.base.text import counted
from drawodds.games.situation import Situation
from drawodds.questions.queries import Usage

UNUSED_TERM = marked("Nothing uses the term {name}, so it changes nothing.")
UNUSED_TAG = marked("Nothing uses the tag {name}, so it changes nothing.")
_FEW_CARDS = 0.1  # of the deck


def notes_on(situation: Situation, usage: Usage) -> list[str]:
    return [
        *(note for each in situation.ranges.values() for note in each.notes),
        *usage.slips,
        *usage.wild_notes,
        *_unused_names(situation, usage),
        *_known_seats(situation, usage),
    ]


def _unused_names(situation: Situation, usage: Usage) -> Iterator[str]:
    for name, term in situation.terms.items():
        if usage.terms.get(name) != term:
            yield tr(UNUSED_TERM, name=name)
    for name in situation.tags:
        if name not in usage.tags | situation.tags_in_tags:
            yield tr(UNUSED_TAG, name=name)


def cards_left_over(situation: Situation) -> list[str]:
    """With nearly every card placed, the user may have meant to place them all."""
    game, left = situation.game, situation.left_over
    deck = sum(game.copies)
    as_the_game_deals = left == deck - sum(game.seats.values())
    if as_the_game_deals or situation.swept is not None or not 0 < left <= deck * _FEW_CARDS:
        return []
    return [
        tr(
            "This leaves {unseen_cards} in no hand. If every card is out, check the sizes "
            "in {--deal} and the cards in {--seen}.",
            unseen_cards=counted(left, "unseen card"),
        )
    ]


def _known_seats(situation: Situation, usage: Usage) -> Iterator[str]:
    table = situation.table
    known = [
        name
        for seat, name in enumerate(situation.seats)
        if any(table.held[seat]) and not table.places(seat) and seat in situation.players
    ]
    if usage.over_seats and 0 < len(known) < len(situation.players):
        yield (
            tr(
                "any, all, sum, min and max also cover {known}, whose cards are all known. To ask "
                "about the others alone, name them.",
                known=listed(known),
            )
        )
