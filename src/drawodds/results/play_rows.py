"""The CSV rows of best play."""

from collections.abc import Iterator, Mapping

from drawodds.results.document import (
    Row,
)
from drawodds.results.play_figures import has_floors
from drawodds.results.types.play import Discard, Play, Prospects
from drawodds.results.verdict import call_rows


def rows(result: Play) -> Iterator[Row]:
    return call_rows(result) if result.calls else _discard_rows(result)


def _discard_rows(result: Play) -> Iterator[Row]:
    draws = [f"win_by_{draw}" for draw in range(1, result.draws + 1)]
    headings = ["discard", "method", "distance", "expected_draws", "useful_copies", "useful"]
    scored = result.points is not None
    tiles = ["waits_copies", "waits", "upgrades_copies", "upgrades"]
    any_forbidden = any(each.forbidden for each in result.discards or ())
    optional = {"points": scored, "danger": result.safest, "forbidden": any_forbidden}
    yield [*headings, *draws, *tiles, *(name for name, is_shown in optional.items() if is_shown)]
    hands: list[tuple[str, Prospects]] = [(each.card, each) for each in result.discards or ()]
    for card, hand in hands or [("", result)]:
        method = _method_of_row(result, hand)
        chances = hand.win_by or [None] * result.draws
        values = hand.distance, hand.expected_draws, *_copies(hand.useful), *chances
        others = *_copies(hand.waits), *_copies(hand.upgrades)
        points = [hand.points] if scored else []
        danger = [hand.danger] if isinstance(hand, Discard) and result.safest else []
        forbidden = [bool(hand.forbidden)] if isinstance(hand, Discard) and any_forbidden else []
        yield [card, method, *values, *others, *points, *danger, *forbidden]


def _method_of_row(result: Play, hand: Prospects) -> str:
    if hand.win_by is None:
        return "over budget"
    if hand.estimate:
        return "estimate"
    return "floor" if has_floors(result, hand) else "exact"


def _copies(cards: Mapping[str, int] | None) -> Row:
    return sum((cards or {}).values()), " ".join(cards or ())
