"""Notes on input that is valid, but that may not say what the user meant."""

from collections.abc import Iterator

from drawodds.base.language import tr
from drawodds.base.names import fold, listed
from drawodds.base.text import counted, quote
from drawodds.games.situation import Situation
from drawodds.questions.queries import Usage

_WORDS_FOR_THE_DECK = ("total", "deck", "size", "decksize", "totalcards", "cards")
_FEW_CARDS = 0.1  # of the deck


def notes_on(situation: Situation, usage: Usage) -> list[str]:
    return [
        *(note for each in situation.ranges.values() for note in each.notes),
        *usage.slips,
        *_unused_names(situation, usage),
        *_card_for_the_decks_size(situation),
        *_known_seats(situation, usage),
        *_holds_at_least(situation),
    ]


def _unused_names(situation: Situation, usage: Usage) -> Iterator[str]:
    for name, term in situation.terms.items():
        if usage.terms.get(name) is not term:
            yield tr("Nothing uses the term {name}, so it changes nothing.", name=name)
    for name in situation.tags:
        if name not in usage.tags | situation.tags_in_tags:
            yield tr("Nothing uses the tag {name}, so it changes nothing.", name=name)


def _card_for_the_decks_size(situation: Situation) -> Iterator[str]:
    deck = sum(situation.game.copies)
    for card in () if situation.game.preset else situation.game.cards:
        if fold(card.name) in _WORDS_FOR_THE_DECK:
            note = tr(
                "{card} is read as a card, so the deck has {deck:,} cards.",
                card=quote(card.name),
                deck=deck,
            )
            if (rest := card.copies - (deck - card.copies)) >= 0:
                fix = (
                    tr("write other={rest} in its place", rest=rest) if rest else tr("leave it out")
                )
                note += tr(" For a deck of {copies}, {fix}.", copies=card.copies, fix=fix)
            yield note


def cards_left_over(situation: Situation) -> list[str]:
    """With nearly every card placed, the user may have meant to place them all."""
    game, table = situation.game, situation.table
    deck, dealt = sum(game.copies), sum(table.sizes[-1])
    left = deck - sum(situation.seen) - dealt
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


def _holds_at_least(situation: Situation) -> Iterator[str]:
    table = situation.table
    for seat, name in enumerate(situation.seats):
        cards = zip(situation.game.cards, table.held[seat], table.pile, strict=True)
        more = [card.name for card, held, left in cards if held and left]
        if more and table.places(seat) and name not in situation.ranges:
            yield (
                tr(
                    "{--holds} means at least these cards: {name} may be dealt more of {more}. "
                    "For exactly so many, use {--given} with count(...) == N.",
                    name=name,
                    more=listed(more),
                )
            )
