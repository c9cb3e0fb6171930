"""The fold for a crowd: many seats that may swap, in a question whose leaves each read one seat.

Swapping two such seats changes neither the question nor the chance of a deal, so a state only says
how many seats are in each seat's state. A seat whose parts are all known is settled: its values go
into the rest of the question, and its free places join those of the cards that nobody is dealt.
A weight counts the ways to choose each class's places, and all complete choices are equally likely.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import reduce
from math import comb
from operator import or_
from typing import NamedTuple

from drawodds.base.budget import Budget
from drawodds.exact.fold.forecast import Forecast
from drawodds.exact.fold.plan import Plan, make_plan
from drawodds.exact.fold.polynomials import ways_to_deal
from drawodds.exact.fold.residual import Algebra, Residual
from drawodds.exact.fold.seating import Seating
from drawodds.exact.fold.seats import Seat, Seats
from drawodds.exact.fold.translate import Translator

_STEP_WORK = 0.35
_BAG_BYTES = 150
_NOTHING_TO_DEAL = Plan([], 0, [()], {})


class _Rest(NamedTuple):
    question: Residual
    waiting: tuple[int, ...]  # how many seats of each kind are not settled: its first ones


_Bags = dict[int, int]  # a bag has a field for each seat's state, with the number of seats in it
_Spread = list[list[tuple[int, int]]]  # by the cards taken: each change to a bag, with its ways


class Crowd:
    def __init__(self, seating: Seating, budget: Budget) -> None:
        self._seating, self._budget, self._table = seating, budget, seating.table
        translator = Translator(Algebra(budget), seating.table)
        self._parts = [list(map(translator.translate, k.parts.values())) for k in seating.kinds]
        reads = reduce(or_, [part.reads for parts in self._parts for part in parts], 0)
        self._plan = make_plan(translator, reads, budget) if reads else _NOTHING_TO_DEAL
        self._seats = Seats(translator.algebra, self._plan, budget)
        self._width = max(len(kind.seats) for kind in seating.kinds).bit_length()
        self._fields: dict[Seat, int] = {}  # where each starts, in the bags being made
        self._answered: dict[tuple[_Rest, Seat], _Rest] = {}

    def count(self, deal: int) -> dict[int, int]:
        kinds, copies = self._seating.kinds, self._plan.copies
        forecast = Forecast(self._plan, self._budget, sum(len(kind.seats) for kind in kinds))
        self._fields, bag = {}, 0
        for number, (kind, parts) in enumerate(zip(kinds, self._parts, strict=True)):
            seat = self._seats.simplest(number, self._table.places(kind.seats[0], deal), parts, -1)
            bag += len(kind.seats) * self._one(seat)
        rest = _Rest(self._seating.rest, tuple(len(kind.seats) for kind in kinds))
        states, cards = self._settle({rest: {bag: 1}}), sum(self._table.pile)
        counts: Counter[int] = Counter()
        for position in range(len(copies) + 1):
            for rest in [rest for rest in states if not rest.question.reads]:
                ways = sum(states.pop(rest).values()) * ways_to_deal(cards, copies[position:])
                counts[rest.question.number] += ways
            if not states:
                break
            forecast.before(position, sum(map(len, states.values())))
            states = self._settle(self._deal(states, position, cards))
            forecast.after(position)
            cards -= copies[position]
        return counts

    def _one(self, seat: Seat) -> int:
        return 1 << self._fields.setdefault(seat, len(self._fields) * self._width)

    def _contents(self, bag: int, seats: list[Seat]) -> Iterator[tuple[Seat, int]]:
        while bag:
            field = (bag.bit_length() - 1) // self._width
            count = bag >> field * self._width
            bag -= count << field * self._width
            yield seats[field], count

    def _deal(self, states: dict[_Rest, _Bags], position: int, cards: int) -> dict[_Rest, _Bags]:
        """Serve the seats in each state in turn, so that deals merge along the way.

        Meanwhile a bag has the seats that wait in its low fields, and those served above them.
        """
        copies, before = self._plan.copies[position], list(self._fields)
        self._fields, served = {}, len(before) * self._width
        # By the rest, the places of no waiting seat, and the cards of the class that are left.
        stage: dict[tuple[_Rest, int, int], _Bags] = defaultdict(dict)
        present = 0
        for rest, bags in states.items():
            for bag, ways in bags.items():
                free = sum([seat.free * count for seat, count in self._contents(bag, before)])
                stage[rest, cards - free, copies][bag] = ways
                present |= bag
        for field, seat in enumerate(before):
            if present >> field * self._width & (1 << self._width) - 1:
                ends = [
                    self._one(self._seats.after(seat, position, taken)) << served
                    for taken in range(min(seat.free, copies) + 1)
                ]
                stage = self._serve(stage, field * self._width, seat.free, ends, copies)
        after: dict[_Rest, _Bags] = defaultdict(dict)
        for (rest, spare, left), bags in stage.items():
            self._budget.spend(2 + len(bags) * self._step_work)
            if factor := comb(spare, left):
                target = after[rest]
                for bag, ways in bags.items():
                    target[bag >> served] = target.get(bag >> served, 0) + ways * factor
        return after

    @property
    def _step_work(self) -> float:
        return _STEP_WORK * (1 + len(self._fields) * self._width / 500 + self._plan.cards / 400)

    def _serve(
        self,
        stage: dict[tuple[_Rest, int, int], _Bags],
        shift: int,
        free: int,
        ends: list[int],
        copies: int,
    ) -> dict[tuple[_Rest, int, int], _Bags]:
        """Deal to the seats of one field. Taking k cards makes a seat `ends[k]`."""
        changes = [(end - (1 << shift), comb(free, taken)) for taken, end in enumerate(ends)]
        spreads: list[_Spread] = [[[(0, 1)]]]  # by the number of seats
        after: dict[tuple[_Rest, int, int], _Bags] = defaultdict(dict)
        mask, work, held = (1 << self._width) - 1, self._step_work, 0
        for (rest, spare, left), bags in stage.items():
            by_count: dict[int, list[tuple[int, int]]] = defaultdict(list)
            for item in bags.items():
                by_count[item[0] >> shift & mask].append(item)
            for count, items in by_count.items():
                while count >= len(spreads):
                    spreads.append(self._with_one_more(spreads[-1], changes, copies))
                for taken, moves in enumerate(spreads[count][: left + 1]):
                    self._budget.spend(2 + len(items) * (len(moves) + 0.3) * work)
                    target = after[rest, spare, left - taken]
                    held -= len(target)
                    for change, factor in moves:
                        for bag, ways in items:
                            key = bag + change
                            target[key] = target.get(key, 0) + ways * factor
                    held += len(target)
            self._budget.hold(held * (_BAG_BYTES + len(self._fields) * self._width // 4))
        return after

    def _with_one_more(
        self, spread: _Spread, changes: list[tuple[int, int]], copies: int
    ) -> _Spread:
        self._budget.spend(5 + 2 * sum(map(len, spread)) * len(changes) * self._step_work)
        wider: list[_Bags] = [{} for _ in range(min(len(spread) + len(changes) - 1, copies + 1))]
        for taken, moves in enumerate(spread):
            for target, (step, factor) in zip(wider[taken:], changes, strict=False):
                for change, ways in moves:
                    target[change + step] = target.get(change + step, 0) + ways * factor
        return [list(moves.items()) for moves in wider]

    def _settle(self, states: dict[_Rest, _Bags]) -> dict[_Rest, _Bags]:
        """Move the settled seats out of the bags, and into the rest of the question."""
        seats, ones = list(self._fields), (1 << self._width) - 1
        mask = sum(ones << shift for seat, shift in self._fields.items() if not seat.free)
        after: dict[_Rest, _Bags] = defaultdict(dict)
        for rest, bags in states.items():
            self._budget.spend(len(bags) * (2 + 3 * self._step_work))  # and to unpack them later
            targets: dict[int, _Bags] = {}
            for bag, ways in bags.items():
                settled = bag & mask
                if settled not in targets:
                    simpler = rest
                    for seat, count in self._contents(settled, seats):
                        self._budget.spend(1 + count / 2)
                        for _ in range(count):
                            simpler = self._answer(simpler, seat)
                    targets[settled] = after[simpler]
                target = targets[settled]
                target[bag - settled] = target.get(bag - settled, 0) + ways
        return after

    def _answer(self, rest: _Rest, seat: Seat) -> _Rest:
        """The waiting seats of a kind may swap, so the settled one is taken to be the last."""
        if (rest, seat) not in self._answered:
            kind, waiting = self._seating.kinds[seat.kind], list(rest.waiting)
            waiting[seat.kind] -= 1
            values = [part.number for part in seat.parts]
            last = kind.seats[waiting[seat.kind]]
            question = self._seating.answered(rest.question, kind, last, values)
            self._answered[rest, seat] = _Rest(question, tuple(waiting))
        return self._answered[rest, seat]
