"""The positions in which a player had a choice: each discard, and each tile on offer."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from drawodds.games.model import Counts, Game, Hand
from drawodds.games.notation import format_cards, parse_cards
from drawodds.games.presets.loading import preset
from drawodds.games.situation import build_situation
from drawodds.mahjong.calls import legal_melds, waits_among
from drawodds.mahjong.danger import Threat
from drawodds.mahjong.events import Event, Match, Round
from drawodds.mahjong.replay import TILE_OF, Table, deck_of
from drawodds.mahjong.ruleset import Ruleset, ruleset
from drawodds.mahjong.settlement import DEPOSIT, winners_on
from drawodds.mahjong.shapes import goal_for
from drawodds.mahjong.tiles import FORMS, TILES
from drawodds.results.types.play import Action, Play
from drawodds.results.types.story import Scene
from drawodds.reviewing.scenes import counts, hand_of, others, replayed, scene, side_of, threat
from drawodds.strategy.advice import Screen
from drawodds.strategy.mahjong.outlook import shantens
from drawodds.strategy.options import Playing
from drawodds.strategy.play import best_play

# An open hand may be ready once it has so many calls and discards: (calls, discards).
_THREATENING = (1, 7), (2, 0)
_LEAST_WALL_TO_DECLARE = 4


class Position(NamedTuple):
    game: Game
    scene: Scene
    hand: Hand
    unseen: Counts
    turn: int
    chosen: Action  # a discard is `declare` or `silent`
    open_hands: list[Threat]
    is_away: bool  # the server chose
    is_scored: bool  # false if the rules differ from those that are modelled
    may_declare: bool = False  # if the hand is ready
    lost_to: tuple[bool, ...] = ()  # for each player who won on the discard: had they declared?

    def card(self, name: str) -> int:
        return _card(self.game, name)

    def advice(self, screen: Screen | None = None) -> Play:
        """What `play` says of it."""
        game, seen = self.game, self.scene
        options = Playing(
            draws=seen.draws,
            dora=[parse_cards(game, seen.dora)],
            seat_wind=TILES.index(seen.seat_wind),
            round_wind=TILES.index(seen.round_wind),
            riichi=[parse_cards(game, safe) for safe in seen.riichi],
            discards=[parse_cards(game, seen.discards)] if seen.discards else None,
            offered=self.card(seen.offered) if seen.offered else None,
            by=seen.by,
            called=self.card(seen.called) if seen.called else None,
        )
        seats = [(name, str(size)) for name, size in game.seats.items()][:1]
        situation = build_situation(game, seats, seen=filter(None, [seen.seen]))
        return best_play(situation, self.hand, options, screen)


def game_for(match: Match) -> Game:
    """With no red fives, if the match has none."""
    game, deck = preset("riichi"), deck_of(reds=match.reds)
    return replace(game, cards=tuple(replace(card, copies=deck[card.name]) for card in game.cards))


def positions(game: Game, match: Match, played: Round, seat: int) -> Iterator[Position]:
    """Up to the discard that declares riichi, after which there is no choice."""
    rules = ruleset(game)
    for place, (table, event) in enumerate(replayed(match, played, seat)):
        player, last = table.players[seat], table.last
        if event[:2] == ("discard", seat) and not player.is_locked:
            yield _discard(game, match, table, event, winners_on(played, place))
        elif place and last.kind == "discard" and last.seat != seat and player.riichi is None:
            answer = _answer(game, seat, event)
            if answer and _is_a_choice(game, rules, table, seat, answer):
                yield _position(game, match, table, seat, answer)


def _answer(game: Game, seat: int, event: Event) -> Action | None:
    """To another's discard. None for a kan or a win, or if a third player's claim hides it."""
    if event.kind == "draw":
        return Action(action="pass")
    if event.seat == seat and event.kind in ("pon", "chi"):
        meld = format_cards(game, counts(game, Counter([event.tile, *event.own])))
        return Action(action="pon" if event.kind == "pon" else "chi", meld=meld)
    return None


def _position(game: Game, match: Match, table: Table, seat: int, chosen: Action) -> Position:
    player, is_offer = table.players[seat], chosen.discard is None
    open_hands = [
        threat(other)
        for other in others(table, seat)
        if any(other.calls >= calls and len(other.river) >= turns for calls, turns in _THREATENING)
    ]
    return Position(
        game=game,
        scene=scene(game, table, seat, is_offer=is_offer),
        hand=hand_of(game, player),
        unseen=counts(game, table.unseen(seat)),
        turn=len(player.river) + 1,
        chosen=chosen,
        open_hands=open_hands,
        is_away=player.is_away,
        is_scored=match.open_tanyao or not (player.calls or is_offer),
    )


def _discard(
    game: Game, match: Match, table: Table, discard: Event, winners: list[int]
) -> Position:
    seat, scores = discard.seat, table.round.scores
    declares = table.players[seat].riichi is not None
    chosen = Action(action="declare" if declares else "silent", discard=discard.tile)
    can_pay = scores is None or scores[seat] >= DEPOSIT
    return _position(game, match, table, seat, chosen)._replace(
        may_declare=declares or (can_pay and table.live >= _LEAST_WALL_TO_DECLARE),
        lost_to=tuple(table.players[winner].riichi is not None for winner in winners),
    )


def _is_a_choice(game: Game, rules: Ruleset, table: Table, seat: int, answer: Action) -> bool:
    """Whether a call was taken, or one would have brought the hand nearer to a win."""
    hand, offered = hand_of(game, table.players[seat]), table.last
    tiles = rules.tiles(hand.cards)
    if answer.action != "pass":
        # A winning tile may have been barred by a furiten that `play` does not know of.
        return not waits_among(tiles, [TILE_OF[offered.tile]])
    melds = legal_melds(hand, _card(game, offered.tile), side_of(offered.seat, seat), rules)
    called = [rules.tiles(meld.hand.cards) for meld in melds]
    return any(_shanten(rules, after) < _shanten(rules, tiles) for after in called)


def _card(game: Game, name: str) -> int:
    return [card.name for card in game.cards].index(name)


def _shanten(rules: Ruleset, tiles: Counts) -> int:
    goal = goal_for(FORMS, sum(tiles) // 3, rules=rules)
    return shantens(goal, [tiles], rules.copies)[0] or 0
