"""Each step in plain words, so that a reader can see how it was understood."""

from collections.abc import Mapping
from typing import assert_never

from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.questions.steps.model import (
    BEST,
    Discard,
    Draw,
    Given,
    Look,
    Mulligan,
    Prefer,
    Search,
    Shuffle,
    Step,
)
from drawodds.questions.tree import Constant


def describe(step: Step, written: Mapping[str, str]) -> str:
    """`written` has the text of each argument that was given."""
    words = _describe(step, written)
    if "reshuffle" not in written:
        return words
    if written["reshuffle"].lower() == "true":
        return tr("{step}; if the deck runs out, the cards set aside become the deck", step=words)
    return tr("{step}; if the deck runs out, stop", step=words)


def _describe(step: Step, written: Mapping[str, str]) -> str:
    match step:
        case Given():
            return tr("count only the games in which {condition} now", condition=written["Q"])
        case Draw(count=Constant(low=count), until=None):
            return tr("draw {cards}", cards=_cards(str(count)))
        case Draw(until=None):
            return tr("draw {cards}", cards=_cards(written["N"]))
        case Draw():
            limit = (
                tr(", and at most {cards}", cards=_cards(written["N"])) if "N" in written else ""
            )
            until = tr("stopping is best") if step.until == BEST else written["until"]
            return tr("draw one card at a time until {until}{limit}", until=until, limit=limit)
        case Discard():
            return _discard(step, written)
        case Look():
            taken = tr(
                "take {number}{choosing}",
                number=written.get("take", "1"),
                choosing=_choosing(step.prefer, written),
            )
            return tr(
                "look at {cards}, {taken}; set the rest aside",
                cards=_cards(written["N"]),
                taken=taken,
            )
        case Search():
            return tr(
                "take from the deck {cards} matching {where}, or as many as it has{choosing}",
                cards=_cards(written.get("take", "1")),
                where=written["WHERE"],
                choosing=_choosing(step.prefer, written),
            )
        case Shuffle():
            return tr("shuffle the cards set aside back into the deck")
        case Mulligan():
            return _mulligan(step, written)
    assert_never(step)


def _cards(number: str) -> str:
    if number.replace("..", "").isdecimal():
        amount = number.replace("..", tr(" to "))
        return tr("1 card") if number == "1" else tr("{amount} cards", amount=amount)
    return tr("({number}) cards", number=number)


def _choosing(prefer: Prefer, written: Mapping[str, str]) -> str:
    if prefer == BEST:
        return tr(", choosing what is best for the question")
    return tr(", choosing for the highest {prefer}", prefer=written["prefer"]) if prefer else ""


def _discard(step: Discard, written: Mapping[str, str]) -> str:
    if "most" in written:
        amount = _cards(written["most"])
        amount = tr("up to {amount}", amount=amount) if step.prefer else amount
    else:
        amount = tr("any cards") if step.prefer else tr("all cards")
    if "least" in written and step.prefer:
        amount = tr("{amount}, and at least {least}", amount=amount, least=written["least"])
    all_best = step.prefer == BEST and written.get("WHERE", "").lower() == BEST
    which = (
        tr(" that match {where}", where=written["WHERE"])
        if "WHERE" in written and not all_best
        else ""
    )
    fewer = tr(" (or as many as there are)") if "most" in written and not step.prefer else ""
    then = tr("; then draw as many") if step.redraws else ""
    return tr(
        "set aside {amount}{which}{fewer}{choosing}{then}",
        amount=amount,
        which=which,
        fewer=fewer,
        choosing=_choosing(step.prefer, written),
        then=then,
    )


def _mulligan(step: Mulligan, written: Mapping[str, str]) -> str:
    keep = (
        tr("keep a hand that can meet {keep}", keep=written["KEEP"])
        if step.keep
        else tr("keep the hand if that is best")
    )
    text = tr(
        "{keep}; else shuffle it back and draw a new one, at most {times}",
        keep=keep,
        times=counted(step.most, "time"),
    )
    if step.free < step.most:
        beyond = tr(" after the first {free}", free=step.free) if step.free else ""
        text += tr(
            "; set aside a card for each mulligan{beyond}{choosing}",
            beyond=beyond,
            choosing=_choosing(step.prefer, written),
        )
    return text + (tr("; {taken} already taken", taken=step.taken) if step.taken else "")
