"""The circuit that is being built, which operators and statements find without being told."""

from __future__ import annotations

import contextlib
import contextvars
import dataclasses
from collections.abc import Callable, Iterator
from typing import Any

from . import capi
from .symbols import Symbols


@dataclasses.dataclass
class ResultType:
    """What a circuit needs of the type that it returns."""

    name: str
    operand: Callable[[Any], capi.gate_ref]


@dataclasses.dataclass
class Choice:
    """An if_, whose false way stays unbound in case an elif_ or else_ follows."""

    otherwise: capi.gate_label | None
    join: capi.gate_label


@dataclasses.dataclass
class Loop:
    next: capi.gate_label
    done: capi.gate_label


@dataclasses.dataclass
class Scope:
    """A `with` block. The values made in it are of no use once it has ended."""

    has_ended: bool = False


@dataclasses.dataclass
class Trace:
    """A circuit under construction. Between statements it always has an open block."""

    module: capi.gate_module
    circuit: capi.gate_circuit
    result: ResultType | None
    symbols: Symbols
    has_returned: bool = False
    choices: list[Choice] = dataclasses.field(default_factory=list)
    loops: list[Loop] = dataclasses.field(default_factory=list)
    just_ended: Choice | None = None
    scope: Scope = dataclasses.field(default_factory=Scope)
    unentered: int = 0  # blocks that were asked for, but that no `with` has entered

    def label(self, name: str) -> capi.gate_label:
        return capi.label_new(self.circuit, name)

    def go(self, to: capi.gate_label, then: capi.gate_label) -> None:
        """Ends the open block with a jump, and opens another."""
        capi.jump(self.circuit, to)
        capi.bind(self.circuit, then)


_current: contextvars.ContextVar[Trace | None] = capi.tracing

# The trace of this thread, or None.
active = _current.get


@contextlib.contextmanager
def tracing(trace: Trace) -> Iterator[None]:
    token = _current.set(trace)
    try:
        yield
    finally:
        _current.reset(token)


def peek() -> Trace:
    if trace := active():
        return trace
    raise RuntimeError("no circuit is being built: use this in a @gate.jit function")


def current() -> Trace:
    """The trace, for adding to. No else_ can follow until another if_ has ended."""
    trace = peek()
    trace.just_ended = None
    return trace


def circuit() -> capi.gate_circuit:
    """The circuit that is being built, for gate.capi."""
    return current().circuit
