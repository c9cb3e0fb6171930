"""The plain rules of Dou Dizhu's plays, which share nothing with the product's."""

from collections import Counter
from functools import cache, reduce
from itertools import combinations, combinations_with_replacement

from drawodds.games.presets import preset_text
from tests.helpers.files import ROOT

RANKS = "3456789TJQKA2XD"
PLAIN = {  # copies, lengths, wings for each rank of the body, a wing's copies
    "single": (1, [1], 0, 1),
    "pair": (2, [1], 0, 1),
    "triple": (3, [1], 0, 1),
    "triple_with_pair": (3, [1], 1, 2),
    "straight": (1, range(5, 13), 0, 1),
    "pair_chain": (2, range(3, 13), 0, 1),
    "plane": (3, range(2, 13), 0, 1),
    "plane_with_pairs": (3, range(2, 13), 1, 2),
}
ONE_DECK = PLAIN | {
    "triple_with_single": (3, [1], 1, 1),
    "plane_with_singles": (3, range(2, 13), 1, 1),
    "four_with_singles": (4, [1], 2, 1),
    "four_with_pairs": (4, [1], 2, 2),
}
DOUDIZHU = preset_text("doudizhu")
RULES = {  # the game, its decks, its kinds, and those that beat others from the weakest up
    "one deck": ("doudizhu", 1, ONE_DECK | {"bomb": (4, [1], 0, 1)}, ["bomb", "rocket"]),
    "two decks": (
        "doudizhu2",
        2,
        PLAIN | {f"bomb_of_{n}": (n, [1], 0, 1) for n in range(4, 9)},
        [*(f"bomb_of_{n}" for n in range(4, 9)), "rocket"],
    ),
    "no bombs": (DOUDIZHU.replace("bomb = { copies = 4, power = 1 }", ""), 1, ONE_DECK, ["rocket"]),
}
PAO_DE_KUAI = {
    "bomb": (4, [1], 0, 1),
    "single": (1, [1], 0, 1),
    "pair": (2, [1], 0, 1),
    "triple_with_two": (3, [1], 2, 1),
    "straight": (1, range(5, 13), 0, 1),
    "pair_chain": (2, range(2, 13), 0, 1),
    "plane": (3, range(2, 13), 2, 1),
}
PAO_DE_KUAI_FILE = str(ROOT / "examples" / "pao-de-kuai.toml")


def legal_plays(hand, decks, kinds):
    """Each as its kind, length, lowest rank and cards."""
    held = Counter(hand)
    if held["X"] == held["D"] == decks:
        yield "rocket", 1, 0, "XD" * decks
    if kinds is PAO_DE_KUAI and held["A"] >= 3:
        yield "aces", 1, 0, "AAA"
    for kind, (copies, lengths, wings, wing_copies) in kinds.items():
        enough = "".join(rank for rank in RANKS if held[rank] >= copies)
        for low in map(RANKS.index, enough):
            for length in lengths:
                body = RANKS[low : low + length]
                if body in enough and (length == 1 or low + length <= RANKS.index("2")):
                    spare = [
                        r for r in RANKS if r not in body for _ in range(held[r] // wing_copies)
                    ]
                    for extra in dict.fromkeys(combinations(spare, wings * length)):
                        if decks > 1 or not {"X", "D"} <= set(extra):
                            yield kind, length, low, body * copies + "".join(extra) * wing_copies


def is_beaten(play, replies, powers):
    def power(kind):
        return powers.index(kind) + 1 if kind in powers else 0

    return any(
        power(reply[0]) > power(play[0]) or (reply[:2] == play[:2] and reply[2] > play[2])
        for reply in replies
    )


def clumped_hand(rng, decks):
    """Random hands seldom hold a plane."""
    low, copies = rng.randrange(13), rng.choice([1, 2, 3, 3, 3])
    held = Counter(dict.fromkeys(RANKS[low : low + rng.randint(1, 12 // copies)], copies))
    for rank in rng.sample(RANKS, rng.randint(0, 4)):
        held[rank] = rng.choice([1, 1, 2, 2, 3, rng.randint(1, 4 * decks)])
    if rng.random() < 0.1:
        held["X"] = held["D"] = decks
    return "".join(r * min(n, decks if r in "XD" else 4 * decks) for r, n in held.items())


def stand_ins(hand, wild):
    """Each hand that it can be, once its wild cards have become others."""
    natural = hand.replace(wild, "") if wild else hand
    for cards in combinations_with_replacement(RANKS[:13], len(hand) - len(natural)):
        yield natural + "".join(cards)


def plays_with_wilds(hand, wild, decks, kinds):
    """A play that has none of the hand's natural cards must be of the wild rank."""
    return {
        play[:3]
        for cards in stand_ins(hand, wild)
        for play in legal_plays(cards, decks, kinds)
        if set(play[3]) & set(hand)
    }


def fewest_plays(hand, decks, kinds, wild=None):
    @cache
    def fewest(cards):
        plays = {play[3] for play in legal_plays(cards, decks, kinds) if cards[0] in play[3]}
        rests = (reduce(lambda rest, card: rest.replace(card, "", 1), own, cards) for own in plays)
        return 1 + min(map(fewest, rests), default=-1)

    return min(fewest("".join(sorted(each, key=RANKS.index))) for each in stand_ins(hand, wild))


def seeded_hands(game, rng, count, wild=None):
    """Of 1 to 20 cards. Half come from a few ranks, since dealt hands seldom hold a plane."""
    deck = [card.name for card in game.cards for _ in range(card.copies) if card.name != wild]
    for place in range(count):
        low, size = rng.randrange(len(deck)), 1 + place % 20
        pool = deck if rng.random() < 0.5 else (deck * 2)[low : low + size + 8]
        wilds = min(rng.choice([1, 1, 2, 3 if size < 12 else 1]), size) if wild else 0
        yield "".join(rng.sample(pool, size - wilds)) + (wild or "") * wilds
