"""A position as the engines see it, and the deals of its hidden cards. It imports Numba."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import islice
from operator import sub

import numpy as np

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.climbing.legal import NO_PLAY
from drawodds.climbing.packed import Packing
from drawodds.climbing.search import Integers, Rules
from drawodds.climbing.splitting import MOST_CARDS, splitting_of
from drawodds.climbing.tables import new_search, rules_for
from drawodds.exact.fold.transitions import splits_of
from drawodds.games.model import Counts, Game, copies_in
from drawodds.games.notation import format_cards
from drawodds.games.sides import side_of
from drawodds.questions.classes import number_of_hands
from drawodds.questions.tree import constant
from drawodds.results.types.solution import PASS, Turn
from drawodds.simulation.deals import DealFinder
from drawodds.solving.position import Position
from drawodds.strategy.climbing.plain_rule import new_rule, ranked_options
from drawodds.strategy.climbing.turns import (
    HAND,
    HIDDEN,
    MEMO_BITS,
    PER_SEAT,
    POOL,
    TURN,
    Option,
    Setting,
)

_MOST_OPTIONS = 1 << 17


@dataclass(frozen=True)
class _SameGame:
    game: Game = field(compare=False)
    identity: int


@lru_cache(4)
def _prepared(same: _SameGame, most_cards: int, banned: tuple[str, ...]) -> tuple[Packing, Rules]:
    splitting = splitting_of(same.game, 0, most_cards)
    moves = tuple(move for move in splitting.moves if move.play.name not in banned)
    if not any(sum(move.needs) == 1 and not move.wings for move in moves):
        raise DrawoddsError(tr("a single card must stay a play"), argument="without")
    return Packing(same.game, most_cards, banned), rules_for(replace(splitting, moves=moves))


class States:
    def __init__(self, position: Position) -> None:
        situation, beat = position.situation, position.beat
        self.game, self.seats, self.table = situation.game, situation.seats, situation.table
        sizes = self.table.sizes[0]
        # Tables are sized for a full hand, so that all the turns of a game share them.
        dealt = min(max(self.game.seats.values()), MOST_CARDS)
        longest = max(dealt, *sizes, sum(beat.cards) if beat else 0)
        self.packing, rules = _prepared(
            _SameGame(self.game, id(self.game)), longest, (*position.banned,)
        )
        self.setting = Setting(
            self.packing.book,
            np.array([self._bits(side_of(self.game, seat)) for seat in self.seats], np.int64),
            new_search(rules),
            np.zeros((1 << MEMO_BITS, 2), np.int64),
            np.zeros((_MOST_OPTIONS, 3), np.int64),
        )
        self.rule = new_rule(self.setting)
        last = (self.packing.plays.index(beat.play), self.seats.index(beat.seat)) if beat else None
        places = list(map(self.table.places, range(len(sizes))))
        self.hidden = sum(places)
        pool = self.packing.pack(self.table.pile) if self.hidden else 0
        by_seat = zip(map(self.packing.pack, self.table.held), sizes, places, strict=True)
        first = [0, *(last or (NO_PLAY, 0)), pool, *(n for seat in by_seat for n in seat)]
        self.first = np.array(first, np.int64)  # as the player knows it

    def _bits(self, seats: Iterable[str]) -> int:
        return sum(1 << self.seats.index(seat) for seat in seats if seat in self.seats)

    def options(self, state: Integers) -> list[Option]:
        """From the plain rule's choice down. Cards that make one kind twice are the higher play."""
        ranked = ranked_options(self.setting, self.rule, state)
        if len(ranked) >= _MOST_OPTIONS - 1:
            raise DrawoddsError(tr("the hand has too many plays to list"), argument="hands")
        highest = {(each.cards, self._kind(each)): each for each in sorted(ranked)}
        return [each for each in ranked if highest[each.cards, self._kind(each)] == each]

    def _kind(self, option: Option) -> str:
        return PASS if option.play == NO_PLAY else self.packing.plays[option.play].name

    def turn(self, state: Integers, option: Option) -> Turn:
        seat = int(state[TURN])
        cards = format_cards(self.game, self.packing.unpack(option.cards, self.table.held[seat]))
        kind = self._kind(option)
        return Turn(seat=self.seats[seat], cards=PASS if kind == PASS else cards, kind=kind)

    def _dealt(self, hands: Integers) -> Integers:
        """The first state, for each deal of packed hands."""
        states = np.tile(self.first, (len(hands), 1))
        states[:, HAND::PER_SEAT], states[:, HIDDEN::PER_SEAT], states[:, POOL] = hands, 0, 0
        return states

    def shuffles(self, seed: int) -> Iterator[list[Counts]]:
        """Random deals, without end."""
        return iter(DealFinder(constant(True), self.table, seed))

    def sampled(self, deals: int, seed: int) -> Integers:
        return self.taken(self.shuffles(seed), deals)

    def taken(self, shuffles: Iterator[list[Counts]], deals: int) -> Integers:
        """The first state for each of the next so many deals."""
        found = islice(shuffles, deals)
        weights = np.array(self.packing.weights, np.int64)
        return self._dealt(np.array(list(found), np.int64) @ weights)

    def listed(self, most: int) -> tuple[Integers, list[int]] | None:
        """Every different deal, with the ways that it can be dealt; or None if there are more."""
        places = tuple(map(self.table.places, range(len(self.seats))))
        by_value = self.game.first_attribute.cards.values()
        pool = tuple(copies_in(cards, self.table.pile) for cards in by_value)
        if any(number_of_hands(pool, size) > most for size in places):
            return None
        held = tuple(map(self.packing.pack, self.table.held))
        deals = [(held, (*places, sum(pool) - self.hidden), 1)]
        shares = cache(splits_of)
        for value, copies in enumerate(pool):
            one = 1 << self.packing.width * value
            more = (
                (
                    tuple(hand + count * one for hand, count in zip(hands, counts, strict=False)),
                    tuple(map(sub, room, counts)),
                    ways * alike,
                )
                for hands, room, ways in deals
                for counts, alike in shares(copies, room)
            )
            if copies and len(deals := list(islice(more, most + 1))) > most:
                return None
        hands, _, ways = zip(*deals, strict=True)
        return self._dealt(np.array(hands, np.int64)), list(ways)
