"""Ranking the discards, and giving their values as results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import inf

from drawodds.base.results import Discard, Floor, Prospects
from drawodds.strategy.advice import Advice, KeptHand, Request
from drawodds.strategy.chances import best_of, rounded_draws, won


def ranked_discards(advice: Advice, request: Request) -> tuple[Discard, ...] | None:
    """Best first. None for a hand that is about to draw."""
    if not request.discards:
        return None
    return tuple(
        Discard(**vars(prospects(kept, request)), card=request.names[card])
        for card, kept in sorted(advice.kept.items(), key=lambda item: _rank(item[1]))
        if card is not None
    )


def best_discard(advice: Advice) -> int | None:
    return min(advice.kept, key=lambda card: _rank(advice.kept[card]), default=None)


def whole_hand(advice: Advice, draws: int) -> KeptHand:
    """Each value from whichever discard does best at it."""
    ranked: Sequence[KeptHand] = sorted(advice.kept.values(), key=_rank)
    if not ranked:
        return KeptHand(0, (), won(draws))
    nearest = min((kept.distance for kept in ranked if kept.distance is not None), default=None)
    if not any(kept.chances() for kept in ranked if kept.distance == nearest):
        return KeptHand(nearest, ranked[0].useful)
    exact = [kept.exact for kept in ranked if kept.exact]
    estimates = [kept.estimate for kept in ranked if kept.estimate]
    floor, estimate = (best_of(each) if each else None for each in (exact, estimates))
    return KeptHand(nearest, ranked[0].useful, floor, estimate)


def prospects(kept: KeptHand, request: Request, *, useful: bool = True) -> Prospects:
    chances, exact, floor = kept.chances(), kept.exact, None
    if kept.estimate and exact and exact.expected_draws is not None:
        floor = Floor(
            expected_draws=exact.expected_draws, fraction=exact.fraction, win_by=_tidy(exact.win_by)
        )
    copies: Counter[str] = Counter()
    for card in kept.useful:
        copies[request.names[card]] += request.wall[card]
    return Prospects(
        distance=kept.distance,
        expected_draws=chances.expected_draws if chances else None,
        fraction=chances.fraction if chances else None,
        win_by=_tidy(chances.win_by) if chances else None,
        useful=dict(copies) if useful else None,
        estimate=kept.estimate is not None,
        floor=floor,
    )


def _rank(kept: KeptHand) -> tuple[bool, float, float, float]:
    chances, distance = kept.chances(), inf if kept.distance is None else kept.distance
    if chances is None:
        return True, 0, 0, distance
    chance = float(f"{max(_tidy(chances.win_by), default=0):.12g}")  # rounding must not break a tie
    return False, -chance, rounded_draws(chances), distance


def _tidy(chances: Iterable[float]) -> tuple[float, ...]:
    """Undo rounding that would leave a chance outside 0 to 1, or below the one before."""
    return tuple(accumulate((min(max(float(chance), 0.0), 1.0) for chance in chances), max))
