"""A game plus what the user says of this deal: seats, known cards, and their own names."""

import keyword
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError, blaming
from drawodds.base.language import marked, option, tr
from drawodds.base.names import find, fold, listed, nearest
from drawodds.base.text import counted, printable, quote
from drawodds.games.model import PRIZES, CardSet, Counts, Game, Term
from drawodds.games.notation import Cards, parse_cards
from drawodds.games.ordering import with_level
from drawodds.games.range_notation import Written, parse_range
from drawodds.games.ranges import Fitted, check_together, fit, hand_size
from drawodds.games.sweeps import read_numbers
from drawodds.games.tags import Tags

_PRIZES = PRIZES, "prize", "prizecards"
_AND_MORE = re.compile(r"[,，]\s*(\.\.\.|…+)\s*$")


@dataclass(frozen=True)
class Range:
    """The hands that a seat may get. Every way to pick one's copies counts by its weight."""

    seat: int
    hands: tuple[tuple[int, ...], ...]  # each fills the seat's places: sorted cards of the pile
    weights: tuple[int, ...]


@dataclass(frozen=True)
class Table:
    """All that an engine knows of a deal."""

    pile: Counts  # the cards to shuffle
    held: tuple[Counts, ...]  # what each seat holds before the shuffle
    sizes: tuple[tuple[int, ...], ...]  # each seat's size, for each deal of a sweep
    ranges: tuple[Range, ...] = ()  # in the order of their seats

    def places(self, seat: int, deal: int = -1) -> int:
        """How many cards the seat gets from the pile. A sweep's last deal is its largest."""
        return self.sizes[deal][seat] - sum(self.held[seat])


@dataclass(frozen=True)
class Situation:
    game: Game
    seats: tuple[str, ...]
    swept: int | None
    table: Table
    seen: Counts
    terms: Mapping[str, Term]
    tags: Mapping[str, CardSet]
    tags_in_tags: frozenset[str]  # those that another tag is made of
    wild: CardSet | None  # those of --wild
    ranges: Mapping[str, Fitted]
    holds_more: frozenset[str]  # the seats whose --holds ends in `...`

    @property
    def common(self) -> tuple[int, ...]:
        return tuple(seat for seat, name in enumerate(self.seats) if name in self.game.common)

    @property
    def left_over(self) -> int:
        """The cards that are neither seen nor in any seat, in the largest deal."""
        return sum(self.game.copies) - sum(self.seen) - sum(self.table.sizes[-1])

    @property
    def players(self) -> list[int]:
        seats = enumerate(self.seats)
        return [
            seat for seat, name in seats if name not in self.game.common and seat != self.prizes
        ]

    @property
    def prizes(self) -> int | None:
        """The seat of the game's prize cards, which is nobody's hand."""
        later = self.seats[1:] if self.game.prizes else ()
        return next((at for at, name in enumerate(later, 1) if fold(name) in _PRIZES), None)

    @property
    def lacks_prizes(self) -> bool:
        """A second seat of their size is taken for them, whatever its name."""
        size = self.game.prizes
        return size > 0 and self.prizes is None and size not in self.table.sizes[0][1:]


def with_prizes(situation: Situation) -> Situation:
    """With one more seat, for the game's prize cards."""
    game, table, seats = situation.game, situation.table, (*situation.seats, PRIZES)
    sizes = tuple((*deal, game.prizes) for deal in table.sizes)
    by_seat = dict(zip(seats, zip(*sizes, strict=True), strict=True))
    with blaming("deal"):
        _check_room(by_seat, sum(game.copies), sum(situation.seen))
    held = (*table.held, (0,) * len(table.pile))
    return replace(situation, seats=seats, table=replace(table, held=held, sizes=sizes))


def build_situation(
    game: Game,
    deal: Sequence[tuple[str, str]] | None = None,
    holds: Iterable[tuple[str, Cards]] = (),
    seen: Iterable[Cards] = (),
    terms: Iterable[tuple[str, str]] = (),
    tags: Iterable[tuple[str, str | Sequence[str]]] = (),
    wild: Sequence[str] | None = None,
    ranges: Iterable[tuple[str, str]] = (),
) -> Situation:
    sizes: dict[str, Sequence[int]]
    if deal is None:
        sizes, swept = {name: range(size, size + 1) for name, size in game.seats.items()}, None
    else:
        with blaming("deal"):
            sizes, swept = _seat_sizes(deal, game)
    pile = list(game.copies)
    nothing = (0,) * len(pile)
    held = dict.fromkeys(sizes, nothing)
    holds_more = set()
    for written, cards in holds:
        with blaming("holds"):
            seat = _seat(written, held, game, may_be_new=deal is not None)
            if isinstance(cards, str) and (more := _AND_MORE.search(cards)):
                cards = cards[: more.start()]
                holds_more.add(seat)
            held[seat] = _add(held.get(seat, nothing), take(game, pile, _known(game, seat, cards)))
    typed: dict[str, Written] = {}
    for written, hands in ranges:
        with blaming("range"):
            seat = _seat(written, held, game, may_be_new=deal is not None)
        held.setdefault(seat, nothing)
        with _about_range(seat):
            if seat in typed:
                raise DrawoddsError(tr("the seat has two ranges. Join them with a comma."))
            typed[seat] = parse_range(game, hands, sizes[seat][0] if seat in sizes else None)
            if listed_size := hand_size(typed[seat]):
                check_own_cards(game, {seat: listed_size})
                _give_size(sizes, seat, listed_size)
            players = [size[:1] for name, size in sizes.items() if name not in game.common]
            sizes.setdefault(seat, players[0] if players else [next(iter(game.seats.values()))])
    out = nothing
    for cards in seen:
        with blaming("seen"):
            out = _add(out, take(game, pile, parse_cards(game, cards)))
    _check_unshuffled(game, out)
    for seat, counts in held.items():
        size = sizes.setdefault(seat, range(sum(counts), sum(counts) + 1))
        if sum(counts) > size[0]:
            with blaming("holds"):
                check_own_cards(game, {seat: sum(counts)})
            raise DrawoddsError(
                tr(
                    "{--holds} gives {seat} {cards}, but its size is {size}",
                    seat=seat,
                    cards=counted(sum(counts), "card"),
                    size=size[0],
                )
            )
    sizes = {seat: sizes[seat] for seat in held}
    with blaming("deal"):
        _check_common(game, sizes)
        check_own_cards(game, {seat: size[-1] for seat, size in sizes.items()})
        _check_room(sizes, sum(game.copies), sum(out))
    deals = max(map(len, sizes.values()))
    by_deal = tuple(
        tuple(size[min(index, len(size) - 1)] for size in sizes.values()) for index in range(deals)
    )
    with blaming("term"):
        users_terms, users_tags = _checked_terms(terms), Tags(game)
    with blaming("tag"):
        for name, items in tags:
            users_tags.add(_checked_name(name, marked("tag")), items)
    with blaming("wild"):
        wild_cards = None if wild is None else users_tags.wild(wild)
    for name in users_terms.keys() & users_tags.cards.keys():
        raise DrawoddsError(
            tr("{name} is both a {--term} and a {--tag}. Rename one.", name=quote(name))
        )
    fitted = {}
    for seat in (seat for seat in held if seat in typed):
        with _about_range(seat):
            fitted[seat] = fit(game, seat, typed[seat], held[seat], pile)
    # A seat whose cards are all known has nothing left to draw.
    to_draw = {seat: tuple(each.hands) for seat, each in fitted.items() if any(each.hands)}
    if to_draw:
        check_together(to_draw, tuple(pile))
    drawn = tuple(
        Range(list(held).index(seat), hands, tuple(fitted[seat].hands.values()))
        for seat, hands in to_draw.items()
    )
    table = Table(tuple(pile), tuple(held.values()), by_deal, drawn)
    return Situation(
        with_level(game, game.wild if wild_cards is None else wild_cards),
        tuple(sizes),
        swept,
        table,
        out,
        users_terms,
        users_tags.cards,
        frozenset(users_tags.used),
        wild_cards,
        fitted,
        frozenset(holds_more),
    )


def _known(game: Game, seat: str, cards: Cards) -> Counts:
    try:
        return parse_cards(game, cards)
    except DrawoddsError as error:
        if not (isinstance(cards, str) and _is_range(game, cards)):
            raise
        cause = tr(
            "{cause} For any such hand, write {hands}.",
            cause=error.cause,
            hands=option("range", f"{seat}={printable(cards)}"),
        )
        raise error.reworded(cause) from None


def _is_range(game: Game, text: str) -> bool:
    try:
        return bool(parse_range(game, text))
    except DrawoddsError:
        return False


def _check_unshuffled(game: Game, seen: Counts) -> None:
    if game.unmarked and (1, 1) not in zip(seen, game.copies, strict=True):
        cause = tr(
            "these {count} cards seem to include a {role}, which is not shuffled. Add the line "
            "'{label}: NAME' to the list, or name it in {--seen}. If there is none, add "
            "'{label}: none'.",
            count=sum(game.copies),
            role=tr(game.unmarked),
            label=game.unmarked.title(),
        )
        raise DrawoddsError(cause, argument="game")


def _seat(written: str, seats: Collection[str], game: Game, *, may_be_new: bool) -> str:
    seat = find(written, seats) or find(game.aliases.get(written, written), seats)
    if seat is None and not may_be_new:
        raise DrawoddsError(unknown_seat(written, seats) + tr(" To change them, use {--deal}."))
    return seat or _checked_name(written, marked("seat"))


@contextmanager
def _about_range(seat: str) -> Iterator[None]:
    try:
        yield
    except DrawoddsError as error:
        cause = f"{option('range', seat)}: {error.cause}"
        raise DrawoddsError(cause, argument="range") from None


def _give_size(sizes: dict[str, Sequence[int]], seat: str, cards: int) -> None:
    size = sizes.setdefault(seat, range(cards, cards + 1))
    if len(size) > 1:
        raise DrawoddsError(tr("a seat with a range needs one size in {--deal}, not several"))
    if size[0] != cards:
        raise DrawoddsError(
            tr(
                "its hands have {cards}, but the seat's size is {size}. Sizes are set by {--deal}.",
                cards=counted(cards, "card"),
                size=size[0],
            )
        )


def unknown_seat(name: str, seats: Iterable[str]) -> str:
    return tr(
        "unknown seat {name}.{hint} The seats are {seats}.",
        name=quote(name),
        hint=nearest(name, seats),
        seats=listed(seats),
    )


def take(game: Game, pile: list[int], wanted: Counts) -> Counts:
    """Remove cards from the pile. Printings that share a name are taken in the list's order."""
    taken = [0] * len(pile)
    for card, copies in zip(game.cards, wanted, strict=True):
        if not copies:
            continue
        printings = [index for index, other in enumerate(game.cards) if other.name == card.name]
        missing = copies
        for index in printings:
            moved = min(missing, pile[index])
            pile[index] -= moved
            taken[index] += moved
            missing -= moved
        if missing:
            has = sum(game.cards[index].copies for index in printings)
            raise DrawoddsError(
                tr(
                    "too many of {card}: the cards given hold {number} in all, but the deck has "
                    "{has}",
                    card=quote(card.name),
                    number=has + missing,
                    has=has,
                )
            )
    return tuple(taken)


def _add(first: Counts, second: Counts) -> Counts:
    return tuple(a + b for a, b in zip(first, second, strict=True))


def _checked_name(name: str, kind: str) -> str:
    if not name.isidentifier() or keyword.iskeyword(name):
        raise DrawoddsError(
            tr(
                "{name} cannot name a {kind}. Use letters, digits and _, with no digit first, and "
                "not a word such as 'and' or 'if'.",
                name=quote(name),
                kind=tr(kind),
            )
        )
    return name


def _seat_sizes(
    deal: Sequence[tuple[str, str]], game: Game
) -> tuple[dict[str, Sequence[int]], int | None]:
    sizes: dict[str, Sequence[int]] = {}
    swept = None
    for written, size in deal:
        name = game.aliases[written] if game.aliases.get(written) in game.common else written
        if (numbers := read_numbers(size)) is None:
            raise DrawoddsError(
                tr(
                    "{--deal}: {size} is not a size for {name}. Write a whole number, or a rising "
                    "range such as 7..12.",
                    size=quote(size),
                    name=quote(name),
                )
            )
        if name in sizes:
            raise DrawoddsError(tr("{--deal} names the seat {name} twice", name=quote(name)))
        if not size.strip().isdecimal():
            if swept is not None:
                raise DrawoddsError(tr("{--deal}: only one size may be a range"))
            swept = len(sizes)
        sizes[_checked_name(name, marked("seat"))] = numbers
    if not sizes:
        raise DrawoddsError(tr("{--deal} names no seat. Write it as me=5,board=3."))
    return sizes, swept


def _check_common(game: Game, seats: Collection[str]) -> None:
    for name in game.common:
        if name not in seats:
            size = game.seats[name]
            raise DrawoddsError(
                tr(
                    "{--deal} has no {name}, which every player uses. Add {name}={size}.",
                    name=name,
                    size=size,
                )
            )
    if set(seats) == set(game.common):
        raise DrawoddsError(tr("{--deal} has no player, only cards that are common to all"))


def check_own_cards(game: Game, sizes: Mapping[str, int]) -> None:
    most, larger = game.hand.most, game.hand.larger
    for seat, size in sizes.items():
        if most and size > most and seat not in game.common:
            cause = tr(
                "{seat} has {cards}, but a player in {game} has at most {most}.",
                seat=seat,
                cards=counted(size, "card"),
                game=game.name,
                most=most,
            )
            hint = tr(" For more, use {game}.", game=printable(larger)) if larger else ""
            raise DrawoddsError(cause + hint)


def _check_room(sizes: Mapping[str, Sequence[int]], deck: int, seen: int) -> None:
    if len(sizes) > limits.SEATS:
        raise DrawoddsError(
            tr(
                "the deal has {count} seats; the limit is {limit}",
                count=len(sizes),
                limit=limits.SEATS,
            )
        )
    dealt = sum(size[-1] for size in sizes.values())
    if dealt > deck - seen:
        less = tr(", less {seen} seen", seen=seen) if seen else ""
        raise DrawoddsError(
            tr(
                "the deal takes {dealt} cards, but the deck has {deck}{less}. Give smaller "
                "seats with {--deal}.",
                dealt=dealt,
                deck=deck,
                less=less,
            )
        )


def _checked_terms(terms: Iterable[tuple[str, str]]) -> dict[str, Term]:
    by_name: dict[str, Term] = {}
    for name, text in terms:
        if name in by_name:
            raise DrawoddsError(tr("{--term} defines {name} twice", name=quote(name)))
        by_name[_checked_name(name, marked("term"))] = Term(text)
    return by_name
