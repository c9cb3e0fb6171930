"""`audit`."""

from drawodds.asking.options import Options
from drawodds.asking.readers import (
    CardFile,
    GameSource,
    Groups,
    LogSource,
    Number,
    Seen,
    Terms,
    Texts,
)
from drawodds.asking.situating import game_of, situate
from drawodds.base import limits
from drawodds.base.errors import blaming
from drawodds.results.types.audit import Audit


def audit(
    game: GameSource,
    log: LogSource,
    *,
    ask: Texts = None,
    add: Seen = None,
    term: Terms = None,
    tag: Groups = None,
    wild: Texts = None,
    cards: CardFile = None,
    seed: Number | None = None,
) -> Audit:
    """Whether recorded deals look like fair shuffles.

    These hands always have two or three lands, which a fair shuffle would not keep up:

    >>> hands = ["land=3,other=4", "land=2,other=5"] * 100
    >>> audit("land=24,other=36", hands, ask="count(land)").suspicious
    True

    `log` is a file, its text (with a line break), a list of lines, or a list of the `Path`s of
    riichi logs. The tests are fixed by the game, unless `ask` gives questions to test in their
    place. The seed is 0 unless it is given.
    """
    options = Options(locals())
    loaded = game_of(options)

    from drawodds.auditing.questions import questions_for  # few commands need these
    from drawodds.importers.logs import read_log
    from drawodds.importers.logs.source import log_texts

    with blaming("log"):
        recorded = read_log(loaded, log_texts(options.log, limits.LOG_BYTES))
    unseen_common = {seat: 0 for seat in loaded.common if seat not in recorded.seats}
    situation = situate(loaded, options, recorded.seats | unseen_common)
    questions = questions_for(situation, recorded, options.ask)

    from drawodds.auditing.auditor import Auditor  # it imports Numba

    return Auditor(situation, questions, 0 if seed is None else options.seed).audit(recorded)
