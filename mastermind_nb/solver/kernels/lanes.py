"""A short row of unsigned numbers as one numba value, so that one instruction does many guesses.

numba's own vectoriser cannot keep such rows in registers. LLVM maps these operations to whatever
vector instructions the machine has. A second operand may be one number, for every lane.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, models, register_model

from ..search.kernels.space import BLOCK
from .families import WIDTH

INDEX = ir.IntType(32)


class Lanes(types.Type):
    def __init__(self, bits: int, count: int) -> None:
        self.bits, self.count = bits, count
        super().__init__(name=f"Lanes{count}x{bits}")

    @property
    def vector(self) -> ir.VectorType:
        return ir.VectorType(ir.IntType(self.bits), self.count)


@register_model(Lanes)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, numba_type.vector)


def _address(context: Any, builder: Any, signature: Any, arguments: Any, lanes: Lanes) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), lanes.vector.as_pointer())


def _resized(builder: Any, value: Any, bits: int, new: Any, new_bits: int) -> Any:
    if bits == new_bits:
        return value
    return builder.zext(value, new) if bits < new_bits else builder.trunc(value, new)


def _in_every_lane(builder: Any, lanes: Lanes, value: Any) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    number = _resized(builder, value, value.type.width, lanes.vector.element, lanes.bits)
    first = builder.insert_element(lanes.vector(None), number, INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(INDEX, lanes.count)(None))


def _loader(count: int) -> Any:
    @intrinsic
    def load(_: Any, array: Any, start: Any) -> Any:
        """The numbers of a contiguous array from `start` on."""
        lanes = Lanes(array.dtype.bitwidth, count)

        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.load(_address(context, builder, signature, arguments, lanes), align=1)

        return lanes(array, types.intp), build

    return load


load, load_block = _loader(WIDTH), _loader(BLOCK)


@intrinsic
def store(_: Any, array: Any, start: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments, lanes)
        builder.store(arguments[2], address, align=1)

    return types.void(array, types.intp, lanes), build


@intrinsic
def prefetch(_: Any, array: Any, start: Any) -> Any:
    """Ask for memory that will soon be read. It may lie past the end of the array."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments, Lanes(8, BLOCK))
        address = builder.bitcast(address, ir.IntType(8).as_pointer())
        kind = ir.FunctionType(ir.VoidType(), [address.type, INDEX, INDEX, INDEX])
        ask = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(ask, [address, INDEX(0), INDEX(3), INDEX(1)])

    return types.void(array, types.intp), build


def _spreader(number: Any) -> Any:
    @intrinsic
    def spread(_: Any, value: Any) -> Any:
        """The same number in every lane."""
        lanes = Lanes(number.bitwidth, WIDTH)
        return lanes(number), lambda _, builder, __, one: _in_every_lane(builder, lanes, *one)

    return spread


spread, spread_16, spread_32 = map(_spreader, (types.uint8, types.uint16, types.uint32))


@intrinsic
def spread_block(_: Any, number: Any) -> Any:
    """The same number in every lane of a block, whose lanes are as wide as the number."""
    lanes = Lanes(number.bitwidth, BLOCK)
    return lanes(number), lambda _, builder, __, one: _in_every_lane(builder, lanes, *one)


@intrinsic
def resize(_: Any, lanes: Any, like: Any) -> Any:
    """The same numbers, in lanes as wide as those of `like`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _resized(builder, arguments[0], lanes.bits, like.vector, like.bits)

    return like(lanes, like), build


def _lane_by_lane(emit: Callable[[Any, Any, Any], Any], result: Any = None) -> Any:
    @intrinsic
    def operation(_: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, pair: Any) -> Any:
            if isinstance(right, Lanes):
                other = _resized(builder, pair[1], right.bits, left.vector, left.bits)
            else:
                other = _in_every_lane(builder, left, pair[1])
            return emit(builder, pair[0], other)

        return (result or left)(left, types.unliteral(right)), build

    return operation


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.icmp_unsigned(">", left, right), left, right)


def _mask(builder: Any, relation: str, left: Any, right: Any) -> Any:
    count, flags = left.type.count, builder.icmp_unsigned(relation, left, right)
    return _resized(builder, builder.bitcast(flags, ir.IntType(count)), count, ir.IntType(64), 64)


def _look_up(builder: Any, table: Any, places: Any) -> Any:
    found = table.type(None)
    for lane in map(INDEX, range(table.type.count)):
        entry = builder.extract_element(table, builder.extract_element(places, lane))
        found = builder.insert_element(found, entry, lane)
    return found


look_up = _lane_by_lane(_look_up)  # x[y], which LLVM turns into one shuffle
add = _lane_by_lane(lambda b, x, y: b.add(x, y))
subtract = _lane_by_lane(lambda b, x, y: b.sub(x, y))
multiply = _lane_by_lane(lambda b, x, y: b.mul(x, y))
bit_and = _lane_by_lane(lambda b, x, y: b.and_(x, y))
bit_or = _lane_by_lane(lambda b, x, y: b.or_(x, y))
bit_xor = _lane_by_lane(lambda b, x, y: b.xor(x, y))
shift_left = _lane_by_lane(lambda b, x, y: b.shl(x, y))
larger = _lane_by_lane(_larger)
smaller = _lane_by_lane(lambda b, x, y: b.select(b.icmp_unsigned("<", x, y), x, y))
excess = _lane_by_lane(lambda b, x, y: b.sub(_larger(b, x, y), y))  # x - y, or else 0
equal = _lane_by_lane(lambda b, x, y: b.zext(b.icmp_unsigned("==", x, y), x.type))  # 1 or 0
count_equal = _lane_by_lane(lambda b, x, y: b.ctpop(_mask(b, "==", x, y)), types.int64)
lanes_below = _lane_by_lane(lambda b, x, y: _mask(b, "<", x, y), types.int64)  # a bit for each


def _call(builder: Any, name: str, result: Any, vector: Any) -> Any:
    name = f"llvm.{name}.v{vector.type.count}{vector.type.element}"
    kind = ir.FunctionType(result, [vector.type])
    return builder.call(get_or_insert_function(builder.module, kind, name), [vector])


@intrinsic
def largest(_: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        most = _call(builder, "vector.reduce.umax", lanes.vector.element, *arguments)
        return builder.zext(most, ir.IntType(64))

    return types.int64(lanes), build


@intrinsic
def rough_log(_: Any, lanes: Any) -> Any:
    """256 × log2 in 32-bit lanes, read off a float's bits: never over, and at most 24 under."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        floats = builder.sitofp(arguments[0], ir.VectorType(ir.FloatType(), lanes.count))
        shift, bias = (_in_every_lane(builder, lanes, INDEX(n)) for n in (15, 127 << 8))
        return builder.sub(builder.lshr(builder.bitcast(floats, lanes.vector), shift), bias)

    return lanes(lanes), build


@intrinsic
def count_bits(_: Any, number: Any) -> Any:
    """Of one number, or of each lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if isinstance(number, Lanes):
            return _call(builder, "ctpop", number.vector, *arguments)
        return builder.ctpop(*arguments)

    return number(number), build


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """Its place."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(*arguments, ir.IntType(1)(0))

    return bits(bits), build
