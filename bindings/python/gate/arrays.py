"""Arrays of any rank and strides, their views, and records."""

from __future__ import annotations

import functools
import math
import operator
import struct
import sys
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, NoReturn, Self

from . import capi, forms, indices, runtime, trace
from .forms import Form, Kind
from .kinds import is_run_time, kind_of, unify
from .places import Address, ConstPointer, Owner, Pointer, pointer_to
from .scalars import INTEGER, OF_DTYPE, count, i64, kind_of_number, pyint, u64
from .trace import Ref
from .values import Compound, Operand


@functools.cache
def numpy() -> Any:
    """NumPy, which is imported only for a function that needs it."""
    import numpy

    core = sys.modules.get("numpy._core._multiarray_umath")
    capi.Code._use_numpy((core or sys.modules["numpy.core._multiarray_umath"])._ARRAY_API)
    return numpy


def is_ndarray(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("numpy"), "ndarray", ()))


def is_number(element: Kind) -> bool:
    return isinstance(element, type)


def element_of(dtype: Any) -> Kind:
    """A kind of number, or for records the dtype itself."""
    if dtype.names is not None and not dtype.hasobject:
        return dtype
    if not dtype.isnative or dtype.str[1:] not in OF_DTYPE:
        trace.refuse(f"arrays of {dtype} cannot be compiled: convert with astype")
    return OF_DTYPE[dtype.str[1:]]


def dtype_of(element: Kind) -> Any:
    return numpy().dtype(element.dtype_name()) if is_number(element) else element


def size_of(element: Kind) -> int:
    return int((element.bits + 7) // 8 if is_number(element) else element.itemsize)


@functools.cache
def _array_kind(element: tuple[bool, Kind], ndim: int, is_unit: bool, is_writable: bool,
                is_numpy: bool) -> Kind:
    name = f"{getattr(element[1], '__name__', 'record')}[{', '.join(':' * ndim)}]"
    return type(name, (Array,), {
        "element": element[1], "ndim": ndim, "is_unit": is_unit, "is_writable": is_writable,
        "is_numpy": is_numpy, "layout": (Address, Owner, *[count] * ndim, *[i64] * ndim),
    })


def array_kind(element: Kind, ndim: int, is_unit: bool = True, is_writable: bool = True,
               is_numpy: bool = True) -> Kind:
    # The flag keeps a dtype from being compared with a class, which it would try to convert.
    return _array_kind((is_number(element), element), ndim, is_unit, is_writable, is_numpy)


def kind_of_array(array: Any) -> Kind:
    """The kind of a NumPy array or of a memoryview, as arrays.c tells them apart."""
    is_unit = not array.ndim or array.shape[-1] < 2 or array.strides[-1] == array.itemsize
    if not isinstance(array, memoryview):
        return array_kind(element_of(array.dtype), array.ndim, is_unit, array.flags.writeable)
    code = array.format.lstrip("@=<")
    sort = next((sort for sort, codes in {"b": "?", "i": "bhilqn", "u": "BHILQN", "f": "fd"}.items()
                 if len(code) == 1 and code in codes), None)
    if not sort or array.suboffsets:
        raise TypeError(f"a buffer of the format {array.format!r} needs numpy.asarray")
    element = OF_DTYPE[f"{sort}{struct.calcsize(array.format)}"]
    return array_kind(element, array.ndim, is_unit, not array.readonly, is_numpy=False)


def _by_numpy(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *operands: trace.operations["numpy"](function, *operands)


def _in_place(function: Callable[..., Any]) -> Callable[..., Any]:
    def operate(array: Array, other: Any) -> Array:
        if array._may_write():
            trace.operations["numpy.effect"](function, array, other)
        return array

    return operate


class Array(Compound, Operand):
    """A NumPy array or another buffer. What is not compiled here, NumPy does at run time."""

    element: ClassVar[Kind]
    ndim: ClassVar[int]
    is_unit: ClassVar[bool]  # the items along the last axis are neighbours
    is_writable: ClassVar[bool]
    is_numpy: ClassVar[bool]  # the items of other buffers are Python's own numbers

    @classmethod
    def contiguous(cls, address: Ref, owner: Any, shape: list[Any]) -> Self:
        strides = [i64.cast(size_of(cls.element))]
        for length in shape[:0:-1]:
            strides.insert(0, strides[0] * i64.cast(length))
        return cls.of(Address.from_ref(address), owner, *shape, *strides[:cls.ndim])

    @classmethod
    def form(cls) -> Form:
        return cls.form_for("a", numpy().ndarray, dtype_of(cls.element), forms.ANY_LAYOUT)

    @classmethod
    def form_for(cls, code: str, python_type: type, detail: Any, flags: int = 0) -> Form:
        flags |= forms.WRITABLE * cls.is_writable | forms.UNIT_STRIDE * cls.is_unit
        return forms.form(code, python_type, detail, size=size_of(cls.element), flags=flags,
                          rank=cls.ndim)

    @classmethod
    def unify(cls, other: Kind) -> Kind | None:
        if not (isinstance(other, type) and issubclass(other, Array)
                and array_kind(other.element, other.ndim) is array_kind(cls.element, cls.ndim)):
            return None
        return array_kind(cls.element, cls.ndim, cls.is_unit and other.is_unit,
                          cls.is_writable and other.is_writable, cls.is_numpy or other.is_numpy)

    @classmethod
    def cast(cls, value: Any) -> Self:
        return cls.of(*value._parts) if cls.unify(type(value)) is cls else super().cast(value)

    @property
    def shape(self) -> tuple[Any, ...]:
        return self._parts[2:2 + self.ndim]

    @property
    def _strides(self) -> tuple[Any, ...]:
        strides = self._parts[2 + self.ndim:]
        return (*strides[:-1], i64.cast(self.itemsize)) if self.is_unit and strides else strides

    @property
    def strides(self) -> tuple[Any, ...]:
        return tuple(map(pyint.cast, self._parts[2 + self.ndim:]))

    @property
    def size(self) -> Any:
        return self.shape[0] if self.ndim == 1 else pyint.cast(math.prod(map(i64.cast, self.shape)))

    @property
    def itemsize(self) -> int:
        return size_of(self.element)

    @property
    def dtype(self) -> Any:
        return dtype_of(self.element)

    @property
    def T(self) -> Any:
        axes = [*zip(self.shape, self._strides)][::-1]
        return self._view(self._parts[0].ref, self.element, axes) if self.ndim > 1 else self

    @property
    def flat(self) -> Any:
        return trace.operations["flat"](self)

    def copy(self) -> Any:
        return trace.operations["copy"](self)

    def fill(self, value: Any) -> None:
        self[...] = value

    def as_pointer(self, kind: Kind) -> Any:
        if self.ndim != 1 or not self.is_unit:
            raise TypeError(f"only a contiguous array of one axis can be a {kind.__name__}")
        family = pointer_to(Pointer if self.is_writable else ConstPointer, self.element)
        return kind.coerce(getattr(family, "of")(*self._parts[:2], 0, self.size, self.size))

    def _view(self, address: Ref, element: Kind, axes: list[tuple[Any, Any]]) -> Any:
        is_unit = not axes or trace.current().constant_in(axes[-1][1].ref) == size_of(element)
        kind = array_kind(element, len(axes), is_unit, self.is_writable, self.is_numpy)
        return kind.of(Address.from_ref(address), self._parts[1], *[axis[0] for axis in axes],
                       *[axis[1] for axis in axes])

    def _field(self, name: str) -> Any:
        if name not in (getattr(self.element, "names", None) or ()):
            raise ValueError(f"no field of name {name}")
        dtype, offset = self.element.fields[name][:2]
        axes, stride = [*zip(self.shape, self._strides)], dtype.itemsize
        for length in dtype.shape:
            stride //= length or 1
            axes.append((count.cast(length), i64.cast(stride)))
        address = capi.offset(trace.circuit(), self._parts[0].ref, i64.operand(offset))
        return self._view(address, element_of(dtype.base), axes)

    def _one_for_each_axis(self, key: Any) -> list[Any]:
        parts = list(key) if isinstance(key, tuple) else [key]
        given = sum(part is not None and part is not ... for part in parts)
        if given > self.ndim:
            raise IndexError(f"too many indices: the array has {self.ndim} axes, and got {given}")
        gap = next((at for at, part in enumerate(parts) if part is ...), len(parts))
        return parts[:gap] + [slice(None)] * (self.ndim - given) + parts[gap + 1:]

    def select(self, key: Any, is_checked: bool = True) -> Any:
        """The view that a key leads to, even if that has no axes."""
        if isinstance(key, str):
            return self._field(key)
        c, address, axes = trace.circuit(), self._parts[0].ref, []
        parts = self._one_for_each_axis(key)
        is_item = not any(part is None or isinstance(part, slice) for part in parts)
        old = enumerate(zip(self.shape, self._strides))
        for part in parts:
            if part is None:
                axes.append((count.cast(1), i64.cast(0)))
                continue
            axis, (length, stride) = next(old)
            if isinstance(part, slice):
                place, length, step = indices.span(part, length)
                axes.append((length, stride * step))
            elif is_checked:
                message = f"index {{}} is out of bounds for axis {axis} with size {{}}"
                place = indices.position(part, length, message)
            else:
                place = i64.operand(part)
            offset = capi.apply(c, capi.OP_MUL, capi.FLAG_NSW * is_item, [place, stride.ref])
            address = capi.apply(c, capi.OP_OFFSET, capi.FLAG_INBOUNDS * is_item, [address, offset])
        return self._view(address, self.element, axes)

    def item_or_self(self) -> Any:
        if self.ndim:
            return self
        if not is_number(self.element):
            return _record_kind(kind_of(self)).of(*self._parts)
        item = self.element.load(self._parts[0].ref, trace.current().unit.items)
        return item if self.is_numpy or self.element is u64 else item.item()

    def _may_write(self) -> bool:
        if not self.is_writable:
            runtime.fail(ValueError, lambda: ValueError("assignment destination is read-only"))
            trace.current().open_dead_block()
        return self.is_writable

    def as_item(self, value: Any) -> Any:
        """A number as NumPy stores it: only from its own integers to unsigned ones does it wrap."""
        wraps = self.is_numpy and self.element.sort == INTEGER and not self.element.signed
        if kind_of(value).sort == self.element.sort == INTEGER and not wraps:
            return self.element.coerce(value)
        return self.element.cast(value)

    def _assign(self, value: Any) -> None:
        if is_number(self.element) and kind_of_number(value):
            trace.operations["fill"](self, self.as_item(value))
        elif isinstance(value, Record) and not self.ndim and value._array().dtype == self.element:
            now = trace.current()
            capi.memmove(now.circuit, self._parts[0].ref, value._parts[0].ref,
                         now.word(self.itemsize), now.unit.items, now.unit.items)
        elif isinstance(value, tuple) and not self.ndim and not is_number(self.element):
            for name, item in zip(self.element.names, value, strict=True):
                self._field(name)._assign(item)
        else:
            trace.operations["numpy.effect"](operator.setitem, self[None], ..., value)

    def __getitem__(self, key: Any) -> Any:
        if _is_advanced(key):
            return trace.operations["numpy"](operator.getitem, self, key)
        return self.select(key).item_or_self()

    def __setitem__(self, key: Any, value: Any) -> None:
        if not self._may_write():
            return
        if _is_advanced(key):
            trace.operations["numpy.effect"](operator.setitem, self, key, value)
        else:
            self.select(key)._assign(value)

    def __getattr__(self, name: str) -> Any:
        if name in (getattr(self.element, "names", None) or ()):
            return self[name]
        if name.startswith("_") or not hasattr(numpy().ndarray, name):
            raise AttributeError(f"an array has no attribute {name!r}")
        member = getattr(numpy().ndarray, name)
        if callable(member):
            return functools.partial(trace.operations["numpy"], member, self)
        return trace.operations["numpy"](operator.attrgetter(name), self)

    def __len__(self) -> NoReturn:
        trace.refuse("an array's length is not known until its circuit runs: use its shape[0]")

    def __iter__(self) -> Iterator[Any]:
        trace.refuse("an array's length is not known until its circuit runs: use a `for` "
                     "statement, or index each item")

    __matmul__ = _by_numpy(operator.matmul)
    __rmatmul__ = _by_numpy(lambda a, b: b @ a)
    __iadd__, __isub__, __imul__ = map(_in_place, (operator.iadd, operator.isub, operator.imul))
    __itruediv__, __ifloordiv__ = _in_place(operator.itruediv), _in_place(operator.ifloordiv)
    __imod__, __ipow__ = _in_place(operator.imod), _in_place(operator.ipow)
    __imatmul__ = _in_place(operator.imatmul)
    __ilshift__, __irshift__ = _in_place(operator.ilshift), _in_place(operator.irshift)
    __iand__, __ior__, __ixor__ = map(_in_place, (operator.iand, operator.ior, operator.ixor))


def _is_advanced(key: Any) -> bool:
    return any(isinstance(part, Array | list) or is_ndarray(part)
               for part in (key if isinstance(key, tuple) else [key]))


@functools.cache
def _record_kind(array: Kind) -> Kind:
    return type("record", (Record,), {"array": array, "layout": array.layout})


class Record(Compound):
    """A view of one item of a record array. Its fields are both its keys and its attributes."""

    array: ClassVar[Kind]

    @classmethod
    def form(cls) -> Form:
        form: Form = cls.array.form()
        return form

    def _array(self) -> Any:
        return type(self).array.of(*self._parts)

    def _name(self, key: Any) -> str:
        if is_run_time(key):
            trace.refuse("a field is chosen while building: use its name")
        return key if isinstance(key, str) else str(type(self).array.element.names[key])

    def __getitem__(self, key: Any) -> Any:
        return self._array()[self._name(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        self._array()[self._name(key)] = value

    def __getattribute__(self, name: str) -> Any:
        if name[0] != "_" and name in type(self).array.element.names:
            return self[name]
        return object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "_parts":
            object.__setattr__(self, name, value)
        else:
            self[name] = value


def constant_array(items: Any) -> Any:
    """A copy that is part of the code, of a NumPy array, a buffer, or a sequence of numbers."""
    if isinstance(items, list | tuple):
        kind = functools.reduce(unify, set(map(kind_of, items)))
        if not is_number(kind):
            trace.refuse("these integers do not fit in 64 bits, so no array can hold them")
        if kind.python_type not in (bool, int, float):
            return constant_array(numpy().array(items, dtype_of(kind)))
        code = "?qd"[kind.sort]
        items = memoryview(struct.pack(f"{len(items)}{code}", *items)).cast(code)
    elif not is_ndarray(items):
        items = memoryview(items)
    now, model = trace.current(), kind_of_array(items)
    kind = array_kind(model.element, model.ndim, is_writable=False, is_numpy=model.is_numpy)
    address = capi.address(now.circuit, now.unit.constant(items.tobytes()))
    return kind.contiguous(address, 0, list(items.shape))
