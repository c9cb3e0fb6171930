"""What the tests of best play share."""

import pytest

from drawodds.games.notation import parse_cards
from drawodds.importers.loader import load_game


def tiles(text):
    return parse_cards(load_game("mahjong"), text)


def assert_values(result, expected):
    draws, chances = expected
    assert result.fraction == draws
    assert result.win_by == pytest.approx(chances, abs=1e-12)


def assert_no_worse(result, other, *, sooner=0):
    rows = {discard.card: discard for discard in result.discards}
    for theirs in other.discards:
        if theirs.expected_draws is not None:
            ours = rows[theirs.card]
            assert ours.expected_draws <= theirs.expected_draws + 1e-9
            assert all(
                a >= b - 1e-12 for a, b in zip(ours.win_by, theirs.win_by[sooner:], strict=False)
            )
