"""--vary and --add: the same deck with other numbers of copies."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, NoReturn

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import option, tr
from drawodds.base.names import find, fold, listed, nearest
from drawodds.base.text import counted, quote
from drawodds.games.cardnames import CardNames
from drawodds.games.mana import with_fetched_mana
from drawodds.games.model import CardSet, Counts, Game, check_deck_size, copies_in, members

_USUAL_FILLER = "other"
_NUMBERS = re.compile(r"\s*(\d{1,9})\s*(?:\.\.\s*(\d{1,9})\s*)?")


@dataclass(frozen=True)
class Sweep:
    game: Game
    card: str  # or group
    copies: Sequence[int]
    against: str | None  # what gives way; None lets the deck grow
    varied: CardSet
    spare: CardSet
    placed: Counts  # in a seat or seen, so they are the last to go

    def deck(self, copies: int) -> Game:
        more = copies - copies_in(self.varied, self.game.copies)
        game = self._with_copies(self.game, self.varied, copies)
        if self.against is None:
            check_deck_size(sum(game.copies))
            return with_fetched_mana(game)
        spare = copies_in(self.spare, game.copies)
        if more > spare:
            raise DrawoddsError(
                tr(
                    "that takes {cards} from {against}, which has {spare}",
                    cards=counted(more, "card"),
                    against=quote(self.against),
                    spare=spare,
                )
            )
        return with_fetched_mana(self._with_copies(game, self.spare, spare - more))

    def _with_copies(self, game: Game, among: CardSet, total: int) -> Game:
        """The first of the cards gains copies, and the last loses them first."""
        copies, places = list(game.copies), list(members(among))
        extra = copies_in(among, game.copies) - total
        for least in (self.placed, (0,) * len(copies)):
            for card in reversed(places):
                gone = max(min(extra, copies[card] - least[card]), 0)
                copies[card], extra = copies[card] - gone, extra - gone
        copies[places[0]] -= extra
        cards = zip(game.cards, copies, strict=True)
        return replace(game, cards=tuple(replace(card, copies=n) for card, n in cards))


class Reading(NamedTuple):
    """What a question makes of the deck as it is."""

    tags: Mapping[str, CardSet]  # the user's
    classes: Sequence[CardSet]  # the cards that it cannot tell apart
    unread: CardSet
    placed: Counts


def read_sweep(
    game: Game, written: str, numbers: str, against: str | None, read: Callable[[], Reading]
) -> Sweep:
    if (copies := read_numbers(numbers)) is None:
        cause = tr("{--vary}: {numbers} is not a number of copies.", numbers=quote(numbers))
        raise DrawoddsError(tr("{cause} Write a rising range such as 20..28.", cause=cause))
    names, reading = game.printings, None
    if card := _one_card(game, written):
        varied = names[card]
    else:
        card, reading = written, read()
        varied = _group(game, written, reading)
        if game.facts and varied.bit_count() > 1:
            # The group's cards stand for each other, so none may change what a fetch land finds.
            game = replace(game, facts=replace(game.facts, findable=game.copies))
    if against is None:
        against = find(_USUAL_FILLER, [name for name in names if not names[name] & varied])
        spare = names[against] if against else reading.unread & ~varied if reading else 0
        if not spare:
            raise DrawoddsError(
                tr(
                    "{--vary} needs {--against}: the card that gives way as {card} grows, so that "
                    "the deck keeps its size. Or write {--against:nothing}, to let the deck "
                    "grow.",
                    card=quote(card),
                )
            )
        against = against or tr("the cards that the question does not read")
    elif fold(against) == "nothing" and not find(against, names):
        against, spare = None, 0
    else:
        named, against = against, _one_card(game, against)
        if against is None:
            _refuse_card(game, named, "against")
        if (spare := names[against]) & varied:
            raise DrawoddsError(tr("{--against} needs another card than {card}", card=quote(card)))
    placed = reading.placed if reading else (0,) * len(game.cards)
    return Sweep(game, card, copies, against, varied, spare, placed)


def with_added(game: Game, more: Counts) -> Game:
    cards = zip(game.cards, more, strict=True)
    check_deck_size(sum(game.copies) + sum(more))
    added = tuple(replace(card, copies=card.copies + n) for card, n in cards)
    return with_fetched_mana(replace(game, cards=added))


def read_numbers(text: str) -> list[int] | None:
    """Numbers and rising ranges, with commas between, in order; None if it is anything else."""
    numbers: set[int] = set()
    for item in text.split(","):
        match = _NUMBERS.fullmatch(item)
        if not match or not 0 <= int(match[2] or match[1]) - int(match[1]) <= limits.DECK_CARDS:
            return None
        numbers.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return sorted(numbers)


def _names(game: Game, cards: CardSet) -> list[str]:
    return list(dict.fromkeys(game.cards[card].name for card in members(cards)))


def _one_card(game: Game, written: str) -> str | None:
    """A tag is a group, however few cards it has."""
    if name := find(written, [card.name for card in game.cards]):
        return name
    meant = _names(game, CardNames(game).find(written) or 0)
    return meant[0] if len(meant) == 1 and not find(written, game.tags) else None


def _group(game: Game, written: str, reading: Reading) -> CardSet:
    tag = find(written, reading.tags)
    cards = reading.tags[tag] if tag else CardNames(game).find(written)
    if not cards:
        _refuse_card(game, written, "vary")
    present = cards & sum(1 << card for card, copies in enumerate(game.copies) if copies)
    parts = [kind & (present or cards) for kind in reading.classes if kind & (present or cards)]
    if len(parts) > 1:
        raise DrawoddsError(
            tr(
                "the question tells the cards of {group} apart ({parts}), so the answer depends on "
                "which are added. Vary one of them.",
                group=quote(written),
                parts="; ".join(listed(_names(game, part), 4) for part in parts[:6]),
            )
        )
    return parts[0]


def _refuse_card(game: Game, written: str, argument: str) -> NoReturn:
    meant = _names(game, CardNames(game).find(written) or 0)
    if meant:
        cause = tr(
            "{option} takes one card, and {written} is several: {meant}.",
            option=option(argument),
            written=quote(written),
            meant=listed(meant, 6),
        )
        raise DrawoddsError(cause, argument=argument)
    names = [*(card.name for card in game.cards), *game.tags]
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
