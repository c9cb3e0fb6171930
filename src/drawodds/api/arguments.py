"""Each argument comes as its flag's text or as a natural value. Here both become one form."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import quote
from drawodds.games.model import Game
from drawodds.games.notation import Cards
from drawodds.games.situation import Situation, build_situation
from drawodds.importers.facts.choice import CardFile, with_facts
from drawodds.importers.loader import deck_of, load_game
from drawodds.questions.queries import check_game_terms

GameSource = str | os.PathLike[str] | Mapping[str, int] | Game
Deal = str | Mapping[str, int | Sequence[int] | str] | Sequence[int] | None
Vary = str | Mapping[str, int | Sequence[int] | str] | None
Holds = str | Sequence[str] | Mapping[str, Cards] | None
Seen = Cards | Sequence[Cards] | None
Given = str | Sequence[str] | None
Terms = str | Sequence[str] | Mapping[str, str] | None
Tags = str | Sequence[str] | Mapping[str, str | Sequence[str]] | None
Ranges = str | Sequence[str] | Mapping[str, str | Sequence[str]] | None
Then = str | Sequence[str] | None
Wild = str | Sequence[str] | None
Number = int | float | str

_NEXT_SEAT = re.compile(r"(?:,\s*+)++(?!\d+\s*(?:,|\.\.|$))")  # a comma before a size makes a list
_NUMBER = re.compile(r"[+-]?(\d[\d_]{0,40}\.?\d{0,40}|\.\d{1,40})([eE][+-]?\d{1,2})?", re.ASCII)


def read_game(game: GameSource, card_file: CardFile = None) -> Game:
    if isinstance(game, Mapping):
        game = deck_of(
            {text(name, tr("a deck")): whole(n, tr("a deck"), 0) for name, n in game.items()}
        )
    if not isinstance(game, Game):
        if not isinstance(game, str | os.PathLike):
            raise _wrong_type(tr("the game"), tr("a name, a path or a deck"), game)
        game = load_game(game)
    if not game.preset and game.terms:
        check_game_terms(game)
    return with_facts(game, card_file)


def situate(
    game: Game,
    deal: Deal,
    holds: Holds,
    seen: Seen,
    term: Terms,
    tag: Tags,
    *,
    wild: Wild = None,
    ranges: Ranges = None,
    playing: bool = False,
) -> Situation:
    sizes = None if deal is None else _seat_sizes(deal, game)
    if playing and sizes is None:
        # Only the first seat plays, so the others must not be short of cards.
        sizes = [(name, str(size)) for name, size in game.seats.items()][:1]
    terms, tags = _pairs(term, "--term", "NAME=TEXT"), _pairs(tag, "--tag", "NAME=CARD,CARD")
    if game.facts:
        from drawodds.importers.facts.join import give_way

        game = give_way(game, [name for name, _ in terms + tags])
    return build_situation(
        game,
        sizes,
        [(seat, cards(held, "--holds")) for seat, held in _pairs(holds, "--holds", "SEAT=CARDS")],
        lots_of_cards(seen, "--seen"),
        [(name, text(body, "--term")) for name, body in terms],
        [
            (name, items if isinstance(items, str) else texts(items, "--tag"))
            for name, items in tags
        ],
        None if wild is None else texts(wild, "--wild"),
        [
            (seat, ",".join(texts(hands, "--range")))
            for seat, hands in _pairs(ranges, "--range", "SEAT=HANDS")
        ],
    )


def _wrong_type(option: str, wanted: str, value: object) -> DrawoddsError:
    return DrawoddsError(
        tr("{option} takes {wanted}, not {value}", option=option, wanted=wanted, value=quote(value))
    )


def text(value: object, option: str) -> str:
    if not isinstance(value, str):
        raise _wrong_type(option, tr("text"), value)
    return value


def texts(value: object, option: str) -> list[str]:
    return [text(item, option) for item in _several(value)]


def flag(value: object, option: str) -> bool:
    if not isinstance(value, bool):
        raise _wrong_type(option, tr("true or false"), value)
    return value


def cards(value: object, option: str) -> Cards:
    if isinstance(value, Mapping):
        return {text(name, option): whole(copies, option, 0) for name, copies in value.items()}
    if isinstance(value, list | tuple):
        return ",".join(texts(value, option))
    return text(value, option)


def lots_of_cards(value: object, option: str) -> list[Cards]:
    return [cards(item, option) for item in _several(value)]


def _several(value: object) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, list | tuple | set | frozenset) else [value]


def _pairs(value: object, option: str, form: str) -> list[tuple[str, Any]]:
    if isinstance(value, Mapping):
        return [(text(name, option), item) for name, item in value.items()]
    pairs = []
    for item in texts(value, option):
        name, equals, rest = item.partition("=")
        if not equals or not name.strip() or rest.startswith("="):
            raise _wrong_type(option, form, item)
        pairs.append((name.strip(), rest))
    return pairs


def _seat_sizes(deal: object, game: Game) -> list[tuple[str, str]]:
    if isinstance(deal, str):
        deal = _NEXT_SEAT.split(deal.replace("，", ",").strip(", "))
    elif (
        isinstance(deal, list | tuple | range)
        and deal
        and not any(isinstance(n, str) for n in deal)
    ):
        if len(game.seats) > 1:
            raise DrawoddsError(
                tr("say whose sizes these are, as in deal={{'me': {deal}}}", deal=quote(deal)[1:-1])
            )
        deal = dict.fromkeys(game.seats, deal)
    pairs = _pairs(deal if deal != [""] else [], "--deal", "SEAT=SIZE,...")
    return [(name, _numbers(size, "--deal")) for name, size in pairs]


def card_and_numbers(vary: object) -> tuple[str, str]:
    if isinstance(vary, str) and "=" in vary:
        vary = dict([vary.rsplit("=", 1)])
    if not isinstance(vary, Mapping) or len(vary) != 1:
        raise _wrong_type("--vary", tr("one card and its copies, as in land=20..28"), vary)
    ((card, copies),) = vary.items()
    return text(card, "--vary").strip(), _numbers(copies, "--vary")


def _numbers(value: object, option: str) -> str:
    """A number, a range or a list, as the flag writes it."""
    if isinstance(value, str):
        return value
    if isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    numbers = islice(value, limits.DECK_CARDS + 2) if isinstance(value, Iterable) else [value]
    return ",".join(str(whole(number, option, 0)) for number in numbers)


def _number(value: object) -> Fraction | None:
    if isinstance(value, int) and not isinstance(value, bool):
        return Fraction(value)
    written = str(value).strip() if not isinstance(value, bool) else ""
    return Fraction(written.replace("_", "")) if _NUMBER.fullmatch(written) else None


def whole(value: object, option: str, least: int, most: int = limits.TRIALS) -> int:
    """A whole number, also written as `1e9` or `1_000_000`."""
    number = _number(value)
    if number is None or number.denominator != 1 or not least <= number <= most:
        raise _wrong_type(
            option, tr("a whole number from {least} to {most:,}", least=least, most=most), value
        )
    return int(number)


def positive(value: object, option: str) -> float:
    number = _number(value)
    if number is None or not 0 < number <= limits.TRIALS:
        raise _wrong_type(option, tr("a number above zero, such as 0.001"), value)
    return float(number)


def read_seed(seed: object) -> int:
    """The seed given, or a fresh one that is short enough to type again."""
    return int.from_bytes(os.urandom(4)) if seed is None else whole(seed, "--seed", 0, 2**128 - 1)
