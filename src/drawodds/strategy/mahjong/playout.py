"""Following a plan with real cards.

The graph's hands leave out unused tiles, and have their alike honours sorted. So the player keeps
track of which of the graph's tiles each real one stands for, and throws one that the next hand
lacks. Another player's discard is drawn from the cards that are really unseen.
"""

from typing import NamedTuple

import numpy as np

from drawodds.games.model import members
from drawodds.kernels.jit import inlined, kernel
from drawodds.mahjong.opponents import OPPONENTS
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.tiles import KINDS, SUITS, TILES
from drawodds.strategy.chances import Hands, Records, Shuffler, Walls
from drawodds.strategy.graph.model import WIN, Floats, Integers
from drawodds.strategy.mahjong.backward import (
    FREE,
    LOCKED,
    ON_DISCARD,
    Plan,
    declares,
    folds,
    lasts,
    row_of,
)
from drawodds.strategy.mahjong.expand import WILD, copies_held
from drawodds.strategy.mahjong.forward import THROW, Moves, choose, new_moves
from drawodds.strategy.mahjong.hand_graph import GraphTiles

_NONE = -1  # no edge, or no card
_LAST_SUIT = SUITS - 1
_FIRST_HONOUR = _LAST_SUIT * KINDS


class _Player(NamedTuple):
    tile_of: Integers  # by card
    red: Integers  # by card: its suit's bit, if it is a red five
    order: Integers  # of throwing the cards: a red five goes only if there is no other
    first_meaning: Integers  # by tile: itself, or WILD
    # The rest is scratch.
    meaning: Integers  # by tile: the graph's tile that it stands for
    held: Integers  # by tile
    honours: Integers  # by kind: the copies in the graph's hand
    unseen: Integers  # by card


class Record(NamedTuple):
    """How a trial ended, as the strategy claims. A row of its `Records` has these numbers."""

    ending: int
    card: int  # that won, or that a ready hand waits on
    declared: int
    discards: int  # how many the player made
    thrown: int  # after a win on a discard, a bit for each of their tiles


NOTHING, SELF_DRAWN, WON_ON_DISCARD, READY_AT_END = range(4)


class _Trials(NamedTuple):
    hands: Hands
    walls: Walls
    claims: Integers
    records: Records
    unseen: Integers  # by card, at the start
    luck: Floats  # [trial, turn]: a number for the round's end, and one for each opponent


def play_out(
    plan: Plan,
    tiles: GraphTiles,
    rules: Ruleset,
    root: int,
    hands: Hands,
    walls: Walls,
    claims: Integers,
    shuffler: Shuffler,
) -> Records:
    """The plan as a `Strategy`."""
    tile_of, red = np.array(rules.tile_of, np.int64), np.zeros(len(rules.tile_of), np.int64)
    for card in members(rules.red_fives):
        red[card] = 1 << tile_of[card] // KINDS
    first_meaning = np.arange(len(TILES), dtype=np.int64)
    first_meaning[sorted(rules.wild)] = WILD
    order = np.argsort(red, kind="stable").astype(np.int64)
    unseen = np.array(shuffler.wall, np.int64)
    scratch = *np.empty((3, len(TILES)), np.int64), unseen.copy()
    player = _Player(tile_of, red, order, first_meaning, *scratch)
    turn, records = plan.terms.turn, np.zeros((len(claims), len(Record._fields)), np.int64)
    has_others = turn.thrown.any() or turn.lasts.min() < 1
    luck = shuffler.random.random((len(walls) if has_others else 0, walls.shape[1], 1 + OPPONENTS))
    trials = _Trials(hands, walls, claims, records, unseen, luck)
    _play_out(plan, tiles, player, new_moves(plan), root, trials)
    return records


@inlined
def _match_honours(tiles: GraphTiles, player: _Player, before: int, tile: int, after: int) -> None:
    """Sort the real honours as the search did, unless the next hand fits them as they stand."""
    held, fits = player.honours, True
    for kind in range(KINDS):
        held[kind] = copies_held(tiles.record_suit, before, _LAST_SUIT, kind)
        held[kind] += tile == _FIRST_HONOUR + kind
        fits &= held[kind] >= copies_held(tiles.record_suit, after, _LAST_SUIT, kind)
    for pair in range(0 if fits else len(tiles.alike_honours)):
        low, high = tiles.alike_honours[pair, 0], tiles.alike_honours[pair, 1]
        if held[low] < held[high]:
            held[low], held[high] = held[high], held[low]
            for honour in range(_FIRST_HONOUR, len(player.meaning)):
                kind = player.meaning[honour] - _FIRST_HONOUR
                if kind in (low, high):
                    player.meaning[honour] = _FIRST_HONOUR + low + high - kind


@inlined
def _throw(tiles: GraphTiles, player: _Player, kept: int, hand: Hands) -> int:
    """Throw a card that is not to be kept. Returns its tile's bit, or 0 if there is none."""
    for card in player.order:
        tile = player.tile_of[card]
        meaning = player.meaning[tile]
        if not hand[card] or meaning == WILD:
            continue
        suit, kind = divmod(meaning, KINDS)
        if player.held[tile] > copies_held(tiles.record_suit, kept, suit, kind):
            hand[card] -= 1
            player.held[tile] -= 1
            return 1 << tile  # type: ignore[no-any-return]
    return 0


@inlined
def _pick_up(player: _Player, hand: Hands, unseen: Integers) -> int:
    """Start a trial. Returns the red fives held."""
    reds = 0
    for tile in range(len(player.held)):
        player.meaning[tile], player.held[tile] = player.first_meaning[tile], 0
    for card in range(len(hand)):
        player.held[player.tile_of[card]] += hand[card]
        player.unseen[card] = unseen[card]
        reds |= player.red[card] if hand[card] else 0
    return reds


@inlined
def _edge_of(plan: Plan, node: int, tile: int) -> int:
    graph = plan.paying.graph
    for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
        if graph.edge_tile[edge] == tile:
            return np.int64(edge)  # type: ignore[return-value]
    return _NONE


@inlined
def _winning_discard(plan: Plan, player: _Player, node: int, state: int, luck: Floats) -> int:
    """The card of the first of the others' discards that the hand wins on, if any."""
    turn, unseen = plan.terms.turn, player.unseen.sum()
    for number in luck:
        place = number * unseen
        for card, tile in enumerate(player.tile_of):
            edge = _edge_of(plan, node, tile) if plan.paying.waits[node] >> tile & 1 else _NONE
            if (
                edge != _NONE
                and turn.payoffs[state, ON_DISCARD, plan.paying.grades[edge, ON_DISCARD]]
            ):
                place -= player.unseen[card] * turn.thrown[state, tile]
                if place < 0:
                    return card
    return _NONE


@inlined
def _a_wait(player: _Player, waits: int) -> int:
    for card, tile in enumerate(player.tile_of):
        if waits >> tile & 1:
            return card
    return _NONE


@kernel
def _play_out(
    plan: Plan, tiles: GraphTiles, player: _Player, moves: Moves, root: int, trials: _Trials
) -> None:
    graph, draws, waits = plan.paying.graph, trials.walls.shape[1], plan.paying.waits
    for trial in range(len(trials.walls)):
        hand, node, kept = trials.hands[trial], root, tiles.first_hands[root]
        reds, state, ending = _pick_up(player, hand, trials.unseen), FREE, NOTHING
        card = thrown = discards = river = 0
        for draw in range(draws + 1):
            row = row_of(plan.nodes, node, reds)
            if draw and state == FREE and folds(plan, row, thrown):
                break
            discards = draw
            if draw == draws and waits[node]:
                ending, card = READY_AT_END, _a_wait(player, waits[node])
            if draw == draws or thrown == len(moves.payoff):
                break  # it is too late for anything more
            state = LOCKED if declares(plan, row, thrown) else state
            if len(trials.luck):
                luck = trials.luck[trial, draw]
                if luck[0] >= lasts(plan.terms.turn, state, draws - draw):
                    break
                if waits[node] and not waits[node] & river:
                    card = _winning_discard(plan, player, node, state, luck[1:])
                    if card != _NONE:
                        hand[card] += 1
                        ending, trials.claims[trial] = WON_ON_DISCARD, draw + 1
                        break
            card = trials.walls[trial, draw]
            player.unseen[card] -= 1
            tile, held = player.tile_of[card], reds | player.red[card]
            edge = _edge_of(plan, node, player.meaning[tile])
            if edge != _NONE:
                choose(plan, row, edge, held, moves)
            option = moves.option[thrown] if edge != _NONE else THROW
            if option == THROW or (state == LOCKED and option != WIN):
                thrown, river = thrown + 1, river | 1 << tile
                continue
            hand[card] += 1
            player.held[tile] += 1
            if option == WIN:
                ending, trials.claims[trial] = SELF_DRAWN, draw + 1
                break
            _match_honours(tiles, player, kept, graph.edge_tile[edge], tiles.option_hand[option])
            node, kept = graph.option_node[option], tiles.option_hand[option]
            reds, gone = held & plan.paying.fives[node], _throw(tiles, player, kept, hand)
            if not gone:
                break
            river |= gone
        river = river if ending == WON_ON_DISCARD else 0
        record = trials.records[trial]
        record[0], record[1], record[2], record[3], record[4] = ending, card, state, discards, river
