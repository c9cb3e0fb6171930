"""The odds of card and tile games: exact fractions, fast simulation and best play."""

from drawodds.api import audit, deal, odds, play, simulate
from drawodds.base.errors import DrawoddsError
from drawodds.base.results import (
    Answer,
    Audit,
    AuditTest,
    Choice,
    Choices,
    Deals,
    Discard,
    Odds,
    Outcome,
    Play,
)
from drawodds.base.version import VERSION

__version__ = VERSION
__all__ = [
    "Answer",
    "Audit",
    "AuditTest",
    "Choice",
    "Choices",
    "Deals",
    "Discard",
    "DrawoddsError",
    "Odds",
    "Outcome",
    "Play",
    "audit",
    "deal",
    "odds",
    "play",
    "simulate",
]
