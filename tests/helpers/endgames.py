"""Plain searches of Dou Dizhu endgames, on the plain rules. Seats are in the order of play."""

from collections import Counter
from functools import cache, reduce
from itertools import combinations

from tests.helpers.climbing import RANKS, RULES, is_beaten, legal_plays

DECK = "3456789TJQKA2" * 4 + "XD"


def in_order(cards):
    return "".join(sorted(cards, key=RANKS.index))


def less(hand, cards):
    return reduce(lambda rest, card: rest.replace(card, "", 1), cards, hand)


class Referee:
    """`ours` says for each seat whether it is on the first one's side. A pass is None."""

    def __init__(self, ours, rules=RULES["one deck"][1:], banned=()):
        self.ours, (self.decks, self.kinds, self.powers), self.banned = ours, rules, banned
        self.wins, self.is_sure, self.options = map(cache, (self.wins, self.is_sure, self.options))

    def options(self, hand, last):
        plays = legal_plays(hand, self.decks, self.kinds)
        plays = [(*play[:3], in_order(play[3])) for play in plays if play[0] not in self.banned]
        if last is None:
            return plays
        return [*(play for play in plays if is_beaten(last, [play], self.powers)), None]

    def after(self, state, play):
        hands, turn, last, by = state
        following = (turn + 1) % len(hands)
        if play is None:
            return (hands, following, None, 0) if following == by else (hands, following, last, by)
        rest = (*hands[:turn], less(hands[turn], play[3]), *hands[turn + 1 :])
        return rest, following, play[:3], turn

    def wins(self, state):
        hands, turn, last, by = state
        if not hands[by]:
            return self.ours[by]
        results = (self.wins(self.after(state, play)) for play in self.options(hands[turn], last))
        return any(results) if self.ours[turn] else all(results)

    def is_sure(self, states):
        """The player must choose alike in all the states, which look the same to them."""
        hands, turn, last, by = next(iter(states))
        if not hands[by]:
            return self.ours[by]
        by_play = {}
        for state in states:
            for play in self.options(state[0][turn], last):
                by_play.setdefault(play, set()).add(self.after(state, play))
        results = (self.is_sure(frozenset(later)) for later in by_play.values())
        return all(results) if turn else any(results)

    def find(self, state, cards, kind):
        """The legal play that has these cards, at its highest."""
        options = self.options(state[0][state[1]], state[2])
        if cards == "pass":
            assert None in options
            return None
        return max(play for play in options if play and (play[0], play[3]) == (kind, cards))


def every_deal(unseen, sizes):
    """Each different one, with the ways that it can be dealt."""
    if not sizes:
        return Counter({(): 1})
    deals = Counter()
    for hand in map("".join, combinations(unseen, sizes[0])):
        for rest, ways in every_deal(less(unseen, hand), sizes[1:]).items():
            deals[(hand, *rest)] += ways
    return deals


def dealt(rng, sizes, deck=DECK):
    """Half come from a few ranks, since small hands seldom hold a chain or a bomb."""
    low, cards = rng.randrange(len(deck)), in_order(deck)
    pool = cards if rng.random() < 0.5 else (cards * 2)[low : low + sum(sizes) + 8]
    taken = iter(rng.sample(pool, sum(sizes)))
    return tuple(in_order(next(taken) for _ in range(size)) for size in sizes)
