"""The odds of card and tile games: exact fractions, fast simulation and best play."""

from importlib import import_module
from typing import TYPE_CHECKING

from drawodds.base.version import VERSION

if TYPE_CHECKING:
    from drawodds.api.audit import audit as audit
    from drawodds.api.compare import compare as compare
    from drawodds.api.deal import deal as deal
    from drawodds.api.evaluator import evaluator as evaluator
    from drawodds.api.odds import odds as odds
    from drawodds.api.play import play as play
    from drawodds.api.review import review as review
    from drawodds.api.simulate import simulate as simulate
    from drawodds.api.solve import solve as solve
    from drawodds.api.split import split as split
    from drawodds.base.errors import DrawoddsError as DrawoddsError
    from drawodds.evaluating.evaluator import Evaluator as Evaluator
    from drawodds.results.types.audit import Audit as Audit
    from drawodds.results.types.audit import AuditTest as AuditTest
    from drawodds.results.types.choices import Choice as Choice
    from drawodds.results.types.choices import Choices as Choices
    from drawodds.results.types.comparison import Comparison as Comparison
    from drawodds.results.types.comparison import ComparisonRow as ComparisonRow
    from drawodds.results.types.deals import Deals as Deals
    from drawodds.results.types.odds import Answer as Answer
    from drawodds.results.types.odds import Odds as Odds
    from drawodds.results.types.odds import Outcome as Outcome
    from drawodds.results.types.play import Discard as Discard
    from drawodds.results.types.play import Play as Play
    from drawodds.results.types.review import Review as Review
    from drawodds.results.types.solution import Solution as Solution
    from drawodds.results.types.solution import SolvedPlay as SolvedPlay
    from drawodds.results.types.solution import Turn as Turn
    from drawodds.results.types.split import Split as Split

# Each name is imported on first use, so that a command starts with only what it needs.
_COMMANDS = "audit", "compare", "deal", "odds", "play", "review", "simulate", "solve", "split"
_HOMES = {
    **{name: f"api.{name}" for name in _COMMANDS},
    "evaluator": "api.evaluator",
    "Evaluator": "evaluating.evaluator",
    "DrawoddsError": "base.errors",
    **dict.fromkeys(("Audit", "AuditTest"), "results.types.audit"),
    **dict.fromkeys(("Choice", "Choices"), "results.types.choices"),
    **dict.fromkeys(("Comparison", "ComparisonRow"), "results.types.comparison"),
    "Deals": "results.types.deals",
    **dict.fromkeys(("Answer", "Odds", "Outcome"), "results.types.odds"),
    **dict.fromkeys(("Discard", "Play"), "results.types.play"),
    "Review": "results.types.review",
    **dict.fromkeys(("Solution", "SolvedPlay", "Turn"), "results.types.solution"),
    "Split": "results.types.split",
}

__version__ = VERSION

if not TYPE_CHECKING:  # or a misspelt name would pass a user's type checker
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'drawodds' has no attribute {name!r}")
        return getattr(import_module(f"drawodds.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_HOMES]
