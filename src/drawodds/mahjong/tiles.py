"""Mahjong's tiles and forms of win. A hand is its copies of each of `TILES`."""

from collections.abc import Sequence

SUITS, KINDS, HONOURS = 4, 9, 7  # the last suit is the honours
TILES = tuple(f"{n}{suit}" for suit in "mpsz" for n in range(1, KINDS + 1))[: HONOURS - KINDS]
STANDARD, SEVEN_PAIRS, THIRTEEN_ORPHANS = FORMS = ("standard", "seven-pairs", "thirteen-orphans")
ANY, READY = "any", "ready"
TRIPLETS = "triplets"  # the standard form, with no run
GOALS = (*FORMS, TRIPLETS, ANY, READY)
FULL_HAND_SETS = 4
PAIRS = 7
FIVE = 4  # its kind

ORPHANS = [tile for tile, name in enumerate(TILES) if name[0] in "19" or name[1] == "z"]
RED_FIVES = {f"0{suit}": f"5{suit}" for suit in "mps"}


def is_run(low: int) -> bool:
    """Whether a run starts at this tile."""
    return low < 3 * KINDS and low % KINDS < KINDS - 2


def is_chi(meld: Sequence[int]) -> bool:
    """Whether a meld, given by its copies of each tile, is a run."""
    return max(meld) == 1
