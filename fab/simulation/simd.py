"""A numba type that holds one number for each of several dice, in vector registers.

Compiled code does arithmetic on `Lanes` as if on floats, and LLVM turns it into whatever vector
instructions the machine has. Every operation rounds as IEEE single precision says, and none mixes
lanes, so a die's path depends neither on its companions nor on the processor.

Each function's Python body says in numpy what it means; the lowering below it is what is compiled.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

# Wider than a register, so that the processor has independent work while a result is pending.
WIDTH = 16
# `tag` keeps an index in this many of a float's lowest bits.
TAG_BITS = 9

Lanes: TypeAlias = NDArray[np.floating[Any]]  # always single, though numpy's stubs widen it
Mask: TypeAlias = NDArray[np.bool_]
States: TypeAlias = NDArray[np.float32]

_INT = ir.IntType(32)
_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_INTS = ir.VectorType(_INT, WIDTH)
_TAG = (1 << TAG_BITS) - 1


class _VectorType(types.Type):
    def __init__(self, name: str, element: Any) -> None:
        self.element = element
        super().__init__(name)


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, ir.VectorType(kind.element, WIDTH))  # type: ignore[no-untyped-call]


_LANES = _VectorType("Lanes", ir.FloatType())
_MASK = _VectorType("Mask", ir.IntType(1))


def _broadcast(builder: Any, value: Any) -> Any:
    blank = ir.Constant(ir.VectorType(value.type, WIDTH), ir.Undefined)
    first = builder.insert_element(blank, value, _INT(0))
    return builder.shuffle_vector(first, blank, ir.Constant(_INTS, None))


def _register_operation(function: Any, arity: int, result: Any, emit: Callable[..., Any]) -> None:
    """Compile `function` as `emit(builder, *vectors)`. A plain number stands for itself in all."""

    def typer(*kinds: Any) -> Any:
        return result if any(isinstance(kind, _VectorType) for kind in kinds) else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vectors = [
            value
            if isinstance(kind, _VectorType)
            else _broadcast(builder, context.cast(builder, value, kind, types.float32))
            for value, kind in zip(values, signature.args, strict=True)
        ]
        return emit(builder, *vectors)

    # numba reads the typer's own signature, and takes no *args.
    typers: dict[int, Callable[..., Any]]
    typers = {1: lambda a: typer(a), 2: lambda a, b: typer(a, b), 3: lambda a, b, c: typer(a, b, c)}
    type_callable(function)(lambda _context: typers[arity])
    rest = [types.Any] * (arity - 1)
    lower_builtin(function, _VectorType, *rest)(lower)
    lower_builtin(function, types.Number, _VectorType, *rest[1:])(lower)


def _call(name: str) -> Callable[[Any, Any], Any]:
    def emit(builder: Any, value: Any) -> Any:
        kind = ir.FunctionType(_FLOATS, [_FLOATS])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}f32")
        return builder.call(function, [value])

    return emit


def where(mask: Mask, a: Lanes | float, b: Lanes | float) -> Lanes:
    return np.where(mask, a, b).astype(np.float32)


def minimum(a: Lanes, b: Lanes | float) -> Lanes:
    return where(a < b, a, b)


def maximum(a: Lanes, b: Lanes | float) -> Lanes:
    return where(a > b, a, b)


def sqrt(a: Lanes) -> Lanes:
    return np.sqrt(a)


def _less(builder: Any, a: Any, b: Any) -> Any:
    return builder.fcmp_ordered("<", a, b)


_register_operation(operator.add, 2, _LANES, ir.IRBuilder.fadd)
_register_operation(operator.sub, 2, _LANES, ir.IRBuilder.fsub)
_register_operation(operator.mul, 2, _LANES, ir.IRBuilder.fmul)
_register_operation(operator.truediv, 2, _LANES, ir.IRBuilder.fdiv)
_register_operation(operator.neg, 1, _LANES, ir.IRBuilder.fneg)
_register_operation(operator.lt, 2, _MASK, _less)
_register_operation(operator.gt, 2, _MASK, lambda builder, a, b: _less(builder, b, a))
_register_operation(abs, 1, _LANES, _call("fabs"))
_register_operation(sqrt, 1, _LANES, _call("sqrt"))
_register_operation(where, 3, _LANES, ir.IRBuilder.select)
_register_operation(
    minimum, 2, _LANES, lambda builder, a, b: builder.select(_less(builder, a, b), a, b)
)
_register_operation(
    maximum, 2, _LANES, lambda builder, a, b: builder.select(_less(builder, b, a), a, b)
)


def load(table: States, row: int) -> Lanes:
    """Return one row of a C-ordered (rows, WIDTH) table."""
    return np.array(table[row])


def store(table: States, row: int, value: Lanes) -> None:
    table[row] = value


def tag(value: Lanes, index: int) -> Lanes:
    """Put `index` in the value's lowest bits, so that sorting the values sorts the indices."""
    return (value.view(np.int32) & ~_TAG | index).astype(np.int32).view(np.float32)


def look_up(table: States, row: int, tagged: Lanes) -> Lanes:
    """Return, for each lane, the entry in a table's row that its tag names."""
    return np.array(table[row, tagged.view(np.int32) & _TAG])


def _row_start(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    table = context.make_array(signature.args[0])(context, builder, values[0])
    row = context.cast(builder, values[1], signature.args[1], types.intp)
    return builder.gep(table.data, [builder.mul(row, builder.extract_value(table.shape, 1))])


def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    start = _row_start(context, builder, signature, values)
    return builder.load(builder.bitcast(start, _FLOATS.as_pointer()), align=4)


def _store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    start = _row_start(context, builder, signature, values)
    builder.store(values[2], builder.bitcast(start, _FLOATS.as_pointer()), align=4)
    return context.get_dummy_value()


def _tag(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    index = _broadcast(builder, context.cast(builder, values[1], signature.args[1], types.int32))
    cleared = builder.and_(builder.bitcast(values[0], _INTS), _broadcast(builder, _INT(~_TAG)))
    return builder.bitcast(builder.or_(cleared, index), _FLOATS)


def _look_up(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    start = _row_start(context, builder, signature, values)
    indices = builder.and_(builder.bitcast(values[2], _INTS), _broadcast(builder, _INT(_TAG)))
    found = ir.Constant(_FLOATS, ir.Undefined)
    for lane in map(_INT, range(WIDTH)):
        entry = builder.load(builder.gep(start, [builder.extract_element(indices, lane)]))
        found = builder.insert_element(found, entry, lane)
    return found


lower_builtin(load, types.Array, types.Integer)(_load)
lower_builtin(store, types.Array, types.Integer, _VectorType)(_store)
lower_builtin(tag, _VectorType, types.Integer)(_tag)
lower_builtin(look_up, types.Array, types.Integer, _VectorType)(_look_up)
type_callable(load)(lambda _context: lambda table, row: _LANES)
type_callable(store)(lambda _context: lambda table, row, value: types.none)
type_callable(tag)(lambda _context: lambda value, index: _LANES)
type_callable(look_up)(lambda _context: lambda table, row, tagged: _LANES)
