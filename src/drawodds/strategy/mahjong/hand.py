"""A mahjong hand between the game's cards and the solvers' 34 tiles, and its rules in words."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.text import counted
from drawodds.games.model import CardSet, Game, members
from drawodds.games.notation import Hand, format_cards, format_hand
from drawodds.games.situation import Situation
from drawodds.mahjong.rules import check_hand
from drawodds.mahjong.ruleset import USUAL, Ruleset, ruleset
from drawodds.mahjong.tiles import FORMS, SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS, TILES
from drawodds.questions.conditions import Conditions
from drawodds.questions.queries import Usage
from drawodds.questions.scope import Names, Scope
from drawodds.questions.syntax import parse
from drawodds.strategy.advice import Advice, Request


class Ruled(NamedTuple):
    """The rules that one hand plays by."""

    rules: Ruleset
    usage: Usage  # the wild tiles, and the names that --only reads
    words: tuple[str, ...]
    notes: tuple[str, ...]


def read_rules(situation: Situation, hand: Hand, goal: str, only: str | None) -> Ruled:
    """Check the hand and its named goal against the game, --wild and --only."""
    game, names, allowed = situation.game, Names(situation), None
    if only is not None:
        source = parse(only, "--only")
        allowed = Conditions(names).cards(source.tree, Scope(source))
        if not allowed:
            raise DrawoddsError(tr("--only leaves no winning hand: no tile meets it"))
    rules = ruleset(game, situation.wild, allowed)
    sets, forms = rules.winning.sets, rules.winning.forms
    if goal in FORMS and goal not in forms:
        raise DrawoddsError(
            tr(
                "{goal} does not win in this game. Its forms are {forms}.",
                goal=goal,
                forms=listed(forms),
            )
        )
    if situation.table.sizes[0][0] not in (3 * sets + 1, sum(hand.cards) // 3 * 3 + 1):
        raise DrawoddsError(
            tr(
                "the goal {goal} is for a hand of {number} tiles. Leave out --deal.",
                goal=goal,
                number=3 * sets + 1,
            )
        )
    melds = [rules.tiles(meld) for meld in hand.melds]
    check_hand(rules.tiles(hand.cards), melds, sets)
    wild = sum(map(rules.cards_of, rules.wild))
    usage = Usage(names.terms_used, names.tags_used, slips=list(names.slips), wild=wild)
    words = tuple(_in_words(game, rules, only, allowed))
    return Ruled(rules.with_melds(melds), usage, words, tuple(_unwritten_melds(hand, rules)))


def _in_words(
    game: Game, rules: Ruleset, only: str | None, allowed: CardSet | None
) -> Iterator[str]:
    winning = rules.winning
    if game.winning:
        pairs = (
            tr("seven pairs (four alike are two)")
            if winning.four_are_two_pairs
            else tr("seven different pairs")
        )
        words = {
            STANDARD: tr("{sets} and a pair", sets=counted(winning.sets, "set")),
            SEVEN_PAIRS: pairs,
            THIRTEEN_ORPHANS: tr("thirteen orphans"),
        }
        limit = tr(
            ", in at most {numbered_suits}",
            numbered_suits=counted(winning.most_suits, "numbered suit"),
        )
        forms = tr(", or ").join(words[form] for form in winning.forms)
        yield tr(
            "Wins with: {forms}{limit}",
            forms=forms,
            limit=limit * (winning.most_suits < USUAL.winning.most_suits),
        )
    if rules.wild:
        yield tr("A wild tile stands for any tile, even a dead one or a fifth copy.")
    if only and allowed:
        tiles = format_cards(game, [allowed >> card & 1 for card in range(len(game.cards))])
        yield tr(
            "Only: {only}, so a win is made of {tiles}", only=" ".join(only.split()), tiles=tiles
        )


def _unwritten_melds(hand: Hand, rules: Ruleset) -> Iterator[str]:
    if missing := rules.winning.sets - sum(hand.cards) // 3 - len(hand.melds):
        melds = counted(missing, "meld")
        yield tr("The hand is short, so it is taken to have {melds} of unknown tiles.", melds=melds)
        if rules.limits_tiles:
            yield tr(
                "Unwritten melds are taken to suit any win. To have them checked, write them out."
            )


def by_tile(rules: Ruleset, request: Request) -> Request:
    return request._replace(
        names=TILES, hand=rules.tiles(request.hand), wall=rules.tiles(request.wall)
    )


def red_discards(rules: Ruleset, hand: Hand) -> set[int]:
    """The cards whose discard throws a red five. A plain five goes first, if one is held."""
    return {*members(rules.red), *(card for card in hand.red if hand.cards[card] == 1)}


def by_card(rules: Ruleset, hand: Hand, request: Request, advice: Advice) -> Advice:
    """Advice on tiles, with red fives apart from plain ones, and the last to be thrown."""
    order = sorted(range(len(request.wall)), key=lambda card: rules.tile_of[card])
    live, red = [card for card in order if request.wall[card]], red_discards(rules, hand)

    def cards(tiles: Sequence[int] | None) -> list[int] | None:
        return None if tiles is None else [card for card in live if rules.tile_of[card] in tiles]

    kept = {
        tile: own._replace(
            useful=cards(own.useful) or (), waits=cards(own.waits), upgrades=cards(own.upgrades)
        )
        for tile, own in advice.kept.items()
    }
    if not (kept and request.discards):
        return advice._replace(kept=kept)
    held = sorted((card for card in order if request.hand[card]), key=red.__contains__)
    return advice._replace(kept={card: kept[rules.tile_of[card]] for card in held})


def hand_as_typed(game: Game, hand: Hand) -> str:
    """With its red fives, in a game that counts them as plain."""
    text = format_hand(game, hand)
    for card in hand.red:
        five, suit = game.heads_and_suits[card]
        text = re.sub(rf"{five}(?=\d*{suit})", "0", text, count=1)
    return text
