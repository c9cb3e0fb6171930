"""What a simulation is asked to do."""

from typing import NamedTuple


class Sampling(NamedTuple):
    """How to simulate."""

    seed: int
    trials: int | None = None
    precision: float | None = None
    threads: int | None = None
    cluster: object = None
    stands_in: bool = False  # for a count that was too large, so it must not take long either
    decks: int = 1  # that share that time
