"""Ranking the discards, and giving their values as results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import inf

from drawodds.results.types import Discard, Floor, Prospects
from drawodds.strategy.advice import Advice, KeptHand, Request
from drawodds.strategy.chances import best_of, rounded_draws, won


def ranked_discards(advice: Advice, request: Request) -> tuple[Discard, ...] | None:
    """Best first, and ties in the order of the advice. None for a hand that is about to draw."""
    if not request.discards:
        return None
    return tuple(
        Discard(**vars(prospects(kept, request)), card=request.names[card])
        for card, kept in sorted(advice.kept.items(), key=lambda item: _rank(item[1], request))
        if card is not None
    )


def best_discard(advice: Advice, request: Request) -> int | None:
    return min(advice.kept, key=lambda card: _rank(advice.kept[card], request), default=None)


def whole_hand(advice: Advice, request: Request) -> KeptHand:
    """Each value from whichever discard does best at it."""
    ranked: Sequence[KeptHand] = sorted(advice.kept.values(), key=lambda kept: _rank(kept, request))
    if not ranked:
        return KeptHand(0, (), won(request.draws))
    nearest = min((kept.distance for kept in ranked if kept.distance is not None), default=None)
    if not any(kept.chances() for kept in ranked if kept.distance == nearest):
        return ranked[0]._replace(distance=nearest, exact=None, estimate=None)
    exact = [kept.exact for kept in ranked if kept.exact]
    estimates = [kept.estimate for kept in ranked if kept.estimate]
    floor, estimate = (best_of(each) if each else None for each in (exact, estimates))
    return ranked[0]._replace(distance=nearest, exact=floor, estimate=estimate)


def prospects(kept: KeptHand, request: Request, *, useful: bool = True) -> Prospects:
    chances, exact, floor = kept.chances(), kept.exact, None
    if kept.estimate and exact and exact.expected_draws is not None:
        floor = Floor(
            expected_draws=exact.expected_draws, fraction=exact.fraction, win_by=_tidy(exact.win_by)
        )

    def with_copies(cards: Sequence[int] | None) -> dict[str, int] | None:
        copies: Counter[str] = Counter()
        for card in cards or ():
            copies[request.names[card]] += request.wall[card]
        return dict(copies) if useful and cards is not None else None

    return Prospects(
        distance=kept.distance,
        expected_draws=chances.expected_draws if chances else None,
        fraction=chances.fraction if chances else None,
        win_by=_tidy(chances.win_by) if chances else None,
        useful=with_copies(kept.useful),
        waits=with_copies(kept.waits),
        upgrades=with_copies(kept.upgrades),
        estimate=kept.estimate is not None,
        floor=floor,
    )


def _rank(kept: KeptHand, request: Request) -> tuple[float, ...]:
    chances, distance = kept.chances(), inf if kept.distance is None else kept.distance
    if chances is None:
        return True, 0, 0, distance
    waits = sum(request.wall[card] for card in kept.waits or ())
    chance = float(f"{max(_tidy(chances.win_by), default=0):.12g}")  # rounding must not break a tie
    return False, -chance, rounded_draws(chances), distance, -waits


def _tidy(chances: Iterable[float]) -> tuple[float, ...]:
    """Undo rounding that would leave a chance outside 0 to 1, or below the one before."""
    return tuple(accumulate((min(max(float(chance), 0.0), 1.0) for chance in chances), max))
