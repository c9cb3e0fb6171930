"""The counts of cards that a hand needs, to pay a cost with one mana from each land.

A payment is a flow from the cost's symbols, through lands, to cards in the hand: the land itself,
or a fetch land that finds it. No land is used more often than the deck has it. By the min-cut
theorem, a cost can be paid unless some of its symbols meet a smaller cut. Such a cut is some lands
whose copies are all used, and the cards in the hand that reach any other land. So with one Plains
in the deck, WW takes two white sources, and also one that is neither that Plains nor finds only it.

The sets of cards that can be tapped together form a matroid, so any card that can pay a symbol is
in some payment of the whole cost. One untapped source in the hand is therefore enough on curve.
Only a card that is untapped for some symbols and tapped for others is tried symbol by symbol.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from drawodds.games.model import CardSet, Counts, copies_in, members
from drawodds.questions.functions.call import Call
from drawodds.questions.functions.has import connected_unions
from drawodds.questions.functions.logic import all_of, any_of, at_least
from drawodds.questions.functions.total import count_of
from drawodds.questions.tree import Node

Symbols = Counter[CardSet]  # how many symbols each set of lands can pay


class Sources(NamedTuple):
    finds: Mapping[int, CardSet]  # by fetch land
    stock: Counts  # the copies that are in the hand, or can be found
    tapped: CardSet = 0
    finding_tapped: CardSet = 0  # the fetch lands that tap what they find

    def reaching(self, lands: CardSet) -> CardSet:
        return lands | sum(1 << card for card, found in self.finds.items() if found & lands)


class _Use(NamedTuple):
    """One of some cards in the hand pays a symbol: by itself, or with a land that it finds."""

    cards: CardSet = 0
    found: CardSet = 0


class Payment:
    def __init__(self, call: Call, sources: Sources) -> None:
        self._call, self._sources = call, sources
        count = cache(lambda cards: count_of(call, cards))
        self._holds = cache(lambda cards, least: at_least(count(cards), least))

    def pays(self, symbols: Symbols) -> Node:
        return self._pays_after(_Use(), symbols)

    def pays_on_curve(self, symbols: Symbols) -> Node:
        if not symbols:
            return self.pays(symbols)
        sources, useful = self._sources, _union(symbols)
        fetchers = sum(1 << card for card in sources.finds)
        untapped = useful & ~fetchers & ~sources.tapped
        uses: dict[tuple[_Use, CardSet], None] = {}
        for cards in self._fetchers_alike(symbols):
            if self._is_never_the_worse(cards, symbols):
                untapped |= cards
            else:
                uses |= dict.fromkeys(self._untapped_uses(cards, symbols))
        if untapped == sources.reaching(useful):
            return self.pays(symbols)
        tried = (self._pays_after(use, symbols - Counter([paid])) for use, paid in uses)
        return all_of([self.pays(symbols), any_of([self._holds(untapped, 1), *tried])])

    def _pays_after(self, use: _Use, symbols: Symbols) -> Node:
        least = {use.cards: 1} if use.cards else {}
        for lands, needed in self._sets_of(symbols):
            for used_up in self._scarce(lands, needed + bool(use.found & lands)):
                copies = copies_in(used_up, self._sources.stock) - bool(use.found & used_up)
                cards = self._sources.reaching(lands & ~used_up)
                if needed > copies:
                    more = needed - copies + bool(use.cards & cards)
                    least[cards] = max(least.get(cards, 0), more)
        return all_of(self._holds(cards, number) for cards, number in least.items())

    def _sets_of(self, symbols: Symbols) -> Iterator[tuple[CardSet, int]]:
        """The lands for each set of symbols that compete for cards, and the mana that it takes."""
        reach = {lands: self._sources.reaching(lands) for lands in symbols}
        for union in connected_unions(self._call, reach):
            yield union, sum(n for lands, n in symbols.items() if not lands & ~union)

    def _scarce(self, lands: CardSet, needed: int) -> list[CardSet]:
        """No land, and all that some fetch lands find, if that is fewer copies than are needed."""
        stock = self._sources.stock
        parts = {found & lands for found in self._sources.finds.values()}
        parts = {part for part in parts if copies_in(part, stock) < needed}
        sets, known = [0], {0}
        for cards in sets:  # it grows as it is read
            wider = {cards | part for part in parts} - known
            known |= wider
            sets += sorted(each for each in wider if copies_in(each, stock) < needed)
            if cards:
                self._call.add_part()
        return sets

    def _fetchers_alike(self, symbols: Symbols) -> Iterable[CardSet]:
        """The fetch lands that can pay something, in the sets that this cost cannot tell apart."""
        sources, useful = self._sources, _union(symbols)
        alike: dict[object, CardSet] = {}
        for card, found in sources.finds.items():
            if (found | 1 << card) & useful:
                within = (*symbols, sources.tapped, sources.finding_tapped)
                key = found & useful, *(cards >> card & 1 for cards in within)
                alike[key] = alike.get(key, 0) | 1 << card
        return alike.values()

    def _untapped_finds(self, fetchers: CardSet) -> CardSet:
        sources = self._sources
        if fetchers & (sources.tapped | sources.finding_tapped):
            return 0
        return sources.finds[next(members(fetchers))] & ~sources.tapped

    def _is_never_the_worse(self, fetchers: CardSet, symbols: Symbols) -> bool:
        """Whether any payment that uses one of these can be made to have an untapped land.

        It can if, for each symbol, there is an untapped land that no tapping fetcher could take.
        """
        sources = self._sources
        if fetchers & sources.tapped:
            return False
        finds, untapped = sources.finds[next(members(fetchers))], self._untapped_finds(fetchers)
        tapping = sources.tapped | sources.finding_tapped
        at_risk = _union(found for card, found in sources.finds.items() if tapping >> card & 1)
        return all(
            lands & fetchers
            or not lands & finds & ~untapped
            or lands & untapped & ~at_risk
            or copies_in(lands & untapped, sources.stock) >= symbols.total()
            for lands in symbols
        )

    def _untapped_uses(self, fetchers: CardSet, symbols: Symbols) -> Iterator[tuple[_Use, CardSet]]:
        """Each with the symbol that it pays. Of lands that are alike, one stands for all."""
        sources = self._sources
        within = (*symbols, *sources.finds.values())
        unlike = {
            tuple(cards >> land & 1 for cards in within): 1 << land
            for land in members(self._untapped_finds(fetchers))
        }
        for lands in symbols:
            if lands & fetchers & ~sources.tapped:
                yield _Use(fetchers), lands
            yield from ((_Use(fetchers, land), lands) for land in unlike.values() if land & lands)


def _union(sets: Iterable[CardSet]) -> CardSet:
    return reduce(or_, sets, 0)
