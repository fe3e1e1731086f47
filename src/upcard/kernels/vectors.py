"""Short vectors that kernels keep in registers.

LLVM maps them to whatever SIMD the machine has. Sums are taken in a fixed order and nothing is
fused, so every machine gets the same bits. This adds up two rows of 16 numbers:

    total(plus(load(rows, 0), load(rows, 1)))

A vector of floats is several registers wide, and the same on every machine, since its width sets
the order of a sum. A vector of int16 has as many lanes as one of float32, which it can become. A
vector of unsigned integers is as wide as the machine's registers.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from upcard.kernels.jit import intrinsic


def _cpu_features() -> str:
    chosen: str | None = numba.config.CPU_FEATURES  # type: ignore[attr-defined]
    try:
        return str(binding.get_host_cpu_features().flatten()) if chosen is None else chosen
    except RuntimeError:  # LLVM cannot tell on every system.
        return ""


_BITS = 512 if "+avx512bw" in _cpu_features() else 256
# The lanes in a vector of float32, of float64, of uint64 and of uint16.
SINGLES, DOUBLES, WORDS, SHORTS = 64, 16, _BITS // 64, _BITS // 16

_SHAPES = {
    types.float32: ir.VectorType(ir.FloatType(), SINGLES),
    types.float64: ir.VectorType(ir.DoubleType(), DOUBLES),
    types.uint64: ir.VectorType(ir.IntType(64), WORDS),
    types.uint16: ir.VectorType(ir.IntType(16), SHORTS),
    types.int16: ir.VectorType(ir.IntType(16), SINGLES),
}
_INDEX = ir.IntType(32)
_CACHE_LINE = 64


def blank(dtype: np.dtype[Any]) -> Any:
    """A record of zeros that starts on a cache line, so that no vector straddles an extra one."""
    memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + dtype.itemsize].view(dtype)[0]


class _Vector(types.Type):
    def __init__(self, lane: Any) -> None:
        self.lane = lane
        super().__init__(name=f"Vector({lane})")


register_model(_Vector)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, _SHAPES[kind.lane])
)


def _emits(signature: Any, emit: Callable[..., Any]) -> Any:
    return signature, lambda context, code, sig, args: emit(code, *args)


def _address(context: Any, code: Any, sig: Any, args: Any) -> Any:
    rows = context.make_array(sig.args[0])(context, code, args[0])
    return code.gep(code.bitcast(rows.data, _SHAPES[sig.args[0].dtype].as_pointer()), [args[1]])


def _lanes(code: Any, vector: Any, lanes: list[int]) -> Any:
    return code.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(lanes))(lanes))


@intrinsic
def lowest_bit(typing: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set, for walking through the lanes that a test picked."""
    return _emits(bits(bits), lambda code, bits: code.cttz(bits, ir.IntType(1)(0)))


@intrinsic
def with_item(typing: Any, items: Any, place: Any, item: Any) -> Any:
    """A tuple with one item replaced. A tuple stays in registers, where an array would not."""

    def emit(code: Any, items: Any, place: Any, item: Any) -> Any:
        for each in range(items.type.count):
            here = code.icmp_signed("==", place, place.type(each))
            kept = code.extract_value(items, each)
            items = code.insert_value(items, code.select(here, item, kept), each)
        return items

    return _emits(items(items, types.int64, items.dtype), emit)


@intrinsic
def load(typing: Any, rows: Any, row: Any) -> Any:
    """A row of a contiguous array that is one vector wide."""

    def emit(context: Any, code: Any, sig: Any, args: Any) -> Any:
        return code.load(_address(context, code, sig, args), align=2)

    return _Vector(rows.dtype)(rows, types.int64), emit


@intrinsic
def store(typing: Any, rows: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, code: Any, sig: Any, args: Any) -> None:
        code.store(args[2], _address(context, code, sig, args), align=2)

    return types.void(rows, types.int64, _Vector(rows.dtype)), emit


def _filled(code: Any, shape: Any, value: Any) -> Any:
    return _lanes(code, code.insert_element(shape(None), value, _INDEX(0)), [0] * shape.count)


def _filling(lane: Any) -> Any:
    return _emits(_Vector(lane)(lane), lambda code, value: _filled(code, _SHAPES[lane], value))


@intrinsic
def singles(typing: Any, value: Any) -> Any:
    """A vector of float32 with `value` in every lane."""
    return _filling(types.float32)


@intrinsic
def to_singles(typing: Any, vector: Any) -> Any:
    """The numbers in a vector of int16, as float32."""
    shape = _SHAPES[types.float32]
    return _emits(_Vector(types.float32)(vector), lambda code, vector: code.sitofp(vector, shape))


@intrinsic
def doubles(typing: Any, value: Any) -> Any:
    return _filling(types.float64)


@intrinsic
def plus(typing: Any, a: Any, b: Any) -> Any:
    return _emits(a(a, a), lambda code, a, b: code.fadd(a, b))


@intrinsic
def times(typing: Any, a: Any, b: Any) -> Any:
    return _emits(a(a, a), lambda code, a, b: code.fmul(a, b))


@intrinsic
def gated(typing: Any, vector: Any, gate: Any) -> Any:
    """`vector` where `gate` is positive, and zero elsewhere."""

    def emit(code: Any, vector: Any, gate: Any) -> Any:
        zeros = vector.type(None)
        return code.select(code.fcmp_ordered(">", gate, zeros), vector, zeros)

    return _emits(vector(vector, vector), emit)


@intrinsic
def positive(typing: Any, vector: Any) -> Any:
    """The lanes of a float32 vector that are positive, as bits."""

    def emit(code: Any, vector: Any) -> Any:
        return code.bitcast(code.fcmp_ordered(">", vector, vector.type(None)), ir.IntType(SINGLES))

    return _emits(types.int64(vector), emit)


@intrinsic
def total(typing: Any, vector: Any) -> Any:
    def emit(code: Any, vector: Any) -> Any:
        while (half := vector.type.count // 2) > 0:
            low, high = list(range(half)), list(range(half, 2 * half))
            vector = code.fadd(_lanes(code, vector, low), _lanes(code, vector, high))
        return code.extract_element(vector, _INDEX(0))

    return _emits(vector.lane(vector), emit)


@intrinsic
def shorts(typing: Any, value: Any) -> Any:
    return _filling(types.uint16)


@intrinsic
def as_shorts(typing: Any, words: Any) -> Any:
    shape = _SHAPES[types.uint16]
    return _emits(_Vector(types.uint16)(words), lambda code, words: code.bitcast(words, shape))


@intrinsic
def times_high(typing: Any, a: Any, b: Any) -> Any:
    """Of vectors of uint16: the upper half of each product. `*` gives the lower."""
    wide = ir.VectorType(_INDEX, SHORTS)

    def emit(code: Any, a: Any, b: Any) -> Any:
        whole = code.mul(code.zext(a, wide), code.zext(b, wide))
        return code.trunc(code.lshr(whole, wide([16] * SHORTS)), a.type)

    return _emits(a(a, a), emit)


@intrinsic
def under(typing: Any, a: Any, b: Any) -> Any:
    """Of lanes below 2**15: 1 where `a` is less than `b`, and 0 elsewhere."""
    return _emits(a(a, a), lambda code, a, b: code.zext(code.icmp_signed("<", a, b), a.type))


@intrinsic
def lanes_under(typing: Any, a: Any, b: Any) -> Any:
    """The lanes where `a` is less than `b`, as bits."""

    def emit(code: Any, a: Any, b: Any) -> Any:
        bits = code.bitcast(code.icmp_unsigned("<", a, b), ir.IntType(a.type.count))
        return code.zext(bits, ir.IntType(64))

    return _emits(types.int64(a, a), emit)


@intrinsic
def where_under(typing: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    def emit(code: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
        return code.select(code.icmp_unsigned("<", a, b), then, otherwise)

    return _emits(a(a, a, a, a), emit)


@intrinsic
def weave(typing: Any, a: Any, b: Any) -> Any:
    """Two vectors of uint16 in which each lane of `a` is followed by the same lane of `b`.

    Lanes stay in their group of eight, which most machines do in one instruction.
    """

    def emit(context: Any, code: Any, sig: Any, args: Any) -> Any:
        halves = []
        for half in (0, 4):
            lanes = [lane for lane in range(SHORTS) if lane & 4 == half]
            order = [lane + side for lane in lanes for side in (0, SHORTS)]
            halves.append(code.shuffle_vector(*args, ir.VectorType(_INDEX, SHORTS)(order)))
        return context.make_tuple(code, sig.return_type, halves)

    return types.UniTuple(a, 2)(a, a), emit


def _give_operator(symbol: Any, instruction: str) -> None:
    """Let a vector of integers take an operator, with another such vector or with one integer."""

    @type_callable(symbol)
    def typing(context: Any) -> Any:
        return lambda a, b: (
            a if isinstance(a, _Vector) and isinstance(a.lane, types.Integer) else None
        )

    @lower_builtin(symbol, _Vector, types.Any)  # type: ignore[untyped-decorator]
    def emit(context: Any, code: Any, sig: Any, args: Any) -> Any:
        (a, b), (kind, other) = args, sig.args
        if other != kind:
            b = _filled(code, a.type, context.cast(code, b, other, kind.lane))
        return getattr(code, instruction)(a, b)


for _symbol, _instruction in (
    (operator.add, "add"),
    (operator.sub, "sub"),
    (operator.mul, "mul"),
    (operator.xor, "xor"),
    (operator.and_, "and_"),
    (operator.or_, "or_"),
    (operator.lshift, "shl"),
    (operator.rshift, "lshr"),
):
    _give_operator(_symbol, _instruction)
