"""Seven different pairs, for any hand and wall. Kinds with equal copies are interchangeable.

The plain rule is to pair whatever can be paired, and to throw a third copy or else the single with
the fewest copies left. On a short wall it can pay to break that rule, by throwing a single that can
be drawn again or even half a pair. So short walls get a search of every move.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from drawodds.mahjong.tiles import PAIRS
from drawodds.strategy.any_deck.search import (
    Model,
    OutOfStepsError,
    Position,
    State,
    held_of,
    kind_type,
    left_of,
    solve_optimally,
)
from drawodds.strategy.any_deck.values import HELD
from drawodds.strategy.chances import Chances

SHORT_WALL = 48  # tiles that can still help to make a pair
_SHORT_WALL_STEPS = 2_000_000
_UNLIMITED = 1 << 60
_PAIR = kind_type(0, 2, 0)
_WEAK = {kind_type(0, held, left) for held in (1, 3, 4) for left in range(3)}


def _wins(state: State) -> bool:
    return len(state) >= PAIRS and state[-PAIRS] >= _PAIR


def _is_ready(state: State) -> bool:
    pairs = sum(kind >= _PAIR for kind in state)
    return pairs + any(HELD < kind < _PAIR for kind in state) >= PAIRS


def _spare(state: State) -> list[int]:
    """A tile that can never be in a pair, if the hand has one. Throwing it costs nothing."""
    if held_of(state[-1]) > 2:
        return [state[-1]]
    return [HELD] if HELD in state else []


def _any_discard(state: State) -> Iterable[int]:
    return _spare(state) or dict.fromkeys(kind for kind in state if kind >= HELD)


def _weakest_discard(state: State) -> Iterable[int]:
    return _spare(state) or [next(kind for kind in state if kind >= HELD)]


def _without_lost_kinds(state: State) -> State:
    return tuple([kind for kind in state if kind >= 2])


def _without_passed_kinds(state: State) -> State:
    """Under the plain rule the weakest single only improves, so a kind passed over is gone."""
    weakest = 0 if _spare(state) else left_of(next(kind for kind in state if kind >= HELD))
    return tuple(
        [kind if kind < _PAIR else kind - left_of(kind) for kind in state if kind > weakest + 1]
    )


EVERY_MOVE = Model(_wins, _any_discard, _without_lost_kinds)
PLAIN_RULE = Model(_wins, _weakest_discard, _without_passed_kinds)


def solve_seven_pairs(
    hands: Sequence[Sequence[int]],
    wall: Sequence[int],
    tile_of: Sequence[int],
    draws: int,
    *,
    ready: bool = False,
) -> tuple[list[Chances], bool]:
    """Each hand's chances, and whether the play is proved optimal rather than only a floor."""
    positions = [Position([0] * len(wall), hand, wall, tile_of) for hand in hands]

    def solve(model: Model, most_steps: int) -> list[Chances]:
        model = model._replace(wins=_is_ready) if ready else model
        solved = solve_optimally(model, positions, draws, most_steps)
        return [kept.exact for kept in solved if kept.exact]

    helpful = sum(map(left_of, _without_lost_kinds(tuple(positions[0].types()))))
    if helpful <= SHORT_WALL:
        with suppress(OutOfStepsError):
            return solve(EVERY_MOVE, _SHORT_WALL_STEPS), True
    # With three copies of every single, no hand with as many pairs has more tiles that make one.
    strong = all(set(position.types()).isdisjoint(_WEAK) for position in positions)
    return solve(PLAIN_RULE, _UNLIMITED), strong
