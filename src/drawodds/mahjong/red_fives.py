"""Red fives in a game that has none: each one that a hand is typed with becomes a card of its own.

It is still a five to every rule. But it keeps its name, and can be the last to go.
"""

from dataclasses import replace

from drawodds.games.model import Card, CardSet, Game, Hand
from drawodds.games.notation import Cards, parse_cards, parse_hand
from drawodds.games.situation import take
from drawodds.mahjong.tiles import RED_FIVES


def hand_with_reds(game: Game, typed: Cards) -> tuple[Game, Hand]:
    names = {card.name for card in game.cards}
    lacking = {red: five for red, five in RED_FIVES.items() if five in names and red not in names}
    plain = parse_hand(game, typed)
    if not (game.winning and game.notation.red and lacking and isinstance(typed, str)):
        return game, plain
    # Only the hand tells them apart. Seen tiles and the rest still take a red five for a plain one.
    apart = _with_cards(game, dict.fromkeys(lacking, 0))
    parts = {**game.notation.parts, **dict.fromkeys(game.notation.red, "0")}
    hand = parse_hand(replace(apart, notation=replace(game.notation, parts=parts)), typed)
    counts = zip(apart.cards, hand.cards, *hand.melds, strict=True)
    reds = {card.name: sum(each) for card, *each in counts if card.name in lacking}
    take(game, list(game.copies), parse_cards(game, typed))  # which refuses a fifth five
    return (_with_cards(game, reds), hand) if any(reds.values()) else (game, plain)


def _with_cards(game: Game, reds: dict[str, int]) -> Game:
    """Each red five takes its copies from the plain one, and stands before it."""
    red_of = {RED_FIVES[red]: red for red in reds}
    cards: list[Card] = []
    sources: list[int] = []
    for source, card in enumerate(game.cards):
        red = red_of.get(card.name)
        if red:
            cards.append(replace(card, name=red, copies=reds[red]))
        cards.append(replace(card, copies=card.copies - reds.get(red or "", 0)))
        sources += [source] * (len(cards) - len(sources))

    def moved(old: CardSet) -> CardSet:
        return sum((old >> source & 1) << card for card, source in enumerate(sources))

    attributes = {
        name: replace(each, cards={value: moved(old) for value, old in each.cards.items()})
        for name, each in game.attributes.items()
    }
    return replace(
        game,
        cards=tuple(cards),
        attributes=attributes,
        tags={name: moved(old) for name, old in game.tags.items()},
        wild=moved(game.wild),
        wild_suit=moved(game.wild_suit),
    )
