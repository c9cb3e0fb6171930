"""What the page needs to know of a game or a hand."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random

from drawodds.api.review import match_of, seat_of
from drawodds.asking import readers as read
from drawodds.asking.options import Options
from drawodds.asking.situating import read_game, situate
from drawodds.climbing.plays import Play, is_ranked, plays_of, readings_of
from drawodds.climbing.reading import cards_and_kind
from drawodds.comparing.question_files import READY_MADE, ready_made_text
from drawodds.games.model import CardSet, Counts, Game, Value, copies_in, members
from drawodds.games.notation import format_cards, parse_cards
from drawodds.games.presets import PRESETS
from drawodds.games.presets.loading import preset
from drawodds.games.situation import take
from drawodds.importers.facts.choice import SentFacts, applying, cards_lacking
from drawodds.importers.loader import load_game
from drawodds.mahjong.red_fives import hand_with_reds
from drawodds.mahjong.rules import check_hand
from drawodds.mahjong.ruleset import ruleset
from drawodds.mahjong.table import usual_draws
from drawodds.results.data import Json
from drawodds.results.games import game_data

STATIC = Path(__file__).parent / "static"
CONNECTS_TO = "'self' https://api.scryfall.com/cards/collection"


def list_presets() -> Json:
    return {"games": [game_data(load_game(name)) for name in PRESETS]}


def describe_game(game: Game, *, cards: SentFacts | None = None) -> Json:
    """`sample` shows how a hand is written, and `lacking` are the cards with no facts."""
    plain, game = game, read_game(game, cards)
    deck = [card for card, copies in enumerate(game.copies) for _ in range(copies)]
    dealt = Counter(Random(1).sample(deck, min(*game.seats.values(), len(deck))))
    hand = [dealt[card] for card in range(len(game.cards))]
    uses_sent_facts = applying(cards, plain) is not None
    return game_data(game) | {
        "sample": format_cards(game, hand),
        "tagged": {
            tag: [game.cards[at].name for at in members(tagged)]
            for tag, tagged in game.tags.items()
        },
        "notes": list(plain.notes if uses_sent_facts else game.notes),
        "isList": game.is_list,
        "factNames": sorted(game.facts.names if game.facts else ()),
        "lacking": cards_lacking(game, cards),
        "usesSentFacts": uses_sent_facts,
    }


def ready_made_questions() -> Json:
    return {name: ready_made_text(name) for name in READY_MADE}


def accept_questions(questions: object) -> Json:
    """The route has read the file by now, or refused it."""
    del questions
    return {}


def table_draws(game: Game, hand: str, seen: str, dora: str) -> Json:
    game, held = hand_with_reds(read_game(game), read.text(hand, "hand"))
    out, shown = (parse_cards(game, cards) for cards in read.texts([seen, dora], "seen"))
    return {"draws": usual_draws(game, held, sum(out), sum(shown))}


def describe_match(log: list[str]) -> Json:
    match = match_of(Options({"log": log}))
    return {"names": match.names, "rounds": [played.name for played in match.rounds]}


def luck_in_match(log: list[str], seat: int) -> Json:
    """The page asks for a review round by round, and for the whole game's luck apart."""
    from drawodds.reviewing.luck import luck  # it imports Numba

    options, game = Options({"log": log, "seat": seat}), preset("riichi")
    match = match_of(options)
    return {"luck": luck(game, ruleset(game), match, seat_of(match, options.seat), match.rounds)}


def kinds_of_play(
    game: Game, cards: str, *, wild: object = None, beat: str = "", without: object = None
) -> Json:
    """`unranked` are the kinds for which `beats` has no rule: bombs, if any card is wild.

    `legal` are those that are not banned, and can beat `beat`, which is `CARDS` or `CARDS:KIND`.
    One unranked play may follow another.
    """
    game = read_game(game)
    wilds = situate(game, Options({"wild": wild})).wild or 0
    plays = readings_of(game, parse_cards(game, read.text(cards, "cards")), wilds)
    written, kind = cards_and_kind(read.text(beat, "beat"))
    on_table = readings_of(game, parse_cards(game, written), wilds) if written else []
    to_beat = [play for play in on_table if play.name == kind] or on_table
    banned = read.texts(without, "without")

    def may_follow(play: Play, other: Play) -> bool:
        return play.beats(other) or not (is_ranked(play, wilds) or is_ranked(other, wilds))

    def names(some: Iterable[Play]) -> list[str]:
        return list(dict.fromkeys(play.name for play in some))

    high = [p for p in plays if not to_beat or any(may_follow(p, other) for other in to_beat)]
    return {
        "kinds": names(plays),
        "unranked": names(play for play in plays if not is_ranked(play, wilds)),
        "legal": [name for name in names(high) if name not in banned],
    }


def possible_bombs(game: Game, unseen: str, known: str, *, wild: object = None) -> Json:
    """The values of which the `unseen` cards can make a bomb, and a question that asks for it.

    `known` are those of the unseen cards that one player is sure to hold. Values that are alike
    in all this have the same chance, so they come as one group, with the question for its first.
    """
    game = read_game(game)
    wilds = situate(game, Options({"wild": wild})).wild or 0
    pool = parse_cards(game, read.text(unseen, "unseen"))
    held = parse_cards(game, read.text(known, "known"))
    by = game.first_attribute
    groups: dict[object, Json] = {}
    for value, cards in by.cards.items():
        if needs := _least_bomb(game, pool, value, wilds):
            size, natural = needs
            test = f"{by.name} == '{value}'"
            question = f"count({test} or wild) >= {size} and count({test}) >= {natural}"
            likeness = needs, copies_in(cards, pool), copies_in(cards, held), cards & wilds
            group = groups.setdefault(likeness, {"cards": [], "question": question})
            group["cards"].append(value)
    return {"groups": list(groups.values())}


def _least_bomb(game: Game, pool: Counts, value: Value, wilds: CardSet) -> tuple[int, int] | None:
    """The size of the pool's smallest bomb of a value, and the fewest of that value in it."""
    cards = game.first_attribute.cards[value]
    naturals, stand_ins = (
        [card for card in members(among) for _ in range(pool[card])]
        for among in (cards, wilds & ~cards)
    )
    for size in sorted({kind.copies for kind in game.plays.values() if kind.power}):
        for natural in range(max(size - len(stand_ins), 0), min(size, len(naturals)) + 1):
            chosen = Counter(naturals[:natural] + stand_ins[: size - natural])
            plays = plays_of(game, tuple(chosen[card] for card in range(len(pool))), wilds)
            if any(play.kind.power and play.body == (value,) for play in plays.values()):
                return size, natural
    return None


def list_cards(game: Game, cards: str) -> Json:
    """`closed` are places among the melds."""
    game, hand = hand_with_reds(read_game(game), read.text(cards, "cards"))
    pile = list(game.copies)

    def names(counts: Counts) -> list[str]:
        taken = zip(game.cards, take(game, pile, counts), strict=True)
        return [card.name for card, copies in taken for _ in range(copies)]

    if hand.melds and game.winning:  # the hand may be unfinished, so a lone tile stands in for it
        melds = list(map(ruleset(game).tiles, hand.melds))
        check_hand((1,), melds, len(melds), chi=game.winning.chi)
    return {
        "cards": names(hand.cards),
        "melds": list(map(names, hand.melds)),
        "closed": sorted(hand.closed),
    }
