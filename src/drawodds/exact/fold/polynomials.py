"""The two forms of a weight: the ways to a state, for each number of cards that each pool has had.

That is a polynomial with one variable for each pool but the last. It starts as a dictionary of
its few terms. Once it is dense, it is packed into one big integer, so that dealing a class is
a few long multiplications.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import product
from math import comb, prod
from operator import mul

from drawodds.base.numbers import integers_for, unpacked

Degrees = tuple[int, ...]
Terms = Sequence[tuple[Degrees, int]]

_LIMB_WORK = 0.0008  # one pass over 64 bits of a big integer


def ways_to_deal(cards: int, counts: Sequence[int]) -> int:
    """The ways to give these counts from `cards` different cards; what is left goes nowhere."""
    ways = 1
    for count in counts:
        if not 0 <= count <= cards:
            return 0
        ways *= comb(cards, count)
        cards -= count
    return ways


class Sparse:
    """Weights as dictionaries. A key holds the degrees as fields, each with a spare top bit."""

    def __init__(self, tops: Degrees) -> None:
        self._tops = tops
        self._width = max(tops, default=0).bit_length() + 1
        self._shifts = [self._width * pool for pool in range(len(tops))]
        spare = 1 << self._width - 1
        self._overflow = self._key([spare] * len(tops))
        self._headroom = self._key([spare - 1 - top for top in tops])

    def _key(self, degrees: Sequence[int]) -> int:
        return sum(degree << shift for degree, shift in zip(degrees, self._shifts, strict=True))

    def factor(self, terms: Terms) -> list[tuple[int, int]]:
        return [(self._key(degrees), ways) for degrees, ways in terms]

    def add_product(
        self, total: dict[int, int], weight: dict[int, int], factor: list[tuple[int, int]]
    ) -> None:
        overflow, headroom, get = self._overflow, self._headroom, total.get
        for shift, ways in factor:
            limit = shift + headroom
            for key, before in weight.items():
                if not (key + limit) & overflow:
                    total[key + shift] = get(key + shift, 0) + before * ways

    def terms(self, weight: dict[int, int]) -> Iterator[tuple[Degrees, int]]:
        field = (1 << self._width) - 1
        for key, ways in weight.items():
            yield tuple([key >> shift & field for shift in self._shifts]), ways

    def coefficient(self, weight: dict[int, int], degrees: Degrees) -> int:
        if any(degree > top for degree, top in zip(degrees, self._tops, strict=True)):
            return 0
        return weight.get(self._key(degrees), 0)

    def least_degrees(self, weight: dict[int, int]) -> Degrees:
        field = (1 << self._width) - 1
        return tuple([min([key >> shift & field for key in weight]) for shift in self._shifts])


class Packed:
    """Weights as big integers, with a fixed field for each coefficient.

    Each variable has room above its top degree for one class's cards. A product spills into that
    room and is then masked off.
    """

    def __init__(self, tops: Degrees, copies: Sequence[int]) -> None:
        self._tops, cards = tops, sum(copies)
        rooms = [top + min(top, max(copies)) for top in tops]
        # No coefficient passes the number of ways to deal that many cards.
        most = prod(comb(cards, min(room, cards // 2)) for room in rooms)
        self.bits: int = min(most, (len(tops) + 1) ** cards).bit_length()
        self._slots = [prod(room + 1 for room in rooms[:pool]) for pool in range(len(tops))]
        self._shifts = [slot * self.bits for slot in self._slots]
        self.length = self._shift(tops) + self.bits
        self._masks: dict[int | None, int] = {}

    @cached_property
    def integer(self) -> Callable[[int], int]:
        return integers_for(self.length)

    def _shift(self, degrees: Degrees) -> int:
        return int(sum(map(mul, degrees, self._shifts)))

    def mask(self, without: int | None = None) -> int:
        """Every field in use, or only those in which one variable has degree 0."""
        if without not in self._masks:
            mask = (self.integer(1) << self.bits) - 1
            for pool, (top, shift) in enumerate(zip(self._tops, self._shifts, strict=True)):
                if pool != without:
                    layer = mask
                    for _ in range(top):
                        mask = mask << shift | layer
            self._masks[without] = mask
        return self._masks[without]

    def pack(self, terms: Terms) -> int:
        fields = sorted((self._shift(degrees), ways) for degrees, ways in terms)
        return self._join(fields) << fields[0][0]

    def factor(self, terms: Terms) -> list[tuple[int, int]]:
        """Shifts and multipliers: one long one, or one for each term if that is cheaper."""
        fields = sorted((self._shift(degrees), ways) for degrees, ways in terms)
        if self.length > 4096 and 3 * len(fields) < _passes(fields[-1][0] - fields[0][0]):
            return [(shift, self.integer(ways)) for shift, ways in fields]
        return [(fields[0][0], self._join(fields))]

    def _join(self, fields: Sequence[tuple[int, int]]) -> int:
        """Sorted fields as one integer, counted from the first. Halving keeps this near linear."""
        if len(fields) == 1:
            return self.integer(fields[0][1])
        half = len(fields) // 2
        low, high = self._join(fields[:half]), self._join(fields[half:])
        return low + (high << fields[half][0] - fields[0][0])

    def work(self, terms: Terms) -> float:
        """The cost of multiplying one weight by these terms."""
        shifts = [self._shift(degrees) for degrees, _ in terms]
        passes = min(3 * len(terms), 2 + _passes(max(shifts) - min(shifts) + self.bits))
        return 0.5 + passes * self.length / 64 * _LIMB_WORK

    def terms(self, weight: int) -> Iterator[tuple[Degrees, int]]:
        fields = [*unpacked(weight, self.bits)]
        for degrees in product(*(range(top + 1) for top in self._tops)):
            slot = sum(map(mul, degrees, self._slots))
            if slot < len(fields) and fields[slot]:
                yield degrees, fields[slot]

    def coefficient(self, weight: int, degrees: Degrees) -> int:
        if any(degree > top for degree, top in zip(degrees, self._tops, strict=True)):
            return 0
        return int(weight >> self._shift(degrees) & (1 << self.bits) - 1)

    def least_degrees(self, weight: int) -> Degrees:
        if not self._tops:
            return ()
        least = []
        for pool, shift in enumerate(self._shifts[:-1]):
            degree, layer = 0, self.mask(without=pool)
            while not weight >> degree * shift & layer:
                degree += 1
            least.append(degree)
        lowest_bit = (weight & -weight).bit_length() - 1
        return (*least, lowest_bit // self._shifts[-1])


def _passes(bits: int) -> float:
    """How many passes over a long integer it takes GMP to multiply it by one of this length."""
    limbs = bits / 64 + 1
    return float(min(limbs, 40 * limbs**0.18))
