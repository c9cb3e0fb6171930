"""Following a plan with real cards.

The graph's hands leave out unused tiles, and have their alike honours sorted. So the player keeps
track of which of the graph's tiles each real one stands for, and throws one that the next hand
lacks.
"""

from typing import Any, NamedTuple

import numpy as np

from drawodds.games.model import members
from drawodds.kernels.jit import inlined, kernel
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.tiles import KINDS, SUITS, TILES
from drawodds.strategy.chances import Flags, Hands, Walls
from drawodds.strategy.graph.model import WIN, Integers
from drawodds.strategy.mahjong.backward import Plan, declares, row_of
from drawodds.strategy.mahjong.expand import WILD, copies_held
from drawodds.strategy.mahjong.forward import THROW, Moves, choose, new_moves
from drawodds.strategy.mahjong.hand_graph import GraphTiles

_ONE_DRAW: Any = np.int64(0)  # Numba would compile `choose` again for a plain constant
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


def play_out(
    plan: Plan,
    tiles: GraphTiles,
    rules: Ruleset,
    root: int,
    hands: Hands,
    walls: Walls,
    claims: Integers,
) -> Flags:
    """The plan as a `Strategy`."""
    tile_of, red = np.array(rules.tile_of, np.int64), np.zeros(len(rules.tile_of), np.int64)
    for card in members(rules.red_fives):
        red[card] = 1 << tile_of[card] // KINDS
    first_meaning = np.arange(len(TILES), dtype=np.int64)
    first_meaning[sorted(rules.wild)] = WILD
    order = np.argsort(red, kind="stable").astype(np.int64)
    player = _Player(tile_of, red, order, first_meaning, *np.empty((3, len(TILES)), np.int64))
    undeclared = np.zeros(len(claims), np.bool_)
    _play_out(plan, tiles, player, new_moves(plan), root, hands, walls, (claims, undeclared))
    return undeclared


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
def _throw(tiles: GraphTiles, player: _Player, kept: int, hand: Hands) -> bool:
    """Throw a card that is not to be kept, if there is one."""
    for card in player.order:
        tile = player.tile_of[card]
        meaning = player.meaning[tile]
        if not hand[card] or meaning == WILD:
            continue
        suit, kind = divmod(meaning, KINDS)
        if player.held[tile] > copies_held(tiles.record_suit, kept, suit, kind):
            hand[card] -= 1
            player.held[tile] -= 1
            return True
    return False


@inlined
def _pick_up(player: _Player, hand: Hands) -> int:
    """Start a trial. Returns the red fives held."""
    reds = 0
    for tile in range(len(player.held)):
        player.meaning[tile], player.held[tile] = player.first_meaning[tile], 0
    for card in range(len(hand)):
        player.held[player.tile_of[card]] += hand[card]
        reds |= player.red[card] if hand[card] else 0
    return reds


@kernel
def _play_out(
    plan: Plan,
    tiles: GraphTiles,
    player: _Player,
    moves: Moves,
    root: int,
    hands: Hands,
    walls: Walls,
    outcomes: tuple[Integers, Flags],
) -> None:
    graph, (claims, undeclared) = plan.paying.graph, outcomes
    for trial in range(len(walls)):
        node, kept, thrown = root, tiles.first_hands[root], 0
        reds, has_declared = _pick_up(player, hands[trial]), False
        for draw, card in enumerate(walls[trial]):
            if thrown == len(moves.payoff):
                break  # too late to win
            tile, held = player.tile_of[card], reds | player.red[card]
            edge, end = graph.first_edge[node], graph.first_edge[node + 1]
            while edge < end and graph.edge_tile[edge] != player.meaning[tile]:
                edge += 1
            row = row_of(plan.nodes, node, reds)
            has_declared |= declares(plan, row, thrown)
            if edge < end:
                choose(plan, row, edge, held, moves, _ONE_DRAW)
            option = moves.option[_ONE_DRAW, thrown] if edge < end else THROW
            if option == THROW or (has_declared and option != WIN):
                thrown += 1
                continue
            hands[trial, card] += 1
            player.held[tile] += 1
            if option == WIN:
                claims[trial] = draw + 1
                undeclared[trial] = row < len(plan.undeclared) and not has_declared
                break
            _match_honours(tiles, player, kept, graph.edge_tile[edge], tiles.option_hand[option])
            node, kept = graph.option_node[option], tiles.option_hand[option]
            reds = held & plan.paying.fives[node]
            if not _throw(tiles, player, kept, hands[trial]):
                break
