"""Reading a range of hands: poker's `QQ+,A2s-A5s`, or hands written out in the game's notation."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from itertools import product, zip_longest
from typing import NamedTuple

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import marked, tr
from drawodds.base.names import listed
from drawodds.base.text import quote
from drawodds.games.model import Game, members
from drawodds.games.notation import parse_cards

Held = tuple[int, ...]  # a hand's cards, sorted, each as often as it is held

_MOST_CHARACTERS = 100_000
_FORMS = marked("Write items such as AA, AKs, AKo, AK, Ax, 44+, ATs+, 22-55, A2s-A5s or AhKh.")
_ANY = "random", "随机"
_WEIGHTED = re.compile(r"(.+?)(?::((?:\d{1,9}\.?|\d{0,9}\.\d{1,20})(?:[eE]-\d\d?)?)(%?))?")
_DECIMAL_COMMA = re.compile(r"(?<![^\s,])[^\s,]*: ?0,\d+(?![^\s,;])")
_WEIGHT_MARK = re.compile(r"\[ ?(/?) ?(\d{1,9}(?:[.,]\d{1,20})?) ?%? ?\]")
_POKER_HAND = "(?:10|[2-9tjqka])(?:10|[2-9tjqkax])[so]?"
_POKER_ITEM = re.compile(rf"{_POKER_HAND}(?:\+|[-–]{_POKER_HAND})?")


class Written(NamedTuple):
    """A range as it was typed. With `random`, the items add nothing."""

    items: dict[str, set[Held]]  # without any that weigh nothing
    weights: dict[Held, Fraction]
    is_any: bool


class _Ranks(NamedTuple):
    """Two places in the order of ranks, and `s`, `o` or nothing for their suits."""

    high: int
    low: int
    suits: str


def parse_range(game: Game, text: str, size: int | None = None) -> Written:
    """`size` is the seat's, if it has one. It tells a space in a hand from one between hands."""
    if len(text) > _MOST_CHARACTERS:
        raise DrawoddsError(tr("the range takes over {limit:,} characters", limit=_MOST_CHARACTERS))
    if slip := _DECIMAL_COMMA.search(text):
        cause = tr(
            "{item} has two readings. Write a weight with a point, as in 0.5, or put a space "
            "after the comma.",
            item=quote(slip[0]),
        )
        raise DrawoddsError(cause)
    reader = _Reader(game, size)
    for part, percent in _parts_by_weight(text):
        for item in dict.fromkeys(re.split("[,;，、\n]", part)):
            tidy = re.sub(" ?([-–]) ?| (?=[+%])", r"\1", " ".join(item.split()))
            tidy = re.sub(r" ?[:：] ?(?=[\d.])", ":", tidy)
            for word in reader.words(tidy):
                reader.read(_with_weight(word, percent))
    return reader.written()


def _parts_by_weight(text: str) -> Iterator[tuple[str, str | None]]:
    """`AA,[50]KK,QQ[/50]` has the part `AA,` with no weight, and `KK,QQ` at 50 percent."""
    marks = list(_WEIGHT_MARK.finditer(text))
    at = 0
    if any(mark[1] for mark in marks):  # otherwise brackets are the game's own, as round a meld
        for opening, closing in zip_longest(marks[::2], marks[1::2]):
            if opening[1] or not (
                closing and closing[1] and _percent(opening) == _percent(closing)
            ):
                raise _unpaired(opening)
            yield text[at : opening.start()], None
            yield text[opening.end() : closing.start()], _percent(opening)
            at = closing.end()
    yield text[at:], None


def _percent(mark: re.Match[str]) -> str:
    percent = mark[2].replace(",", ".")
    return percent.rstrip("0").rstrip(".") if "." in percent else percent


def _unpaired(mark: re.Match[str]) -> DrawoddsError:
    return DrawoddsError(
        tr("the weight {mark} has no partner. Write [50]KK,QQ[/50].", mark=quote(mark[0]))
    )


def _with_weight(item: str, percent: str | None) -> str:
    if percent is None:
        return item
    if _weighed(item)[0] != item:
        raise _two_weights(f"[{percent}]", item)
    return f"{item}:{percent}%"


class _Reader:
    def __init__(self, game: Game, size: int | None) -> None:
        self._game, self._size, self._cards = game, size, _cards_by_rank(game)
        self._items: dict[str, set[Held]] = {}
        self._read: set[str] = set()
        self._weights: dict[Held, tuple[Fraction, str]] = {}  # no cards stand for any hand
        self._places = {name.lower(): place for place, name in enumerate(self._cards)}
        alike = [*game.notation.parts.items(), ("10", "t"), ("t", "10")]
        for spelling, name in alike:
            if name.lower() in self._places:
                self._places.setdefault(spelling.lower(), self._places[name.lower()])
        rank = "|".join(map(re.escape, sorted(self._places, key=len, reverse=True))) or "(?!)"
        hand = f"({rank})({rank})([so]?)"
        self._shorthand = re.compile(rf"{hand}(?:(\+)|[-–]{hand})?|({rank})x([so]?)")

    def words(self, item: str) -> list[str]:
        """Its pieces between spaces, if each is a whole hand."""
        words = item.split()
        if len(words) < 2:
            return words
        hands = [_weighed(word)[0] for word in words if word.lower() not in _ANY]
        if (size := self._size) is None:
            size = 2 if any(map(self._match, hands)) else next(iter(self._game.seats.values()))
        try:
            sizes = {2 if self._match(hand) else len(self._written_out(hand)) for hand in hands}
        except DrawoddsError:
            return [item]
        return words if sizes <= {size} else [item]

    def read(self, item: str) -> None:
        if item in self._read:
            return
        self._read.add(item)
        text, weight = _weighed(item)
        if weight > 1:
            cause = tr("the weight of {item} is over 1. Write 0.5 or 50%.", item=quote(item))
            raise DrawoddsError(cause)
        if text.lower() in _ANY and text not in self._game.printings:
            hands = set()
        elif match := self._match(text):
            hands = self._expand(text, match)
        else:
            try:
                hands = {self._written_out(text)}
            except DrawoddsError as error:
                raise self._slip(text) or error from None
        for hand in hands or [()]:
            _agree(self._weights.setdefault(hand, (weight, item)), (weight, item))
        if weight:
            self._items[item] = hands

    def written(self) -> Written:
        for each in self._weights.values() if () in self._weights else ():
            _agree(self._weights[()], each)
        if not self._items:
            raise DrawoddsError(tr("the range has no hands"))
        weights = {hand: weight for hand, (weight, _) in self._weights.items() if hand and weight}
        return Written(self._items, weights, () in self._weights)

    def _match(self, item: str) -> re.Match[str] | None:
        plain = unicodedata.normalize("NFKC", item).lower().replace(" ", "")
        return self._shorthand.fullmatch(plain)

    def _slip(self, item: str) -> DrawoddsError | None:
        """A likelier reason than the notation's why this is no hand."""
        if not self._cards:
            return None
        if mark := _WEIGHT_MARK.match(item):
            return _unpaired(mark)
        for word in item.split():
            hand = _weighed(word)[0].lower()
            ranks = re.findall("10|[2-9tjqka]", hand) if _POKER_ITEM.fullmatch(hand) else []
            if lacking := [rank for rank in ranks if rank not in self._places]:
                cause = tr(
                    "{item} is not a hand: the deck has no {rank}. Its ranks are {ranks}.",
                    item=quote(word),
                    rank=lacking[0].upper(),
                    ranks=listed(self._cards),
                )
                return DrawoddsError(cause)
        return None

    def _ranks(self, first: str, second: str, suits: str) -> _Ranks:
        low, high = sorted((self._places[first], self._places[second]))
        return _Ranks(high, low, suits)

    def _ends(self, match: re.Match[str]) -> list[_Ranks]:
        if match[8]:
            high = self._places[match[8]]
            return [_Ranks(high, low, match[9]) for low in (0, high - 1)]
        first = self._ranks(match[1], match[2], match[3] or match[7] or "")
        if match[5]:
            return sorted((first, self._ranks(match[5], match[6], match[7] or match[3])))
        if not match[4]:
            return [first, first]
        if first.high - first.low > 1:
            return [first, first._replace(low=first.high - 1)]
        rise = len(self._cards) - 1 - first.high  # of pairs and connectors, both cards rise
        return [first, _Ranks(first.high + rise, first.low + rise, first.suits)]

    def _expand(self, item: str, match: re.Match[str]) -> set[Held]:
        first, last = self._ends(match)
        both_rise = last.high - first.high == last.low - first.low
        kicker_rises = first.high == last.high > last.low
        if first.suits != last.suits or not (both_rise or kicker_rises):
            raise DrawoddsError(
                tr(
                    "the ends of {item} do not match. A span is of pairs (22-55), of kickers "
                    "(A2s-A5s), or of hands with the same gap (65s-T9s).",
                    item=quote(item),
                )
            )
        hands = {
            hand
            for step in range(last.low - first.low + 1)
            for hand in self._hands(first.high + step * both_rise, first.low + step, first.suits)
        }
        if not hands:
            raise DrawoddsError(tr("the deck has no hand {item}", item=quote(item)))
        return hands

    def _hands(self, high: int, low: int, suits: str) -> list[Held]:
        cards, by_place = self._game.cards, list(self._cards.values())
        hands: list[Held] = []
        for one, other in product(by_place[high], by_place[low]):
            suit, other_suit = (cards[card].values.get("suit") for card in (one, other))
            kind = None if suit is None else "s" if suit == other_suit else "o"
            if suits in ("", kind) and (one != other or cards[one].copies > 1):
                hands.append((min(one, other), max(one, other)))
        return hands

    def _written_out(self, item: str) -> Held:
        game, style = self._game, self._game.notation.style
        broken = tr("{item} is not a hand", item=quote(item))
        forms = f" {tr(_FORMS)}" if self._cards and self._size in (None, 2) else ""
        plain = unicodedata.normalize("NFKC", item)
        if style != "list" and re.search(r"[:@%*]", plain):
            raise DrawoddsError(
                tr(
                    "{item} is not a hand. A weight follows a colon, as in AKs:0.5. For a share "
                    "of all hands, list the hands themselves.",
                    item=quote(item),
                )
            )
        # The notation would skip these as separators. In a hand with dots, a dash is a void.
        if style != "list" and re.search(r"[+|/]" if "." in plain else r"[-+|/]", plain):
            raise DrawoddsError(tr("{broken}.{forms}", broken=broken, forms=forms))
        try:
            counts = parse_cards(game, item.replace("+", ","))
        except DrawoddsError as error:
            if style == "list":
                forms += tr(
                    " A range names cards, and not tags. If only a few cards matter, write the "
                    "deck as those and the rest, as in joker=2,other=40."
                )
            raise DrawoddsError(
                tr(
                    "{broken}: {cause}.{forms}",
                    broken=broken,
                    cause=error.cause.removesuffix(tr(".")),
                    forms=forms,
                )
            ) from None
        return tuple(card for card, copies in enumerate(counts) for _ in range(copies))


def _weighed(item: str) -> tuple[str, Fraction]:
    match = _WEIGHTED.fullmatch(item)
    assert match
    return match[1], Fraction(match[2] or 1) / (100 if match[3] else 1)


def _agree(one: tuple[Fraction, str], other: tuple[Fraction, str]) -> None:
    if one[0] != other[0]:
        raise _two_weights(one[1], other[1])


def _two_weights(one: str, other: str) -> DrawoddsError:
    return DrawoddsError(
        tr("{one} and {other} give one hand two weights", one=quote(one), other=quote(other))
    )


def _cards_by_rank(game: Game) -> dict[str, list[int]]:
    """Rising ranks, without jokers. Nothing where `12s` already means two tiles."""
    rank = game.attributes.get("rank")
    if rank is None or not rank.ordered or game.notation.style == "grouped":
        return {}
    suit = game.attributes.get("suit")
    suited = sum(suit.cards.values()) if suit else -1
    ranks = zip(rank.written, rank.cards.values(), strict=True)
    return {str(name): list(members(cards & suited)) for name, cards in ranks if cards & suited}
