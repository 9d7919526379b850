"""Values of a circuit. Each type is a class, so it serves as an annotation and as a conversion."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, ClassVar, NoReturn, Self, TypeVar

from . import capi, trace

Operation = Callable[..., "capi.gate_ref"]
V = TypeVar("V", bound="Value")
N = TypeVar("N", bound="Number")
F = TypeVar("F", bound="Float")


class Value:
    """A gate with a type. `ref` is its handle for gate.capi.

    Calling a type makes a constant from a Python number, or converts another value as C would.
    Operators take two values of one type, or one value and a Python number.
    """

    bits: ClassVar[int]
    flags: ClassVar[int] = 0  # as a parameter or result
    buffer_element: ClassVar[str] = ""  # as Compiled.expect_buffer names it

    def __init__(self, value: Value | float) -> None:
        if type(value) is type(self) and isinstance(value, Value):
            self.ref = value.ref
        elif isinstance(value, Value):
            self.ref = self._convert(value)
        else:
            self.ref = self._constant(value)

    @property
    def ref(self) -> capi.gate_ref:
        """The gate's handle for gate.capi."""
        if self._scope and self._scope.has_ended:
            raise RuntimeError("a value that was made in a `with` block is used after it, where "
                               "it would hold however the block ran: keep it in a gate.Var")
        return self._ref

    @ref.setter
    def ref(self, ref: capi.gate_ref) -> None:
        now = trace.active()
        self._ref = ref
        self._scope = now.scope if now else None

    @classmethod
    def type_in(cls, module: capi.gate_module) -> capi.gate_type:
        """The type's handle for gate.capi."""
        raise TypeError(f"{cls.__name__} is a family of types, not a type")

    @classmethod
    def from_ref(cls, ref: capi.gate_ref) -> Self:
        """Wraps a gate of this type that was made through gate.capi."""
        value = cls.__new__(cls)
        value.ref = ref
        return value

    @classmethod
    def operand(cls, value: Value | float) -> capi.gate_ref:
        """The gate of a value of just this type, or of a constant."""
        if not isinstance(value, Value):
            return cls._constant(value)
        if type(value) is not cls:
            raise TypeError(f"expected {cls.__name__}, got {type(value).__name__}: "
                            f"convert it with {cls.__name__}(...)")
        return value.ref

    @classmethod
    def _type(cls) -> capi.gate_type:
        return cls.type_in(trace.current().module)

    @classmethod
    def _constant(cls, value: Any) -> capi.gate_ref:
        raise TypeError(f"{value!r} is not a {cls.__name__}")

    @classmethod
    def _convert(cls, value: Value) -> capi.gate_ref:
        raise TypeError(f"cannot convert {type(value).__name__} to {cls.__name__}")

    @classmethod
    def _bits(cls, bits: int) -> capi.gate_ref:
        high, low = divmod(bits % 2**cls.bits, 2**64)
        constant = capi.constant_bits(trace.current().module, cls._type(), low, high)
        return capi.const(trace.circuit(), constant)

    def apply(self, operation: Operation, *others: Self | float) -> Self:
        """Any operation of gate.capi whose operands and result have this type.

        For instance `x.apply(capi.popcnt)` or `x.apply(capi.rotl, 7)`.
        """
        return self.from_ref(operation(trace.circuit(), self.ref, *map(self.operand, others)))

    def _compare(self, operation: Operation, other: Any) -> boolean:
        return boolean.from_ref(operation(trace.circuit(), self.ref, self.operand(other)))

    def _reflect(self, other: float) -> Self:
        return self.from_ref(self._constant(other))

    def __eq__(self, other: Self | float) -> boolean:  # type: ignore[override]
        return self._compare(capi.eq, other)

    def __ne__(self, other: Self | float) -> boolean:  # type: ignore[override]
        return self._compare(capi.ne, other)

    def __bool__(self) -> NoReturn:
        raise TypeError("a value is not known until its circuit runs: use gate.if_, gate.while_ or "
                        "gate.select, and & | ~ in place of and, or, not")

    def __index__(self) -> NoReturn:
        raise TypeError("a value is not known until its circuit runs: use gate.for_ in place of "
                        "range, and a gate.Pointer in place of a list")

    def __float__(self) -> NoReturn:
        raise TypeError("a value is not known until its circuit runs: use gate.f64 in place of "
                        "float, and gate.sqrt or gate.extern in place of the math module")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._ref}>"

    # NumPy's scalars then leave `scalar * value` to the value's own operator.
    __array_ufunc__ = None


class Bits(Value):
    """What has the operators & | ^ ~."""

    @classmethod
    def type_in(cls, module: capi.gate_module) -> capi.gate_type:
        if not hasattr(cls, "bits"):
            return super().type_in(module)
        return capi.type_int(module, cls.bits)

    def __and__(self, other: Self | int) -> Self:
        return self.apply(capi.and_, other)

    def __or__(self, other: Self | int) -> Self:
        return self.apply(capi.or_, other)

    def __xor__(self, other: Self | int) -> Self:
        return self.apply(capi.xor, other)

    def __invert__(self) -> Self:
        return self.apply(capi.not_)

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__


class boolean(Bits):
    """The result of a comparison. Converting a value to it compares that with zero."""

    bits = 1
    buffer_element = "u"

    @classmethod
    def _constant(cls, value: Any) -> capi.gate_ref:
        return cls._bits(int(value)) if value in (False, True) else super()._constant(value)

    @classmethod
    def _convert(cls, value: Value) -> capi.gate_ref:
        return (value != 0).ref


class Number(Value):
    """What has arithmetic and an order. A subclass says which operation each operator is."""

    _operations: ClassVar[dict[str, Operation]]

    def __add__(self, other: Self | float) -> Self:
        return self.apply(self._operations["+"], other)

    def __sub__(self, other: Self | float) -> Self:
        return self.apply(self._operations["-"], other)

    def __mul__(self, other: Self | float) -> Self:
        return self.apply(self._operations["*"], other)

    def __radd__(self, other: float) -> Self:
        return self._reflect(other) + self

    def __rsub__(self, other: float) -> Self:
        return self._reflect(other) - self

    def __rmul__(self, other: float) -> Self:
        return self._reflect(other) * self

    def __neg__(self) -> Self:
        return self.apply(self._operations["neg"])

    def __pos__(self) -> Self:
        return self

    def __pow__(self, exponent: int) -> Self:
        """By squaring and multiplying, each of which rounds a float."""
        if not isinstance(exponent, int) or exponent < 0:
            raise TypeError("an exponent is a Python integer that is not negative")
        if exponent < 2:
            return self if exponent else self._reflect(1)
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def __abs__(self) -> Self:
        return self.apply(self._operations["abs"])

    def __lt__(self, other: Self | float) -> boolean:
        return self._compare(self._operations["<"], other)

    def __le__(self, other: Self | float) -> boolean:
        return self._compare(self._operations["<="], other)

    def __gt__(self, other: Self | float) -> boolean:
        return self._compare(self._operations[">"], other)

    def __ge__(self, other: Self | float) -> boolean:
        return self._compare(self._operations[">="], other)


def _itself(_: capi.gate_circuit, ref: capi.gate_ref) -> capi.gate_ref:
    return ref


_WRAPPING: dict[str, Operation] = {"+": capi.add, "-": capi.sub, "*": capi.mul, "neg": capi.neg}
_SIGNED: dict[str, Operation] = {
    **_WRAPPING, "abs": capi.abs, "min": capi.smin, "max": capi.smax, ">>": capi.ashr,
    "<": capi.slt, "<=": capi.sle, ">": capi.sgt, ">=": capi.sge,
}
_UNSIGNED: dict[str, Operation] = {
    **_WRAPPING, "abs": _itself, "min": capi.umin, "max": capi.umax, ">>": capi.lshr,
    "<": capi.ult, "<=": capi.ule, ">": capi.ugt, ">=": capi.uge,
}


class Int(Number, Bits):
    """An integer, which wraps. // and % round down as Python's do, and trap on a zero divisor.

    Other widths are subclasses: `class u24(Int, bits=24, signed=False): ...`
    """

    signed: ClassVar[bool]

    def __init_subclass__(cls, bits: int, signed: bool) -> None:
        cls.bits = bits
        cls.signed = signed
        cls.flags = capi.PARAM_SEXT if signed else capi.PARAM_ZEXT
        cls.buffer_element = "" if bits not in (8, 16, 32, 64) else "i" if signed else "u"
        cls._operations = _SIGNED if signed else _UNSIGNED

    @classmethod
    def _constant(cls, value: Any) -> capi.gate_ref:
        if isinstance(value, float):
            raise TypeError(f"expected {cls.__name__}, got a float: convert the other operand, "
                            "as in f64(x)")
        integer = operator.index(value)
        lowest = -(2 ** (cls.bits - 1)) if cls.signed else 0
        if not lowest <= integer < lowest + 2**cls.bits:
            raise OverflowError(f"{integer} does not fit in {cls.__name__}")
        return cls._bits(integer)

    @classmethod
    def _convert(cls, value: Value) -> capi.gate_ref:
        if isinstance(value, Bits):
            signed = isinstance(value, Int) and value.signed
            return capi.resize(trace.circuit(), value.ref, cls._type(), signed)
        from_float = capi.ftos if cls.signed else capi.ftou
        convert = from_float if isinstance(value, Float) else capi.ptrtoint
        return convert(trace.circuit(), value.ref, cls._type())

    def _rounded_up(self, remainder: Self, divisor: Self | int) -> boolean:
        """Whether a division toward zero that left this remainder has gone above the quotient."""
        return boolean(remainder) & ((remainder ^ divisor) < 0)

    def __floordiv__(self, other: Self | int) -> Self:
        if not self.signed:
            return self.apply(capi.udiv, other)
        quotient = self.apply(capi.sdiv, other)
        return quotient - type(self)(self._rounded_up(self - quotient * other, other))

    def __mod__(self, other: Self | int) -> Self:
        if not self.signed:
            return self.apply(capi.urem, other)
        remainder = self.apply(capi.srem, other)
        return select(self._rounded_up(remainder, other), remainder + other, remainder)

    def __lshift__(self, other: Self | int) -> Self:
        return self.apply(capi.shl, other)

    def __rshift__(self, other: Self | int) -> Self:
        return self.apply(self._operations[">>"], other)

    def __rfloordiv__(self, other: int) -> Self:
        return self._reflect(other) // self

    def __rmod__(self, other: int) -> Self:
        return self._reflect(other) % self

    def __rlshift__(self, other: int) -> Self:
        return self._reflect(other) << self

    def __rrshift__(self, other: int) -> Self:
        return self._reflect(other) >> self


class i8(Int, bits=8, signed=True):
    """A signed integer of 8 bits."""


class i16(Int, bits=16, signed=True):
    """A signed integer of 16 bits."""


class i32(Int, bits=32, signed=True):
    """A signed integer of 32 bits."""


class i64(Int, bits=64, signed=True):
    """A signed integer of 64 bits."""


class i128(Int, bits=128, signed=True):
    """A signed integer of 128 bits."""


class u8(Int, bits=8, signed=False):
    """An unsigned integer of 8 bits."""


class u16(Int, bits=16, signed=False):
    """An unsigned integer of 16 bits."""


class u32(Int, bits=32, signed=False):
    """An unsigned integer of 32 bits."""


class u64(Int, bits=64, signed=False):
    """An unsigned integer of 64 bits."""


class u128(Int, bits=128, signed=False):
    """An unsigned integer of 128 bits."""


class Float(Number):
    """An IEEE 754 number. Nothing is reordered or fused, so results equal Python's and NumPy's."""

    buffer_element = "f"
    _operations = {
        "+": capi.fadd, "-": capi.fsub, "*": capi.fmul, "neg": capi.fneg, "abs": capi.fabs,
        "min": capi.fmin, "max": capi.fmax,
        "<": capi.flt, "<=": capi.fle, ">": capi.fgt, ">=": capi.fge,
    }

    @classmethod
    def _constant(cls, value: Any) -> capi.gate_ref:
        return capi.float(trace.circuit(), cls._type(), value)

    @classmethod
    def _convert(cls, value: Value) -> capi.gate_ref:
        if isinstance(value, Float):
            convert = capi.fpromote if value.bits < cls.bits else capi.fdemote
        elif isinstance(value, Bits):
            convert = capi.stof if isinstance(value, Int) and value.signed else capi.utof
        else:
            return super()._convert(value)
        return convert(trace.circuit(), value.ref, cls._type())

    def __truediv__(self, other: Self | float) -> Self:
        return self.apply(capi.fdiv, other)

    def __rtruediv__(self, other: float) -> Self:
        return self._reflect(other) / self

    def __eq__(self, other: Self | float) -> boolean:  # type: ignore[override]
        return self._compare(capi.feq, other)

    def __ne__(self, other: Self | float) -> boolean:  # type: ignore[override]
        return self._compare(capi.fne, other)


class f32(Float):
    """IEEE 754 binary32."""

    bits = 32

    @classmethod
    def type_in(cls, module: capi.gate_module) -> capi.gate_type:
        return capi.type_f32(module)


class f64(Float):
    """IEEE 754 binary64."""

    bits = 64

    @classmethod
    def type_in(cls, module: capi.gate_module) -> capi.gate_type:
        return capi.type_f64(module)


def require(value: V, family: type[Value]) -> V:
    if not issubclass(type(value), family):
        hint = "" if isinstance(value, Value) else ": give a Python number a type, as in i64(0)"
        raise TypeError(f"expected a gate.{family.__name__}, got {type(value).__name__}{hint}")
    return value


def _typed(a: V | float, b: V | float, family: type[Value]) -> V:
    """`a`, as a value of the type that either has."""
    model: Any = a if isinstance(a, Value) else b
    typed: V = require(model, family).from_ref(model.operand(a))
    return typed


def select(condition: boolean, if_true: V | float, if_false: V | float) -> V:
    """One of two values, both of which are computed."""
    first: V = _typed(if_true, if_false, Value)
    operands = boolean.operand(condition), first.ref, first.operand(if_false)
    return first.from_ref(capi.select(trace.circuit(), *operands))


def minimum(a: N | float, b: N | float) -> N:
    """The lesser of two numbers; NaN if either is."""
    first: N = _typed(a, b, Number)
    return first.apply(first._operations["min"], b)


def maximum(a: N | float, b: N | float) -> N:
    """The greater of two numbers; NaN if either is."""
    first: N = _typed(a, b, Number)
    return first.apply(first._operations["max"], b)


def sqrt(x: F) -> F:
    """The square root."""
    return require(x, Float).apply(capi.sqrt)


def floor(x: F) -> F:
    """Rounds down to a whole number."""
    return require(x, Float).apply(capi.floor)


def ceil(x: F) -> F:
    """Rounds up to a whole number."""
    return require(x, Float).apply(capi.ceil)


def fma(x: F, y: F | float, z: F | float) -> F:
    """x * y + z, rounded once."""
    return require(x, Float).apply(capi.fma, y, z)
