"""`evaluator`."""

from drawodds.asking.options import Options
from drawodds.asking.readers import CardFile, GameSource, Groups, Terms, Texts
from drawodds.asking.situating import game_of
from drawodds.evaluating.evaluator import Evaluator


def evaluator(
    game: GameSource,
    question: str,
    *,
    term: Terms = None,
    tag: Groups = None,
    wild: Texts = None,
    cards: CardFile = None,
) -> Evaluator:
    """A question about one hand, as a fast function of a hand or of a batch of hands.

    A hand is text, a mapping of cards to copies, or a count for each of the evaluator's `cards`.
    A batch is a list of hands or an array with a row for each, and gives an array. A value is an
    `int`, a `bool` if the question is true or false, or a `float` if it ends in a division.

    >>> shanten = evaluator("mahjong", "shanten")
    >>> shanten("123m456p789s1134z")
    1
    >>> shanten(["123m456p789s1122z", "123m456p789s11122z"]).tolist()
    [0, -1]
    """
    options = Options(locals())
    return Evaluator(game_of(options), options)
