"""Checks that leave a counted loop.

An integer that changes by the same amount in each round is within a range throughout if it is in
the first round and the last. So the loop is first built on the promise that its checks pass, and
once more with the checks, for when the promises do not hold:

    for k in range(n):            if 1 < len(a) and n < len(a):
        a[k + 1] = 0        =>        for k in range(n): a[k + 1] = 0    # unchecked
                                  else:
                                      for k in range(n): a[k + 1] = 0    # checked

An Int tells how it changes by its `stamp`, which is less than the loop's if it does not, and
otherwise by its `origin`: the operation and the operands that it came from.
"""

from __future__ import annotations

import functools
from typing import Any

from . import capi, runtime, trace
from .trace import Ref

# Within these, nothing overflows on the way from the first round to the last.
_MOST_ROUNDS = 1 << 38
_STEEPEST = 1 << 24
_DEEPEST_ORIGIN = 12


class Promises:
    """What must hold before a loop, which has just begun its round."""

    def __init__(self, count: Ref) -> None:
        now = trace.current()
        self._stamp = now.stamp
        self._depth = now.depth
        self._last = capi.sub(now.circuit, count, now.word(1))
        self._conditions: dict[Ref, None] = {}

    def condition(self) -> Ref | None:
        """All the promises in one gate, or None if there are none."""
        both = functools.partial(capi.and_, trace.circuit())
        return functools.reduce(both, self._conditions) if self._conditions else None

    def is_conditional(self) -> bool:
        now = trace.current()
        return now.depth > self._depth + 1 or bool(now.skipping)

    def is_invariant(self, value: Any) -> bool:
        return bool(value.stamp < self._stamp)

    def add(self, condition: Ref) -> None:
        if not trace.current().constant_in(condition):
            self._conditions[condition] = None

    def line(self, value: Any, depth: int = 0) -> tuple[Ref, Ref] | None:
        """An integer's value in the first round, and what each round adds to it."""
        now = trace.current()
        if self.is_invariant(value):
            return value.ref, now.word(0)
        if not value.origin or depth > _DEEPEST_ORIGIN:
            return None
        operation, *operands = value.origin
        if operation == "round":
            return (now.word(0), now.word(1)) if value.stamp == self._stamp else None
        lines = [line for operand in operands if (line := self.line(operand, depth + 1))]
        if len(lines) < len(operands):
            return None
        if operation in ("same", "item"):
            return lines[0]
        (a, a_step), (b, b_step) = lines
        if operation is not capi.mul:
            return operation(now.circuit, a, b), operation(now.circuit, a_step, b_step)
        if self.is_invariant(operands[0]):
            return capi.mul(now.circuit, a, b), capi.mul(now.circuit, a, b_step)
        if self.is_invariant(operands[1]):
            return capi.mul(now.circuit, a, b), capi.mul(now.circuit, a_step, b)
        return None

    def add_range(self, line: tuple[Ref, Ref], low: Ref, count: Ref) -> None:
        now = trace.current()
        c, (first, step) = now.circuit, line
        start = capi.sub(c, first, low)
        self.add(capi.ult(c, start, count))
        if now.constant_in(step) != 0:
            self.add(capi.ult(c, capi.add(c, start, capi.mul(c, step, self._last)), count))
            self.add(capi.ult(c, capi.add(c, step, now.word(_STEEPEST)), now.word(2 * _STEEPEST)))
            self.add(capi.ult(c, self._last, now.word(_MOST_ROUNDS)))


def are_within(low: int, count: int, *values: Any) -> bool:
    """Whether integers of 64 bits can be promised to be among `count` numbers from `low` on."""
    now = trace.current()
    lines = [now.promises and now.promises.line(value) for value in values]
    if not all(lines):
        return False
    for line in lines:
        now.promises.add_range(line, now.word(low), now.word(count))
    return True


def is_index(index: Any, length: Any) -> bool:
    """Whether an index is known, or can be promised, to be from 0 to just below a length."""
    now = trace.current()
    if index.below is length:
        return True
    promises = now.promises
    if not promises or not promises.is_invariant(length):
        return False
    # Under an `if`, a neighbour such as a[i - 1] is likely to be out of range in some round.
    if promises.is_conditional() and index.origin and not isinstance(index.origin[0], str):
        return False
    line = promises.line(index)
    if line:
        promises.add_range(line, now.word(0), length.ref)
    return bool(line)


def check(condition: Ref, error: type[BaseException], message: str, *values: Any) -> None:
    """As runtime.check, for a condition that pure gates compute from these values alone."""
    now = trace.current()
    promises = now.promises
    if (now.checks and promises and not promises.is_conditional()
            and all(map(promises.is_invariant, values))):
        promises.add(condition)
    else:
        runtime.check(condition, error, message, *values)
