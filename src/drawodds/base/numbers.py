"""Long numbers. GMP multiplies them ten times as fast as Python, but takes long to import."""

from collections.abc import Callable, Iterator

_LONG_BITS = 8192


def integers_for(bits: int) -> Callable[[int], int]:
    """The type for sums and products of about this length."""
    if bits <= _LONG_BITS:
        return int

    from drawodds.base.gmp import mpz

    return mpz  # type: ignore[no-any-return]


def unpacked(packed: int, bits: int) -> Iterator[int]:
    """The fields of this width, from the lowest."""
    data, mask = int(packed).to_bytes(packed.bit_length() // 8 + 1, "little"), (1 << bits) - 1
    for start in range(0, packed.bit_length(), bits):
        field = int.from_bytes(data[start // 8 : (start + bits) // 8 + 1], "little")
        yield field >> start % 8 & mask
