"""Ranking the discards, and giving their values as results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import inf

from drawodds.results.types.play import Declaring, Discard, Floor, Prospects
from drawodds.strategy.advice import Advice, KeptHand, Request
from drawodds.strategy.chances import best_of


def ranked(advice: Advice, request: Request) -> dict[int | None, KeptHand]:
    """Best first, ties in the order of the cards, and those that the rules forbid last."""
    return dict(sorted(advice.kept.items(), key=lambda item: rank(item[1], request)))


def tied_for_best(best_first: dict[int | None, KeptHand], request: Request) -> list[int]:
    """The discards that nothing ranks apart from the first. With no win or danger, none."""
    first = next(iter(best_first.values()))
    if not first.chances() or (first.distance is None and first.danger is None):
        return []
    return [
        card
        for card, kept in best_first.items()
        if card is not None and rank(kept, request) == rank(first, request)
    ]


def safest(best_first: Sequence[Discard]) -> str | None:
    """The best of those that are least likely to deal in."""
    allowed = (each for each in best_first if not each.forbidden)
    dangers = {each.card: each.danger for each in allowed if each.danger is not None}
    return min(dangers, key=dangers.__getitem__, default=None)


def rank(kept: KeptHand, request: Request) -> tuple[float, ...]:
    """The less, the better."""
    chances, distance = kept.chances(), inf if kept.distance is None else kept.distance
    if chances is None:
        return kept.forbidden, True, 0, 0, distance, 0, kept.prized
    waits = sum(request.wall[card] for card in kept.waits or ())
    most = 1 if chances.points is None else inf
    payoff = float(f"{min(chances.payoff, most):.12g}")  # rounding must not break a tie
    return kept.forbidden, False, -payoff, chances.slowness, distance, -waits, kept.prized


def whole_hand(best_first: Sequence[KeptHand]) -> KeptHand:
    """Each value from the best allowed discard for it, unless none of the nearest has values."""
    allowed = [kept for kept in best_first if not kept.forbidden]
    nearest = min((kept.distance for kept in allowed if kept.distance is not None), default=None)
    shanten = min((kept.shanten for kept in allowed if kept.shanten is not None), default=None)
    if not any(kept.chances() for kept in allowed if kept.distance == nearest):
        return KeptHand(nearest, None, shanten=shanten)
    exact = [kept.exact for kept in allowed if kept.exact]
    estimates = [kept.estimate for kept in allowed if kept.estimate]
    floor, estimate = (best_of(each) if each else None for each in (exact, estimates))
    return KeptHand(nearest, None, floor, estimate, shanten=shanten)


def prospects(kept: KeptHand, request: Request) -> Prospects:
    chances, exact, floor = kept.chances(), kept.exact, None
    if kept.estimate and exact and exact.expected_draws is not None:
        floor = Floor(
            expected_draws=exact.expected_draws,
            fraction=exact.fraction,
            win_by=_tidy(exact.win_by),
            points=exact.points,
        )

    def with_copies(cards: Sequence[int] | None) -> dict[str, int] | None:
        copies: Counter[str] = Counter()
        for card in cards or ():
            copies[request.names[card]] += request.wall[card]
        return None if cards is None else dict(copies)

    return Prospects(
        distance=kept.distance,
        shanten=kept.shanten,
        expected_draws=chances.expected_draws if chances else None,
        fraction=chances.fraction if chances else None,
        win_by=_tidy(chances.win_by) if chances else None,
        points=chances.points if chances else None,
        useful=with_copies(kept.useful),
        waits=with_copies(kept.waits),
        upgrades=with_copies(kept.upgrades),
        wins=kept.wins,
        rons=kept.rons,
        furiten=kept.furiten or None,
        estimate=kept.estimate is not None,
        floor=floor,
        riichi=_declaring(kept),
    )


def _declaring(kept: KeptHand) -> Declaring | None:
    """Alone, direct play has no use for silence, since it keeps the wait."""
    chances = kept.chances()
    if not (kept.may_declare and chances and chances.riichi):
        return None
    declared, silent = chances.riichi
    if kept.exact and kept.exact.riichi:
        declared = kept.exact.riichi.declared  # an estimate has fewer digits
    declare = chances.riichi.declared >= silent
    free = silent if kept.estimate or not declare else None
    return Declaring(declare=declare, declared=declared, free=free)


def _tidy(chances: Iterable[float]) -> tuple[float, ...]:
    """Undo rounding that would leave a chance outside 0 to 1, or below the one before."""
    return tuple(accumulate((min(max(float(chance), 0.0), 1.0) for chance in chances), max))
