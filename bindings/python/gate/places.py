"""Where a circuit keeps values: behind pointers, and in variables."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any, Generic, NoReturn, Self

from . import capi, trace
from .values import Int, V, Value, i64, require


@functools.cache
def _pointer_to(family: type, element: type) -> type:
    return type(f"{family.__name__}[{element.__name__}]", (family,), {"element": element})


class ConstPointer(Value, Generic[V]):
    """An address from which `p[i]` loads. As in C, nothing checks the index.

    As a parameter it takes an address, None, or any contiguous buffer of its element, uncopied.
    """

    bits = 64
    element: type[V]

    if not TYPE_CHECKING:

        def __class_getitem__(cls, element):
            if isinstance(element, type) and issubclass(element, Value):
                return _pointer_to(cls, element)
            return super().__class_getitem__(element)

    @classmethod
    def type_in(cls, module: capi.gate_module) -> capi.gate_type:
        if not hasattr(cls, "element"):
            return super().type_in(module)
        return capi.type_ptr(module)

    @classmethod
    def operand(cls, value: Value | float) -> capi.gate_ref:
        if isinstance(value, Pointer) and value.element is getattr(cls, "element"):
            return value.ref
        return super().operand(value)

    @classmethod
    def _constant(cls, value: Any) -> capi.gate_ref:
        return capi.int(trace.circuit(), cls._type(), value)

    @classmethod
    def _convert(cls, value: Value) -> capi.gate_ref:
        if isinstance(value, Int):
            return capi.inttoptr(trace.circuit(), value.ref, cls._type())
        return value.ref if isinstance(value, ConstPointer) else super()._convert(value)

    def __add__(self, index: Int | int) -> Self:
        if isinstance(index, Value) and not isinstance(index, Int):
            raise TypeError(f"an index is an integer, not {type(index).__name__}")
        steps = [i64(index).ref]
        return self.from_ref(capi.element(trace.circuit(), self.element._type(), self.ref, steps,
                                          0))

    def __getitem__(self, index: Int | int) -> V:
        address = (self + index).ref
        return self.element.from_ref(capi.load(trace.circuit(), self.element._type(), address))

    __iter__ = None  # or Python would index it for ever


class Pointer(ConstPointer[V]):
    """A ConstPointer to which `p[i] = value` also stores. Its buffers must be writable."""

    def __setitem__(self, index: Int | int, value: V | float) -> None:
        capi.store(trace.circuit(), (self + index).ref, self.element.operand(value))


class Var(Generic[V]):
    """A variable of the circuit, whose `value` may be set inside if_, while_ and for_.

    Assigning to a Python name inside such a block does not wait for the circuit to run.
    """

    __slots__ = ("_type", "_var")

    def __init__(self, value: V, name: str | None = None) -> None:
        self._type = type(require(value, Value))
        self._var = capi.var_new(trace.circuit(), name, value.ref)

    @property
    def value(self) -> V:
        """The value at this point of the circuit."""
        return self._type.from_ref(capi.get(trace.circuit(), self._var))

    @value.setter
    def value(self, value: V) -> None:
        capi.set(trace.circuit(), self._var, self._type.operand(value))

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("a Var is not a value: use its `.value`")

    # Python's own answers to the first three would be taken for the circuit's.
    __eq__ = __ne__ = __bool__ = __index__ = __float__ = _refuse
    __hash__ = object.__hash__
