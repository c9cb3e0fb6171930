"""Fitting ranges to a deal: what the known cards leave of each, and whether all can be dealt."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import chain, combinations_with_replacement, product
from math import comb, gcd, lcm, prod
from typing import NamedTuple

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.text import counted, quote
from drawodds.games.model import Counts, Game
from drawodds.games.range_notation import Held, Written

_SEARCH_STEPS = 2_000_000  # hands looked at: a second or two
_MOST_PRINTINGS = 100_000  # ways to make one hand from cards that share a name


class Fitted(NamedTuple):
    hands: Mapping[Held, int]  # what the seat may get from the pile, by weight; none if anything
    meaning: str
    notes: list[str]


def hand_size(written: Written) -> int | None:
    """None if it only says `random`."""
    sizes = {len(hand): item for item, hands in written.items.items() for hand in hands}
    if len(sizes) > 1:
        told = tr(" and ").join(
            tr("{item} has {cards}", item=quote(item), cards=counted(size, "card"))
            for size, item in list(sizes.items())[:2]
        )
        raise DrawoddsError(tr("its hands must be of one size, but {told}", told=told))
    return next(iter(sizes), None)


def fit(game: Game, seat: str, written: Written, held: Counts, pile: Sequence[int]) -> Fitted:
    """The hands that have all of `held`, and whose other cards are in the pile."""
    if written.is_any:
        return Fitted({}, tr("{items} (any hand)", items=", ".join(written.items)), [])
    printings: dict[str, list[int]] = {}
    deck: Counter[str] = Counter()
    known: Counter[str] = Counter()
    for index, card in enumerate(game.cards):
        printings.setdefault(card.name, []).append(index)
        deck[card.name] += card.copies
        known[card.name] += held[index]
    known = +known
    rests: dict[Held, list[Held]] = {}
    for item, hands in written.items.items():
        for hand in hands - rests.keys():
            names = Counter(game.cards[card].name for card in hand)
            for name in names - deck:
                raise DrawoddsError(
                    tr(
                        "{item} has more of {name} than the deck",
                        item=quote(item),
                        name=quote(name),
                    )
                )
            ways = _printed(names - known, printings) if known <= names else []
            rests[hand] = [rest for rest in ways if _is_in(rest, pile)]
    total, out = len(rests), sum(not ways for ways in rests.values())
    if out == total:
        raise DrawoddsError(tr("no deal fits it: {--holds} and {--seen} rule out every hand"))
    notes = []
    if out:
        gone = [item for item, hands in written.items.items() if not any(map(rests.get, hands))]
        whole = tr(", with all of {gone}", gone=listed(gone, len(gone))) if gone else ""
        notes.append(
            tr(
                "Known cards rule out {out:,} of the {total:,} hands in the range of "
                "{seat}{whole}. That leaves {number:,}.",
                out=out,
                total=total,
                seat=seat,
                whole=whole,
                number=total - out,
            )
        )
    meaning = f"{', '.join(written.items)} ({counted(total, 'hand')})"
    weights = {rest: written.weights[hand] for hand, ways in rests.items() for rest in ways}
    unit = Fraction(
        gcd(*(each.numerator for each in weights.values())),
        lcm(*(each.denominator for each in weights.values())),
    )
    return Fitted({hand: weights[hand] // unit for hand in sorted(weights)}, meaning, notes)


def _printed(names: Mapping[str, int], printings: Mapping[str, list[int]]) -> Iterable[Held]:
    """A name stands for any of the cards that have it."""
    wanted = [(printings[name], copies) for name, copies in names.items()]
    if prod(comb(len(cards) + copies - 1, copies) for cards, copies in wanted) > _MOST_PRINTINGS:
        raise DrawoddsError(tr("a hand has too many printings to list. Use {--given} instead."))
    choices = (combinations_with_replacement(cards, copies) for cards, copies in wanted)
    return (tuple(sorted(chain(*choice))) for choice in product(*choices))


def _is_in(hand: Held, pile: Sequence[int]) -> bool:
    return all(hand.count(card) <= pile[card] for card in hand)


def check_together(ranges: Mapping[str, Sequence[Held]], pile: Counts) -> None:
    """Search for one deal that fits them all, the seat with the fewest hands first."""
    steps, dead_ends = 0, set()

    def can_deal(seats: Sequence[Sequence[Held]], left: Counts) -> bool:
        nonlocal steps
        if not seats:
            return True
        if (state := (left, tuple(sorted(map(tuple, seats))))) in dead_ends:
            return False
        dead_ends.add(state)  # a search that succeeds ends there
        wanted = {card for hands in seats for hand in hands for card in hand}
        if sum(left[card] for card in wanted) < sum(len(hands[0]) for hands in seats):
            return False
        first, *others = sorted(seats, key=len)
        for hand in first:
            steps += sum(map(len, others))
            if steps > _SEARCH_STEPS:
                raise DrawoddsError(
                    tr(
                        "{--range}: found no deal that fits the ranges of {ranges} together. If "
                        "there is one, it is too rare to deal. Widen some of them.",
                        ranges=listed(ranges),
                    )
                )
            after = list(left)
            for card in hand:
                after[card] -= 1
            rest = [[other for other in hands if _is_in(other, after)] for hands in others]
            if all(rest) and can_deal(rest, tuple(after)):
                return True
        return False

    if not can_deal(list(ranges.values()), pile):
        raise DrawoddsError(
            tr(
                "{--range}: no deal fits the ranges of {ranges} together: they need the same cards",
                ranges=listed(ranges),
            )
        )
