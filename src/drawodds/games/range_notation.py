"""Reading a range of hands: poker's `QQ+,A2s-A5s`, or hands written out in the game's notation."""

import re
import unicodedata
from itertools import product
from typing import NamedTuple

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import marked, tr
from drawodds.base.text import quote
from drawodds.games.model import Game, members
from drawodds.games.notation import parse_cards

Held = tuple[int, ...]  # a hand's cards, sorted, each as often as it is held

_MOST_CHARACTERS = 100_000
_FORMS = marked("Write items such as AA, AKs, AKo, AK, 44+, ATs+, 22-55, A2s-A5s or AhKh.")


class Written(NamedTuple):
    """A range as it was typed."""

    items: dict[str, set[Held]]
    notes: list[str]

    @property
    def hands(self) -> set[Held]:
        return set().union(*self.items.values())


class _Ranks(NamedTuple):
    """Two places in the order of ranks, and `s`, `o` or nothing for their suits."""

    high: int
    low: int
    suits: str


def parse_range(game: Game, text: str) -> Written:
    if len(text) > _MOST_CHARACTERS:
        raise DrawoddsError(tr("the range takes over {limit:,} characters", limit=_MOST_CHARACTERS))
    reader = _Reader(game)
    for item in dict.fromkeys(re.split("[,;，、\n]", text)):
        if item.strip():
            reader.read(" ".join(item.split()))
    if not reader.written.items:
        raise DrawoddsError(tr("the range has no hands"))
    return reader.written


class _Reader:
    def __init__(self, game: Game) -> None:
        self.written = Written({}, [])
        self._game, self._cards = game, _cards_by_rank(game)
        self._places = {name.lower(): place for place, name in enumerate(self._cards)}
        alike = [*game.notation.parts.items(), ("10", "t"), ("t", "10")]
        for spelling, name in alike:
            if name.lower() in self._places:
                self._places.setdefault(spelling.lower(), self._places[name.lower()])
        rank = "|".join(map(re.escape, sorted(self._places, key=len, reverse=True))) or "(?!)"
        hand = f"({rank})({rank})([so]?)"
        self._shorthand = re.compile(rf"{hand}(?:(\+)|[-–]{hand})?")

    def read(self, item: str) -> None:
        words = re.sub(" ?([-–]) ?| (?=[+])", r"\1", item).split()
        for word in words if all(map(self._match, words)) else [item]:
            match = self._match(word)
            hands = self._expand(word, match) if match else {self._written_out(word)}
            self.written.items[word] = hands

    def _match(self, item: str) -> re.Match[str] | None:
        plain = unicodedata.normalize("NFKC", item).lower().replace(" ", "")
        return self._shorthand.fullmatch(plain)

    def _ranks(self, first: str, second: str, suits: str) -> _Ranks:
        low, high = sorted((self._places[first], self._places[second]))
        return _Ranks(high, low, suits)

    def _expand(self, item: str, match: re.Match[str]) -> set[Held]:
        first = last = self._ranks(*match.group(1, 2, 3))
        top = len(self._cards) - 1
        if match[5]:
            first, last = sorted((first, self._ranks(*match.group(5, 6, 7))))
        elif match[4] and first.high == first.low:
            last = first._replace(high=top, low=top)
        elif match[4]:
            last = first._replace(low=first.high - 1)
            if last == first and first.high < top:
                self.written.notes.append(
                    tr(
                        "In {item}, + raises only the kicker, so it adds nothing. For connectors, "
                        "write a span such as 76s-KQs.",
                        item=item,
                    )
                )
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
        forms = f" {tr(_FORMS)}" if self._cards else ""
        plain = unicodedata.normalize("NFKC", item)
        if style != "list" and re.search(r"[:@%*]", plain):
            raise DrawoddsError(
                tr(
                    "{item} has a weight or a percentage, which a range cannot have: every deal "
                    "that fits is equally likely. List the hands themselves.",
                    item=quote(item),
                )
            )
        # The notation would skip these as separators. In a hand with dots, a dash is a void.
        if style != "list" and re.search(r"[+|/]" if "." in plain else r"[-+|/]", plain):
            raise DrawoddsError(tr("{broken}.{forms}", broken=broken, forms=forms))
        try:
            counts = parse_cards(game, item.replace("+", ","))
        except DrawoddsError as error:
            raise DrawoddsError(
                tr(
                    "{broken}: {cause}.{forms}",
                    broken=broken,
                    cause=error.cause.rstrip(tr(".")),
                    forms=forms,
                )
            ) from None
        return tuple(card for card, copies in enumerate(counts) for _ in range(copies))


def _cards_by_rank(game: Game) -> dict[str, list[int]]:
    """Rising ranks, without jokers. Nothing where `12s` already means two tiles."""
    rank = game.attributes.get("rank")
    if rank is None or not rank.ordered or game.notation.style == "grouped":
        return {}
    suit = game.attributes.get("suit")
    suited = sum(suit.cards.values()) if suit else -1
    ranks = zip(rank.written, rank.cards.values(), strict=True)
    return {str(name): list(members(cards & suited)) for name, cards in ranks if cards & suited}
