"""Telling one of mahjong's named goals from a question."""

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import find, listed, nearest
from drawodds.base.text import quote
from drawodds.games.situation import Situation
from drawodds.mahjong.tiles import ANY, GOALS


def named_goal(situation: Situation, goal: str | None) -> str | None:
    """None if the goal is a question."""
    if situation.game.winning is None:
        if goal is None or goal in GOALS:
            raise DrawoddsError(
                tr("only mahjong has named goals. Give a question, as in {--goal:sets(3) >= 2}.")
            )
        return None
    if goal is None:
        return ANY
    if goal in situation.terms or not goal.replace("-", "_").replace(" ", "_").isidentifier():
        return None
    named, terms = find(goal, GOALS), [*situation.terms, *situation.game.terms, "shanten"]
    if named or find(goal, terms) or " " in goal:
        return named
    raise DrawoddsError(
        tr(
            "unknown goal {goal}.{hint} Give {goals}, or a question.",
            goal=quote(goal),
            hint=nearest(goal, GOALS),
            goals=listed(GOALS),
        )
    )
