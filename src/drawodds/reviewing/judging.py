"""Judging one discard. A quick search screens it, and a deep one must confirm a mistake.

A discard is a mistake only if another is worth much more, and nothing that the model lacks could
favour it over that one: safety from a riichi or from an open hand, or a plan to call.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from drawodds.games.model import Game
from drawodds.mahjong.danger import Threat, danger
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.tiles import ANY, TILES
from drawodds.results.types.review import Compared, Excuse, Reviewed
from drawodds.reviewing.calls import open_plans
from drawodds.reviewing.positions import Position
from drawodds.strategy.advice import Request
from drawodds.strategy.mahjong.deepening import STATES, solve
from drawodds.strategy.mahjong.discards import Searches
from drawodds.strategy.mahjong.scorer import Scorer

_SCREEN_STATES = 200_000
_MOST_DETOURS = 2
_FEWEST_POINTS = 50  # that a mistake costs
# The share of the other discard's points that is lost:
_SUSPECT, _SURE, _SURE_BY_DIRECT_PLAY = 0.15, 0.2, 0.4
_SAFE = 0.02  # so little danger may be a fold, in whatever order the safe tiles go
_CLEARLY_SAFER = 0.8  # against an open hand, which may not be ready


class _Worth(NamedTuple):
    points: dict[int, float]  # by discard; all are exact, or all are estimates
    detours: int | None = None


class Judging:
    def __init__(self, game: Game, rules: Ruleset, position: Position) -> None:
        self._rules, self._position, self._thrown = rules, position, position.discard
        self._names = [card.name for card in game.cards]
        draws, hand = position.playing.draws or 0, position.hand
        request = Request(self._names, hand.cards, position.unseen, True, draws, game.copies)
        self._scorer = Scorer(game, rules, hand, ANY, position.playing)
        self._searches = Searches(ANY, request, rules, self._scorer.for_search(request))
        self._unseen = rules.tiles(position.unseen)
        self._held = [card for card, copies in enumerate(hand.cards) if copies]
        self._allowed = [
            card for card in self._held if rules.tile_of[card] not in position.forbidden
        ] or [self._thrown]
        self._nearest = min(map(self._distance, self._allowed))

    def verdict(self) -> Reviewed:
        position, thrown = self._position, self._thrown
        worth = self._worth(_SCREEN_STATES)
        is_suspect = any(not self._excuse(card) for card in self._better(worth, _SUSPECT))
        if is_suspect and worth.detours != _MOST_DETOURS:
            worth = self._worth(STATES)
        better = self._better(worth, _SURE if worth.detours else _SURE_BY_DIRECT_PLAY)
        proof = [card for card in better if not self._excuse(card)][:1]
        ranked = sorted(self._allowed, key=lambda card: self._rank(worth, card))
        best = [card for card in ranked if self._rank(worth, card) == self._rank(worth, ranked[0])]
        risk = self._against_riichi
        safest = [min(ranked, key=risk.__getitem__)] if risk else []
        points, is_valued = worth.points, thrown in worth.points and ranked[0] in worth.points
        shown = dict.fromkeys([thrown, *proof, *best[: thrown not in best], *safest])
        return Reviewed(
            turn=position.turn,
            hand=position.scene.hand,
            discard=self._names[thrown],
            best=tuple(self._names[card] for card in best),
            wall=sum(position.unseen),
            draws=position.playing.draws or 0,
            cost=round(max(points[ranked[0]] - points[thrown], 0), 6) if is_valued else None,
            danger=risk.get(thrown),
            mistake=bool(proof),
            excuse=self._excuse(better[0]) if better and not proof else None,
            play=("detours" if worth.detours else "direct") if is_valued else None,
            compared=tuple(self._compared(worth, card) for card in shown),
            scene=position.scene,
        )

    def _distance(self, card: int) -> float:
        return self._searches.distance(card) or inf

    def _useful(self, card: int) -> dict[str, int]:
        tiles = self._searches.standing(card).useful or ()
        return {TILES[tile]: self._unseen[tile] for tile in tiles}

    def _worth(self, states: int) -> _Worth:
        """Of the player's own discard, and those that keep the least distance."""
        cards = {self._thrown, *(c for c in self._allowed if self._distance(c) == self._nearest)}
        if not self._position.is_scored:
            return _Worth({})
        if self._nearest > (self._position.playing.draws or 0):
            return _Worth(dict.fromkeys(cards, 0.0))
        searches = self._searches.for_points_of(cards)
        advice = solve(searches, "default", self._scorer.judge(), states)
        has_estimate = advice.kept[self._thrown].estimate is not None
        found = {
            c: advice.kept[c].chances() if has_estimate else advice.kept[c].exact for c in cards
        }
        points = {card: own.points or 0.0 for card, own in found.items() if own}
        return _Worth(points, advice.detours if has_estimate else None)

    def _rank(self, worth: _Worth, card: int) -> tuple[float, ...]:
        is_red = self._rules.red_fives >> card & 1
        width = sum(self._useful(card).values())
        return -worth.points.get(card, -1), self._distance(card), -width, is_red

    def _better(self, worth: _Worth, share: float) -> list[int]:
        """The discards beside which the player's loses this share, the best first."""
        own = worth.points.get(self._thrown, inf)
        far_better = [
            card
            for card, points in worth.points.items()
            if points - own >= max(share * points, _FEWEST_POINTS)
        ]
        return sorted(far_better, key=lambda card: self._rank(worth, card))

    def _excuse(self, other: int) -> Excuse | None:
        return next(self._excuses(self._thrown, other), None)

    def _excuses(self, thrown: int, other: int) -> Iterator[Excuse]:
        if (risk := self._against_riichi) and risk[thrown] < max(risk[other], _SAFE):
            yield "riichi"
        if (risk := self._against_open_hands) and risk[thrown] <= _CLEARLY_SAFER * risk[other]:
            yield "open hand"
        if any(plan[thrown] < plan[other] for plan in self._plans):
            yield "call"

    def _dangers(self, threats: Sequence[Threat]) -> dict[int, float]:
        tiles = [self._rules.tile_of[card] for card in self._held]
        chances = danger(self._unseen, threats, tiles) if threats else None
        return dict(zip(self._held, chances, strict=True)) if chances else {}

    @cached_property
    def _against_riichi(self) -> dict[int, float]:
        return self._dangers(self._position.riichi)

    @cached_property
    def _against_open_hands(self) -> dict[int, float]:
        return self._dangers(self._position.open_hands)

    @cached_property
    def _plans(self) -> list[dict[int | None, float]]:
        kept = self._searches.hands
        return list(open_plans(self._position, self._rules, kept, int(self._nearest)))

    def _compared(self, worth: _Worth, card: int) -> Compared:
        return Compared(
            card=self._names[card],
            distance=self._searches.distance(card),
            useful=self._useful(card),
            points=worth.points.get(card),
            danger=self._against_riichi.get(card),
        )
