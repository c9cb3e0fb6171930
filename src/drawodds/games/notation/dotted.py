"""Bridge's hands, a suit at a time: `AKQ2.T98.543.J72`, `SAKQ2.HT98` or `♠AKQ2 ♥—`."""

from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.games.notation.scanner import Groups, Scanner


class DottedReader(Scanner):
    def applies(self) -> bool:
        return "." in self.text or bool(self.match(self.suits))

    def read(self) -> Groups:
        if self.match(self.suits):
            self._read_named_suits()
        else:
            self._read_suits_in_order()
        return self.finish()

    def _read_suits_in_order(self) -> None:
        if self.text.count(".") != len(self.notation.suits) - 1:
            order = ".".join(self.notation.suits)
            raise self.error(
                tr("a hand with dots has one part for each suit, as {order}", order=order), 0
            )
        for suit in self.notation.suits:
            self._read_holding(suit, until=["."])
            self.at += 1

    def _read_named_suits(self) -> None:
        while self.at < len(self.text):
            if suit := self.match(self.suits):
                self.at += len(suit)
                self._read_holding(self.suits[suit], until=[".", *self.suits])
            elif self.match(self.heads):
                suits = listed(self.notation.suits)
                raise self.error(
                    tr("put one of {suits} before every part, or before none", suits=suits), self.at
                )
            else:
                self.skip_separator()

    def _read_holding(self, suit: str, until: list[str]) -> None:
        names, void_at = [], None
        while self.at < len(self.text):
            if void := self.match(self.notation.void):
                void_at = self.at
                self.at += len(void)
            elif self.match(until):
                break
            elif head := self.match(self.heads):
                names.append(self.card(head, suit, self.at))
                self.at += len(head)
            else:
                self.skip_separator()
        if names and void_at is not None:
            raise self.error(tr("this marks a void, but the suit has cards"), void_at)
        self.add(names)
