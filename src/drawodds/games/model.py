"""What a game is made of."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import marked, tr
from drawodds.games.lands import Land

Value = str | int
CardSet = int  # bit i stands for every copy of `Game.cards[i]`
Counts = tuple[int, ...]  # copies of each of `Game.cards`

INLINE_DECK = marked("Inline deck")  # the name of a game such as `land=24,other=36`
PRIZES = "prizes"  # the seat of `Game.prizes`


@dataclass(frozen=True)
class Card:
    name: str
    copies: int
    values: Mapping[str, Value]


@dataclass(frozen=True)
class Hand:
    """Cards held, and the melds that lie on the table."""

    cards: Counts
    melds: tuple[Counts, ...] = ()
    closed: frozenset[int] = frozenset()  # which melds were not called


@dataclass(frozen=True)
class Attribute:
    name: str
    cards: Mapping[Value, CardSet]  # in the attribute's order
    rows: tuple[tuple[Value, ...], ...]  # what `run` reads; no run crosses from one to the next
    ordered: bool = True  # false where comparing values would be a guess
    derived: bool = False  # read off another attribute, so a bare value never means this one
    spellings: Mapping[Value, str] = field(default_factory=dict)  # of names that are numbers
    unknown: CardSet = 0  # the cards whose value a file gave as NaN, or the like

    @property
    def numeric(self) -> bool:
        return all(isinstance(value, int) for value in self.cards)

    @property
    def written(self) -> list[Value]:
        """The values in order, as the deck spells them."""
        return [self.spellings.get(value, value) for value in self.cards]


@dataclass(frozen=True)
class Term:
    text: str
    about: str = ""
    settled_by: str = ""  # the term that breaks its ties, which seats must be compared by
    values: tuple[str, ...] = ()  # what 0, 1, 2, ... are called


@dataclass(frozen=True)
class PlayKind:
    """A body of values in a row, with wings of other values. docs/games.md describes each field."""

    values: tuple[Value, ...] = ()  # of a kind that is just these cards
    copies: int = 0
    chain: int = 0  # 0 for a body of one value
    wings: int = 0
    wing_copies: int = 1
    power: int = 0
    as_wings: bool = True  # whether its `values` may all be among another play's wings


@dataclass(frozen=True)
class Notation:
    """How hands are typed. docs/games.md describes each style and table."""

    style: Literal["list", "plain", "suited", "dotted", "grouped"] = "list"
    suits: tuple[str, ...] = ()
    parts: Mapping[str, str] = field(default_factory=dict)  # a spelling -> a suit, or what precedes
    cards: Mapping[str, str] = field(default_factory=dict)  # a spelling -> a card's name
    refused: Mapping[str, str] = field(default_factory=dict)  # a spelling -> why
    words: Mapping[str, str] = field(default_factory=dict)  # as `cards`, but only as a whole word
    void: tuple[str, ...] = ()  # spellings of a suit with no cards
    face_down: str = ""  # each end of a closed kan
    red: tuple[str, ...] = ()  # spellings of a five that mean a red one

    def head_and_suit(self, name: str) -> tuple[str, str]:
        for suit in self.suits:
            if name.endswith(suit) and name != suit:
                return name.removesuffix(suit), suit
        return name, ""


@dataclass(frozen=True)
class Facts:
    """What a file of card facts added to a deck."""

    names: frozenset[str]  # of its tags and attributes
    default: bool  # nobody asked for the file, so it must change no answer
    advice: str  # for a name that is still unknown
    finds: Mapping[int, CardSet] = field(default_factory=dict)  # by fetch land
    makers: Mapping[str, CardSet] = field(default_factory=dict)  # by tag: those that make it alone
    lands: Mapping[int, Land] = field(default_factory=dict)  # by card
    kinds: Mapping[int, Sequence[str]] = field(default_factory=dict)  # the words of each type line
    findable: Counts = ()  # the copies that fetch lands go by, if not the deck's own


@dataclass(frozen=True)
class Winning:
    """A mahjong game's winning rules."""

    sets: int = 4
    forms: tuple[str, ...] = ("standard", "seven-pairs", "thirteen-orphans")
    four_are_two_pairs: bool = False
    most_suits: int = 3  # of the numbered ones
    scoring: str | None = None
    chi: bool = True  # whether a discard can be called to make a run


@dataclass(frozen=True)
class Seating:
    """Who else draws from a mahjong game's wall."""

    players: int
    dead: int  # the tiles that nobody draws, dora indicators among them


@dataclass(frozen=True)
class HandRule:
    """How a player's own cards and the common ones make a hand. By default, they all do."""

    own: int | None = None
    common: int | None = None
    most: int | None = None  # that a player may have of their own
    larger: str = ""  # the game for more than that

    @property
    def taken(self) -> tuple[int, int] | None:
        return None if self.own is None or self.common is None else (self.common, self.own)

    @property
    def rules(self) -> tuple[str, ...]:
        if not self.taken:
            return ()
        rule = tr(
            "A hand is the best {own} of a player's own cards with {common} common ones",
            own=self.own,
            common=self.common,
        )
        return (rule,)


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    cards: tuple[Card, ...]
    attributes: Mapping[str, Attribute]
    seats: Mapping[str, int]
    terms: Mapping[str, Term] = field(default_factory=dict)
    tags: Mapping[str, CardSet] = field(default_factory=dict)
    notation: Notation = field(default_factory=Notation)
    winning: Winning | None = None  # of a mahjong game
    notes: tuple[str, ...] = ()  # what reading the deck left out, or had to assume
    preset: bool = False
    is_list: bool = False  # a deck list or an inline deck
    unmarked: str | None = None  # a role, such as commander, that some card of a list seems to have
    commanders: tuple[str, ...] = ()  # cards of a list that are never drawn, but can be cast
    prizes: int = 0  # cards that are set aside unseen, which steps cannot get at
    wild: CardSet = 0
    wild_suit: CardSet = 0  # what a value such as a rank is narrowed to in --wild
    wild_above: Value | None = None  # the wild cards' own value ranks just above this one
    table: Seating | None = None
    aliases: Mapping[str, str] = field(default_factory=dict)  # another name -> a seat's or a term's
    common: tuple[str, ...] = ()  # seats that belong to every player
    hand: HandRule = HandRule()
    plays: Mapping[str, PlayKind] = field(default_factory=dict)
    sides: tuple[tuple[str, ...], ...] = ()  # the seats that win together
    facts: Facts | None = None

    @property
    def first_attribute(self) -> Attribute:
        return next(iter(self.attributes.values()))

    @cached_property
    def copies(self) -> Counts:
        return tuple(card.copies for card in self.cards)

    @cached_property
    def printings(self) -> Mapping[str, CardSet]:
        """The cards that have each name."""
        printings: dict[str, CardSet] = {}
        for index, card in enumerate(self.cards):
            printings[card.name] = printings.get(card.name, 0) | 1 << index
        return printings

    @cached_property
    def heads_and_suits(self) -> tuple[tuple[str, str], ...]:
        """Each card's name in two parts, as `A` and `h`. A card with no suit is all head."""
        return tuple(self.notation.head_and_suit(card.name) for card in self.cards)

    @cached_property
    def suitless(self) -> tuple[int, ...]:
        return tuple(card for card, (_, suit) in enumerate(self.heads_and_suits) if not suit)

    @cached_property
    def one_letter_names(self) -> bool:
        return all(len(card.name) == 1 for card in self.cards)


def members(cards: CardSet) -> Iterator[int]:
    while cards:
        lowest = cards & -cards
        yield lowest.bit_length() - 1
        cards ^= lowest


def copies_in(cards: CardSet, counts: Counts) -> int:
    total = 0
    while cards:
        highest = cards.bit_length() - 1
        total += counts[highest]
        cards ^= 1 << highest
    return total


def cards_by_value(
    name: str, order: Iterable[Value], cards: Iterable[Card]
) -> dict[Value, CardSet]:
    having = dict.fromkeys(order, 0)
    for index, card in enumerate(cards):
        if name in card.values:
            having[card.values[name]] |= 1 << index
    return having


def check_deck_size(cards: int) -> None:
    if cards == 0:
        raise DrawoddsError(tr("the deck has no cards"))
    if cards > limits.DECK_CARDS:
        raise DrawoddsError(
            tr(
                "the deck has {cards:,} cards; the limit is {limit:,}",
                cards=cards,
                limit=limits.DECK_CARDS,
            )
        )
