"""Notes on what a question left unsaid, where the author of a game may expect something else."""

from collections.abc import Iterator, Sequence

from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.text import quote
from drawodds.games.model import members
from drawodds.questions.checker import Checker
from drawodds.questions.scope import Names


def attributes_by_default(names: Names) -> Iterator[str]:
    """A preset's first attribute is the one that players mean. A file's may be any."""
    game = names.game
    if game.preset or len(game.attributes) < 2:
        return
    for attribute, functions in names.by_default.items():
        yield tr(
            "In {functions}, cards are grouped by {attribute}. For another attribute ({others}), "
            "add by=NAME.",
            functions=listed(functions),
            attribute=attribute,
            others=listed(name for name in game.attributes if name != attribute),
        )


def wilds_left_unused(checker: Checker, questions: Sequence[str]) -> Iterator[str]:
    game = checker.names.game
    if game.preset or not game.wild or checker.names.wild_readings or checker.wilds_spent:
        return
    for question in questions:
        yield tr(
            "In {question}, the wild cards ({cards}) stand for no other card. To use them, "
            "add wild=wild to sets, run or most.",
            question=quote(question),
            cards=listed(dict.fromkeys(game.cards[card].name for card in members(game.wild))),
        )
