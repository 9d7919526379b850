"""What a loop can go through at run time: ranges, arrays, and what Python makes of those."""

from __future__ import annotations

import array
import functools
import math
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from . import capi, floats, indices, integers, runtime, trace
from .arrays import Array, constant_array, is_ndarray
from .kinds import Conflict, Staged, is_run_time, kind_of, unify
from .scalars import count, i64, kind_of_number, pybool, pyint
from .values import Value, describe

TABLES = (list, tuple, bytes, bytearray, array.array)


class Sequence(Staged):
    """`item(k)` is for each k below the length. Either may be known."""

    def __init__(self, length: Any, item: Callable[[Any], Any], is_parallel: bool = False) -> None:
        self.length, self.item, self.is_parallel = length, item, is_parallel

    def __iter__(self) -> Iterator[Any]:
        if isinstance(self.length, Value):
            trace.refuse("this length is not known until its circuit runs: use a `for` statement, "
                         "in a function whose source Python has, or else gate.for_")
        return map(self.item, range(self.length))

    def __getitem__(self, key: Any) -> NoReturn:
        trace.refuse("this can only be gone through with a `for` statement: index an array instead")


def _range_item(start: Any, stop: Any, step: Any, round_: Any) -> Any:
    if not is_run_time((start, step, round_)):
        return start + round_ * step
    is_known_step = not isinstance(step, Value)
    is_small = kind_of_number(start) is count and (kind_of_number(stop) is count
                                                   or is_known_step and abs(step) <= 2)
    if is_known_step and abs(step) == 1:
        item = integers.without_overflow(pyint, capi.add if step > 0 else capi.sub, start, round_)
    else:
        item = integers.wrapping(pyint, capi.add, start,
                                 integers.wrapping(pyint, capi.mul, round_, step))
    item = (count if is_small else pyint).derive(item.ref, "item", item)
    if not is_run_time((start, step)) and start >= 0 and step > 0:
        item.below = stop
    return item


@trace.implements("builtins.range")
def range_(*bounds: Any) -> Sequence:
    if not 1 <= len(bounds) <= 3:
        raise TypeError(f"range expected 1 to 3 arguments, got {len(bounds)}")
    given = [indices.as_python_int(bound) for bound in bounds]
    start, stop, step = (0, given[0], 1) if len(given) == 1 else (*given, 1)[:3]
    if is_run_time(given):
        length = indices.count_steps(i64.cast(start), i64.cast(stop),
                                     indices.nonzero_step(i64.cast(step), "range"))
    else:
        length = len(range(start, stop, step))
    return Sequence(length, functools.partial(_range_item, start, stop, step))


def prange(*bounds: Any) -> Any:
    """A range whose rounds are independent, so that threads may share them.

    A variable may be reduced with +=, -=, *=, &=, |=, ^=, min or max.
    """
    if not trace.active():
        return range(*bounds)
    sequence = range_(*bounds)
    sequence.is_parallel = True
    return sequence


def _as_tuples(item: Any) -> Any:
    return tuple(map(_as_tuples, item)) if type(item) in (list, tuple) else item


def is_numeric(table: Any) -> bool:
    """Whether it can become a constant array."""
    if isinstance(table, list | tuple):
        return bool(table) and all(kind_of_number(item) and not is_run_time(item) for item in table)
    return isinstance(table, TABLES) or is_ndarray(table) and table.ndim > 0


def look_up(table: Any, key: Any) -> Any:
    """Indexes something that is known while building."""
    if not is_run_time(key):
        return table[key]
    if is_numeric(table):
        return constant_array(table)[key]
    items = _as_tuples(tuple(table))
    if not items or not kind_of_number(key):
        trace.refuse(f"this {describe(table)} cannot take such an index at run time: use an array")
    kind = functools.reduce(unify, map(kind_of, items))
    if isinstance(kind, Conflict):
        kind.refuse("the item")
    place = i64.from_ref(indices.position(key, count.cast(len(items)),
                                          "index {} is out of range for {} items"))
    chosen = kind.join(iter(kind.split(items[0])))
    for index, item in enumerate(items[1:], 1):
        chosen = floats.choose(place == index, item, chosen, kind)
    return chosen


def as_sequence(items: Any) -> Sequence:
    if isinstance(items, Sequence):
        return items
    if isinstance(items, range):
        return range_(items.start, items.stop, items.step)
    if isinstance(items, Array) and items.ndim:
        return Sequence(items.shape[0], lambda k: items.select(k, is_checked=False).item_or_self())
    if not isinstance(items, TABLES) and not is_numeric(items):
        trace.refuse(f"a loop at run time cannot go through {describe(items)}: use a range, an "
                     "array or a tuple")
    return Sequence(len(items), functools.partial(look_up, items))


@trace.implements("builtins.enumerate")
def enumerate_(iterable: Any, start: Any = 0) -> Any:
    if isinstance(iterable, list | tuple):
        return [(start + index, item) for index, item in enumerate(iterable)]
    inner = as_sequence(iterable)
    return Sequence(inner.length, lambda k: (start + k, inner.item(k)))


@trace.implements("builtins.reversed")
def reversed_(iterable: Any) -> Any:
    if isinstance(iterable, list | tuple):
        return reversed(iterable)
    inner = as_sequence(iterable)
    last = inner.length - 1

    def item(k: Any) -> Any:
        if not is_run_time((last, k)):
            return inner.item(last - k)
        return inner.item(integers.without_overflow(count, capi.sub, last, k))

    return Sequence(inner.length, item)


@trace.implements("builtins.zip")
def zip_(*iterables: Any, strict: bool = False) -> Any:
    if not any(isinstance(iterable, Array | Sequence) for iterable in iterables):
        return zip(*iterables, strict=strict)
    inner = [as_sequence(iterable) for iterable in iterables]
    lengths = [count.cast(sequence.length) for sequence in inner]
    for length in lengths[1:] if strict else ():
        runtime.check((length == lengths[0]).ref, ValueError, "zip() arguments differ in length")
    shortest = functools.reduce(functools.partial(floats.pure, capi.umin), lengths)
    return Sequence(shortest, lambda k: tuple(sequence.item(k) for sequence in inner))


def positions(shape: tuple[Any, ...]) -> Sequence:
    """What np.ndindex gives."""
    lengths = [indices.as_python_int(length) for length in shape]
    for length in lengths:
        runtime.check(pybool.cast(length >= 0).ref, ValueError, "a length is negative")

    def position(k: Any) -> tuple[Any, ...]:
        places = []
        for length in lengths[:0:-1]:
            k, place = divmod(k, length)
            places.append(place)
        return (k, *places[::-1])[:len(lengths)]

    return Sequence(math.prod(lengths), position)


@trace.implements("flat")
def flat(items: Array) -> Sequence:
    inner = positions(items.shape)
    return Sequence(inner.length, lambda k: items.select(inner.item(k), False).item_or_self())
