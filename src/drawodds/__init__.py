"""The odds of card and tile games: exact fractions, fast simulation and best play."""

from drawodds.api import deal, odds, play, simulate
from drawodds.base.errors import DrawoddsError
from drawodds.base.results import Answer, Choice, Choices, Deals, Discard, Odds, Outcome, Play
from drawodds.base.version import VERSION

__version__ = VERSION
__all__ = [
    "Answer",
    "Choice",
    "Choices",
    "Deals",
    "Discard",
    "DrawoddsError",
    "Odds",
    "Outcome",
    "Play",
    "deal",
    "odds",
    "play",
    "simulate",
]
