"""The situation as it was understood, to be shown before any answer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from drawodds.base.language import tr
from drawodds.games.cardnames import CardNames
from drawodds.games.model import CardSet, Game, Term, copies_in, members
from drawodds.games.notation import format_cards
from drawodds.games.situation import Situation
from drawodds.questions.notes import notes_on
from drawodds.questions.queries import Queries, Usage
from drawodds.results.types import Setup

_NAMES_SHOWN = 3


def restate_question(
    situation: Situation, queries: Queries, given: Sequence[str] = (), notes: Sequence[str] = ()
) -> Setup:
    return replace(
        restate(situation, queries.usage, notes),
        given=tuple(given),
        has_condition=bool(given or (queries.steps and queries.steps.has_given)),
        given_per_seat=queries.given_per_seat,
        steps=tuple(queries.steps.words) if queries.steps else (),
    )


def restate(situation: Situation, usage: Usage, notes: Sequence[str] = ()) -> Setup:
    game, table = situation.game, situation.table
    seats = {
        name: tuple(dict.fromkeys(sizes[seat] for sizes in table.sizes))
        for seat, name in enumerate(situation.seats)
    }
    held = zip(situation.seats, table.held, strict=True)
    return Setup(
        game=game.title,
        deck=sum(game.copies),
        seats=seats,
        holds={
            seat: format_cards(game, cards) + ",..." * (seat in situation.holds_more)
            for seat, cards in held
            if any(cards)
        },
        seen=format_cards(game, situation.seen) if any(situation.seen) else "",
        over_seats=usage.over_seats,
        terms=_meanings(situation, usage.terms),
        notes=(*game.notes, *notes, *notes_on(situation, usage)),
        wild=_names(game, usage.wild) if usage.wild else "",
        common=game.common,
        aliases={alias: seat for alias, seat in game.aliases.items() if seat in seats},
        rules=game.hand.rules,
        plays=dict(usage.plays),
        ranges={seat: each.meaning for seat, each in situation.ranges.items()},
    )


def _meanings(situation: Situation, terms: Mapping[str, Term]) -> dict[str, str]:
    game = situation.game
    meanings = {name: term.about or " ".join(term.text.split()) for name, term in terms.items()}
    for name, cards in situation.tags.items():
        meanings[name] = _names(game, cards)
    return meanings


def _names(game: Game, cards: CardSet) -> str:
    names = dict.fromkeys(game.cards[card].name for card in members(cards))
    return tr(
        "{names} ({copies} in the deck)",
        names=", ".join(names),
        copies=copies_in(cards, game.copies),
    )


def class_name(situation: Situation, cards: CardSet) -> str:
    """A word for a class of cards: a name that means just them, or else some of them."""
    game = situation.game
    meanings = {name: set(sets) for name, sets in CardNames(game).meanings.items()}
    for name, sets in ({tag: {own} for tag, own in situation.tags.items()} | meanings).items():
        if sets == {cards}:
            return name
    names = list(dict.fromkeys(game.cards[card].name for card in members(cards)))
    return "/".join(names[:_NAMES_SHOWN] + ["..."] * (len(names) > _NAMES_SHOWN))
