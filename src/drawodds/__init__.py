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
    from drawodds.results.types import Result as Result
    from drawodds.results.types import Setup as Setup
    from drawodds.results.types.audit import Audit as Audit
    from drawodds.results.types.audit import AuditTest as AuditTest
    from drawodds.results.types.choices import Choice as Choice
    from drawodds.results.types.choices import Choices as Choices
    from drawodds.results.types.comparison import Comparison as Comparison
    from drawodds.results.types.comparison import ComparisonRow as ComparisonRow
    from drawodds.results.types.deals import Deals as Deals
    from drawodds.results.types.odds import Answer as Answer
    from drawodds.results.types.odds import Decision as Decision
    from drawodds.results.types.odds import History as History
    from drawodds.results.types.odds import Odds as Odds
    from drawodds.results.types.odds import Outcome as Outcome
    from drawodds.results.types.odds import Stopping as Stopping
    from drawodds.results.types.odds import TargetVerdict as TargetVerdict
    from drawodds.results.types.play import Action as Action
    from drawodds.results.types.play import Call as Call
    from drawodds.results.types.play import Declaring as Declaring
    from drawodds.results.types.play import Discard as Discard
    from drawodds.results.types.play import Floor as Floor
    from drawodds.results.types.play import Play as Play
    from drawodds.results.types.play import Prospects as Prospects
    from drawodds.results.types.play import Verdict as Verdict
    from drawodds.results.types.play import Verified as Verified
    from drawodds.results.types.play import Win as Win
    from drawodds.results.types.review import Compared as Compared
    from drawodds.results.types.review import Judged as Judged
    from drawodds.results.types.review import Review as Review
    from drawodds.results.types.review import Reviewed as Reviewed
    from drawodds.results.types.review import ReviewedAction as ReviewedAction
    from drawodds.results.types.review import ReviewedRound as ReviewedRound
    from drawodds.results.types.solution import Solution as Solution
    from drawodds.results.types.solution import SolvedPlay as SolvedPlay
    from drawodds.results.types.solution import Turn as Turn
    from drawodds.results.types.split import Bid as Bid
    from drawodds.results.types.split import Split as Split
    from drawodds.results.types.split import SplitPlay as SplitPlay
    from drawodds.results.types.split import Spread as Spread
    from drawodds.results.types.story import Ending as Ending
    from drawodds.results.types.story import Forced as Forced
    from drawodds.results.types.story import Luck as Luck
    from drawodds.results.types.story import River as River
    from drawodds.results.types.story import Scene as Scene

# Each name is imported on first use, so that a command starts with only what it needs.
_FUNCTIONS = "audit compare deal evaluator odds play review simulate solve split"
_TYPES = {
    "base.errors": "DrawoddsError",
    "evaluating.evaluator": "Evaluator",
    "results.types": "Result Setup",
    "results.types.audit": "Audit AuditTest",
    "results.types.choices": "Choice Choices",
    "results.types.comparison": "Comparison ComparisonRow",
    "results.types.deals": "Deals",
    "results.types.odds": "Answer Decision History Odds Outcome Stopping TargetVerdict",
    "results.types.play": "Action Call Declaring Discard Floor Play Prospects Verdict Verified Win",
    "results.types.review": "Compared Judged Review Reviewed ReviewedAction ReviewedRound",
    "results.types.solution": "Solution SolvedPlay Turn",
    "results.types.split": "Bid Split SplitPlay Spread",
    "results.types.story": "Ending Forced Luck River Scene",
}
_HOMES = {
    **{name: f"api.{name}" for name in _FUNCTIONS.split()},
    **{name: module for module, names in _TYPES.items() for name in names.split()},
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
