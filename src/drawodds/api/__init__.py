"""The public functions. Each reads its options, and hands them to an engine."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from drawodds.base.language import marked

# Each is a function in the module of its name, a command, and a route.
COMMANDS = {
    "odds": marked("the exact chance or distribution"),
    "simulate": marked("an estimate from random deals"),
    "compare": marked("many questions about one deck or more, as a table"),
    "deal": marked("sample deals that meet a condition"),
    "play": marked("the best discard, and the draws to win"),
    "split": marked("the fewest plays that empty a Dou Dizhu hand, and how strong it is"),
    "solve": marked("what to play in Dou Dizhu: an endgame puzzle, or a real game"),
    "review": marked("the mistakes, danger and luck in a riichi game"),
    "audit": marked("whether recorded deals look like fair shuffles"),
}


class Command(NamedTuple):
    function: Callable[..., Any]  # its arguments have the names of options

    @property
    def required(self) -> tuple[str, ...]:
        code = self.function.__code__
        return code.co_varnames[: code.co_argcount]

    @property
    def optional(self) -> tuple[str, ...]:
        return tuple(self.function.__kwdefaults__ or ())


def command(name: str) -> Command:
    return Command(getattr(import_module(f"drawodds.api.{name}"), name))
