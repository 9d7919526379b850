"""The circuit that is being built, which operators and statements find without being told."""

from __future__ import annotations

import contextlib
import contextvars
import itertools
import sys
import weakref
from collections.abc import Callable, Iterable, Iterator
from types import FrameType
from typing import Any, NoReturn, TypeVar

from . import capi
from .units import Restart, Unit

Ref = Any
Place = tuple[str, str, int]  # a file, a function and a line
Implementation = TypeVar("Implementation", bound=Callable[..., Any])

# A parameter that marks the functions which hold the parts of a rewritten one.
BLOCK = "<block>"

# What Python's operators and functions do to run-time values, by names such as "math.sqrt".
operations: dict[str, Callable[..., Any]] = {}

_stamps = itertools.count(1)


def implements(*names: str) -> Callable[[Implementation], Implementation]:
    def register(implementation: Implementation) -> Implementation:
        operations.update(dict.fromkeys(names, implementation))
        return implementation

    return register


def is_outside(names: dict[str, Any]) -> bool:
    """Whether these are the globals of code that uses this package."""
    return str(names.get("__name__")).partition(".")[0] not in (__package__, "contextlib")


def places_of(frames: Iterable[tuple[FrameType, int]]) -> list[Place]:
    """Where each function is, from frames and their lines, the innermost first."""
    places, innermost = [], 0
    for frame, line in frames:
        innermost = innermost or line
        if BLOCK not in frame.f_code.co_varnames[:2]:
            places.append((frame.f_code.co_filename, frame.f_code.co_name, innermost))
            innermost = 0
    return places


class PathEnded(BaseException):
    """Control does not get past this point at run time, so there is nothing more to build."""


class Scope:
    """A `with` block. The values made in it are of no use once it has ended."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.has_ended = False


class Gap:
    """A place in the circuit for code that will be known later."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._end, self._after = trace.label("gap"), trace.label("on")
        trace.go(self._end, then=self._after)
        trace.unfinished.append(lambda: trace.link(self._end, self._after))

    @contextlib.contextmanager
    def filling(self) -> Iterator[None]:
        trace = self._trace
        resume = trace.label("on")
        if capi.circuit_is_open(trace.circuit):
            capi.jump(trace.circuit, resume)
        trace.bind(self._end)
        yield
        self._end = trace.label("gap")
        trace.go(self._end, then=resume)


class Trace:
    """A circuit under construction."""

    def __init__(self, unit: Unit, circuit: capi.gate_circuit, context: Ref, checks: bool,
                 place: Place) -> None:
        unit.traces.append(self)
        self.unit = unit
        self.module = unit.handle
        self.circuit = circuit
        self.context = context  # None unless the unit is hosted
        self.checks = checks
        self.place = place  # of the function itself
        self.root: FrameType | None = None  # the frame beneath the user's
        self.result: Any = None  # the Join at which it returns
        self.capture: Callable[[Any], Ref] | None = None  # gives a value of an enclosing circuit
        self.unfinished: list[Callable[[], None]] = []
        self.buffers: dict[int, Ref] = {}
        self.callees: set[Any] = set()
        self.watches: weakref.WeakSet[Any] = weakref.WeakSet()
        self.allocations = 0  # how many places may allocate

        # Python's own statements.
        self.is_rewritten = False  # the circuit's own function
        self.frame: Any = None  # of the innermost rewritten function
        self.depth = 0  # how many that act at run time are open
        self.tries: list[Any] = []
        self.stamp = next(_stamps)  # what has a lesser one was made before the innermost loop
        self.promises: Any = None
        self.skipping: Ref = None  # where this gate holds, what is being built is not really run

        # `with` blocks.
        self.scope = self.outermost = Scope(self)
        self.variables: list[Any] = []
        self.loops: list[Any] = []
        self.just_ended: Any = None
        self.unentered = 0  # blocks that were asked for, but that no `with` has entered

    def label(self, name: str) -> capi.gate_label:
        return capi.label_new(self.circuit, name)

    def bind(self, label: capi.gate_label) -> None:
        """Opens a block. One that is still open is dead code."""
        self.abandon()
        capi.bind(self.circuit, label)

    def abandon(self) -> None:
        if capi.circuit_is_open(self.circuit):
            capi.trap(self.circuit, capi.TRAP_UNREACHABLE)

    def go(self, to: capi.gate_label, then: capi.gate_label) -> None:
        """Ends the open block with a jump, and opens another."""
        capi.jump(self.circuit, to)
        capi.bind(self.circuit, then)

    def link(self, label: capi.gate_label, to: capi.gate_label) -> None:
        """Has one label lead to another."""
        self.bind(label)
        capi.jump(self.circuit, to)

    def open_dead_block(self) -> None:
        self.bind(self.label("dead"))

    def end_path(self) -> NoReturn:
        self.open_dead_block()
        raise PathEnded

    def finish(self) -> None:
        for step in self.unfinished:
            step()
        self.abandon()

    def word(self, number: int) -> Ref:
        return capi.int(self.circuit, self.unit.word, number)

    def constant_in(self, ref: Ref) -> int | None:
        """The low 64 bits of a gate that is a constant."""
        constant = capi.ref_constant(self.circuit, ref)
        return None if constant is None else capi.constant_low_bits(self.module, constant)

    def begin_round(self) -> None:
        self.stamp = next(_stamps)

    @contextlib.contextmanager
    def deeper(self) -> Iterator[None]:
        self.depth += 1
        yield
        self.depth -= 1

    def begin_statement(self) -> None:
        """One of Python's own statements is about to act at run time."""
        self.just_ended = None
        if self.unit.plan.is_staged:
            raise Restart

    def is_known_time(self) -> bool:
        """Whether what Python does now is meant to be done while building."""
        return self.unit.plan.is_staged or bool(self.frame and self.frame.is_known)

    def may_defer(self, site: object) -> bool:
        """Whether work on known values is left to run time."""
        if self.is_known_time() or site in self.unit.plan.known:
            return False
        self.unit.deferred.append(site)
        return True

    def user_frames(self) -> Iterator[FrameType]:
        """The frames of the code that is building the circuit, from the innermost on."""
        frame: FrameType | None = sys._getframe(1)
        while frame and frame is not self.root:
            if is_outside(frame.f_globals):
                yield frame
            frame = frame.f_back

    def places(self, inner: Iterable[tuple[FrameType, int]] = ()) -> list[Place]:
        """Where each of those functions is, after any that have been left."""
        running = ((frame, frame.f_lineno) for frame in self.user_frames())
        return places_of([*inner, *running]) or [self.place]


_current: contextvars.ContextVar[Trace | None] = capi.tracing

# The trace of this thread, or None.
active = _current.get


@contextlib.contextmanager
def tracing(trace: Trace) -> Iterator[Trace]:
    token = _current.set(trace)
    try:
        yield trace
    finally:
        _current.reset(token)


def peek() -> Trace:
    if trace := active():
        return trace
    raise RuntimeError("no circuit is being built: use this in a @gate.jit function")


def current() -> Trace:
    """The trace, for adding to. No else_ can follow until another if_ has ended."""
    trace = active() or peek()
    trace.just_ended = None
    return trace


def circuit() -> capi.gate_circuit:
    return current().circuit


class Refusal(TypeError):
    """Python that cannot be compiled."""


def refuse(advice: str, error: type[Refusal] = Refusal) -> NoReturn:
    """Says at the user's line what cannot be compiled, and what to write instead."""
    if trace := active():
        trace.unit.has_refused = True
        file, _, line = trace.place
        if frame := next(trace.user_frames(), None):
            file, line = frame.f_code.co_filename, frame.f_lineno
        advice = f"{file}:{line}: {advice}" if file else advice
    raise error(advice)
