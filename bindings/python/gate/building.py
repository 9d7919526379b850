"""Builds a unit, in as many attempts as it takes to find a plan that works."""

from __future__ import annotations

import collections
import math
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from . import capi, runtime, trace, tracebacks
from .definitions import Definition, Source
from .forms import Kind
from .statements import TooLong
from .trace import Gap, Trace
from .units import UNROLLED_ROUNDS, Plan, Restart, Unit

T = TypeVar("T")


class Entry(NamedTuple):
    """A circuit that the extension can call."""

    unit: Unit
    symbol: str
    name: str
    kinds: Sequence[Kind]
    result: Kind


def _run_any_task(now: Trace) -> None:
    """Threads get into the parts of parallel loops through the entry, which catches their traps."""
    c, task = now.circuit, runtime.field("task")
    with runtime.unless(capi.eq(c, task, now.word(0))):
        address, arguments = capi.inttoptr(c, task, now.unit.pointer), [now.context, capi.arg(c, 1)]
        capi.call_indirect(c, runtime.entry_type(now.module), address, arguments)
        capi.return_void(c)


def add_entry(unit: Unit, source: Source, kinds: Sequence[Kind]) -> Entry:
    definition = Definition.of(unit, source, kinds)
    symbol = f"{source.name}.entry"
    c = capi.circuit_new(unit.handle, symbol, runtime.entry_type(unit.handle))
    with trace.tracing(Trace(unit, c, capi.arg(c, 0), True, ("", symbol, 0))) as now:
        now.root, prologue, words = sys._getframe(), Gap(now), capi.arg(c, 1)
        result = definition.call(runtime.load(words, kinds), is_from_entry=True)
        runtime.store(words, [definition.result], [result])
        capi.return_void(c)

    def finish() -> None:
        if definition.may_allocate:  # apart, LLVM sees that no argument lies in a new array
            capi.symbol_set_flags(unit.handle, definition.symbol, capi.SYMBOL_NOINLINE)
        with trace.tracing(now), prologue.filling():
            if unit.is_parallel:
                _run_any_task(now)
            if unit.uses_capi:
                runtime.spend(now.word(runtime.UNKNOWN_WORK))

    unit.last_steps.append(finish)
    return Entry(unit, symbol, source.name, kinds, definition.result)


def _complete(unit: Unit) -> None:
    while unit.unbuilt:
        unit.unbuilt.pop().build()
    for step in [*(definition.finish for definition in unit.definitions.values()), *unit.last_steps,
                 *(now.finish for now in unit.traces)]:
        step()
    unit.forget_building()


class EndlessRecursion(trace.Refusal, RecursionError):
    """A plain function has called itself too often while it was built in place."""


def _explain(error: RecursionError) -> BaseException:
    places = trace.places_of(tracebacks.frames_in(error))
    for (file, name, line), count in collections.Counter(places).most_common(1):
        if count > 1:
            refusal = EndlessRecursion(
                f"{file}:{line}: {name} is built in place at each call, so it cannot recurse at "
                "run time: decorate it with @gate.jit")
            return refusal.with_traceback(tracebacks.through(list(dict.fromkeys(places))))
    return error


class _Search:
    def __init__(self, new_unit: Callable[[Plan], Unit]) -> None:
        self._new_unit = new_unit
        self.unit: Unit

    def follow(self, plan: Plan, fill: Callable[[Unit], T]) -> T:
        while True:
            self.unit = self._new_unit(plan)
            try:
                result = fill(self.unit)
                _complete(self.unit)
            except Restart as restart:
                if not restart.error:
                    raise
                raise tracebacks.without_builder(restart.error, restart) from None
            except RecursionError as error:
                raise _explain(error) from None
            except Exception as error:
                tracebacks.without_builder(error)
                raise
            if not self.unit.is_outdated:
                return result

    def defer(self, fill: Callable[[Unit], T]) -> T:
        """Leaves to run time all that can be, and takes back one site after each failure."""
        plan, cause = Plan(False, UNROLLED_ROUNDS), None
        while True:
            try:
                return self.follow(plan, fill)
            except Exception as error:
                if cause and isinstance(error, TooLong):
                    raise cause from None
                if not self.unit.deferred:
                    raise
                cause = error
                plan.known.add(self.unit.deferred[-1])


def build(name: str, target: str | None, is_hosted: bool, may_be_staged: bool,
          fill: Callable[[Unit], T]) -> T:
    """`fill` adds the exports or entries to a unit."""
    search, is_long = _Search(lambda plan: Unit(name, target, is_hosted, plan)), False
    if may_be_staged:
        try:
            return search.follow(Plan(True, UNROLLED_ROUNDS), fill)
        except (Restart, Exception) as error:
            if isinstance(error, Exception) and not search.unit.has_refused:
                raise
            is_long = isinstance(error, TooLong)
    try:
        return search.defer(fill)
    except Exception as error:
        if not is_long:
            raise
        try:
            return search.follow(Plan(True, math.inf), fill)
        except Restart:
            raise error from None
