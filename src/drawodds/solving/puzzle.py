"""Open hands: which plays win, a line that does, and the reply that refutes each of the others."""

from collections.abc import Iterator
from fractions import Fraction

from drawodds.climbing.search import Integers
from drawodds.results.types.solution import PASS, SolvedPlay, Turn
from drawodds.solving.judging import Judge
from drawodds.solving.states import States
from drawodds.strategy.climbing.open_hands import LOST, UNDECIDED, WON
from drawodds.strategy.climbing.turns import HAND, LAST_SEAT, PER_SEAT, TURN, Option, after

STATES = 20_000_000
_FOR_LINES = 2_000_000


class Puzzle:
    def __init__(self, states: States, budget: int = STATES) -> None:
        self._states, self.judge = states, Judge(states, budget)
        self._options = states.options(states.first)
        self._children = after(states.setting, states.first, self._options)

    def solve(self) -> tuple[list[SolvedPlay], tuple[Turn, ...] | None]:
        """The plays, and a winning line if there is one."""
        results = self.judge.each(self._children).tolist()
        self.judge.budget = self.judge.spent + _FOR_LINES
        line = self._line(results.index(WON)) if WON in results else None
        return list(map(self._judged, range(len(results)), results)), line

    def _judged(self, at: int, result: int) -> SolvedPlay:
        turn = self._states.turn(self._states.first, self._options[at])
        return SolvedPlay(
            cards=turn.cards,
            kind=turn.kind,
            chance=None if result == UNDECIDED else float(result),
            fraction=None if result == UNDECIDED else Fraction(result),
            sure=result == WON,
            reply=self._reply(at) if result == LOST else None,
        )

    def _choice(self, state: Integers, result: int) -> Option | None:
        """The next play of a line whose `result` is known.

        A seat of the winning side plays so that it still wins. A seat of the losing side loses
        whatever it does, so it beats an opponent's play if it can, as a person would.
        """
        options = self._states.options(state)
        if len(options) == 1:
            return options[0]
        if self.judge.helpers >> int(state[TURN]) & 1 != result:
            is_over_partner = self._states.setting.sides[state[TURN]] >> state[LAST_SEAT] & 1
            return next(option for option in options if option.cards or is_over_partner)
        results = self.judge.each(after(self._states.setting, state, options), result).tolist()
        return options[results.index(result)] if result in results else None

    def _turns(self, state: Integers, result: int) -> Iterator[Turn | None]:
        """To the end of the game. None means that the budget ran out."""
        while state[HAND::PER_SEAT].all():
            if (option := self._choice(state, result)) is None:
                yield None
                return
            yield self._states.turn(state, option)
            state = after(self._states.setting, state, [option])[0]

    def _line(self, at: int) -> tuple[Turn, ...] | None:
        first = self._states.turn(self._states.first, self._options[at])
        turns = [first, *self._turns(self._children[at], WON)]
        return None if None in turns else tuple(filter(None, turns))

    def _reply(self, at: int) -> tuple[Turn, ...] | None:
        """Up to the first play of an opponent's, or to the player's next turn."""
        turns, seats = list[Turn](), self._states.seats
        for turn in self._turns(self._children[at], LOST):
            if turn is None:
                return None
            turns.append(turn)
            is_opponent = not self.judge.helpers >> seats.index(turn.seat) & 1
            if turn.seat == seats[-1] or (is_opponent and turn.cards != PASS):
                break
        return tuple(turns)
