"""Hands of each mahjong variant, and their distance by trying every target."""

import random
from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np

PRESETS = ("sichuan", "hongzhong", "sanma", "taiwan", "riichi")


@cache
def parts(kinds, sets, pairs):
    """Every way for one suit to make so many sets and pairs."""
    one = np.eye(kinds, dtype=np.int8)
    groups = [*3 * one, *(one[:-2] + one[1:-1] + one[2:] if kinds == 9 else [])]
    chosen = [sum(some, 0 * one[0]) for some in combinations_with_replacement(groups, sets)]
    paired = [sum(some, 0 * one[0]) for some in combinations_with_replacement(2 * one, pairs)]
    return np.unique((np.array(chosen)[:, None] + paired).reshape(-1, kinds), axis=0)


def plain_shanten(rules, tiles):
    """The nearest target, with every part of every suit tried."""
    winning, wilds = rules.winning, sum(tiles[tile] for tile in rules.wild)
    held = np.array([0 if tile in rules.wild else n for tile, n in enumerate(tiles)])
    stock = np.array(rules.copies) + 9 * bool(rules.wild)

    @cache
    def shared(suit, sets, pairs, most):
        own = slice(9 * suit, 9 * suit + 9)
        targets = parts(len(held[own]), sets, pairs)
        fitting = targets[(targets <= np.minimum(stock[own], most)).all(axis=1)]
        return np.minimum(fitting, held[own]).sum(axis=1).max(initial=-99)

    def best(suits, sets, pairs, most):
        if len(suits) == 1:
            return shared(*suits, sets, pairs, most)
        splits = ((s, p) for s in range(sets + 1) for p in range(pairs + 1))
        return max(
            shared(suits[0], s, p, most) + best(suits[1:], sets - s, pairs - p, most)
            for s, p in splits
        )

    found = []
    for suits in combinations(range(3), winning.most_suits):
        found.append(best((*suits, 3), winning.sets, 1, 99))
        if "seven-pairs" in winning.forms:
            found.append(best((*suits, 3), 0, 7, 4 if winning.four_are_two_pairs else 2))
    if "thirteen-orphans" in winning.forms:
        orphans = held[[0, 8, 9, 17, 18, *range(26, 34)]]
        found.append((orphans > 0).sum() + (orphans > 1).any())
    return 3 * winning.sets + 2 - max(found) - wilds - 1


def hands(game, size, count):
    """Drawing from few kinds makes near hands, and fours alike, common."""
    shuffler = random.Random(1)
    for _ in range(count):
        kinds = shuffler.sample(
            range(len(game.cards)), shuffler.choice([7, 9, 14, len(game.cards)])
        )
        kinds = {*kinds, len(game.cards) - 1}
        cards = shuffler.sample([k for k in kinds for _ in range(game.cards[k].copies)], size)
        yield [cards.count(card) for card in range(len(game.cards))]
