"""--vary and --add: the same deck with other numbers of copies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import option, tr
from drawodds.base.names import find, fold, listed, nearest
from drawodds.base.text import counted, quote
from drawodds.games.cardnames import CardNames
from drawodds.games.model import Counts, Game, check_deck_size, members

_USUAL_FILLER = "other"
_NUMBERS = re.compile(r"\s*(\d{1,9})\s*(?:\.\.\s*(\d{1,9})\s*)?")


@dataclass(frozen=True)
class Sweep:
    game: Game
    card: str
    copies: Sequence[int]
    against: str | None  # the card that gives way; None lets the deck grow

    def deck(self, copies: int) -> Game:
        more = copies - _copies(self.game, self.card)
        game = _with_copies(self.game, self.card, copies)
        if self.against is None:
            check_deck_size(sum(game.copies))
            return game
        spare = _copies(game, self.against)
        if more > spare:
            raise DrawoddsError(
                tr(
                    "that takes {cards} from {against}, which has {spare}",
                    cards=counted(more, "card"),
                    against=quote(self.against),
                    spare=spare,
                )
            )
        return _with_copies(game, self.against, spare - more)


def read_sweep(game: Game, card: str, numbers: str, against: str | None) -> Sweep:
    card, names = _card(game, card, "vary"), [each.name for each in game.cards]
    if against is None:
        against = find(_USUAL_FILLER, names)
        if against in (None, card):
            raise DrawoddsError(
                tr(
                    "{--vary} needs {--against}: the card that gives way as {card} grows, so that "
                    "the deck keeps its size. Or write {--against:nothing}, to let the deck "
                    "grow.",
                    card=quote(card),
                )
            )
    elif fold(against) == "nothing" and not find(against, names):
        against = None
    elif (against := _card(game, against, "against")) == card:
        raise DrawoddsError(tr("{--against} needs another card than {card}", card=quote(card)))
    if (copies := read_numbers(numbers)) is None:
        cause = tr("{--vary}: {numbers} is not a number of copies.", numbers=quote(numbers))
        raise DrawoddsError(tr("{cause} Write a rising range such as 20..28.", cause=cause))
    return Sweep(game, card, copies, against)


def with_added(game: Game, more: Counts) -> Game:
    cards = zip(game.cards, more, strict=True)
    check_deck_size(sum(game.copies) + sum(more))
    return replace(game, cards=tuple(replace(card, copies=card.copies + n) for card, n in cards))


def read_numbers(text: str) -> list[int] | None:
    """Numbers and rising ranges, with commas between, in order; None if it is anything else."""
    numbers: set[int] = set()
    for item in text.split(","):
        match = _NUMBERS.fullmatch(item)
        if not match or not 0 <= int(match[2] or match[1]) - int(match[1]) <= limits.DECK_CARDS:
            return None
        numbers.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return sorted(numbers)


def _card(game: Game, written: str, argument: str) -> str:
    names = [card.name for card in game.cards]
    if name := find(written, names):
        return name
    meant = list(dict.fromkeys(names[card] for card in members(CardNames(game).find(written) or 0)))
    if len(meant) == 1:
        return meant[0]
    if meant:
        cause = tr(
            "{option} takes one card, and {written} is several: {meant}.",
            option=option(argument),
            written=quote(written),
            meant=listed(meant, 6),
        )
        raise DrawoddsError(
            tr("{cause} Name one of them, and ask about them all.", cause=cause), argument=argument
        )
    hint = nearest(written, names) or tr(" To try a new card, list it with 0 copies.")
    raise DrawoddsError(
        tr(
            "{option}: the deck has no card {written}.{hint}",
            option=option(argument),
            written=quote(written),
            hint=hint,
        ),
        argument=argument,
    )


def _copies(game: Game, name: str) -> int:
    return sum(card.copies for card in game.cards if card.name == name)


def _with_copies(game: Game, name: str, copies: int) -> Game:
    """Of printings that share a name, the first gains copies, and the last loses them first."""
    cards, more = list(game.cards), max(copies - _copies(game, name), 0)
    for index, card in enumerate(cards):
        if card.name == name:
            cards[index] = replace(card, copies=min(card.copies + more, copies))
            copies, more = copies - cards[index].copies, 0
    return replace(game, cards=tuple(cards))
