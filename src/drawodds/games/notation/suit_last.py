"""Cards written back to back, with any suit after them: `334TXD`, `AhKd` or `123m [666s]`.

Playing cards may have their suits first instead.
"""

from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.text import quote
from drawodds.games.model import Game
from drawodds.games.notation.scanner import Groups, Scanner, separates


class SuitLastReader(Scanner):
    def __init__(self, game: Game, text: str) -> None:
        super().__init__(game, text)
        self.waiting: list[tuple[int, str]] = []  # where each head without a suit is, as spelled
        self._suit_first = True  # until a card has its suit last: `Ah sK` is a slip

    def read(self) -> Groups:
        while self.at < len(self.text):
            if not (self._read_word() or self._read_closed_kan() or self._read_suit_first()):
                self._read_next()
        self._check_nothing_waits()
        return self.finish()

    def _read_next(self) -> None:
        char = self.text[self.at]
        suit, head, whole = map(self.match, (self.suits, self.heads, self.whole))
        if suit and self.waiting:
            if whole and separates(self.text[self.at - 1]):
                self._check_nothing_waits()  # "456 S" could be bamboo, or the south wind
            self.at += len(suit)
            self._give_suit(self.suits[suit])
        elif len(whole) > len(head) and (not suit or self.text.startswith(whole, self.at)):
            self._check_nothing_waits()
            self.add([self.whole[whole]])
            self.at += len(whole)
        elif head:
            if self.notation.style != "grouped":
                self._check_nothing_waits()
            self.waiting.append((self.at, head))
            self.at += len(head)
        elif char in self.brackets:
            self._check_nothing_waits()
            self.bracket()
        elif suit:
            raise self.error(tr("the suit {char} has no card before it", char=quote(char)), self.at)
        else:
            self.skip_separator()

    def _is_edge(self, at: int) -> bool:
        return (
            not 0 <= at < len(self.text)
            or separates(self.text[at])
            or self.text[at] in self.brackets
        )

    def _read_word(self) -> bool:
        """Spellings that count only where they fill a word: `BJ` is a joker, and `BJJ` is not."""
        words, names, length = self.notation.words, [], 0
        while self._is_edge(self.at - 1) and (word := self.match(words, length)):
            names.append(words[word])
            length += len(word)
        if not names or not self._is_edge(self.at + length):
            return False
        self._check_nothing_waits()
        self.add(names)
        self.at += length
        return True

    def _read_suit_first(self) -> bool:
        """`S9`, `♠AK5`, or a joker with the suit that some programs give it: `SB`."""
        suit = self.match(self.suits)
        if self.notation.style == "grouped" or self.waiting or not (suit and self._suit_first):
            return False
        if not (self.match(self.heads, len(suit)) or self.match(self.whole, len(suit))):
            return False
        self.at += len(suit)
        while head := self.match(self.heads):
            self.add([self.card(head, self.suits[suit], self.at)])
            self.at += len(head)
        return True

    def _read_closed_kan(self) -> bool:
        """Four alike as they lie on the table, with both ends face down: `0220s`."""
        back = self.notation.face_down
        if not back or not self.text.startswith(back, self.at):
            return False
        head = self.match(self.heads, len(back))
        kan = back + head + head + back
        suit = self.match(self.suits, len(kan))
        if head in ("", back) or not suit or not self.text.startswith(kan, self.at):
            return False
        if self.waiting and not self._is_edge(self.at - 1):
            if self.heads.get(back) == self.heads[head]:
                return False  # the plain reading is four alike too
            cause = tr(
                "is {tiles} a closed kan? If so, put a space before it.", tiles=quote(kan + suit)
            )
            raise self.error(
                tr("{cause} If not, write these cards in another order.", cause=cause), self.at
            )
        self._give_suit(self.suits[suit])
        self.add([self.card(head, self.suits[suit], self.at)] * 4, meld=True, closed=True)
        self.at += len(kan + suit)
        return True

    def _give_suit(self, suit: str) -> None:
        self.add(self.card(head, suit, at) for at, head in self.waiting)
        self.waiting.clear()
        self._suit_first = False

    def _check_nothing_waits(self) -> None:
        if self.waiting:
            heads = "".join(head for _, head in self.waiting)
            raise self.error(
                tr(
                    "{heads} has no suit. Put one of {suits} after it.",
                    heads=quote(heads),
                    suits=listed(self.notation.suits),
                ),
                self.waiting[0][0],
            )
