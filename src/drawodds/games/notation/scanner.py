"""A place in a typed hand, and which of the game's spellings comes next there."""

from collections.abc import Iterable

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.text import quote
from drawodds.games.model import Game

_SEPARATORS = frozenset(",;|/+-_.、。·")

Groups = list[list[str]]  # the names of the cards held, then those of each meld


def separates(char: str) -> bool:
    return char.isspace() or char in _SEPARATORS


class Scanner:
    """What the readers share. A suited card is a head and a suit: `A` and `h`."""

    def __init__(self, game: Game, text: str) -> None:
        self.game, self.text, self.notation = game, text, game.notation
        self.names = frozenset(card.name for card in game.cards)
        self.whole = {head: head for head, suit in game.heads_and_suits if not suit}
        self.whole |= self.notation.cards
        self.heads = {head: head for head, suit in game.heads_and_suits if suit}
        self.suits = {suit: suit for suit in self.notation.suits}
        for spelling, part in self.notation.parts.items():
            (self.suits if part in self.notation.suits else self.heads)[spelling] = part
        self.at = len(text) - len(text.lstrip())
        self.groups: Groups = [[]]
        self.open_bracket: int | None = None
        self.closed: set[int] = set()  # which melds were not called

    def error(self, cause: str, at: int) -> DrawoddsError:
        return DrawoddsError(cause, self.text, at)

    def match(self, spellings: Iterable[str], ahead: int = 0) -> str:
        """The longest spelling that comes next, in any letter case; an exact one wins."""
        at = self.at + ahead
        first = self.text[at : at + 1]
        starts = first, first.lower(), first.upper()  # a quick test that rules most of them out
        found = [
            (len(spelling), self.text.startswith(spelling, at), spelling)
            for spelling in spellings
            if spelling[:1] in starts
            and self.text[at : at + len(spelling)].lower() == spelling.lower()
        ]
        return max(found)[2] if found else ""

    def card(self, head: str, suit: str, at: int) -> str:
        """The name of the card with this head, as spelled, in this suit."""
        if head + suit in self.notation.refused:
            raise self._refusal(head + suit, at)
        name = self.heads[head] + suit
        if name not in self.names:
            raise self.error(tr("the deck has no card {name}", name=quote(name)), at)
        return name

    def add(self, names: Iterable[str], *, meld: bool = False, closed: bool = False) -> None:
        """Put cards in the open bracket, or else in the hand or a meld of their own."""
        if self.open_bracket is not None:
            self.groups[-1] += names
        elif meld:
            self.closed |= {len(self.groups) - 1} if closed else set()
            self.groups.append(list(names))
        else:
            self.groups[0] += names

    @property
    def brackets(self) -> str:
        """Round ones hold a closed kan."""
        return "[]()" if self.notation.style == "grouped" else "[]"

    def bracket(self) -> None:
        char, opened = self.text[self.at], self.open_bracket
        if char not in ("[(" if opened is None else "])"["[(".index(self.text[opened])]):
            raise self.error(tr("this bracket has no partner"), self.at)
        if char == ")" and len(self.groups[-1]) != 4:
            raise self.error(
                tr("round brackets hold a closed kan of four. Write [ ] round a called meld."),
                self.at,
            )
        if char == "(":
            self.closed.add(len(self.groups) - 1)
        if opened is None:
            self.groups.append([])
        self.open_bracket = self.at if opened is None else None
        self.at += 1

    def finish(self) -> Groups:
        if self.open_bracket is not None:
            raise self.error(tr("this bracket is never closed"), self.open_bracket)
        return self.groups

    def skip_separator(self) -> None:
        char = self.text[self.at]
        if refused := self.match(self.notation.refused):
            raise self._refusal(refused, self.at)
        if not separates(char):
            known = listed(self._with_words(card.name) for card in self.game.cards)
            raise self.error(
                tr(
                    "{char} is not a card here. The cards are {known}",
                    char=quote(char),
                    known=known,
                ),
                self.at,
            )
        self.at += 1

    def _with_words(self, name: str) -> str:
        """They explain a name such as `X`, which is a joker."""
        words = [word for word, card in self.notation.words.items() if card == name]
        return f"{name} ({', '.join(words)})" if words else name

    def _refusal(self, spelling: str, at: int) -> DrawoddsError:
        return self.error(
            tr(
                "{spelling} is refused: {reason}",
                spelling=quote(spelling),
                reason=self.notation.refused[spelling],
            ),
            at,
        )
