"""Values of a circuit. Each type is a class, so it serves as an annotation and as a conversion."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, NoReturn, Self, TypeVar

from . import capi, trace
from .forms import Form, Kind
from .trace import Ref, operations

V = TypeVar("V", bound="Value")

_NOT_KNOWN = "a value is not known until its circuit runs"


def _refuse_use(use: str, advice: str, without_source: str) -> NoReturn:
    now = trace.active()
    if now and not now.frame:
        trace.refuse(f"{_NOT_KNOWN}, and Python's own statements are compiled only where Python "
                     f"has a plain function's source: move it to a file, or use {without_source}")
    trace.refuse(f"{_NOT_KNOWN}, but {use} here: {advice}")


class Value:
    """A gate with a type. `ref` is its handle for gate.capi.

    Calling a type makes a constant from a Python number, or converts another value as NumPy would.
    """

    bits: ClassVar[int]
    flags: ClassVar[int] = 0  # as a parameter or result
    buffer_element: ClassVar[str] = ""  # as Compiled.expect_buffer names it
    is_owner: ClassVar[bool] = False

    _ref: Ref
    _scope: trace.Scope
    stamp: int  # promises.py explains these
    origin: tuple[Any, ...] | None = None
    below: Value | None = None  # what it is less than, if it is known not to be negative

    def __new__(cls, value: Any) -> Self:
        return cls.cast(value)

    @property
    def ref(self) -> capi.gate_ref:
        """The gate's handle for gate.capi."""
        if self._scope.has_ended:
            raise RuntimeError("a value that was made in a `with` block is used after it, where "
                               "it would hold however the block ran: keep it in a gate.Var")
        now = trace.active()
        ref: capi.gate_ref = (now.capture(self) if now and now.capture
                              and now is not self._scope.trace else self._ref)
        return ref

    @classmethod
    def from_ref(cls, ref: capi.gate_ref) -> Self:
        """Wraps a gate of this type that was made through gate.capi."""
        now = trace.active() or trace.peek()
        value = object.__new__(cls)
        value._ref, value._scope, value.stamp = ref, now.scope, now.stamp
        return value

    @classmethod
    def derive(cls, ref: Ref, operation: object, *operands: Value) -> Self:
        """Wraps a pure gate, which changes only when its operands do."""
        value = cls.from_ref(ref)
        value.stamp = max([operand.stamp for operand in operands], default=0)
        if operation and cls.bits == 64:
            value.origin = (operation, *operands)
        return value

    @classmethod
    def type_in(cls, module: capi.gate_module) -> capi.gate_type:
        """The type's handle for gate.capi."""
        raise TypeError(f"{cls.__name__} is a family of types, not a type")

    @classmethod
    def _type(cls) -> capi.gate_type:
        return cls.type_in(trace.current().module)

    @classmethod
    def cast(cls, value: Any) -> Self:
        """What calling the type gives."""
        if type(value) is not cls:
            raise TypeError(f"cannot convert {describe(value)} to {cls.__name__}")
        return value

    @classmethod
    def coerce(cls, value: Any) -> Self:
        """The conversion of an argument, a result or a variable, which drops no part."""
        return cls.cast(value)

    @classmethod
    def operand(cls, value: Any) -> capi.gate_ref:
        """The gate of a value or a constant, as this type."""
        return cls.coerce(value).ref

    @classmethod
    def unify(cls, other: Kind) -> Kind | None:
        """The kind that holds the values of this one and of a different one."""
        return None

    @classmethod
    def leaves(cls) -> tuple[Kind, ...]:
        return (cls,)

    @classmethod
    def split(cls, value: Any) -> list[Ref]:
        return [cls.operand(value)]

    @classmethod
    def join(cls, refs: Iterator[Ref]) -> Self:
        return cls.from_ref(next(refs))

    @classmethod
    def form(cls) -> Form:
        raise TypeError(f"{cls.__name__} is a family of types, not a type")

    @classmethod
    def load(cls, address: Ref, access: capi.gate_access) -> Self:
        now = trace.current()
        return cls.from_ref(capi.load_at(now.circuit, cls._type(), address, now.word(0), access))

    def store(self, address: Ref, access: capi.gate_access) -> None:
        now = trace.current()
        capi.store_at(now.circuit, address, now.word(0), self.ref, access)

    def apply(self, operation: Callable[..., Ref], *others: Self | float) -> Self:
        """Any operation of gate.capi whose operands and result have this type.

        For instance `x.apply(capi.popcnt)` or `x.apply(capi.rotl, 7)`.
        """
        return self.from_ref(operation(trace.circuit(), self.ref, *map(self.operand, others)))

    def __bool__(self) -> NoReturn:
        _refuse_use("Python needs its truth", "use an `if` statement or gate.select",
                    "gate.if_, gate.while_ or gate.select, and & | ~ in place of and, or, not")

    def __index__(self) -> NoReturn:
        _refuse_use("Python needs it as an integer", "use an array in place of a list",
                    "gate.for_ in place of range, and an array in place of a list")

    def __float__(self) -> NoReturn:
        _refuse_use("Python needs it as a float", "call such a function through @gate.host",
                    "gate.f64 in place of float, and NumPy in place of the math module")

    def __hash__(self) -> NoReturn:
        trace.refuse(f"{_NOT_KNOWN}, so it is no key of a dict or set: index an array with it")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._ref}>"

    def __str__(self) -> str:
        if (now := trace.active()) and not now.unit.plan.is_staged:
            trace.refuse(f"{_NOT_KNOWN}, so it has no text here: use an f-string")
        return repr(self)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **keywords: Any) -> Any:
        function = ufunc if method == "__call__" else getattr(ufunc, method)
        return operations["numpy"](function, *inputs, **keywords)

    def __array_function__(self, function: Any, types: Any, arguments: Any, keywords: Any) -> Any:
        return operations["numpy"](function, *arguments, **keywords)


class Compound(Value):
    """A value of several scalars."""

    layout: ClassVar[tuple[Kind, ...]]
    _parts: tuple[Any, ...]

    @classmethod
    def of(cls, *parts: Any) -> Self:
        value = object.__new__(cls)
        pairs = zip(cls.layout, parts, strict=True)
        value._parts = tuple([kind.coerce(part) for kind, part in pairs])
        return value

    @property
    def ref(self) -> capi.gate_ref:
        raise TypeError(f"{type(self).__name__} is no single gate")

    @classmethod
    def leaves(cls) -> tuple[Kind, ...]:
        return cls.layout

    @classmethod
    def split(cls, value: Any) -> list[Ref]:
        return [part.ref for part in cls.coerce(value)._parts]

    @classmethod
    def join(cls, refs: Iterator[Ref]) -> Self:
        return cls.of(*[kind.join(refs) for kind in cls.layout])

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def _forward(name: str) -> Callable[..., Any]:
    return lambda self, *others: operations["operator"](name, self, *others)


def _reflected(name: str) -> Callable[..., Any]:
    return lambda self, other: operations["operator"](name, other, self)


class Operand(Value):
    """What has Python's operators."""

    __add__, __radd__ = _forward("add"), _reflected("add")
    __sub__, __rsub__ = _forward("sub"), _reflected("sub")
    __mul__, __rmul__ = _forward("mul"), _reflected("mul")
    __truediv__, __rtruediv__ = _forward("truediv"), _reflected("truediv")
    __floordiv__, __rfloordiv__ = _forward("floordiv"), _reflected("floordiv")
    __mod__, __rmod__ = _forward("mod"), _reflected("mod")
    __pow__, __rpow__ = _forward("pow"), _reflected("pow")
    __lshift__, __rlshift__ = _forward("lshift"), _reflected("lshift")
    __rshift__, __rrshift__ = _forward("rshift"), _reflected("rshift")
    __and__, __rand__ = _forward("and_"), _reflected("and_")
    __or__, __ror__ = _forward("or_"), _reflected("or_")
    __xor__, __rxor__ = _forward("xor"), _reflected("xor")
    __neg__, __pos__ = _forward("neg"), _forward("pos")
    __abs__, __invert__ = _forward("abs"), _forward("invert")
    __lt__, __le__, __gt__, __ge__ = map(_forward, ("lt", "le", "gt", "ge"))
    __eq__, __ne__ = _forward("eq"), _forward("ne")
    __hash__ = Value.__hash__


def describe(value: Any) -> str:
    return "None" if value is None else type(value).__name__


def require(value: V, family: type[Value]) -> V:
    if not issubclass(type(value), family):
        hint = "" if isinstance(value, Value) else ": give a Python number a type, as in i64(0)"
        raise TypeError(f"expected a gate.{family.__name__}, got {describe(value)}{hint}")
    return value
