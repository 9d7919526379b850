"""Where a circuit keeps values: behind pointers, and in variables."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NoReturn, Self

from . import capi, forms, promises, runtime, trace
from .floats import choose
from .forms import Form, Kind
from .indices import as_index
from .kinds import Slot
from .scalars import Int, boolean, count, i64, pyint
from .trace import Ref
from .values import Compound, V, Value, require

# The items on either side of a pointer whose buffer is not known.
_BOUNDLESS = 2**59


@functools.cache
def pointer_to(family: type, element: type) -> type:
    return type(f"{family.__name__}[{element.__name__}]", (family,), {"element": element})


class Owner(Int, bits=64, signed=False):
    """What keeps the items of an array alive, as arrays.h says."""

    is_owner = True


class Reference(Value, Generic[V]):
    """What the kinds of pointers share."""

    bits = 64
    element: type[V]
    is_writable: ClassVar[bool] = True

    if not TYPE_CHECKING:

        def __class_getitem__(cls, element):
            if isinstance(element, type) and issubclass(element, Value):
                return pointer_to(cls, element)
            return super().__class_getitem__(element)

    @classmethod
    def type_in(cls, module: capi.gate_module) -> capi.gate_type:
        return capi.type_ptr(module)

    @classmethod
    def item_size(cls) -> int:
        bits: int = getattr(cls, "element", boolean).bits
        return 1 << ((bits - 1) // 8).bit_length()

    @classmethod
    def _form(cls, code: str, flags: int) -> Form:
        element = getattr(cls, "element", Value).buffer_element
        flags |= forms.WRITABLE * cls.is_writable
        return forms.form(code, detail=ord(element or "\0"), size=cls.item_size(), flags=flags)

    @classmethod
    def _address_in(cls, value: Any) -> Ref:
        if isinstance(value, Reference):
            if cls.is_writable and not value.is_writable:
                raise TypeError(f"a {type(value).__name__} may be read-only, so it cannot become "
                                f"a {cls.__name__}")
            return value.ref
        if isinstance(value, Int):
            return capi.inttoptr(trace.circuit(), value.ref, cls._type())
        if isinstance(value, Value):
            raise TypeError(f"cannot convert {type(value).__name__} to {cls.__name__}")
        return capi.int(trace.circuit(), cls._type(), value)

    @classmethod
    def coerce(cls, value: Any) -> Self:
        if hasattr(type(value), "as_pointer"):
            return value.as_pointer(cls)  # type: ignore[no-any-return]
        element = getattr(cls, "element", None)
        is_alike = element in (None, getattr(value, "element", None))
        if isinstance(value, Value) and not (isinstance(value, Reference) and is_alike):
            raise TypeError(f"expected {cls.__name__}, got {type(value).__name__}: "
                            f"convert it with {cls.__name__}(...)")
        return cls.cast(value)

    def _at(self, steps: Any) -> Ref:
        return capi.element(trace.circuit(), self.element._type(), self.ref, [steps.ref], 0)

    def _item(self, index: Any) -> Ref:
        return self._at(as_index(index))

    def __getitem__(self, index: Int | int) -> V:
        return self.element.load(self._item(index), capi.access_plain(trace.current().module))

    def _store(self, index: Int | int, value: V | float) -> None:
        item = self.element.coerce(value)
        item.store(self._item(index), capi.access_plain(trace.current().module))

    def __eq__(self, other: Self | int) -> boolean:  # type: ignore[override]
        address = other.ref if isinstance(other, Reference) else Address.operand(other)
        return boolean.from_ref(capi.eq(trace.circuit(), self.ref, address))

    def __ne__(self, other: Self | int) -> Any:  # type: ignore[override]
        return ~(self == other)

    __iter__ = None  # or Python would index it for ever


class Address(Reference[V]):
    """A raw pointer. As in C, nothing checks `p[i]`, and `p[-1]` lies before it.

    As a parameter it takes an integer, None, a compiled function or a writable buffer.
    """

    @classmethod
    def cast(cls, value: Any) -> Self:
        return value if type(value) is cls else cls.from_ref(cls._address_in(value))

    @classmethod
    def form(cls) -> Form:
        return cls._form("r", forms.BORROWS)

    def __add__(self, index: Int | int) -> Self:
        return self.from_ref(self._at(as_index(index)))

    __setitem__ = Reference._store


class ConstPointer(Compound, Reference[V]):
    """A place in a buffer, from which `p[i]` loads. An index outside the buffer raises.

    As a parameter it takes any contiguous buffer of its element, uncopied, and a negative index
    counts from the end. `p + i` is a place further on, from which a negative index counts back.
    """

    is_writable = False
    # The address, its owner, the items before it, those in all, and what a negative index gains.
    layout = (Address, Owner, i64, i64, i64)

    @property
    def ref(self) -> capi.gate_ref:
        address: Address[V] = self._parts[0]
        return address.ref

    @classmethod
    def from_ref(cls, ref: capi.gate_ref) -> Self:
        return cls.of(Address.from_ref(ref), 0, _BOUNDLESS, 2 * _BOUNDLESS, 0)

    @classmethod
    def form(cls) -> Form:
        return cls._form("p", 0)

    @classmethod
    def cast(cls, value: Any) -> Self:
        address = cls._address_in(value)
        if not isinstance(value, ConstPointer):
            return cls.from_ref(address)
        old, new = value.item_size(), cls.item_size()
        if old == new:
            return cls.of(*value._parts)
        _, owner, before, length, wrap = value._parts
        behind, ahead = before * old // new, (length - before) * old // new
        return cls.of(value._parts[0], owner, behind, behind + ahead, wrap * old // new)

    @classmethod
    def unify(cls, other: Kind) -> Kind | None:
        element = getattr(cls, "element")
        is_alike = isinstance(other, type) and issubclass(other, ConstPointer)
        return pointer_to(ConstPointer, element) if is_alike and other.element is element else None

    def __add__(self, index: Int | int) -> Self:
        steps = as_index(index)
        _, owner, before, length, _ = self._parts
        return self.of(Address.from_ref(self._at(steps)), owner, before + steps, length, 0)

    def _item(self, index: Any) -> Ref:
        now, steps = trace.current(), as_index(index)
        _, _, before, length, wrap = self._parts
        if not now.context:
            return self._at(steps)
        if not (promises.is_index(before + steps, length) and promises.is_index(steps, i64(2**62))):
            given, steps = steps, choose(steps < 0, steps + wrap, steps)
            runtime.check(capi.ult(now.circuit, (before + steps).ref, length.ref), IndexError,
                          "index {} is out of bounds for a buffer of {} items", given, length)
        return self._at(steps)


class Pointer(ConstPointer[V]):
    """A ConstPointer to which `p[i] = value` also stores. Its buffers must be writable."""

    is_writable = True
    __setitem__ = Reference._store


class Var(Generic[V]):
    """A variable of the circuit, whose `value` may be set inside if_, while_ and for_.

    Assigning to a Python name inside such a block does not wait for the circuit to run.
    """

    __slots__ = ("_slot",)
    _advice = ": use its `.value`"

    def __init__(self, value: V, name: str | None = None) -> None:
        kind = type(require(value, Value))
        self._slot = Slot(pyint if kind is count else kind, value, name)
        if any(leaf.is_owner for leaf in kind.leaves()):
            trace.current().variables.append(self._slot)

    @property
    def value(self) -> V:
        """The value at this point of the circuit."""
        value: V = self._slot.get()
        return value

    @value.setter
    def value(self, value: V) -> None:
        self._slot.set(value)

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError(f"a Var is not a value{self._advice}")

    # Python's own answers to the first three would be taken for the circuit's.
    __eq__ = __ne__ = __bool__ = __index__ = __float__ = _refuse
    __hash__ = object.__hash__
