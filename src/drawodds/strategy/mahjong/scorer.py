"""What one hand's wins score, by the plain rules and in the game's own cards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.games.model import Counts, Game, Hand, copies_in, members
from drawodds.mahjong.calls import waits_among, with_one
from drawodds.mahjong.opponents import NOBODY
from drawodds.mahjong.rules import meets_goal
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.scoring import Conditions, Meld, Score, dora_of, score
from drawodds.mahjong.scoring.conditions import EAST, WIND_NAMES
from drawodds.mahjong.scoring.payment import YAKUMAN, basic_points, collected
from drawodds.mahjong.scoring.yaku import YAKUMAN_HAN
from drawodds.mahjong.tiles import FULL_HAND_SETS, TILES
from drawodds.results.types.play import Win
from drawodds.strategy.advice import Advice, Judge, KeptHand, Request
from drawodds.strategy.mahjong.playout import NOTHING, READY_AT_END, WON_ON_DISCARD, Record
from drawodds.strategy.mahjong.quick_score import mask_of, masks_of, packed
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
        self._opponents = options.opponents
        self._discarded = {
            rules.tile_of[card]
            for cards in options.discards or ()
            for card, copies in enumerate(cards)
            if copies
        }
        self._first_held = rules.tiles(hand.cards)
        self._score = lru_cache(1 << 16)(self._work_out)

    def _work_out(
        self, hand: Counts, drawn: int, declared: bool = True, on_discard: bool = False
    ) -> Score:
        rules, tiles = self._rules, self._rules.tiles(hand)
        if not meets_goal(self._goal, tiles, (), rules):
            return _NO_YAKU
        reds = copies_in(rules.red_fives, hand) + self._melded_reds
        conditions = replace(self._conditions, declared=declared, on_discard=on_discard)
        return score(tiles, rules.tile_of[drawn], reds, conditions) or _NO_YAKU

    def has_yaku(self, hand: Counts) -> bool:
        return any(self._score(hand, card).points for card, copies in enumerate(hand) if copies)

    def is_furiten(self, hand: Counts, thrown_later: Iterable[int] = ()) -> bool:
        """Of a hand about to draw. What it lacks of the first hand has been thrown."""
        tiles = self._rules.tiles(hand)
        gone = (tile for tile, copies in enumerate(tiles) if copies < self._first_held[tile])
        return bool(waits_among(tiles, {*self._discarded, *gone, *thrown_later}))

    def judge(self, danger: float | None = None) -> Judge:
        """`danger` is that of a random unseen tile, against a riichi."""
        most = collected(YAKUMAN, self._conditions.dealer)
        settle = partial(self._settle, self._opponents.later_risk(danger or 0))
        return Judge(lambda hand, _: self.has_yaku(hand), settle, most)

    def _settle(self, risk: float, hand: Counts, numbers: Sequence[int]) -> tuple[float, bool]:
        record, opponents = Record(*numbers), self._opponents
        costs = risk * record.discards
        if worth := self._worth_of_win(hand, record):
            return worth + opponents.win - costs, True
        if opponents.ready and record.ending == READY_AT_END:
            wait = self._rules.tile_of[record.card]
            costs -= opponents.ready if waits_among(self._rules.tiles(hand), [wait]) else 0
        return -costs - opponents.declaring * record.declared, False

    def _worth_of_win(self, hand: Counts, record: Record) -> float:
        """Its mean score, over ura dora and ippatsu. 0 if the rules allow no such win."""
        on_discard = record.ending == WON_ON_DISCARD
        if record.ending in (NOTHING, READY_AT_END) or (
            on_discard and self.is_furiten(with_one(hand, record.card, -1), members(record.thrown))
        ):
            return 0
        won = self._score(hand, record.card, bool(record.declared), on_discard)
        if not (record.declared and 0 < won.han < YAKUMAN_HAN):
            return won.points
        dealer = self._conditions.dealer
        return sum(
            chance * collected(basic_points(won.han + more, won.fu), dealer, on_discard)
            for more, chance in enumerate(self._opponents.extra_han)
        )

    def for_search(self, request: Request, danger: float | None = None) -> Scoring:
        rules, given, opponents = self._rules, self._conditions, self._opponents
        return Scoring(
            conditions=packed(given, self._melded_reds, on_discards=opponents is not NOBODY),
            turn=turn_of(opponents, dealer=given.dealer, closed=given.closed, danger=danger),
            first_held=masks_of(self._first_held),
            discarded=mask_of(self._discarded),
            held_reds=rules.red_suits(request.hand),
            wall_reds=rules.red_suits(request.wall),
            allowed=mask_of(rules.allowed),
            runs=rules.runs,
        )

    def with_wins(self, advice: Advice, request: Request, *, is_complete: bool) -> Advice:
        """With what each wait scores; or for a finished hand, each tile that may have come last."""
        if is_complete and None in advice.kept:
            hand = request.hand
            wins = (self.win(hand, card, copies) for card, copies in enumerate(hand) if copies)
            won = advice.kept[None]._replace(wins=tuple(win for win in wins if win.points))
            return advice._replace(kept={None: won})
        if is_complete:
            no_yaku = tr("The hand is complete, but it has no yaku, so it cannot win as it is.")
            advice = advice._replace(notes=(no_yaku, *advice.notes))

        def scored(kept: KeptHand, hand: Counts) -> KeptHand:
            def wins(*, declared: bool, on_discard: bool = False) -> tuple[Win, ...]:
                return tuple(
                    self.win(
                        with_one(hand, card),
                        card,
                        request.wall[card],
                        declared=declared,
                        on_discard=on_discard,
                    )
                    for card in kept.waits or ()
                )

            if not kept.waits:
                return kept
            kept = kept._replace(may_declare=self._conditions.closed)
            if self._opponents is NOBODY:
                return kept._replace(wins=wins(declared=True))
            riichi = kept.estimate and kept.estimate.riichi
            declared = riichi is not None and riichi.declared >= riichi.silent
            furiten = self.is_furiten(hand)
            rons = None if furiten else wins(declared=declared, on_discard=True)
            return kept._replace(wins=wins(declared=declared), rons=rons, furiten=furiten)

        hands = request.kept_hands()
        return advice._replace(kept={d: scored(kept, hands[d]) for d, kept in advice.kept.items()})

    def win(
        self,
        hand: Counts,
        card: int,
        copies: int,
        *,
        declared: bool = True,
        on_discard: bool = False,
    ) -> Win:
        won = self._score(hand, card, declared, on_discard)
        return Win(card=self._game.cards[card].name, copies=copies, **vars(won))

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
