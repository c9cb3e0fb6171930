"""`compare`."""

import os
from collections.abc import Sequence
from fractions import Fraction

from drawodds.asking.options import Options
from drawodds.asking.readers import (
    CardFile,
    Deal,
    GameSource,
    Groups,
    Holds,
    Number,
    Seen,
    Terms,
    Texts,
    Vary,
)
from drawodds.comparing.table import compared
from drawodds.results.types.comparison import Comparison


def compare(
    decks: GameSource | Sequence[GameSource],
    *,
    ask: Texts = None,
    questions: str | os.PathLike[str] | None = None,
    deal: Deal = None,
    holds: Holds = None,
    seen: Seen = None,
    add: Seen = None,
    given: Texts = None,
    term: Terms = None,
    tag: Groups = None,
    wild: Texts = None,
    range: Groups = None,
    then: Texts = None,
    cards: CardFile = None,
    vary: Vary = None,
    against: str | None = None,
    target: Number | Fraction | None = None,
    exact: bool = False,
    seed: Number | None = None,
) -> Comparison:
    """A table with a row for each question, and an answer for each deck.

    Does cutting two lands hurt the opening hand?

    >>> table = compare(["land=24,other=36", "land=22,other=38"], ask="count(land) >= 3")
    >>> [f"{answer.probability:.1%}" for answer in table.lines[0].answers]
    ['58.8%', '51.0%']

    Give the questions in `ask`, or in `questions`: a file, its text, or the ready-made `"magic"` or
    `"commander"`. The other arguments are those of `odds`, and apply to every row.
    """
    arguments = dict(locals())
    said = {name for name, value in arguments.items() if value is not None and value is not False}
    return compared(Options(arguments), said)
