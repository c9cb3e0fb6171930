"""The choices of a first step."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from drawodds.results.types import Result, Setup


@dataclass(frozen=True, kw_only=True)
class Choice:
    """One way to take a step, and the goal's chance or mean with best play after it."""

    mulligan: bool  # whether the choice is to take one
    throw: str  # for a mulligan, the whole hand
    keep: str  # `-` for no cards
    value: float  # the goal's chance or mean
    fraction: Fraction  # the same, exactly
    draw: bool | None = None  # whether to draw on, where that is the choice


@dataclass(frozen=True, kw_only=True)
class Choices(Result):
    """The choices of a first step for one hand, best first. The value is the best one's."""

    hand: str
    goal: str
    kind: Literal["probability", "mean"]  # whether the goal is true or false, or a number
    value: float  # the goal's chance or mean, after the best choice
    fraction: Fraction  # the same, exactly
    choices: tuple[Choice, ...]  # best first
    setup: Setup
