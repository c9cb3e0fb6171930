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
    """The ways to each matchup, by their weights. The classes must cover the deck."""
    if not table.ranges:
        return Counter({(): 1})
    class_of = {card: index for index, cards in enumerate(classes) for card in members(cards)}
    # By matchup and weight: the copies that each way takes, as bits.
    partial: dict[tuple[Matchup, int], list[int]] = {((), 1): [0]}
    ways: Counter[Matchup] = Counter()
    for each in table.ranges:
        alike: dict[tuple[tuple[int, ...], int], list[int]] = {}
        for hand, weight in zip(each.hands, each.weights, strict=True):
            key = tuple(sorted(class_of[card] for card in hand))
            alike.setdefault((key, weight), []).extend(_picks(hand, table.pile))
        picks = sum(map(len, alike.values()))
        spend(sum(map(len, partial.values())) * picks * _CHECK_WORK + len(partial) * len(alike))
        shorter, partial, is_last = partial, {}, each is table.ranges[-1]
        for (before, so_far), taken in shorter.items():
            for (key, weight), options in alike.items():
                longer = [old | new for old in taken for new in options if not old & new]
                if longer and is_last:
                    ways[*before, key] += len(longer) * so_far * weight
                elif longer:
                    partial.setdefault(((*before, key), so_far * weight), []).extend(longer)
    return ways


def _picks(hand: Sequence[int], pile: Sequence[int]) -> Iterator[int]:
    firsts = [0, *accumulate(pile)]
    choices = [
        map(sum, combinations([1 << firsts[card] + copy for copy in range(pile[card])], wanted))
        for card, wanted in Counter(hand).items()
    ]
    return map(sum, product(*choices))
