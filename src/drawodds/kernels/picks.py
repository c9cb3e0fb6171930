"""Random numbers for a column of deals at once, as vector instructions."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from drawodds.kernels.jit import inlined
from drawodds.kernels.lanes import IS_PORTABLE, Vector, address_of, broadcast, halves, loader

STREAMS = 8  # random generators side by side
PICKS = 4 * STREAMS  # 16-bit numbers from one step of them all
_WORDS = Vector(64, STREAMS)

load_words = loader(lambda _: _WORDS)


def _each(vector: Any, value: int) -> Any:
    return vector([value] * vector.count)


@intrinsic
def next_random(_typing: Any, a: Any, b: Any, c: Any, counter: Any) -> Any:
    """One step of SFC64 in each stream: the random words, then the new state."""
    result = types.UniTuple(_WORDS, 5)

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        a, b, c, counter = args
        kind = _WORDS.ir
        word = builder.add(builder.add(a, b), counter)
        turned = builder.or_(builder.shl(c, _each(kind, 24)), builder.lshr(c, _each(kind, 40)))
        state = [
            builder.xor(b, builder.lshr(b, _each(kind, 11))),
            builder.add(c, builder.shl(c, _each(kind, 3))),
            builder.add(turned, word),
            builder.add(counter, _each(kind, 1)),
        ]
        return context.make_tuple(builder, result, [word, *state])

    return result(a, b, c, counter), emit


@inlined
def random_bits(stream: NDArray[np.uint64], count: int) -> int:
    """One step of SFC64, of which this is the top."""
    a, b, c, counter = stream[0], stream[1], stream[2], stream[3]
    word = a + b + counter
    stream[0] = b ^ (b >> np.uint64(11))
    stream[1] = c + (c << np.uint64(3))
    stream[2] = ((c << np.uint64(24)) | (c >> np.uint64(40))) + word
    stream[3] = counter + np.uint64(1)
    return np.int64(word >> np.uint64(64 - count))  # type: ignore[return-value]


@intrinsic
def store_picks(_typing: Any, array: Any, _row: Any, _lane: Any, words: Any, _odds: Any) -> Any:
    """Store `PICKS` numbers below `bound`, and say whether they are exactly uniform.

    A pick is the high half of 16 random bits times the bound. It is unbiased unless the low half
    is under `sliver`, which is 65536 % bound (Lemire's method). `_odds` is (bound, sliver).
    """
    narrow = ir.VectorType(ir.IntType(16), PICKS)
    stored = ir.VectorType(ir.IntType(array.dtype.bitwidth), PICKS)

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        bits = builder.bitcast(args[3], narrow)
        bound, sliver = (
            broadcast(builder, builder.extract_value(args[4], part), narrow) for part in (0, 1)
        )
        picks = _high_product(builder, bits, bound, is_small=stored.element.width == 8)
        if stored.element.width == 8:
            # Weaving two halves together is cheaper than narrowing them in order.
            even, odd = halves(builder, picks)
            picks = builder.bitcast(builder.or_(even, builder.shl(odd, _each(odd.type, 8))), stored)
        elif stored.element.width > 16:
            picks = builder.zext(picks, stored)
        builder.store(
            picks, address_of(context, builder, array, args[0], args[1:3], stored), align=1
        )
        first, second = halves(builder, builder.mul(bits, bound))
        least = builder.select(builder.icmp_unsigned("<", first, second), first, second)
        biased = builder.icmp_unsigned("<", least, halves(builder, sliver)[0])
        any_biased = builder.bitcast(biased, ir.IntType(PICKS // 2))
        return builder.icmp_unsigned("==", any_biased, any_biased.type(0))

    pair = types.UniTuple(types.int64, 2)
    return types.boolean(array, types.intp, types.intp, words, pair), emit


def _high_product(builder: Any, bits: Any, bound: Any, *, is_small: bool) -> Any:
    if IS_PORTABLE and is_small:  # a byte at a time, which fits 16 bits
        eight = _each(bits.type, 8)
        low = builder.mul(builder.and_(bits, _each(bits.type, 255)), bound)
        high = builder.mul(builder.lshr(bits, eight), bound)
        return builder.lshr(builder.add(high, builder.lshr(low, eight)), eight)
    wide = ir.VectorType(ir.IntType(32), PICKS)
    products = builder.mul(builder.zext(bits, wide), builder.zext(bound, wide))
    return builder.trunc(builder.lshr(products, _each(wide, 16)), bits.type)


@intrinsic
def bit_count(_typing: Any, _word: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _sig, args: builder.ctpop(args[0])
