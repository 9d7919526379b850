"""Python's operators on numbers: each finds the kind in which to work, and hands the work on."""

from __future__ import annotations

import operator
from typing import Any

from . import capi, floats, integers, promises, runtime, trace
from .forms import Kind
from .kinds import is_run_time
from .scalars import (
    BOOLEAN, COMPLEX, INTEGER, REAL, Float, Number, boolean, count, f64, i8, i128, kind_of_number,
    promote, pybool, pyfloat, pyint, strong,
)
from .values import Operand, Value, require

COMPARISONS = {
    "eq": (capi.eq, capi.eq, capi.feq), "ne": (capi.ne, capi.ne, capi.fne),
    "lt": (capi.ult, capi.slt, capi.flt), "le": (capi.ule, capi.sle, capi.fle),
    "gt": (capi.ugt, capi.sgt, capi.fgt), "ge": (capi.uge, capi.sge, capi.fge),
}
# What NumPy's booleans have. Python's have only the last three, and are integers to the rest.
_LOGIC: dict[str, Any] = {"add": capi.or_, "mul": capi.and_, "invert": capi.not_,
                          "and_": capi.and_, "or_": capi.or_, "xor": capi.xor}
_EXACT_IN_FLOAT = 2**53


def _compare_as(name: str, kind: Kind, result: Kind, a: Any, b: Any) -> Any:
    a, b = kind.cast(a), kind.cast(b)
    if kind.sort == COMPLEX:
        if name not in ("eq", "ne"):
            raise TypeError("complex numbers have no order")
        real, imaginary = operate(name, a.real, b.real), operate(name, a.imag, b.imag)
        return real & imaginary if name == "eq" else real | imaginary
    operation = COMPARISONS[name][2 if kind.sort == REAL else kind.signed]
    return result.derive(operation(trace.circuit(), a.ref, b.ref), None, a, b)


def _compare_integers(name: str, result: Kind, a: Any, b: Any) -> Any:
    """Integers compare by their values, whatever their types."""
    if isinstance(a, Value) and isinstance(b, Value):
        kind = promote(strong(type(a)), strong(type(b)))
        return _compare_as(name, i128 if kind.sort == REAL else kind, result, a, b)
    a, b = (operand if isinstance(operand, Value) else int(operand) for operand in (a, b))
    value, known = (a, b) if isinstance(a, Value) else (b, a)
    if value.lowest <= known <= value.highest:
        return _compare_as(name, type(value), result, a, b)
    return result.cast(getattr(operator, name)(*((0, b) if value is a else (a, 0))))


def _is_exact_in_float(*operands: Any) -> Any:
    """The gate that says so of Python's numbers."""
    doubtful: list[Any] = [operand for operand in operands if kind_of_number(operand) is pyint]
    exact = pybool.cast(all(isinstance(integer, Value) or abs(integer) <= _EXACT_IN_FLOAT
                            for integer in doubtful))
    for integer in filter(is_run_time, doubtful):
        if not promises.are_within(-_EXACT_IN_FLOAT, 2 * _EXACT_IN_FLOAT, integer):
            exact &= (integer >= -_EXACT_IN_FLOAT) & (integer <= _EXACT_IN_FLOAT)
    return exact.ref


def _unless_rounded(name: str, result: Any, a: Any, b: Any) -> Any:
    """Python does not round an int that it divides, or compares with a float. So it is asked."""
    now = trace.current()
    if not (now.context and now.checks):
        return result
    values = [operand for operand in (a, b) if isinstance(operand, Value)]
    known = [None if isinstance(operand, Value) else operand for operand in (a, b)]

    def exactly(*numbers: Any) -> Any:
        rest = iter(numbers)
        return getattr(operator, name)(*[next(rest) if x is None else x for x in known])

    def ask() -> Any:
        return runtime.ask(name, exactly, [*map(type, values)], values, type(result)).ref

    ref = runtime.either(_is_exact_in_float(a, b), result.ref, ask)
    return result if ref is result.ref else result.from_ref(ref)


def _compare(name: str, kind: Kind, a: Any, b: Any) -> Any:
    result = pybool if kind.python_type else boolean
    if all(getattr(kind_of_number(operand), "sort") <= INTEGER for operand in (a, b)):
        return _compare_integers(name, result, a, b)
    truth = _compare_as(name, kind, result, a, b)
    return _unless_rounded(name, truth, a, b) if kind is pyfloat else truth


def _operate_on_booleans(name: str, kind: Kind, *operands: Any) -> Any:
    if name in _LOGIC and (not kind.python_type or name in ("and_", "or_", "xor")):
        return floats.pure(_LOGIC[name], *map(kind.cast, operands))
    if kind.python_type:
        return _operate_as(name, pyint, *operands)
    if name in ("sub", "neg", "pos"):
        raise TypeError("NumPy's booleans have no - or unary +: use ^ or ~, or convert with int()")
    return operands[0] if name == "abs" else _operate_as(name, i8, *operands)


def _operate_as(name: str, kind: Kind, *operands: Any) -> Any:
    if name == "pos":
        return kind.cast(operands[0])
    last = operands[-1]
    is_fraction = name == "pow" and kind is pyint and not isinstance(last, Value) and last < 0
    if kind.sort == INTEGER and (name == "truediv" or is_fraction):
        result = getattr(floats, name)(pyfloat if kind.python_type else f64, *operands)
        return _unless_rounded(name, result, *operands) if kind.python_type else result
    build = getattr(integers if kind.sort == INTEGER else floats, name.replace("abs", "abs_"), None)
    if not build:
        raise TypeError(f"the operator {name.rstrip('_')} is for integers, not {kind.__name__}")
    return build(kind, *operands)


@trace.implements("operator")
def operate(name: str, *operands: Any) -> Any:
    """The operator that the module `operator` calls by this name."""
    kinds = [kind_of_number(operand) for operand in operands]
    if not all(kinds):
        has_array = any(not kind and (isinstance(operand, Operand) or hasattr(operand, "__array__"))
                        for kind, operand in zip(kinds, operands))
        return (trace.operations["numpy"](getattr(operator, name), *operands) if has_array
                else NotImplemented)
    kind = promote(kinds[0], kinds[-1])
    if name in COMPARISONS:
        return _compare(name, kind, *operands)
    if kind.sort == BOOLEAN:
        return _operate_on_booleans(name, kind, *operands)
    return _operate_as(name, kind, *operands)


def _common(a: Any, b: Any, family: type[Value]) -> Kind:
    """The type of two operands, of which one is a value."""
    model: Any = require(a if isinstance(a, Value) else b, family)
    kinds = kind_of_number(a), kind_of_number(b)
    return promote(*kinds) if all(kinds) else type(model)


def select(condition: boolean, if_true: Any, if_false: Any) -> Any:
    """One of two values, both of which are computed."""
    kind = _common(if_true, if_false, Value)
    return floats.choose(boolean.coerce(condition), kind.coerce(if_true), if_false)


def _extreme(operations: tuple[Any, Any, Any], a: Any, b: Any) -> Any:
    kind = _common(a, b, Number)
    if kind.sort == COMPLEX:
        raise TypeError("complex numbers have no order")
    operation = operations[2 if kind.sort == REAL else kind.signed]
    result = floats.pure(operation, kind.cast(a), kind.cast(b))
    return count.resize(result) if kind_of_number(a) is kind_of_number(b) is count else result


def minimum(a: Any, b: Any) -> Any:
    """The lesser of two numbers; NaN if either is."""
    return _extreme((capi.umin, capi.smin, capi.fmin), a, b)


def maximum(a: Any, b: Any) -> Any:
    """The greater of two numbers; NaN if either is."""
    return _extreme((capi.umax, capi.smax, capi.fmax), a, b)


def sqrt(x: Any) -> Any:
    """The square root."""
    return require(x, Float).apply(capi.sqrt)


def floor(x: Any) -> Any:
    """Rounds down to a whole number."""
    return require(x, Float).apply(capi.floor)


def ceil(x: Any) -> Any:
    """Rounds up to a whole number."""
    return require(x, Float).apply(capi.ceil)


def fma(x: Any, y: Any, z: Any) -> Any:
    """x * y + z, rounded once."""
    return require(x, Float).apply(capi.fma, y, z)
