"""Each step in plain words, so that a reader can see how it was understood."""

from collections.abc import Mapping
from typing import assert_never

from drawodds.base.text import counted
from drawodds.questions.steps.model import (
    BEST,
    Discard,
    Draw,
    Look,
    Mulligan,
    Prefer,
    Shuffle,
    Step,
)


def describe(step: Step, written: Mapping[str, str]) -> str:
    """`written` has the text of each argument that was given."""
    match step:
        case Draw(until=None):
            return f"draw {_cards(written['N'])}"
        case Draw():
            limit = f", and at most {_cards(written['N'])}" if "N" in written else ""
            return f"draw one card at a time until {written['until']}{limit}"
        case Discard():
            return _discard(step, written)
        case Look():
            taken = f"take {written.get('take', '1')}{_choosing(step.prefer, written)}"
            return f"look at {_cards(written['N'])}, {taken}; set the rest aside"
        case Shuffle():
            return "shuffle the cards set aside back into the deck"
        case Mulligan():
            return _mulligan(step, written)
    assert_never(step)


def _cards(number: str) -> str:
    if number.replace("..", "").isdecimal():
        return f"{number.replace('..', ' to ')} card{'s' * (number != '1')}"
    return f"({number}) cards"


def _choosing(prefer: Prefer, written: Mapping[str, str]) -> str:
    if prefer == BEST:
        return ", choosing what is best for the question"
    return f", choosing for the highest {written['prefer']}" if prefer else ""


def _discard(step: Discard, written: Mapping[str, str]) -> str:
    if "most" in written:
        amount = f"{'up to ' if step.prefer else ''}{_cards(written['most'])}"
    else:
        amount = "any cards" if step.prefer else "all cards"
    all_best = step.prefer == BEST and written.get("WHERE", "").lower() == BEST
    which = f" that match {written['WHERE']}" if "WHERE" in written and not all_best else ""
    fewer = " (or as many as there are)" if "most" in written and not step.prefer else ""
    then = "; then draw as many" if step.redraws else ""
    return f"set aside {amount}{which}{fewer}{_choosing(step.prefer, written)}{then}"


def _mulligan(step: Mulligan, written: Mapping[str, str]) -> str:
    keep = (
        f"keep a hand that can meet {written['KEEP']}"
        if step.keep
        else "keep the hand if that is best"
    )
    text = f"{keep}; else shuffle it back and draw a new one, at most {counted(step.most, 'time')}"
    if step.free < step.most:
        beyond = f" after the first {step.free}" if step.free else ""
        text += f"; set aside a card for each mulligan{beyond}{_choosing(step.prefer, written)}"
    return text + (f"; {step.taken} already taken" if step.taken else "")
