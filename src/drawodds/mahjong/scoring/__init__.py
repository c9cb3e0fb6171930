"""Riichi scoring of a win, by self-draw or on a discard.

Tanyao may be open. 13 han count as a yakuman, different yakuman add up, and none is double.
A pair of the seat's and the round's wind is 4 fu, and nothing is rounded up to a mangan.
There is no ippatsu, ura dora, yaku for the first, last or replacement tile, deposit or counter.
"""

from drawodds.mahjong.scoring.best import Score, score
from drawodds.mahjong.scoring.conditions import Conditions, Meld, dora_of

__all__ = ["Conditions", "Meld", "Score", "dora_of", "score"]
