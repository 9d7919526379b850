"""Arithmetic on floats, real and complex, step by step as NumPy and Python do it.

Each function takes the kind in which to work and its operands, any of which may be known.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from . import capi, libm, promises, trace
from .forms import Kind
from .kinds import is_run_time, kind_of
from .scalars import COMPLEX, INTEGER


def pure(operation: Callable[..., Any], *operands: Any) -> Any:
    ref = operation(trace.circuit(), *[operand.ref for operand in operands])
    return operands[0].derive(ref, None, *operands)


def choose(condition: Any, a: Any, b: Any, kind: Kind = None) -> Any:
    """One of two values, which have the kind of the first unless that is given."""
    kind, c = kind or type(a), trace.circuit()
    return kind.join(capi.select(c, condition.ref, x, y)
                     for x, y in zip(kind.split(a), kind.split(b)))


def _partwise(operation: Callable[..., Any]) -> Callable[..., Any]:
    def build(kind: Kind, *operands: Any) -> Any:
        values = [kind.cast(operand) for operand in operands]
        if kind.sort != COMPLEX:
            return pure(operation, *values)
        return kind.of(pure(operation, *[value.real for value in values]),
                       pure(operation, *[value.imag for value in values]))

    return build


add, sub, neg = _partwise(capi.fadd), _partwise(capi.fsub), _partwise(capi.fneg)


def mul(kind: Kind, a: Any, b: Any) -> Any:
    a, b = kind.cast(a), kind.cast(b)
    if kind.sort != COMPLEX:
        return pure(capi.fmul, a, b)
    return kind.of(a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real)


def _divisor(kind: Kind, value: Any) -> Any:
    """Only Python's own numbers raise. NumPy's give an infinity or NaN."""
    value = kind.cast(value)
    if kind.python_type:
        parts = (value.real, value.imag) if kind.sort == COMPLEX else (value,)
        promises.check((value != 0).ref, ZeroDivisionError, "division by zero", *parts)
    return value


def _over(a: Any, b: Any) -> Any:
    return pure(capi.fdiv, a, b)


def _complex_quotient(kind: Kind, a: Any, b: Any) -> Any:
    """Smith's method, which scales by the larger part of the divisor."""
    is_wide = abs(b.real) >= abs(b.imag)
    larger, smaller = choose(is_wide, b.real, b.imag), choose(is_wide, b.imag, b.real)
    ratio = _over(smaller, larger)
    scale = larger + smaller * ratio
    parts = (choose(is_wide, a.real + a.imag * ratio, a.real * ratio + a.imag),
             choose(is_wide, a.imag - a.real * ratio, a.imag * ratio - a.real))
    if kind.python_type:
        return kind.of(*[_over(part, scale) for part in parts])
    by_zero = kind.of(a.real / abs(b.real), a.imag / abs(b.real))
    return choose(b == 0, by_zero, kind.of(*[part * (1 / scale) for part in parts]))


def truediv(kind: Kind, a: Any, b: Any) -> Any:
    a, b = kind.cast(a), _divisor(kind, b)
    return _complex_quotient(kind, a, b) if kind.sort == COMPLEX else _over(a, b)


def _remainder(kind: Kind, a: Any, b: Any) -> tuple[Any, Any, Any, Any]:
    """The operands, C's remainder, and whether that lacks the divisor's sign."""
    if kind.sort == COMPLEX:
        raise TypeError("complex numbers have no // or %")
    a, b = kind.cast(a), _divisor(kind, b)
    rest = pure(capi.frem, a, b)
    return a, b, rest, (rest != 0) & ((b < 0) != (rest < 0))


def mod(kind: Kind, a: Any, b: Any) -> Any:
    a, b, rest, is_opposite = _remainder(kind, a, b)
    return choose(rest == 0, pure(capi.copysign, rest, b), choose(is_opposite, rest + b, rest))


def floordiv(kind: Kind, a: Any, b: Any) -> Any:
    a, b, rest, is_opposite = _remainder(kind, a, b)
    almost = _over(a - rest, b)
    almost = choose(is_opposite, almost - 1, almost)
    whole = pure(capi.floor, almost)
    whole = choose(almost - whole > 0.5, whole + 1, whole)
    exact = _over(a, b)
    return choose(b == 0, exact, choose(almost == 0, pure(capi.copysign, almost, exact), whole))


def _complex_power(kind: Kind, base: Any, exponent: Any) -> Any:
    if is_run_time(exponent) or kind_of(exponent).sort > INTEGER or abs(exponent) >= 100:
        exponent = kind.cast(exponent)
        return choose(exponent == 0, kind.cast(1), libm.call("cpow", base, exponent))
    result, bits = None, abs(int(exponent))
    while bits:
        if bits & 1:
            result = base if result is None else result * base
        base, bits = base * base, bits >> 1
    return kind.cast(1) if result is None else 1 / result if exponent < 0 else result


def pow(kind: Kind, a: Any, b: Any) -> Any:
    a = kind.cast(a)
    if kind.sort == COMPLEX:
        return _complex_power(kind, a, b)
    if not is_run_time(b) and b == 2:
        return a * a  # as for NumPy's arrays
    b = kind.cast(b)
    result = libm.call("pow", a, b)
    return libm.raise_as(operator.pow, result, a, b) if kind.python_type else result


def abs_(kind: Kind, a: Any) -> Any:
    return libm.call("hypot", a.real, a.imag) if kind.sort == COMPLEX else pure(capi.fabs, a)
