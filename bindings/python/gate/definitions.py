"""The circuit of one function for one set of kinds, and calls of it.

Its parameters are the leaves of those kinds; then the context, in a hosted unit; then, unless the
result is an annotated scalar, the address of words for that. An export has C's signature instead.
"""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

from . import capi, forms, rewrite, runtime, trace
from .forms import Kind
from .frames import Frame
from .kinds import NONE, UNBOUND, Conflict, Known, Maybe, Perhaps, Tuple, kind_of, unify
from .places import Address
from .scalars import LONGEST_AXIS, count
from .signature import Signature, c_type
from .trace import Gap, Ref, Trace
from .units import Unit
from .values import describe


class Source(Protocol):
    """What a definition needs of a @gate.jit function."""

    name: str
    python: Callable[..., Any]
    signature: Signature
    checks: bool


def _check_returnable(kind: Kind) -> None:
    if isinstance(kind, Conflict):
        kind.refuse("the result")
    if isinstance(kind, Known) and not (kind.value is None or isinstance(kind.value, str | type)):
        trace.refuse(f"a function cannot return {describe(kind.value)} that was made while "
                     "building: return numbers, arrays from np.empty, or a tuple of these")
    for item in kind.items if isinstance(kind, Tuple) else ():
        _check_returnable(item)


def _lasting(kind: Kind, value: Any) -> Any:
    """The value, for use at this same point once its `with` block has ended."""
    now = trace.current()
    refs, scope, now.scope = kind.split(value), now.scope, now.outermost
    lasting, now.scope = kind.join(iter(refs)), scope
    return lasting


def _argument(kind: Kind, refs: Iterator[Ref]) -> Any:
    """The mask changes no length, but shows optimisers that sums of indices cannot overflow."""
    mask = trace.current().word(LONGEST_AXIS - 1)
    return kind.join(capi.and_(trace.circuit(), ref, mask) if leaf is count else ref
                     for leaf, ref in zip(kind.leaves(), refs))


class _Result:
    """The returns of a circuit. Without a kind, they wait until all of them are known."""

    def __init__(self, kind: Kind | None, words: Ref) -> None:
        self.has_returned = False
        self._kind, self._words = kind, words
        self._has_value = False
        self._waiting: list[tuple[capi.gate_label, Any]] = []

    def convert(self, value: Any) -> Any:
        if value is None or not self._kind:
            _check_returnable(kind_of(value))
            return value
        if self._kind == NONE:
            raise TypeError("the function returns a value, but has no annotation for its result")
        return self._kind.coerce(value)

    def _leave(self, kind: Kind, value: Any) -> None:
        circuit = trace.circuit()
        if value is None and isinstance(kind, Maybe):
            value = UNBOUND
        if value is None and kind != NONE:
            message = f"the function must return {kind.__name__}, not None"
            runtime.fail(TypeError, lambda: TypeError(message))
        elif self._words or kind == NONE:
            runtime.store(self._words, [kind], [value])
            capi.return_void(circuit)
        else:
            capi.return_(circuit, value.ref)

    def add(self, value: Any) -> None:
        now, value = trace.current(), self.convert(value)
        self.has_returned, self._has_value = True, self._has_value or value is not None
        if self._kind:
            self._leave(self._kind, value)
            return
        label = now.label("return")
        self._waiting.append((label, _lasting(kind_of(value), value)))
        capi.jump(now.circuit, label)

    def close(self, guess: Kind | None) -> Kind:
        if self._kind:
            if self._kind != NONE and self.has_returned and not self._has_value:
                raise TypeError(f"the function must return {self._kind.__name__}, not None")
            return self._kind
        kinds = [kind_of(value) for _, value in self._waiting] + ([guess] if guess else [])
        # Beside a value, None is as if a variable were not set.
        kind = NONE if set(kinds) <= {NONE} else functools.reduce(
            unify, [kind_of(UNBOUND) if kind == NONE else kind for kind in kinds])
        _check_returnable(kind)
        for label, value in self._waiting:
            trace.current().bind(label)
            self._leave(kind, value)
        return kind


class Definition:
    def __init__(self, unit: Unit, source: Source, kinds: Sequence[Kind],
                 is_export: bool = False) -> None:
        self._unit, self._source, self._kinds, self._is_export = unit, source, kinds, is_export
        self._key = (source, tuple(kinds), is_export)
        self.result = source.signature.annotated()[1] if is_export else source.signature.result
        self._is_direct = is_export or bool(self.result and len(self.result.leaves()) <= 1)
        self._is_guessed = False
        self.may_allocate = True
        self._trace: Trace | None = None
        self._prologue: Gap | None = None
        if is_export:
            self._circuit = capi.circuit_new(unit.handle, source.name,
                                             c_type(unit.handle, kinds, self.result))
        else:
            leaves = [leaf for kind in kinds for leaf in kind.leaves()]
            hidden = [Address] * (unit.is_hosted + (not self._is_direct))
            self._circuit = unit.new_circuit(source.name, c_type(
                unit.handle, leaves + hidden, self.result if self._is_direct else NONE))
        self.symbol = capi.circuit_symbol(self._circuit)
        unit.definitions[self._key] = self

    @staticmethod
    def of(unit: Unit, source: Source, kinds: Sequence[Kind]) -> Definition:
        """One with an annotated result is built later, so that no chain of calls is too long."""
        definition: Definition | None = unit.definitions.get((source, tuple(kinds), False))
        if not definition:
            definition = Definition(unit, source, kinds)
            if definition.result:
                unit.unbuilt.append(definition)
            else:
                definition.build()
        return definition

    def _run(self, now: Trace, arguments: list[Any]) -> None:
        python = self._source.python
        is_outside = trace.is_outside(getattr(python, "__globals__", {}))
        runnable = rewrite.rewritten(python, Frame) if is_outside else python
        now.root, now.is_rewritten = sys._getframe(), runnable is not python
        try:
            value = self._source.signature.call(runnable, arguments)
            if now.unentered:
                raise RuntimeError("if_, elif_, else_, while_ and for_ do nothing without `with`")
            now.result.add(value)
        except trace.PathEnded:
            pass

    def build(self) -> None:
        unit, source, c = self._unit, self._source, self._circuit
        counts = [1 if self._is_export else len(kind.leaves()) for kind in self._kinds]
        refs = (capi.arg(c, index) for index in range(sum(counts)))
        for index, (parameter, size) in enumerate(zip(source.signature.parameters, counts)):
            if size:
                capi.param_set_name(c, sum(counts[:index]), parameter.name)
        code = getattr(source.python, "__code__", None)
        place = (code.co_filename if code else "", source.name, code.co_firstlineno if code else 1)
        context = capi.arg(c, sum(counts)) if unit.is_hosted else None
        words = None if self._is_direct else capi.arg(c, sum(counts) + unit.is_hosted)
        with trace.tracing(Trace(unit, c, context, source.checks, place)) as now:
            self._trace, self._prologue = now, Gap(now) if context else None
            now.result = _Result(self.result, words)
            self._run(now, [kind.from_ref(next(refs)) if self._is_export else _argument(kind, refs)
                            for kind in self._kinds])
            guess = unit.plan.results.get(self._key)
            self.result = now.result.close(guess)
        self.may_allocate = now.allocations > 0
        if self._is_guessed and self.result != guess:
            unit.plan.results[self._key], unit.is_outdated = self.result, True

    def _guess(self) -> Kind:
        """The result of a recursive call. The first attempt builds only the paths without one."""
        self._is_guessed = True
        if self._key not in self._unit.plan.results:
            trace.current().end_path()
        return self._unit.plan.results[self._key]

    def call(self, arguments: Sequence[Any], is_from_entry: bool = False) -> Any:
        now = trace.current()
        now.callees.add(self)
        runtime.may_raise(Exception)
        result = self.result or self._guess()
        refs = [ref for kind, value in zip(self._kinds, arguments) for ref in kind.split(value)]
        words = None if self._is_direct else runtime.new_words(forms.count_words([result]))
        mark = runtime.mark() if self.may_allocate and not is_from_entry else None
        returned = capi.call(now.circuit, self.symbol, [*refs, *filter(None, (now.context, words))])
        value = runtime.load(words, [result])[0] if words else result.join(iter([returned]))
        if mark:
            now.allocations += any(leaf.is_owner for leaf in result.leaves())
            self._sweep_after(now, mark, result, value)
        if isinstance(value, Perhaps) and not is_from_entry:
            runtime.check(value.is_set.ref, TypeError, f"{self._source.name} has returned None, "
                          "which only a caller in Python can tell from its other results")
            return value.value
        return value

    def _sweep_after(self, now: Trace, mark: Ref, result: Kind, value: Any) -> None:
        """Frees what a call has allocated and not returned, if it turns out to allocate."""
        gap, kept = Gap(now), _lasting(result, value)

        def sweep() -> None:
            if self.may_allocate:
                with trace.tracing(now), gap.filling():
                    runtime.release(mark, [(result, kept)])

        now.unit.last_steps.append(sweep)

    def _is_recursive(self) -> bool:
        reached, waiting = set[Definition](), [self]
        while waiting:
            for callee in getattr(waiting.pop()._trace, "callees") - reached:
                reached.add(callee)
                waiting.append(callee)
        return self in reached

    def finish(self) -> None:
        """Adds what depends on the other definitions, which are all built."""
        assert self._trace
        if self._prologue and self._is_recursive():
            with trace.tracing(self._trace) as now, self._prologue.filling():
                now.root = sys._getframe()
                runtime.check_stack()
                runtime.spend(now.word(1))
