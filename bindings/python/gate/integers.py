"""Arithmetic on integers: NumPy's, which wraps, and Python's, which raises where it would grow.

Each function takes the kind in which to work and two operands, either of which may be known.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import capi, promises, runtime, trace
from .forms import Kind
from .scalars import count, kind_of_number, pyint
from .values import Value

_TOO_LARGE = "does not fit in 64 bits: to wrap, convert an operand with np.int64 or np.uint64"


class ZeroDivision(capi.Trap, ZeroDivisionError):
    """An integer was divided by zero."""

    code = capi.TRAP_DIVIDE_BY_ZERO


class DivisionOverflow(capi.Trap, OverflowError):
    """The least integer was divided by -1."""

    code = capi.TRAP_DIVIDE_OVERFLOW


def _known(value: Any) -> int | None:
    return None if isinstance(value, Value) else int(value)


def _is_at_most(value: Any, limit: int) -> bool:
    return not isinstance(value, Value) and abs(value) <= limit


def _is_count(value: Any) -> bool:
    return getattr(kind_of_number(value), "python_type") is bool or kind_of_number(value) is count


def _pure(kind: Kind, operation: Callable[..., Any], *operands: Any) -> Any:
    ref = operation(trace.circuit(), *[operand.ref for operand in operands])
    is_linear = operation in (capi.add, capi.sub, capi.mul)
    return kind.derive(ref, is_linear and operation, *operands)


def wrapping(kind: Kind, operation: Callable[..., Any], a: Any, b: Any) -> Any:
    return _pure(kind, operation, kind.cast(a), kind.cast(b))


def without_overflow(kind: Kind, operation: Callable[..., Any], a: Any, b: Any) -> Any:
    """A sum, difference or product that is sure to fit wherever its operands are defined."""
    a, b = pyint.cast(a), pyint.cast(b)
    opcode = {capi.add: capi.OP_ADD, capi.sub: capi.OP_SUB, capi.mul: capi.OP_MUL}[operation]
    ref = capi.apply(trace.circuit(), opcode, capi.FLAG_NSW, [a.ref, b.ref])
    return kind.derive(ref, operation, a, b)


def _checked(operation: Callable[..., Any], with_flag: Callable[..., Any], symbol: str,
             harmless: int, a: Any, b: Any) -> Any:
    a, b = pyint.cast(a), pyint.cast(b)
    result = _pure(pyint, operation, a, b)
    now = trace.current()
    varies = now.promises and not now.promises.is_invariant(result)
    if now.checks and not (varies and promises.are_within(-harmless, 2 * harmless, a, b)):
        overflows = capi.extract_at(now.circuit, with_flag(now.circuit, a.ref, b.ref), 1)
        promises.check(capi.not_(now.circuit, overflows), OverflowError,
                       f"{{}} {symbol} {{}} {_TOO_LARGE}", a, b)
    return result


def _sum(operation: Callable[..., Any], with_flag: Callable[..., Any],
         symbol: str) -> Callable[[Kind, Any, Any], Any]:
    def build(kind: Kind, a: Any, b: Any) -> Any:
        if kind is not pyint:
            return wrapping(kind, operation, a, b)
        if not (_is_count(a) and _is_count(b)):
            return _checked(operation, with_flag, symbol, 2**61, a, b)
        is_step = any(_is_at_most(operand, 2) or kind_of_number(operand) is not count
                      for operand in (a, b))
        return without_overflow(count if is_step else pyint, operation, a, b)

    return build


add = _sum(capi.add, capi.sadd_overflow, "+")
sub = _sum(capi.sub, capi.ssub_overflow, "-")


def mul(kind: Kind, a: Any, b: Any) -> Any:
    if kind is not pyint:
        return wrapping(kind, capi.mul, a, b)
    if _is_count(a) and _is_count(b) and (_is_at_most(a, 256) or _is_at_most(b, 256)):
        return without_overflow(pyint, capi.mul, a, b)
    return _checked(capi.mul, capi.smul_overflow, "*", 2**31, a, b)


def _narrowed(result: Any, is_count: bool) -> Any:
    return count.resize(result) if is_count and result.python_type else result


def and_(kind: Kind, a: Any, b: Any) -> Any:
    is_small = any(_is_count(operand) and (_known(operand) or 0) > 0 for operand in (a, b))
    return _narrowed(wrapping(kind, capi.and_, a, b), is_small)


def or_(kind: Kind, a: Any, b: Any) -> Any:
    return wrapping(kind, capi.or_, a, b)


def xor(kind: Kind, a: Any, b: Any) -> Any:
    return wrapping(kind, capi.xor, a, b)


def _division_operands(kind: Kind, a: Any, b: Any) -> tuple[Any, Any]:
    a, b = kind.cast(a), kind.cast(b)
    promises.check((b != 0).ref, ZeroDivision,
                   f"{trace.current().unit.name}: trap {ZeroDivision.code}: division by zero", b)
    return a, b


def _exponent_of_two(kind: Kind, divisor: Any) -> int | None:
    known = _known(divisor) or 0
    return known.bit_length() - 1 if 0 < known <= kind.highest and known.bit_count() == 1 else None


def _is_rounded_up(remainder: Any, divisor: Any) -> Any:
    """Whether a division toward zero that left this remainder has gone above the quotient."""
    return (remainder != 0) & ((remainder ^ divisor) < 0)


def floordiv(kind: Kind, a: Any, b: Any) -> Any:
    if (shift := _exponent_of_two(kind, b)) is not None:
        return rshift(kind, a, shift)
    is_count = _is_count(a)
    a, b = _division_operands(kind, a, b)
    if not kind.signed:
        return a.apply(capi.udiv, b)
    if not is_count:
        promises.check(((b != -1) | (a != kind.lowest)).ref, DivisionOverflow,
                       f"{{}} // {{}} does not fit in {kind.__name__}", a, b)
    quotient = a.apply(capi.sdiv, b)
    remainder = a.apply(capi.sub, quotient.apply(capi.mul, b))
    return _narrowed(quotient.apply(capi.sub, _is_rounded_up(remainder, b)), is_count)


def mod(kind: Kind, a: Any, b: Any) -> Any:
    if _exponent_of_two(kind, b) is not None:
        return and_(kind, a, int(b) - 1)
    is_count = _is_count(b)
    a, b = _division_operands(kind, a, b)
    if not kind.signed:
        return a.apply(capi.urem, b)
    remainder = a.apply(capi.srem, b)
    result = capi.select(trace.circuit(), _is_rounded_up(remainder, b).ref,
                         remainder.apply(capi.add, b).ref, remainder.ref)
    return _narrowed(kind.from_ref(result), is_count)


def _shift_count(kind: Kind, amount: Any) -> tuple[Any, Any]:
    """The count, and the gate that says whether it is below the width."""
    amount = kind.cast(amount)
    if kind.python_type:
        promises.check((amount >= 0).ref, ValueError, "negative shift count", amount)
    return amount, capi.ule(trace.circuit(), amount.ref, kind.wrap(kind.bits - 1).ref)


def _shift_in_zeros(kind: Kind, operation: Callable[..., Any], a: Any, b: Any) -> Any:
    b, is_inside = _shift_count(kind, b)
    shifted = wrapping(kind, operation, a, b)
    ref = capi.select(trace.circuit(), is_inside, shifted.ref, kind.wrap(0).ref)
    return kind.derive(ref, None, shifted)


def rshift(kind: Kind, a: Any, b: Any) -> Any:
    if not kind.signed:
        return _shift_in_zeros(kind, capi.lshr, a, b)
    amount = wrapping(kind, capi.umin, _shift_count(kind, b)[0], kind.bits - 1)
    return _narrowed(wrapping(kind, capi.ashr, a, amount), _is_count(a))


def lshift(kind: Kind, a: Any, b: Any) -> Any:
    result = _shift_in_zeros(kind, capi.shl, a, b)
    if kind.python_type:
        a, b = kind.cast(a), kind.cast(b)
        back = wrapping(kind, capi.ashr, result, wrapping(kind, capi.umin, b, 63))
        promises.check((back == a).ref, OverflowError, f"{{}} << {{}} {_TOO_LARGE}", a, b)
    return result


def _known_power(base: Any, exponent: int) -> Any:
    if exponent < 2:
        return base if exponent else base.cast(1)
    half = _known_power(base, exponent // 2)
    return half * half * base if exponent % 2 else half * half


def pow(kind: Kind, a: Any, b: Any) -> Any:
    if (known := _known(b)) is not None and known >= 0:
        return _known_power(kind.cast(a), known)
    now = trace.current()
    c, b = now.circuit, kind.cast(b)
    runtime.check((b >= 0).ref, ValueError,
                  "an integer cannot have the negative exponent {}: make it a float", b)
    base, left, result = (capi.var_new(c, None, kind.cast(x).ref) for x in (a, b, 1))
    test, square, done = now.label("power"), now.label("square"), now.label("done")

    now.go(test, then=test)
    factor, bits = kind.from_ref(capi.get(c, base)), kind.from_ref(capi.get(c, left))
    chosen = kind.from_ref(capi.select(c, ((bits & 1) != 0).ref, factor.ref, kind.wrap(1).ref))
    capi.set(c, result, (kind.from_ref(capi.get(c, result)) * chosen).ref)
    rest = bits.apply(capi.lshr, 1)
    capi.branch(c, (rest != 0).ref, square, done)

    capi.bind(c, square)
    capi.set(c, base, (factor * factor).ref)
    capi.set(c, left, rest.ref)
    now.go(test, then=done)
    return kind.from_ref(capi.get(c, result))


def neg(kind: Kind, a: Any) -> Any:
    return sub(kind, 0, a)


def invert(kind: Kind, a: Any) -> Any:
    return _pure(kind, capi.not_, kind.cast(a))


def abs_(kind: Kind, a: Any) -> Any:
    value = kind.cast(a)
    if kind.python_type and not _is_count(a):
        promises.check((value != kind.lowest).ref, OverflowError, f"abs({{}}) {_TOO_LARGE}", value)
    return _narrowed(_pure(kind, capi.abs, value), _is_count(a)) if kind.signed else value
