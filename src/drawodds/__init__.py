"""The odds of card and tile games: exact fractions, fast simulation and best play."""

from drawodds.api import audit, deal, odds, play, simulate
from drawodds.base.errors import DrawoddsError
from drawodds.base.version import VERSION
from drawodds.results.types import (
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
