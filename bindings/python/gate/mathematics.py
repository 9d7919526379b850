"""The modules math and cmath, and NumPy's functions of numbers.

Those of math raise as Python's do, and give Python's numbers. NumPy's give NaN or an infinity.
"""

from __future__ import annotations

import cmath
import functools
import math
from collections.abc import Callable
from typing import Any

from . import capi, floats, libm, messages, operators, runtime
from .kinds import kind_of
from .scalars import (
    BOOLEAN, COMPLEX, INTEGER, boolean, f64, float_for, i8, promote, pybool, pycomplex, pyfloat,
    pyint, strong,
)
from .trace import implements, operations

_ALIKE = ("cbrt cos cosh exp exp2 expm1 hypot log log10 log1p log2 nextafter sin sinh tan "
          "tanh").split()
_INVERSES = "acos acosh asin asinh atan atan2 atanh".split()
# The C library's name for each function.
_OF_MATH = {name: name for name in [*_ALIKE, *_INVERSES, "erf", "erfc", "lgamma", "pow"]}
_OF_MATH["gamma"] = "tgamma"
_OF_NUMPY = {**{name: name for name in _ALIKE}, **{f"arc{name[1:]}": name for name in _INVERSES}}
_COMPLEX_TOO = {"sqrt", "exp", "log", "cos", "cosh", "sin", "sinh", "tan", "tanh"}
_NEVER_RAISE = {"asinh", "atan", "atan2", "cbrt", "erf", "erfc", "hypot", "nextafter", "tanh",
                "fabs", "copysign"}
_GATES: dict[str, Callable[..., Any]] = {
    "sqrt": capi.sqrt, "fabs": capi.fabs, "copysign": capi.copysign, "fmod": capi.frem,
    "floor": capi.floor, "ceil": capi.ceil, "trunc": capi.ftrunc, "rint": capi.nearest,
}
_TESTS: dict[str, Callable[[Any], Any]] = {
    "isnan": lambda x: x != x, "isinf": lambda x: abs(x) == math.inf, "isfinite": libm.is_finite,
}
_SCALES = {"degrees": 180 / math.pi, "radians": math.pi / 180}
_OPERATORS = {
    "add": "add", "subtract": "sub", "multiply": "mul", "divide": "truediv", "power": "pow",
    "floor_divide": "floordiv", "remainder": "mod", "negative": "neg", "positive": "pos",
    "absolute": "abs", "left_shift": "lshift", "right_shift": "rshift", "bitwise_and": "and_",
    "bitwise_or": "or_", "bitwise_xor": "xor", "invert": "invert", "equal": "eq", "not_equal": "ne",
    "less": "lt", "less_equal": "le", "greater": "gt", "greater_equal": "ge",
}


def _compute(name: str, *operands: Any) -> Any:
    return floats.pure(_GATES[name], *operands) if name in _GATES else libm.call(name, *operands)


# math and cmath


def _of_math(name: str, *arguments: Any) -> Any:
    reals = [pyfloat.coerce(argument) for argument in arguments]
    if name == "log" and len(reals) == 2:
        return _of_math(name, reals[0]) / _of_math(name, reals[1])
    if name == "hypot" and len(reals) != 2:
        return functools.reduce(functools.partial(_compute, name), reals[1:], abs(reals[0]))
    getattr(math, name)(*[1.0 if name == "acosh" else 0.5] * len(reals))  # counts the arguments
    result = _compute(_OF_MATH.get(name, name), *reals)
    return result if name in _NEVER_RAISE else libm.raise_as(getattr(math, name), result, *reals)


@implements("math.sqrt")
def _sqrt(x: Any) -> Any:
    real = pyfloat.coerce(x)
    runtime.check(((real < 0) ^ True).ref, ValueError, "math domain error")
    return _compute("sqrt", real)


def _whole(name: str, x: Any) -> Any:
    whole: Any = pyint.cast(x if x.sort <= INTEGER else _compute(name, x))
    if x.sort == INTEGER and not x.python_type and x.bits > 53 and name != "trunc":
        # Python rounds NumPy's integer to a float first, but not an argument annotated `int`.
        runtime.check(((whole >= -2**53) & (whole <= 2**53)).ref, OverflowError,
                      f"{{}} does not fit in a float, as math.{name} needs: use int()", whole)
    return whole


def _by_python(function: Callable[..., Any], result: Any, *arguments: Any, **keywords: Any) -> Any:
    return messages.Message(function, arguments, keywords).send(result)


for _name in [*_OF_MATH, "fabs", "copysign", "fmod"]:
    operations[f"math.{_name}"] = functools.partial(_of_math, _name)
for _name in ("floor", "ceil", "trunc"):
    operations[f"math.{_name}"] = functools.partial(_whole, _name)
for _name, _test in _TESTS.items():
    operations[f"math.{_name}"] = lambda x, test=_test: test(pyfloat.coerce(x))
for _name, _scale in _SCALES.items():
    operations[f"math.{_name}"] = lambda x, scale=_scale: pyfloat.coerce(x) * scale
for _name in _COMPLEX_TOO - {"log"}:
    operations[f"cmath.{_name}"] = lambda z, name=_name: libm.call(f"c{name}", pycomplex.coerce(z))
for _module, _result, _names in [(math, pyint, "comb factorial gcd isqrt lcm perm"),
                                 (math, pyfloat, "dist fsum ldexp remainder ulp"),
                                 (math, pybool, "isclose"), (cmath, pycomplex, "log rect"),
                                 (cmath, pyfloat, "phase")]:
    for _name in _names.split():
        operations[f"{_module.__name__}.{_name}"] = functools.partial(
            _by_python, getattr(_module, _name), _result)


# NumPy. Each gets numbers of one type, and may give NotImplemented to leave the work to NumPy.


def _as_floats(numbers: tuple[Any, ...]) -> list[Any]:
    """NumPy would give 8 bits a float of 16, which circuits lack."""
    kind = type(numbers[0])
    return [(f64 if kind.bits <= 8 else float_for(kind)).cast(number) for number in numbers]


def _of_numpy(name: str, *numbers: Any) -> Any:
    if numbers[0].sort == COMPLEX:
        return libm.call(f"c{name}", *numbers) if name in _COMPLEX_TOO else NotImplemented
    if numbers[0].sort <= INTEGER and name in ("floor", "ceil", "trunc", "fmod"):
        return NotImplemented if name == "fmod" else numbers[0]
    return _compute(name, *_as_floats(numbers))


def _sign(x: Any) -> Any:
    zero = x.cast(0)
    for holds, sign in ((x > 0, zero + 1), (x == 0, zero), (x < 0, zero - 1)):
        x = floats.choose(holds, sign, x)
    return x


def _arithmetic(x: Any) -> Any:
    """Where NumPy has no loop for booleans, it takes that of its least integer."""
    return i8.cast(x) if x.sort == BOOLEAN else x


def _real_only(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *numbers: NotImplemented if numbers[0].sort == COMPLEX else function(*numbers)


_NUMPY: dict[str, Callable[..., Any]] = {
    **{name: functools.partial(_of_numpy, own) for name, own in _OF_NUMPY.items()},
    **{name: functools.partial(_of_numpy, name) for name in _GATES},
    **{name: functools.partial(operators.operate, own) for name, own in _OPERATORS.items()},
    **{name: _real_only(lambda x, test=test: test(*_as_floats((x,))))
       for name, test in _TESTS.items()},
    "minimum": _real_only(operators.minimum),
    "maximum": _real_only(operators.maximum),
    "clip": _real_only(lambda x, low, high: operators.minimum(operators.maximum(x, low), high)),
    "sign": _real_only(_sign),
    "square": lambda x: _arithmetic(x)**2,
    "conjugate": lambda z: _arithmetic(z).conjugate(),
    "real": lambda z: z.real,
    "imag": lambda z: z.imag,
    "logical_and": lambda a, b: boolean.cast(a) & boolean.cast(b),
    "logical_or": lambda a, b: boolean.cast(a) | boolean.cast(b),
    "logical_not": lambda a: ~boolean.cast(a),
}


def of_numbers(name: str, numbers: tuple[Any, ...]) -> Any:
    """NumPy's function of this name, or NotImplemented."""
    if name == "where" and len(numbers) == 3:
        kind = strong(promote(kind_of(numbers[1]), kind_of(numbers[2])))
        return floats.choose(boolean.cast(numbers[0]), numbers[1], numbers[2], kind)
    if name not in _NUMPY:
        return NotImplemented
    if _OPERATORS.get(name) in operators.COMPARISONS:
        return boolean.cast(_NUMPY[name](*numbers))
    kind = strong(functools.reduce(promote, map(kind_of, numbers)))
    return _NUMPY[name](*map(kind.cast, numbers))
