"""Sixteen floats that a kernel adds or multiplies in one step.

Numba makes vector code only of long, simple loops, and the solver's are neither. With `Lanes` a
kernel says what it means. LLVM splits them up for processors with narrower registers, and each lane
gets the same answer on all of them.

An array of lanes is a contiguous float32 array whose last axis is 16. Its rows are counted straight
through, whatever its other axes are.
"""

import operator
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

from sevenstud.kernels.arrays import Array

LANES = 16
Lanes = Any  # They exist only inside kernels.

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_PLACES = ir.VectorType(ir.IntType(32), LANES)
_CACHE_LINE = 64  # bytes


def zero_lanes(*shape: int) -> Array:
    """Return an array of lanes in which no row lies across two cache lines."""
    size = prod(shape) * LANES
    floats = np.zeros(size + LANES, np.float32)
    start = -floats.ctypes.data % _CACHE_LINE // floats.itemsize
    return floats[start : start + size].reshape(*shape, LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS)


_LANES = _LanesType("lanes")
_instruction: Callable[[Callable[..., Any]], Callable[..., Lanes]] = intrinsic


def _address(context: Any, builder: Any, kind: Any, array: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.gep(builder.bitcast(data, _FLOATS.as_pointer()), [row])


def _spread(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """A plain number stands for itself in every lane."""
    if kind == _LANES:
        return value
    number = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(_FLOATS(None), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _PLACES(None))


@_instruction
def load(_: Any, array: Any, row: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, *values), align=4)

    return _LANES(array, types.intp), build


@_instruction
def store(_: Any, array: Any, row: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, array, *values[:2])
        builder.store(_spread(context, builder, lanes, values[2]), address, align=4)

    return types.void(array, types.intp, lanes), build


@_instruction
def prefetch(_: Any, array: Any, row: Any) -> Any:
    """Start bringing a row into the cache. One that is past the array's end does no harm."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        byte, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [byte, number, number, number])
        function = builder.module.declare_intrinsic("llvm.prefetch", [byte], kind)
        address = builder.bitcast(_address(context, builder, array, *values), byte)
        builder.call(function, [address, number(0), number(3), number(1)])  # to read, soon, data

    return types.void(array, types.intp), build


@_instruction
def transpose(_: Any, source: Any, source_row: Any, target: Any, target_row: Any) -> Any:
    """Copy sixteen rows so that each one's lanes become a column."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        start = _address(context, builder, source, *values[:2])
        end = _address(context, builder, target, *values[2:])
        places, half = [ir.IntType(32)(row) for row in range(LANES)], LANES // 2
        rows = [builder.load(builder.gep(start, [place]), align=4) for place in places]
        zips = [[lane // 2 + LANES * (lane % 2) + at for lane in range(LANES)] for at in (0, half)]
        for _ in range(4):  # Four perfect shuffles of 256 numbers swap their row and column.
            pairs = zip(rows[:half], rows[half:], strict=True)
            rows = [builder.shuffle_vector(*two, _PLACES(way)) for two in pairs for way in zips]
        for place, row in zip(places, rows, strict=True):
            builder.store(row, builder.gep(end, [place]), align=4)

    return types.void(source, types.intp, target, types.intp), build


@_instruction
def lanes_of(_: Any, number: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _spread(context, builder, number, *values)

    return _LANES(number), build


@_instruction
def if_above(_: Any, value: Any, mark: Any, then: Any, otherwise: Any) -> Any:
    """In each lane: `then if value > mark else otherwise`."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes = [_spread(context, builder, *each) for each in zip(kinds, values, strict=True)]
        return builder.select(builder.fcmp_ordered(">", *lanes[:2]), *lanes[2:])

    kinds = value, mark, then, otherwise
    return _LANES(*kinds), build


def _define(name: str, *symbols: Callable[[Any, Any], Any]) -> None:
    @_instruction
    def instruction(_: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            both = zip((left, right), values, strict=True)
            return getattr(builder, name)(*[_spread(context, builder, *each) for each in both])

        return _LANES(left, right), build

    def choose(left, right):  # type: ignore[no-untyped-def]  # Numba wants a lambda's signature.
        return (lambda left, right: instruction(left, right)) if _LANES in (left, right) else None

    for symbol in symbols:
        overload(symbol, jit_options={"no_cfunc_wrapper": True})(choose)


_define("fadd", operator.add, operator.iadd)
_define("fsub", operator.sub, operator.isub)
_define("fmul", operator.mul)
_define("fdiv", operator.truediv)
