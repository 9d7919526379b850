"""New arrays. runtime.release frees them, unless they have gone to Python."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import capi, indices, runtime, trace
from .arrays import Array, array_kind, element_of, numpy, size_of
from .forms import Kind
from .kinds import kind_of
from .loops import fold
from .places import Address, Owner
from .scalars import LONGEST_AXIS, count, i64, kind_of_number, strong
from .sequences import Sequence


def _allocate(shape: Any, element: Kind, is_zeroed: bool) -> Any:
    now = runtime.require_host("a new array")
    c, sizes = now.circuit, shape if isinstance(shape, tuple | list) else [shape]
    lengths = [i64.cast(indices.as_python_int(length)) for length in sizes]
    size, too_large = i64.operand(size_of(element)), i64.cast(0) != 0
    for length in lengths:
        runtime.check((length >= 0).ref, ValueError, "negative dimensions are not allowed")
        product = capi.umul_overflow(c, size, length.ref)
        size = capi.extract_at(c, product, 0)
        too_large |= too_large.from_ref(capi.extract_at(c, product, 1)) | (length >= LONGEST_AXIS)
    size = capi.select(c, too_large.ref, now.word(i64.highest), size)
    items = runtime.call("allocate", now.context, size, capi.int(c, now.unit.bit, is_zeroed))
    runtime.set_field("newest", items)
    with runtime.unless(capi.ne(c, items, Address.operand(0))):
        runtime.fail(MemoryError, lambda *shape: MemoryError(f"no memory for the shape {shape}"),
                     *lengths)
    now.allocations += 1
    owner = Owner.cast(Address.from_ref(items)) + capi.runtime["owner_is_block"]
    return array_kind(element, len(lengths)).contiguous(items, owner, [*map(count.resize, lengths)])


@trace.implements("fill")
def fill(array: Array, item: Any) -> None:
    if array.ndim:
        fold(Sequence(array.shape[0], lambda k: array.select(k, is_checked=False)),
             lambda _, row: fill(row, item), is_innermost=array.ndim == 1)
    else:
        item.store(array._parts[0].ref, trace.current().unit.items)


def _copy_items(to: Array, source: Array) -> None:
    if to.ndim:
        fold(Sequence(to.shape[0], lambda k: [array.select(k, False) for array in (to, source)]),
             lambda _, rows: _copy_items(*rows), is_innermost=to.ndim == 1)
    else:
        to[()] = source[()]


@trace.implements("copy")
def _copy(array: Array) -> Any:
    _copy_items(result := _allocate(array.shape, array.element, False), array)
    return result


def _element(dtype: Any, otherwise: Kind) -> Kind:
    return otherwise if dtype is None else element_of(numpy().dtype(dtype))


def _full(shape: Any, fill_value: Any, dtype: Any = None) -> Any:
    if not kind_of_number(fill_value):
        return NotImplemented
    array = _allocate(shape, _element(dtype, strong(kind_of(fill_value))), False)
    array[...] = fill_value
    return array


def _empty(shape: Any, dtype: Any = None, *, is_zeroed: bool = False) -> Any:
    return _allocate(shape, element_of(numpy().dtype(dtype)), is_zeroed)


def _zeros(shape: Any, dtype: Any = None) -> Any:
    return _empty(shape, dtype, is_zeroed=True)


def _ones(shape: Any, dtype: Any = None) -> Any:
    return _full(shape, 1, numpy().dtype(dtype))


def _like(make: Callable[..., Any], values: int = 0) -> Callable[..., Any]:
    def make_like(model: Any, *rest: Any, dtype: Any = None, shape: Any = None) -> Any:
        if not hasattr(model, "shape"):
            return NotImplemented
        dtype = next((given for given in (*rest[values:], dtype) if given is not None), model.dtype)
        return make(model.shape if shape is None else shape, *rest[:values], dtype)

    return make_like


CREATORS: dict[str, Callable[..., Any]] = {
    "empty": _empty, "zeros": _zeros, "ones": _ones, "full": _full, "empty_like": _like(_empty),
    "zeros_like": _like(_zeros), "ones_like": _like(_ones), "full_like": _like(_full, 1),
}
