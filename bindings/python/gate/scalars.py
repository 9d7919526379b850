"""The types of numbers, how they convert, and which type a mixture of them has.

As in NumPy 2, Python's own numbers are weak: they take the type of a NumPy number of their sort
that they meet. They stay so at run time, as a loop's counter or an argument does, and among
themselves they follow Python's rules.
"""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Self

from . import capi, forms, promises, runtime, trace
from .forms import Form, Kind
from .trace import Ref
from .values import Compound, Operand, Value, describe

# The sorts of numbers, each of which holds those before it.
BOOLEAN, INTEGER, REAL, COMPLEX = range(4)

# Every axis of an array is shorter than this.
LONGEST_AXIS = 2**48


class Number(Operand):
    """A number of any sort."""

    sort: ClassVar[int]
    letter: ClassVar[str]  # of its dtype and its form
    python_type: ClassVar[type | None] = None  # of a weak one

    if TYPE_CHECKING:
        # For type checkers, these take their usual operands: a like value, or a Python number.
        def _arithmetic(self, other: Any) -> Self: ...
        def _unary(self) -> Self: ...
        def _comparison(self, other: Any) -> boolean: ...

        __add__ = __sub__ = __mul__ = __floordiv__ = __mod__ = _arithmetic
        __radd__ = __rsub__ = __rmul__ = __lshift__ = __rshift__ = _arithmetic
        __and__ = __or__ = __xor__ = _arithmetic
        __neg__ = __pos__ = __invert__ = _unary
        __lt__ = __le__ = __gt__ = __ge__ = __eq__ = __ne__ = _comparison

    @classmethod
    def dtype_name(cls) -> str:
        return f"{cls.letter}{(cls.bits + 7) // 8}"

    @classmethod
    def form(cls) -> Form:
        return forms.form(cls.letter, size=cls.bits) if hasattr(cls, "bits") else super().form()

    @classmethod
    def cast(cls, value: Any) -> Self:
        if type(value) is cls:
            return value
        kind = kind_of_number(value)
        if not kind or kind.sort == COMPLEX and cls.sort in (INTEGER, REAL):
            return super().cast(value)
        return cls._convert(value) if isinstance(value, Value) else cls._constant(value)

    @classmethod
    def coerce(cls, value: Any) -> Self:
        if type(value) is cls:
            return value
        kind = kind_of_number(value)
        is_bit = cls.sort == BOOLEAN and type(value) is int and value in (0, 1)
        if not kind or kind.sort > cls.sort and not is_bit:
            advice = f": if that is meant, write {cls.__name__}(...)" if kind else ""
            advice = getattr(value, "_advice", advice)
            raise TypeError(f"expected {cls.__name__}, got {describe(value)}{advice}")
        return cls.cast(value)

    @classmethod
    def _constant(cls, value: Any) -> Self:
        raise NotImplementedError

    @classmethod
    def _convert(cls, value: Any) -> Self:
        raise NotImplementedError

    @classmethod
    def unify(cls, other: Kind) -> Kind | None:
        """Unlike an operator, a variable never narrows one of Python's numbers."""
        if not isinstance(other, type) or not issubclass(other, Number):
            return None
        kinds: list[Kind] = [cls, other]
        if all(kind.python_type for kind in kinds):
            return max(kinds, key=lambda kind: (kind.sort, kind is not count))
        if any(kind.sort == INTEGER and kind.bits >= 64 and not kind.python_type for kind in kinds):
            return promote(*kinds)
        return promote(strong(cls), strong(other))

    @property
    def real(self) -> Any:
        return self

    @property
    def imag(self) -> Any:
        return self.cast(0)

    def conjugate(self) -> Any:
        return self

    def item(self) -> Any:
        return WEAK[self.sort].cast(self)

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[Any, Any]:
        return other // self, other % self


class Bits(Number):
    """A boolean or an integer."""

    signed: ClassVar[bool] = False
    lowest: ClassVar[int] = 0
    highest: ClassVar[int] = 1

    @classmethod
    def type_in(cls, module: capi.gate_module) -> capi.gate_type:
        if not hasattr(cls, "bits"):
            return super().type_in(module)
        return capi.type_int(module, cls.bits)

    @classmethod
    def wrap(cls, integer: int) -> Self:
        """The constant with an integer's low bits."""
        now = trace.current()
        high, low = divmod(integer % 2**cls.bits, 2**64)
        constant = capi.constant_bits(now.module, cls._type(), low, high)
        return cls.derive(capi.const(now.circuit, constant), None)


class boolean(Bits):
    """The result of a comparison. Converting a value to it compares that with zero."""

    sort = BOOLEAN
    letter = "b"
    bits = 1
    buffer_element = "u"

    @classmethod
    def cast(cls, value: Any) -> Self:
        if isinstance(value, Value) and not isinstance(value, Number):
            return cls.cast(operator.ne(value, 0))  # a pointer
        return super().cast(value)

    @classmethod
    def _constant(cls, value: Any) -> Self:
        return cls.wrap(bool(value))

    @classmethod
    def _convert(cls, value: Any) -> Self:
        truth = value if isinstance(value, boolean) else value != 0
        return cls.derive(truth.ref, None, truth)

    @classmethod
    def load(cls, address: Ref, access: capi.gate_access) -> Self:
        return cls.cast(u8.load(address, access))


class Int(Bits):
    """An integer, which wraps. // and % round down, and raise on a zero divisor.

    Other widths are subclasses: `class u24(Int, bits=24, signed=False): ...`
    """

    sort = INTEGER

    def __init_subclass__(cls, bits: int, signed: bool) -> None:
        cls.bits = bits
        cls.signed = signed
        cls.lowest = -(2 ** (bits - 1)) if signed else 0
        cls.highest = cls.lowest + 2**bits - 1
        cls.flags = capi.PARAM_SEXT if signed else capi.PARAM_ZEXT
        cls.letter = "i" if signed else "u"
        cls.buffer_element = cls.letter if bits in (8, 16, 32, 64) else ""

    @classmethod
    def coerce(cls, value: Any) -> Self:
        if isinstance(value, Int) and not (value.python_type or cls.python_type):
            cls._check_fit(value)
        is_known = not isinstance(value, Value) and hasattr(value, "__index__")
        return super().coerce(int(value) if is_known else value)

    @classmethod
    def _constant(cls, value: Any) -> Self:
        integer = int(value)
        is_numpy_integer = hasattr(value, "dtype") and value.dtype.kind in "iu"
        if not cls.lowest <= integer <= cls.highest and not is_numpy_integer:
            raise OverflowError(f"{integer} does not fit in {cls.__name__}")
        return cls.wrap(integer)

    @classmethod
    def _convert(cls, value: Any) -> Self:
        if isinstance(value, Float):
            return cls._truncate(value)
        if value.python_type or cls.python_type:
            cls._check_fit(value)
        return cls.resize(value)

    @classmethod
    def cast(cls, value: Any) -> Self:
        if isinstance(value, Value) and not isinstance(value, Number):
            return cls.from_ref(capi.ptrtoint(trace.circuit(), value.ref, cls._type()))
        return super().cast(value)

    @classmethod
    def resize(cls, value: Bits) -> Self:
        """The integer with the same low bits."""
        if value.bits != cls.bits:
            ref = capi.resize(trace.circuit(), value.ref, cls._type(), value.signed)
            return cls.derive(ref, None, value)
        same = cls.derive(value.ref, "same", value)
        same.below = value.below
        return same

    @classmethod
    def _check_fit(cls, value: Bits) -> None:
        low, high = max(cls.lowest, value.lowest), min(cls.highest, value.highest)
        if (low, high) == (value.lowest, value.highest) or not trace.current().checks:
            return
        if value.bits == 64 and promises.are_within(low, min(high - low + 1, 2**62), value):
            return
        c = trace.circuit()
        above_low = capi.sub(c, value.ref, value.wrap(low).ref)
        promises.check(capi.ule(c, above_low, value.wrap(high - low).ref), OverflowError,
                       f"{{}} does not fit in {cls.__name__}", value)

    @classmethod
    def _truncate(cls, value: Float) -> Self:
        c, real = trace.circuit(), f64.cast(value)
        too_high = f64.operand(float(cls.highest + 1))
        too_low = f64.operand(min(float(cls.lowest - 1), math.nextafter(cls.lowest, -math.inf)))
        fits = capi.and_(c, capi.fgt(c, real.ref, too_low), capi.flt(c, real.ref, too_high))
        # One comparison settles all but the least signed integer.
        with runtime.unless(capi.flt(c, capi.fabs(c, real.ref), too_high) if cls.signed else fits):
            message = f"cannot convert {{}} to {cls.__name__}"
            runtime.check(capi.ford(c, real.ref, real.ref), ValueError, message, real)
            runtime.check(fits, OverflowError, message, real)
        opcode = capi.OP_FTOS if cls.signed else capi.OP_FTOU
        whole = capi.convert(c, opcode, capi.FLAG_UNCHECKED, value.ref, cls._type())
        return cls.derive(capi.freeze(c, whole), None, value)  # a promise may use it unchecked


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

    sort = REAL
    letter = "f"
    buffer_element = "f"

    @classmethod
    def type_in(cls, module: capi.gate_module) -> capi.gate_type:
        if not hasattr(cls, "bits"):
            return super().type_in(module)
        return capi.type_f32(module) if cls.bits == 32 else capi.type_f64(module)

    @classmethod
    def _constant(cls, value: Any) -> Self:
        return cls.derive(capi.float(trace.circuit(), cls._type(), float(value)), None)

    @classmethod
    def _convert(cls, value: Any) -> Self:
        if value.python_type is int and cls.bits < 64:
            value = f64.cast(value)  # as NumPy does, though it rounds twice
        if not isinstance(value, Float):
            convert = capi.stof if value.signed else capi.utof
        elif value.bits != cls.bits:
            convert = capi.fpromote if value.bits < cls.bits else capi.fdemote
        else:
            return cls.derive(value.ref, None, value)
        return cls.derive(convert(trace.circuit(), value.ref, cls._type()), None, value)


class f32(Float):
    """IEEE 754 binary32."""

    bits = 32


class f64(Float):
    """IEEE 754 binary64."""

    bits = 64


class Complex(Compound, Number):
    """A complex number, with `real` and `imag`."""

    sort = COMPLEX
    letter = "c"
    part: ClassVar[type[Float]]

    def __init_subclass__(cls, part: type[Float]) -> None:
        cls.part = part
        cls.layout = (part, part)
        cls.bits = 2 * part.bits

    @classmethod
    def type_in(cls, module: capi.gate_module) -> capi.gate_type:
        return capi.type_struct(module, [cls.part.type_in(module)] * 2)

    @classmethod
    def from_ref(cls, ref: capi.gate_ref) -> Self:
        return cls.join(capi.extract_at(trace.circuit(), ref, index) for index in (0, 1))

    @property
    def ref(self) -> capi.gate_ref:
        """The struct, which C passes as it does a complex number."""
        now = trace.current()
        whole = capi.const(now.circuit, capi.constant_zero(now.module, self._type()))
        for index, part in enumerate(self._parts):
            whole = capi.insert_at(now.circuit, whole, part.ref, index)
        return whole

    @classmethod
    def _convert(cls, value: Any) -> Self:
        return cls.of(cls.part.cast(value.real), cls.part.cast(value.imag))

    _constant = _convert

    @classmethod
    def _imaginary_at(cls, address: Ref) -> Ref:
        now = trace.current()
        return capi.offset(now.circuit, address, now.word(cls.part.bits // 8))

    @classmethod
    def load(cls, address: Ref, access: capi.gate_access) -> Self:
        return cls.of(*[cls.part.load(at, access) for at in (address, cls._imaginary_at(address))])

    def store(self, address: Ref, access: capi.gate_access) -> None:
        self.real.store(address, access)
        self.imag.store(self._imaginary_at(address), access)

    @property
    def real(self) -> Any:
        return self._parts[0]

    @property
    def imag(self) -> Any:
        return self._parts[1]

    def conjugate(self) -> Any:
        return self.of(self.real, -self.imag)


class c64(Complex, part=f32):
    """A complex number of two f32."""


class c128(Complex, part=f64):
    """A complex number of two f64."""


class pybool(boolean):
    """Python's bool."""

    python_type = bool


class pyint(Int, bits=64, signed=True):
    """Python's int. What would not fit in 64 bits raises OverflowError."""

    python_type = int


class count(pyint, bits=64, signed=True):
    """An int that started within 2**48 and has only taken small steps since, as a length or a
    counter has. It would need years to overflow, so those steps have no check."""

    def apply(self, operation: Callable[..., Ref], *others: Any) -> Any:
        return pyint.resize(self).apply(operation, *others)


class pyfloat(f64):
    """Python's float."""

    python_type = float


class pycomplex(c128, part=pyfloat):
    """Python's complex."""

    python_type = complex


for _weak in (pybool, pyint, count, pyfloat, pycomplex):
    _weak.__name__ = getattr(_weak.python_type, "__name__")

WEAK: tuple[Kind, ...] = (pybool, pyint, pyfloat, pycomplex)
_STRONG: tuple[Kind, ...] = (boolean, i64, f64, c128)
_SIGNED: tuple[Kind, ...] = (i8, i16, i32, i64)
OF_DTYPE: dict[str, Kind] = {
    kind.dtype_name(): kind for kind in (boolean, *_SIGNED, u8, u16, u32, u64, f32, f64, c64, c128)
}


def kind_of_number(value: Any) -> Kind | None:
    """The kind of a number of gate, Python or NumPy."""
    if isinstance(value, Value):
        return type(value) if isinstance(value, Number) else None
    if isinstance(value, int):
        return pybool if isinstance(value, bool) else count if abs(value) < LONGEST_AXIS else pyint
    if getattr(value, "shape", None) == () and not isinstance(value, type):
        return OF_DTYPE.get(getattr(value, "dtype").str[1:])
    if isinstance(value, float | complex):
        return pyfloat if isinstance(value, float) else pycomplex
    return None


def strong(kind: Kind) -> Kind:
    """The type that NumPy gives to one of Python's numbers by itself."""
    return _STRONG[kind.sort] if kind.python_type else kind


def float_for(kind: Kind) -> Kind:
    """The narrowest float that NumPy trusts with a kind's values, or with their parts."""
    if kind.sort == COMPLEX:
        return strong(kind.part)
    return f32 if kind.bits <= (32 if kind.sort == REAL else 16) else f64


@functools.cache
def promote(a: Kind, b: Kind) -> Kind:
    """The kind in which an operator works on two others."""
    low, high = sorted((a, b), key=operator.attrgetter("sort", "bits"))
    if a.python_type and b.python_type:
        return WEAK[high.sort]
    if a.python_type or b.python_type:
        weak, other = (a, b) if a.python_type else (b, a)
        if weak.sort <= other.sort:
            return other
        return c64 if (weak.sort, other) == (COMPLEX, f32) else strong(weak)
    if high.sort >= REAL:
        is_single = float_for(a) is float_for(b) is f32
        return (f32, f64, c64, c128)[2 * (high.sort == COMPLEX) + (not is_single)]
    lowest, highest = min(a.lowest, b.lowest), max(a.highest, b.highest)
    holders = (own for own in (high, *_SIGNED) if own.lowest <= lowest and own.highest >= highest)
    return next(holders, f64)
