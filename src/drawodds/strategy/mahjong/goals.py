"""Telling one of mahjong's named goals from a question."""

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import find, listed, matching, nearest
from drawodds.base.text import quote
from drawodds.games.situation import Situation
from drawodds.mahjong.tiles import ANY, GOALS, TRIPLETS


def named_goal(situation: Situation, goal: str | None) -> str | None:
    """None if the goal is a question."""
    if goal and _is_users_triplets(situation, goal):
        return None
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


def _is_users_triplets(situation: Situation, goal: str) -> bool:
    """No preset has a term of this name, so one that exists is the user's, and goes first."""
    terms = [*situation.terms, *situation.game.terms, *situation.game.aliases]
    return bool(matching(goal, [TRIPLETS]) and matching(goal, terms))
