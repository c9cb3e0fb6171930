"""The ways that seats with ranges can hold their hands together, as a question sees them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations, product

from drawodds.games.model import CardSet, members
from drawodds.games.situation import Table

Matchup = tuple[tuple[int, ...], ...]  # for each range, the classes of its cards, sorted

_CHECK_WORK = 0.12


def matchups(
    table: Table, classes: Sequence[CardSet], spend: Callable[[float], None]
) -> Counter[Matchup]:
    """How many ways give each matchup. The classes must cover the deck."""
    if not table.ranges:
        return Counter({(): 1})
    class_of = {card: index for index, cards in enumerate(classes) for card in members(cards)}
    partial: dict[Matchup, list[int]] = {(): [0]}  # with the copies that each way takes, as bits
    ways: Counter[Matchup] = Counter()
    for each in table.ranges:
        alike: dict[tuple[int, ...], list[int]] = {}
        for hand in each.hands:
            key = tuple(sorted(class_of[card] for card in hand))
            alike.setdefault(key, []).extend(_picks(hand, table.pile))
        picks = sum(map(len, alike.values()))
        spend(sum(map(len, partial.values())) * picks * _CHECK_WORK + len(partial) * len(alike))
        longer = (
            ((*before, key), [old | new for old in taken for new in options if not old & new])
            for before, taken in partial.items()
            for key, options in alike.items()
        )
        if each is table.ranges[-1]:
            ways = Counter({matchup: len(taken) for matchup, taken in longer if taken})
        else:
            partial = {matchup: taken for matchup, taken in longer if taken}
    return ways


def _picks(hand: Sequence[int], pile: Sequence[int]) -> Iterator[int]:
    firsts = [0, *accumulate(pile)]
    choices = [
        map(sum, combinations([1 << firsts[card] + copy for copy in range(pile[card])], wanted))
        for card, wanted in Counter(hand).items()
    ]
    return map(sum, product(*choices))
