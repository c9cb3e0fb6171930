"""What the other players add to advice: each discard's danger, and at a table its cost."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.games.model import Counts
from drawodds.mahjong.danger import Threat, danger
from drawodds.mahjong.opponents import Opponents
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.tiles import TILES
from drawodds.strategy.advice import Advice, KeptHand
from drawodds.strategy.chances import lost


class Dangers(NamedTuple):
    by_tile: Sequence[float]
    usual: float  # of a random unseen tile


@lru_cache(1)  # each call on offer asks again
def dangers_of(unseen: Counts, safe: tuple[Counts, ...]) -> Dangers:
    """`safe` has the tiles that are safe against each riichi."""
    threats = [Threat([tile for tile, copies in enumerate(tiles) if copies]) for tiles in safe]
    by_tile = danger(unseen, threats, range(len(TILES)))
    if by_tile is None:
        raise DrawoddsError(
            tr("{--riichi}: the unseen tiles make no ready hand that waits on none of these")
        )
    return Dangers(by_tile, float(np.average(by_tile, weights=unseen)))


def with_danger(advice: Advice, rules: Ruleset, dangers: Dangers) -> Advice:
    kept = {
        card: hand if card is None else hand._replace(danger=dangers.by_tile[rules.tile_of[card]])
        for card, hand in advice.kept.items()
    }
    return advice._replace(kept=kept)


def at_table(advice: Advice, opponents: Opponents, draws: int) -> Advice:
    """Every value is an estimate, and a discard pays for its danger."""

    def net(kept: KeptHand) -> KeptHand:
        chances = kept.chances()
        if kept.danger is not None:  # a hand too far to value can still fold
            chances = chances or lost(draws, scored=True)
            chances = chances.after_paying(kept.danger * opponents.deal_in)
        return kept._replace(exact=None, estimate=chances)

    return advice._replace(kept={card: net(kept) for card, kept in advice.kept.items()})
