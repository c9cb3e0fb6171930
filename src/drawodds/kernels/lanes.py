"""Vector instructions for the kernels, as LLVM vector types, so they suit any processor.

A column is one row of a two-dimensional array, with a deal in each lane. Loaded, it is a single
value that stays in registers. Comparisons give -1 for true and 0 for false.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

COLUMN_BYTES = 256
# Code for no one processor becomes WebAssembly, whose few instructions suit other steps to the
# same results.
IS_PORTABLE = config.CPU_NAME == "generic"


class Vector(types.Type):
    def __init__(self, bits: int, lanes: int) -> None:
        self.ir = ir.VectorType(ir.IntType(bits), lanes)
        super().__init__(f"Vector({bits}, {lanes})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.ir)


def _column_of(array: Any) -> Vector:
    return Vector(array.dtype.bitwidth, COLUMN_BYTES * 8 // array.dtype.bitwidth)


def address_of(context: Any, builder: Any, kind: Any, array: Any, index: Any, vector: Any) -> Any:
    """Where a vector starts. Under NUMBA_BOUNDSCHECK, its last lane is checked as well."""
    struct = context.make_array(kind)(context, builder, array)
    row, lane = index
    checked = context.enable_boundscheck
    if checked:
        last = builder.add(lane, lane.type(vector.count - 1))
        cgutils.get_item_pointer(context, builder, kind, struct, [row, last], boundscheck=True)
    start = cgutils.get_item_pointer(context, builder, kind, struct, index, boundscheck=checked)
    return builder.bitcast(start, vector.as_pointer())


def broadcast(builder: Any, scalar: Any, vector: Any) -> Any:
    if scalar.type.width > vector.element.width:
        scalar = builder.trunc(scalar, vector.element)
    first = builder.insert_element(vector(None), scalar, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), vector.count)(None))


def halves(builder: Any, vector: Any) -> list[Any]:
    half = vector.type.count // 2
    order = ir.VectorType(ir.IntType(32), half)
    return [
        builder.shuffle_vector(vector, vector, order(list(range(start, start + half))))
        for start in (0, half)
    ]


def loader(vector_of: Callable[[Any], Vector]) -> Any:
    def load_row(_typing: Any, array: Any, _row: Any) -> Any:
        vector = vector_of(array)

        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            index = [args[1], args[1].type(0)]
            address = address_of(context, builder, array, args[0], index, vector.ir)
            return builder.load(address, align=1, typ=vector.ir)

        return vector(array, types.intp), emit

    return intrinsic(load_row)


load = loader(_column_of)


@intrinsic
def store(_typing: Any, array: Any, _row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        index = [args[1], args[1].type(0)]
        builder.store(
            args[2], address_of(context, builder, array, args[0], index, vector.ir), align=1
        )

    return types.void(array, types.intp, vector), emit


@intrinsic
def splat(_typing: Any, array: Any, _value: Any) -> Any:
    """A column of this array's width, with one value in every lane."""
    vector = _column_of(array)

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return broadcast(builder, args[1], vector.ir)

    return vector(array, types.int64), emit


def _lanewise(build: Callable[[Any, Any, Any], Any]) -> Any:
    def operate(_typing: Any, first: Any, second: Any) -> Any:
        return first(first, second), lambda _context, builder, _sig, args: build(builder, *args)

    return intrinsic(operate)


add = _lanewise(lambda builder, a, b: builder.add(a, b))
subtract = _lanewise(lambda builder, a, b: builder.sub(a, b))
multiply = _lanewise(lambda builder, a, b: builder.mul(a, b))
both = _lanewise(lambda builder, a, b: builder.and_(a, b))
either = _lanewise(lambda builder, a, b: builder.or_(a, b))
without = _lanewise(lambda builder, a, b: builder.and_(a, builder.not_(b)))
less = _lanewise(lambda builder, a, b: builder.sext(builder.icmp_signed("<", a, b), a.type))
equal = _lanewise(lambda builder, a, b: builder.sext(builder.icmp_signed("==", a, b), a.type))
smaller = _lanewise(lambda builder, a, b: builder.select(builder.icmp_signed("<", a, b), a, b))
larger = _lanewise(lambda builder, a, b: builder.select(builder.icmp_signed(">", a, b), a, b))
shift_left = _lanewise(lambda builder, a, b: builder.shl(a, b))


@intrinsic
def bit_length(_typing: Any, column: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        kind, flag = column.ir, ir.IntType(1)
        name = f"llvm.ctlz.v{kind.count}i{kind.element.width}"
        zeros = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(kind, [kind, flag]), name
        )
        width = kind([kind.element.width] * kind.count)
        return builder.sub(width, builder.call(zeros, [args[0], flag(0)]))

    return column(column), emit


@intrinsic
def count_true(_typing: Any, mask: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        if IS_PORTABLE:  # by halves, since the total may not fit a lane
            sums = [_reduce(builder, "add", half) for half in halves(builder, args[0])]
            return builder.neg(builder.add(*(_widened(builder, each) for each in sums)))
        signs = builder.icmp_signed("<", args[0], mask.ir(None))
        count = builder.ctpop(builder.bitcast(signs, ir.IntType(mask.ir.count)))
        resize = builder.trunc if mask.ir.count > 64 else builder.zext
        return count if mask.ir.count == 64 else resize(count, ir.IntType(64))

    return types.int64(mask), emit


def _widened(builder: Any, scalar: Any) -> Any:
    return builder.sext(scalar, ir.IntType(64))


def _reduce(builder: Any, operation: str, column: Any) -> Any:
    kind = column.type
    name = f"llvm.vector.reduce.{operation}.v{kind.count}i{kind.element.width}"
    signature = ir.FunctionType(kind.element, [kind])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), [column])


@intrinsic
def any_true(_typing: Any, mask: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.icmp_signed("!=", _reduce(builder, "or", args[0]), mask.ir.element(0))

    return types.boolean(mask), emit


@intrinsic
def greatest(_typing: Any, column: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _widened(builder, _reduce(builder, "smax", args[0]))

    return types.int64(column), emit
