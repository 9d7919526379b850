"""Indices and slices, as Python means them."""

from __future__ import annotations

import operator
from typing import Any

from . import capi, promises, runtime, trace
from .floats import choose
from .operators import maximum, minimum
from .scalars import Int, boolean, count, i64, pyint, u64
from .trace import Ref
from .values import Value, describe

_FAR = 2**62  # beyond any length


def as_index(index: Any) -> Any:
    """An integer as an i64. One that is too large for that stays out of every range."""
    if isinstance(index, Int):
        if index.highest > i64.highest:
            index = minimum(index, _FAR)
        return i64.resize(maximum(index, -_FAR) if index.lowest < i64.lowest else index)
    if isinstance(index, Value | float) or type(index).__name__ in ("bool", "bool_"):
        trace.refuse(f"an index is an integer, not {describe(index)}: use // or int()")
    return i64.cast(max(-_FAR, min(operator.index(index), _FAR)))


def position(index: Any, length: Any, message: str) -> Ref:
    """Where an index leads along an axis. The message takes the index and the length."""
    now = trace.current()
    c, wide = now.circuit, as_index(index)
    from_end = capi.add(c, wide.ref, length.ref)
    if not isinstance(index, Value):
        place = from_end if index < 0 else wide.ref
        promises.check(capi.ult(c, place, length.ref), IndexError, message, wide, length)
        return place
    if promises.is_index(wide, length):
        return wide.ref
    is_inside = capi.ult(c, wide.ref, length.ref)
    if not getattr(index, "signed"):
        runtime.check(is_inside, IndexError, message, index, length)
        return wide.ref

    def count_from_end() -> Ref:
        runtime.check(capi.ult(c, from_end, length.ref), IndexError, message, index, length)
        return from_end

    return runtime.either(is_inside, wide.ref, count_from_end)


def count_steps(start: Any, stop: Any, step: Any) -> Any:
    """len(range(start, stop, step)) for bounds of one type, as an unsigned number of 64 bits."""
    is_rising = boolean.cast(step > 0)
    low, high = choose(is_rising, start, stop), choose(is_rising, stop, start)
    size = low.wrap(min(abs(step), 2**low.bits - 1)) if isinstance(step, int) else abs(step)
    steps = choose(low < high, (high - low - 1).apply(capi.udiv, size) + 1, 0)
    if steps.bits > 64:
        steps = steps.apply(capi.umin, u64.highest)
    return count.from_ref(capi.resize(trace.circuit(), steps.ref, count._type(), False))


def nonzero_step(step: Any, what: str) -> Any:
    runtime.check((step != 0).ref, ValueError, f"the step of a {what} must not be zero")
    return step


def span(part: slice, length: Any) -> tuple[Ref, Any, Any]:
    """The first position of a slice, how many it has, and its step."""
    step = nonzero_step(as_index(1 if part.step is None else part.step), "slice")
    if part.start is None and part.stop is None and part.step is None:
        return i64.operand(0), length, step
    size, is_rising = i64.cast(length), step > 0
    low, high = choose(is_rising, i64.cast(0), -1), choose(is_rising, size, size - 1)

    def clamp(bound: Any, if_rising: Any, if_falling: Any) -> Any:
        if bound is None:
            return choose(is_rising, if_rising, if_falling)
        bound = as_index(bound)
        return choose(bound < 0, maximum(bound + size, low), minimum(bound, high))

    start, stop = clamp(part.start, low, high), clamp(part.stop, high, low)
    return start.ref, count_steps(start, stop, step), step


def as_python_int(value: Any) -> Any:
    """What operator.index gives."""
    if not isinstance(value, Value):
        return operator.index(value)
    return value if isinstance(value, pyint) else pyint.coerce(value)
