"""Parallel loops. The body moves to a circuit of its own, which runs a part of the rounds.

    total = 0                       part(shared, first, length, result):
    for i in prange(n):       =>        *result = the sum of shared.a[first : first + length]
        total += a[i]
                                    parallel(part, {a}, n, results)
                                    total = 0 + results[0] + results[1] + ...

A value of the enclosing circuit joins the shared words when the body first uses it.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from . import capi, floats, forms, integers, runtime, trace
from .forms import Kind
from .joins import Variables
from .kinds import kind_of
from .loops import fold
from .scalars import count, kind_of_number
from .sequences import Sequence
from .trace import Gap, Ref, Trace
from .values import Value

# How two parts combine, and what each starts from. None is the variable's own value.
_REDUCTIONS: dict[str, tuple[Callable[[Any, Any], Any], int | None]] = {
    "+": (operator.add, 0), "*": (operator.mul, 1), "^": (operator.xor, 0),
    "&": (operator.and_, None), "|": (operator.or_, None),
    "min": (lambda a, b: trace.operations["builtins.min"](a, b), None),
    "max": (lambda a, b: trace.operations["builtins.max"](a, b), None),
}
_SHARED_BYTES = 16  # for each gate


class _Part(Trace):
    def __init__(self, parent: Trace) -> None:
        circuit = parent.unit.new_circuit("part", runtime.entry_type(parent.module))
        super().__init__(parent.unit, circuit, capi.arg(circuit, 0), parent.checks, parent.place)
        self.root, self.frame, self.tries = parent.root, parent.frame, parent.tries
        self.callees, self.watches = parent.callees, parent.watches
        self.capture = self._capture
        self.captured: dict[Ref, Ref] = {}
        self._parent = parent
        self._shared = capi.load(circuit, self.unit.pointer, capi.arg(circuit, 1))
        self._prologue = Gap(self)

    def _capture(self, value: Value) -> Ref:
        if constant := capi.ref_constant(self._parent.circuit, value._ref):
            return capi.const(self.circuit, constant)
        if value._ref not in self.captured:
            with self._prologue.filling():
                self.captured[value._ref] = capi.load_at(
                    self.circuit, value.type_in(self.module), self._shared,
                    self.word(_SHARED_BYTES * len(self.captured)), self.unit.shared)
        return self.captured[value._ref]


def _start_of(name: str, reduction: str, value: Any) -> Any:
    if not kind_of_number(value):
        trace.refuse("a parallel loop can reduce only a number that is set before it, and "
                     f"'{name}' is none: give each round its own items of an array")
    identity = _REDUCTIONS[reduction][1]
    return value if identity is None else kind_of(value).cast(identity)


def _launch(part: _Part, total: Any, kinds: list[Kind]) -> Sequence:
    """Runs the parts, and gives the results of each."""
    now = trace.current()
    c, most, size = now.circuit, capi.runtime["most_parts"], forms.count_words(kinds)
    shared = runtime.new_words(_SHARED_BYTES // 8 * len(part.captured))
    for index, ref in enumerate(part.captured):
        capi.store_at(c, shared, now.word(_SHARED_BYTES * index), ref, now.unit.shared)
    results = runtime.new_words(most * size)
    task = capi.address(c, capi.circuit_symbol(part.circuit))
    runtime.stop_unless(runtime.call("parallel", now.context, task, shared, total.ref, results,
                                     now.word(size)))
    return Sequence(floats.pure(capi.umin, total, count.cast(most)), lambda index: runtime.load(
        capi.offset(c, results, capi.mul(c, index.ref, now.word(8 * size))), kinds))


def share(variables: Variables, sequence: Sequence, reductions: dict[str, str],
          loop: Callable[[Sequence], object]) -> None:
    """Builds a parallel loop, given the way to build a plain one over some of its rounds."""
    now, before = trace.current(), variables.read()
    now.unit.is_parallel = True
    with trace.tracing(part := _Part(now)):
        words = capi.arg(part.circuit, 1)
        _, first, length, result = runtime.load(words, [count] * 4)
        variables.write({name: _start_of(name, reduction, before[name])
                         for name, reduction in reductions.items()})
        loop(Sequence(length, lambda index: sequence.item(
            integers.without_overflow(count, capi.add, first, index))))
        values = [variables.read()[name] for name in reductions]
        kinds = [kind_of(value) for value in values]
        runtime.store(capi.inttoptr(part.circuit, result.ref, now.unit.pointer), kinds, values)
        capi.return_void(part.circuit)

    def combine(totals: tuple[Any, ...], parts: list[Any]) -> tuple[Any, ...]:
        return tuple(_REDUCTIONS[reduction][0](total, addition)
                     for reduction, total, addition in zip(reductions.values(), totals, parts))

    results = _launch(part, count.cast(sequence.length), kinds)
    totals = fold(results, combine, tuple(before[name] for name in reductions), is_innermost=False)
    variables.write(before | dict(zip(reductions, totals)))
