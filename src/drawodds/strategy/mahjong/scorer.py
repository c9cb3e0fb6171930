"""What one hand's wins score, by the plain rules and in the game's own cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.games.model import Counts, Game, Hand, copies_in, members
from drawodds.mahjong.opponents import NOBODY
from drawodds.mahjong.rules import meets_goal
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.scoring import Conditions, Meld, Score, dora_of, score
from drawodds.mahjong.scoring.conditions import EAST, WIND_NAMES
from drawodds.mahjong.scoring.payment import YAKUMAN, collected
from drawodds.mahjong.tiles import FULL_HAND_SETS, TILES
from drawodds.results.types.play import Win
from drawodds.strategy.advice import Advice, Judge, KeptHand, Request
from drawodds.strategy.mahjong.playout import SELF_DRAWN, Record
from drawodds.strategy.mahjong.quick_score import masks_of, packed
from drawodds.strategy.mahjong.scored_graph import Scoring
from drawodds.strategy.mahjong.turn import turn_of
from drawodds.strategy.options import Playing

_MOST_INDICATORS = 5  # the first, and one for each of four kans
_NO_YAKU = Score({}, 0, 0, 0)


class Scorer:
    def __init__(self, game: Game, rules: Ruleset, hand: Hand, goal: str, options: Playing) -> None:
        self._game, self._rules, self._goal = game, rules, goal
        self._indicators = [
            card for cards in options.dora or () for card, n in enumerate(cards) for _ in range(n)
        ]
        _check(game, rules, hand, len(self._indicators))
        self._melded_reds = sum(copies_in(rules.red_fives, meld) for meld in hand.melds)
        self._conditions = Conditions(
            tuple(Meld(rules.tiles(meld), at in hand.closed) for at, meld in enumerate(hand.melds)),
            options.seat_wind or EAST + 1,
            options.round_wind or EAST,
            tuple(dora_of(rules.tile_of[card]) for card in self._indicators),
        )
        self._score = lru_cache(1 << 16)(self._work_out)

    def _work_out(self, hand: Counts, drawn: int, declared: bool = True) -> Score:
        rules, tiles = self._rules, self._rules.tiles(hand)
        if not meets_goal(self._goal, tiles, (), rules):
            return _NO_YAKU
        reds = copies_in(rules.red_fives, hand) + self._melded_reds
        conditions = self._conditions if declared else replace(self._conditions, declared=False)
        return score(tiles, rules.tile_of[drawn], reds, conditions) or _NO_YAKU

    def has_yaku(self, hand: Counts) -> bool:
        return any(self._score(hand, card).points for card, copies in enumerate(hand) if copies)

    def judge(self) -> Judge:
        most = collected(YAKUMAN, self._conditions.dealer)
        return Judge(lambda hand, _: self.has_yaku(hand), self._settle, most)

    def _settle(self, hand: Counts, numbers: Sequence[int]) -> tuple[float, bool]:
        record = Record(*numbers)
        if record.ending != SELF_DRAWN:
            return 0, False
        points = self._score(hand, record.card, bool(record.declared)).points
        return points, points > 0

    def for_search(self, request: Request) -> Scoring:
        rules, given = self._rules, self._conditions
        return Scoring(
            conditions=packed(given, self._melded_reds, on_discards=False),
            turn=turn_of(NOBODY, dealer=given.dealer, closed=given.closed, danger=None),
            first_held=masks_of(rules.tiles(request.hand)),
            discarded=0,
            held_reds=rules.red_suits(request.hand),
            wall_reds=rules.red_suits(request.wall),
            allowed=sum(1 << tile for tile in rules.allowed),
            runs=rules.runs,
        )

    def with_wins(self, advice: Advice, request: Request, *, is_complete: bool) -> Advice:
        """With what each wait scores; or for a finished hand, each tile that may have come last."""
        if is_complete and None in advice.kept:
            hand = request.hand
            wins = (self._win(hand, card, copies) for card, copies in enumerate(hand) if copies)
            won = advice.kept[None]._replace(wins=tuple(win for win in wins if win.points))
            return advice._replace(kept={None: won})
        if is_complete:
            no_yaku = tr("The hand is complete, but it has no yaku, so it cannot win as it is.")
            advice = advice._replace(notes=(no_yaku, *advice.notes))

        def scored(kept: KeptHand, hand: Counts) -> KeptHand:
            wins = (
                self._win(
                    (*hand[:card], hand[card] + 1, *hand[card + 1 :]), card, request.wall[card]
                )
                for card in kept.waits or ()
            )
            may_declare = bool(kept.waits) and self._conditions.closed
            return kept._replace(wins=tuple(wins) or None, may_declare=may_declare)

        hands = request.kept_hands()
        return advice._replace(kept={d: scored(own, hands[d]) for d, own in advice.kept.items()})

    def _win(self, hand: Counts, card: int, copies: int) -> Win:
        name = self._game.cards[card].name
        return Win(card=name, copies=copies, **vars(self._score(hand, card)))

    def in_words(self) -> list[str]:
        given, cards = self._conditions, self._game.cards
        dora = [
            tr("indicator {card}, so the dora is {dora}", card=cards[card].name, dora=TILES[tile])
            for card, tile in zip(self._indicators, given.dora, strict=True)
        ]
        seat = tr(WIND_NAMES[given.seat_wind]) + tr(" (the dealer)") * given.dealer
        round_wind = tr(WIND_NAMES[given.round_wind])
        return [
            tr("Winds: seat {seat}, round {round_wind}", seat=seat, round_wind=round_wind),
            tr("Dora: {dora}", dora="; ".join(dora) or tr("no indicator given")),
        ]


def _check(game: Game, rules: Ruleset, hand: Hand, indicators: int) -> None:
    if any(game.cards[card].copies > 1 for card in members(rules.red_fives)):
        raise DrawoddsError(tr("play for points takes at most one red five in each suit"))
    if missing := FULL_HAND_SETS - sum(hand.cards) // 3 - len(hand.melds):
        raise DrawoddsError(
            tr(
                "the hand is {melds} short, and a score depends on every tile. Write each meld "
                "out, as in [678m], or (2222m) for a closed kan.",
                melds=counted(missing, "meld"),
            )
        )
    if indicators > _MOST_INDICATORS:
        raise DrawoddsError(
            tr(
                "{--dora} takes at most {limit} indicators, not {count}",
                limit=_MOST_INDICATORS,
                count=indicators,
            )
        )
