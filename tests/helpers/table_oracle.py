"""A riichi hand at a table, turn by turn, for one that is ready or one step from it.

It takes no detours. Only the table's numbers and the plain scorer are shared with the search.
"""

from collections import Counter
from dataclasses import replace
from functools import cache

from drawodds.mahjong.opponents import TABLE
from drawodds.mahjong.rules import meets_goal
from drawodds.mahjong.scoring import score
from drawodds.mahjong.scoring.payment import basic_points, collected
from tests.helpers.points_oracle import counts, tile_of, without


def table_points(start, wall, draws, conditions, discards=(), danger=None):
    """The points and chance to win of a hand about to draw: if it declares now, and if not."""
    risk = TABLE.later_danger * TABLE.deal_in * (danger or 0)
    ends = TABLE.ends if danger is None else TABLE.ends_against_riichi

    @cache
    def waits(hand):
        whole = {tile_of(card): tuple(counts((*hand, card)).tolist()) for card in wall}
        return {tile for tile, tiles in whole.items() if meets_goal("standard", tiles, ())}

    @cache
    def worth(hand, card, declared, on_discard):
        thrown = Counter(map(tile_of, (*start, *discards))) - Counter(map(tile_of, hand))
        is_furiten = waits(hand) & {*thrown, *map(tile_of, discards)}
        if tile_of(card) not in waits(hand) or (on_discard and is_furiten):
            return 0
        given, whole = replace(conditions, declared=declared, on_discard=on_discard), (*hand, card)
        reds = sum(each[0] == "0" for each in whole)
        won = score(tuple(counts(whole).tolist()), tile_of(card), reds, given)
        extra = enumerate(TABLE.extra_han if declared else [1])
        return (won or 0) and TABLE.win + sum(
            chance * collected(basic_points(won.han + han, won.fu), given.dealer, on_discard)
            for han, chance in extra
        )

    def left(hand):
        return (wall - (Counter(hand) - Counter(start))).items()

    @cache
    def readied(hand, card):
        kept = (tuple(sorted(without((*hand, card), out))) for out in sorted(set(hand)))
        return [] if waits(hand) else [each for each in kept if waits(each)]

    def after_discard(hand, drawn, declared):
        choices = [turn(hand, drawn, True)] if declared else [(risk, 0), turn(hand, drawn, False)]
        if not declared and conditions.closed and waits(hand) and drawn < draws:
            choices.append(turn(hand, drawn, True))
        points, chance = max(choices, key=lambda choice: choice[0])
        return points - risk, chance

    @cache
    def turn(hand, drawn, declared):
        stake, size = TABLE.declaring * declared, wall.total() - drawn
        if drawn == draws:
            return TABLE.ready * bool(waits(hand)) - stake, 0
        points, chance = missed = after_discard(hand, drawn + 1, declared)
        for card, copies in left(hand):
            kept = [after_discard(each, drawn + 1, False) for each in readied(hand, card)]
            won = worth(hand, card, declared, False)
            best = (won, 1) if won else max([missed, *kept], key=lambda choice: choice[0])
            points += copies / size * (best[0] - missed[0])
            chance += copies / size * (best[1] - missed[1])
        for _ in range(3):
            passed = points, chance
            for card, copies in left(hand):
                if won := worth(hand, card, declared, True):
                    rate = TABLE.readiness(
                        tile_of(card), closed=conditions.closed, declared=declared
                    )
                    points += rate * copies / size * (won - passed[0])
                    chance += rate * copies / size * (1 - passed[1])
        end = ends[min(draws - drawn, len(ends)) - 1] * (
            TABLE.ends_after_declaring if declared else 1
        )
        return (1 - end) * points - end * stake, (1 - end) * chance

    return turn(start, 0, True), turn(start, 0, False)
