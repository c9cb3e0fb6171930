"""Tiles with the suit first, as kobalab's Majiang writes them: `m78p234s567z11,z222=`.

A meld is one suit's tiles, and a mark follows the one that was called: `s1-23`, `z222=`, or
`z222=2` once a fourth is added. Four alike after a comma, with no mark, are a closed kan.
"""

from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.games.notation.scanner import Groups, Scanner

_CALLED = "-=+"  # from the left, from across, from the right
_HIDDEN = "_"


class SuitFirstReader(Scanner):
    def applies(self) -> bool:
        suit = self.match(self.suits)
        if not suit or not self.match(self.heads, len(suit)):
            return False
        # `S123m` opens with the south wind, but `S123M456` has no suit last.
        is_card = self.text.startswith(tuple(self.whole), self.at)
        ending = self.text.rstrip(f"{_CALLED}{_HIDDEN}*,]) ")
        return not is_card or ending.endswith(tuple(self.heads))

    def read(self) -> Groups:
        while self.at < len(self.text):
            suit, whole = self.match(self.suits), self.match(self.whole)
            if suit and self.match(self.heads, len(suit)):
                self._read_suit(suit)
            elif suit and not (whole and self._starts_word()):
                cause = tr("this hand has its suits first, and this one has no card after it")
                raise self.error(cause, self.at)
            elif whole:
                self.add([self.whole[whole]])
                self.at += len(whole)
            elif self.match(self.heads):
                suits = listed(self.notation.suits)
                raise self.error(
                    tr("this has no suit. Put one of {suits} before it.", suits=suits), self.at
                )
            elif self.text[self.at] in self.brackets:
                self.bracket()
            elif self.text[self.at] == _HIDDEN:
                raise self.error(tr("'_' marks a hidden card or a discard. Leave it out."), self.at)
            else:
                self.skip_separator()
        return self.finish()

    def _starts_word(self) -> bool:
        return not self.text[self.at - 1 : self.at].isalnum()

    def _read_suit(self, suit: str) -> None:
        start, alone, names, marks = self.at, self._starts_word(), [], 0
        self.at += len(suit)
        while self.at < len(self.text):
            if head := self.match(self.heads):
                names.append(self.card(head, self.suits[suit], self.at))
                self.at += len(head)
            elif self.text[self.at] in _CALLED:
                marks += 1
                self.at += 1
            else:
                break
        alone &= not self.match(self.suits)
        if marks and not (alone and marks == 1 and len(names) in (3, 4)):
            raise self.error(
                tr(
                    "-, = and + mark the called card of a meld. A meld has three or four cards "
                    "and stands apart, as in m78,z222="
                ),
                start,
            )
        closed_kan = (
            alone
            and len(names) == 4
            and len({name.replace("0", "5") for name in names}) == 1
            and self.text[:start].rstrip().endswith(",")
        )
        self.add(names, meld=bool(marks) or closed_kan, closed=closed_kan and not marks)
