"""A play as a user writes it, such as `33344` or `333444555666:plane_with_singles`."""

from collections.abc import Iterable

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.text import quote
from drawodds.climbing.plays import Play, plays_of
from drawodds.games.model import CardSet, Counts, Game


def cards_and_kind(text: str) -> tuple[str, str]:
    """The kind is empty if none is written."""
    cards, _, kind = text.partition(":")
    return cards, kind.strip()


def plays_written(game: Game, text: str, cards: Counts, wild: CardSet = 0) -> dict[str, Play]:
    """The plays that the text's cards make, by kind. Cards that make none are refused."""
    if any(cards) and (found := plays_of(game, cards, wild)):
        return found
    raise DrawoddsError(
        tr(
            "{text} is no play. The kinds of play are {plays}.",
            text=quote(text),
            plays=listed(game.plays, 20),
        )
    )


def wrong_kind(text: str, kinds: Iterable[str]) -> str:
    """Why a kind that the user named is refused."""
    return tr("{text} can only be read as {found}", text=quote(text), found=listed(kinds))
