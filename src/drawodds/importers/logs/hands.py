"""From a log's text to its cards. An impossible deal, or a hand of another size, is an error."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from keyword import iskeyword
from typing import NamedTuple

from drawodds.base import limits, progress
from drawodds.base.errors import DrawoddsError, line_error
from drawodds.base.language import tr
from drawodds.base.text import counted, quote
from drawodds.games.model import Game
from drawodds.games.situation import take
from drawodds.importers.logs.cards import logged_cards
from drawodds.importers.logs.records import Record, Records

_SIZES_FROM = 25  # the first deals, whose commonest sizes every deal must have
_PROGRESS_EVERY = 1_000


class Log(NamedTuple):
    seats: dict[str, int]  # with their sizes
    cards: "array[int]"  # of every deal in turn, seat by seat
    lines: Sequence[int]
    boards: Sequence[str]
    notes: Sequence[str]


def read_hands(game: Game, records: Records) -> Log:
    deals = records.deals
    if not deals:
        raise DrawoddsError(
            tr("the log has no deals. Write one on each line, with | between hands.")
        )
    if len(deals) > limits.LOG_DEALS:
        raise DrawoddsError(
            tr(
                "the log has {count:,} deals; the limit is {limit:,}",
                count=len(deals),
                limit=limits.LOG_DEALS,
            )
        )
    reader = _Reader(game)
    shapes = Counter(tuple(map(len, reader.hands(deal))) for deal in deals[:_SIZES_FROM])
    sizes = shapes.most_common(1)[0][0]
    if not all(sizes):
        raise line_error(deals[0].line, tr("hand {number} has no cards", number=sizes.index(0) + 1))
    if len(deals) * len(sizes) * len(game.cards) > limits.LOG_CELLS:
        most = limits.LOG_CELLS // (len(sizes) * len(game.cards))
        raise DrawoddsError(
            tr("with so many hands and kinds of card, the limit is {most:,} deals", most=most)
        )
    seats = list(_names(game, records.seats, sizes))
    cards = array("h")
    for done, deal in enumerate(deals):
        if not done % _PROGRESS_EVERY:
            progress.report("dealing", done, len(records.deals))
        hands = reader.hands(deal)
        if len(hands) != len(sizes):
            cause = tr(
                "this deal has {hands}, and the others {count}",
                hands=counted(len(hands), "hand"),
                count=len(sizes),
            )
            raise line_error(deal.line, cause)
        for seat, hand, size in zip(seats, hands, sizes, strict=True):
            if len(hand) != size:
                cause = tr(
                    "{seat} has {cards} here, and {size} in other deals",
                    seat=seat,
                    cards=counted(len(hand), "card"),
                    size=size,
                )
                raise line_error(deal.line, cause)
        cards.extend(reader.checked(deal.line, [card for hand in hands for card in hand]))
    lines = [deal.line for deal in deals]
    boards = [deal.board if re.search(r"\d", deal.board) else "" for deal in deals]  # not "?"
    return Log(dict(zip(seats, sizes, strict=True)), cards, lines, boards, records.notes)


def _names(game: Game, written: Sequence[str] | None, sizes: Sequence[int]) -> Iterator[str]:
    """The log's own, or the game's where the sizes are the game's. Common cards come last."""
    if written is None:
        is_as_the_game = tuple(sizes) == tuple(game.seats.values())
        plain = ["hand"] if len(sizes) == 1 else [f"hand{n}" for n in range(1, len(sizes) + 1)]
        written = list(game.seats) if is_as_the_game else plain
        if game.common and not is_as_the_game and len(sizes) > 1 and sizes[-1] != sizes[0]:
            written = [*plain[:-1], game.common[0]]
    taken = set()
    for number, label in enumerate(written, 1):
        name = label if label.isidentifier() else re.sub(r"\W+", "_", label.lower()).strip("_")
        if name in taken:
            raise DrawoddsError(tr("the log has two columns for {name}", name=quote(name)))
        taken.add(name)
        yield name if name.isidentifier() and not iskeyword(name) else f"hand{number}"


class _Reader:
    def __init__(self, game: Game) -> None:
        self._game, self._copies = game, game.copies
        self._card = {card.name: at for at, card in enumerate(game.cards)}
        self._suits = game.notation.suits if game.notation.style == "dotted" else ()
        self._parsed = lru_cache(maxsize=1 << 12)(self._parse)

    def hands(self, deal: Record) -> list[Sequence[int]]:
        try:
            return [self._as_printed(hand) or self._parsed(hand) for hand in deal.hands]
        except DrawoddsError as error:
            raise line_error(deal.line, error.cause, error.text, error.position) from None

    def _as_printed(self, hand: str) -> list[int] | None:
        """A quick way for hands that are written just as `deal` would."""
        names: Sequence[str] = hand if self._game.one_letter_names else hand.split(" ")
        if self._suits and len(parts := hand.split(".")) == len(self._suits):
            names = [
                head + suit for part, suit in zip(parts, self._suits, strict=True) for head in part
            ]
        try:
            return None if self._game.notation.style == "list" else [self._card[n] for n in names]
        except KeyError:
            return None

    def _parse(self, hand: str) -> list[int]:
        counts = logged_cards(self._game, hand) if hand else ()
        return [card for card, copies in enumerate(counts) for _ in range(copies)]

    def checked(self, line: int, cards: list[int]) -> list[int]:
        held = Counter(cards)
        if any(n > self._copies[card] for card, n in held.items()):
            wanted = tuple(held[card] for card in range(len(self._copies)))
            try:
                take(self._game, list(self._copies), wanted)
            except DrawoddsError as error:
                raise line_error(
                    line, tr("an impossible deal: {cause}", cause=error.cause)
                ) from None
        return cards
