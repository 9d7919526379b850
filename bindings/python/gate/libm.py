"""The C library's mathematics: calls of it, and what its functions take and give."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from . import capi, runtime, trace
from .forms import Kind
from .scalars import Complex, boolean, f64

_ARITIES = {
    1: "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp10 exp2 expm1 fabs "
       "floor j0 j1 lgamma log log10 log1p log2 logb nearbyint rint round sin sinh sqrt tan tanh "
       "tgamma trunc y0 y1",
    2: "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder",
    3: "fma",
}
# In a signature, whose result comes first, x is the float and a digit an integer of so many bytes.
_SIGNATURES = {
    **{name: "x" * (arity + 1) for arity, names in _ARITIES.items() for name in names.split()},
    "ldexp": "xx4", "scalbn": "xx4", "jn": "x4x", "yn": "x4x", "ilogb": "4x", "llrint": "8x",
    "llround": "8x",
}


def check_declaration(name: str, kinds: Sequence[Kind]) -> None:
    """Refuses a declaration of one of these functions, result first, that C contradicts."""
    double = name if name in _SIGNATURES else name.removesuffix("f")
    if double not in _SIGNATURES:
        return
    names = {"x": "f64" if double == name else "f32", "4": "i32", "8": "i64"}
    expected = [names[code] for code in _SIGNATURES[double]]
    if [getattr(kind, "__name__", None) for kind in kinds] != expected:
        raise TypeError(f"in C, {name} has the signature ({', '.join(expected[1:])}) -> "
                        f"{expected[0]}; {double} is for f64 and {double}f for f32")


def call(name: str, *operands: Any) -> Any:
    """A function whose result has the type of its first operand."""
    now = trace.current()
    kind = type(operands[0])
    is_single = (kind.part if issubclass(kind, Complex) else kind).bits == 32
    types = [operand.type_in(now.module) for operand in operands]
    symbol = capi.import_(now.module, name + "f" * is_single,
                          capi.type_function(now.module, types[0], types))
    capi.symbol_set_flags(now.module, symbol, capi.SYMBOL_READNONE)
    return kind.from_ref(capi.call(now.circuit, symbol, [operand.ref for operand in operands]))


def is_finite(real: Any) -> Any:
    return abs(real) < float("inf")


def _error_of(python: Callable[..., Any], arguments: Sequence[Any]) -> BaseException:
    try:
        python(*arguments)
    except (ArithmeticError, ValueError) as error:
        return error
    return ValueError("math domain error")


def raise_as(python: Callable[..., Any], result: Any, *operands: Any) -> Any:
    """Raises what Python's function does, if numbers have given NaN or finite ones an infinity."""
    now = trace.current()
    if not now.checks:
        return result
    with runtime.unless(is_finite(result).ref):
        is_expected = boolean.cast(False)
        for operand in map(f64.cast, operands):
            is_expected |= (operand != operand) | (result == result) & ~is_finite(operand)
        with runtime.unless(is_expected.ref):
            runtime.may_raise(ArithmeticError)
            runtime.fail(ValueError, lambda *arguments: _error_of(python, arguments), *operands)
    return result
