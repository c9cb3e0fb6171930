"""Reading cards written back to back, as `AhKd`, `AKQ2.T98.543.J72` or `123m`."""

from collections.abc import Iterable

from drawodds.base.errors import DrawoddsError
from drawodds.base.names import listed
from drawodds.base.text import quote
from drawodds.games.model import Game

_SEPARATORS = frozenset(",;|/+-_.、。·")


def head_and_suit(game: Game, name: str) -> tuple[str, str]:
    for suit in game.notation.suits:
        if name.endswith(suit) and name != suit:
            return name.removesuffix(suit), suit
    return name, ""


class Reader:
    """Reads cards written back to back. A suited card is a head and a suit: `A` and `h`."""

    def __init__(self, game: Game, text: str) -> None:
        self.game, self.text, self.notation = game, text, game.notation
        split = {card.name: head_and_suit(game, card.name) for card in game.cards}
        self.names = frozenset(split)
        self.whole = {name: name for name, (_, suit) in split.items() if not suit}
        self.whole |= self.notation.cards
        self.heads = {head: head for head, suit in split.values() if suit}
        self.suits = {suit: suit for suit in self.notation.suits}
        for spelling, part in self.notation.parts.items():
            (self.suits if part in self.notation.suits else self.heads)[spelling] = part
        self.at = 0
        self.groups: list[list[str]] = [[]]
        self.open_bracket: int | None = None
        self.waiting: list[tuple[int, str]] = []  # where each head without a suit is, as spelled

    def read(self) -> list[list[str]]:
        """The names of the cards held, then those of each meld."""
        if self.notation.style == "dotted" and "." in self.text:
            self._read_dotted()
        elif self.notation.style == "dotted" and self._match(self.suits):
            self._read_suit_first()
        else:
            while self.at < len(self.text):
                self._read_next()
            self._check_nothing_waits()
            if self.open_bracket is not None:
                raise self._error("this bracket is never closed", self.open_bracket)
        return self.groups

    def _error(self, cause: str, at: int) -> DrawoddsError:
        return DrawoddsError(cause, self.text, at)

    def _match(self, spellings: Iterable[str]) -> str:
        """The longest spelling that comes next, in any letter case; an exact one wins."""
        found = [
            (len(spelling), self.text.startswith(spelling, self.at), spelling)
            for spelling in spellings
            if self.text[self.at : self.at + len(spelling)].lower() == spelling.lower()
        ]
        return max(found)[2] if found else ""

    def _read_next(self) -> None:
        char = self.text[self.at]
        suit, head, whole = map(self._match, (self.suits, self.heads, self.whole))
        if suit and self.waiting:
            if whole and self._separates(self.text[self.at - 1]):
                self._check_nothing_waits()  # "456 S" could be bamboo, or the south wind
            self.at += len(suit)
            self._give_suit(self.suits[suit])
        elif len(whole) > len(head) and (not suit or self.text.startswith(whole, self.at)):
            self._check_nothing_waits()
            self._add(self.whole[whole])
            self.at += len(whole)
        elif head:
            if self.notation.style != "grouped":
                self._check_nothing_waits()
            self._wait(head)
        elif char in "[]":
            self._bracket(char)
        elif suit:
            raise self._error(f"the suit {quote(char)} has no card before it", self.at)
        else:
            self._skip_separator()

    def _read_dotted(self) -> None:
        if self.text.count(".") != len(self.notation.suits) - 1:
            order = ".".join(self.notation.suits)
            raise self._error(f"a hand with dots has one part for each suit, as {order}", 0)
        for suit in self.notation.suits:
            while self.at < len(self.text) and self.text[self.at] != ".":
                self._read_head()
            self._give_suit(suit)
            self.at += 1

    def _read_suit_first(self) -> None:
        while suit := self._match(self.suits):
            self.at += len(suit)
            while self.at < len(self.text) and not self._match(self.suits):
                self._read_head()
            self._give_suit(self.suits[suit])

    def _read_head(self) -> None:
        if head := self._match(self.heads):
            self._wait(head)
        else:
            self._skip_separator()

    def _wait(self, head: str) -> None:
        self.waiting.append((self.at, head))
        self.at += len(head)

    @staticmethod
    def _separates(char: str) -> bool:
        return char.isspace() or char in _SEPARATORS

    def _skip_separator(self) -> None:
        char = self.text[self.at]
        if refused := self._match(self.notation.refused):
            raise self._refusal(refused, self.at)
        if not self._separates(char):
            known = listed(card.name for card in self.game.cards)
            raise self._error(f"{quote(char)} is not a card here. The cards are {known}", self.at)
        self.at += 1

    def _refusal(self, spelling: str, at: int) -> DrawoddsError:
        return self._error(f"{quote(spelling)} is refused: {self.notation.refused[spelling]}", at)

    def _give_suit(self, suit: str) -> None:
        for at, head in self.waiting:
            if head + suit in self.notation.refused:
                raise self._refusal(head + suit, at)
            name = self.heads[head] + suit
            if name not in self.names:
                raise self._error(f"the deck has no card {quote(name)}", at)
            self._add(name)
        self.waiting.clear()

    def _add(self, name: str) -> None:
        self.groups[0 if self.open_bracket is None else -1].append(name)

    def _bracket(self, char: str) -> None:
        self._check_nothing_waits()
        if (char == "[") == (self.open_bracket is not None):
            raise self._error("this bracket has no partner", self.at)
        self.open_bracket = self.at if char == "[" else None
        if char == "[":
            self.groups.append([])
        self.at += 1

    def _check_nothing_waits(self) -> None:
        if self.waiting:
            heads = "".join(head for _, head in self.waiting)
            raise self._error(
                f"{quote(heads)} has no suit. Put one of {listed(self.notation.suits)} after it.",
                self.waiting[0][0],
            )
