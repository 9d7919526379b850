"""Choices and loops as `with` blocks, which are built once and need no source."""

from __future__ import annotations

import contextlib
import operator
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, overload

from . import capi, indices, runtime, trace
from .kinds import UNBOUND
from .loops import Repeats, Rounds, Sweep
from .mistakes import Inspection
from .places import Var
from .scalars import Int, boolean, i64, promote, strong
from .values import Compound, Value, require
from .watch import Watch

Integer = TypeVar("Integer", bound=Int)
Block = contextlib.AbstractContextManager


class _Choice:
    """An if_, whose false way stays unbound in case an elif_ or else_ follows."""

    def __init__(self, now: trace.Trace) -> None:
        self.otherwise: capi.gate_label | None = now.label("else")
        self.join = now.label("endif")
        now.unfinished.append(self._close)
        self._trace = now

    def _close(self) -> None:
        if self.otherwise:
            self._trace.link(self.otherwise, self.join)


def _has_ended(value: Any) -> bool:
    """Whether it is a value whose use would raise."""
    first = value._parts[0] if isinstance(value, Compound) else value
    return isinstance(first, Value) and first._scope.has_ended


def _verify(watch: Watch, own_names: frozenset[str], repeats: bool) -> None:
    def is_harmless(name: str, old: Any, new: Any) -> bool:
        is_fresh = old is UNBOUND or _has_ended(old)
        return (name in own_names or _has_ended(new) and (is_fresh or not repeats)
                or isinstance(new, Var) and is_fresh)

    if (name := watch.changed(is_harmless)) is not None:
        raise RuntimeError(f"'{name}' is changed once, while the circuit is built, and not when "
                           "the block runs: keep the value in a gate.Var, or if once is meant, "
                           "change it under `with gate.once():`")


def _block(body: Iterator[Any], repeats: bool = False) -> Block[Any]:
    """Makes the context manager for the caller of the function that has called this."""
    inspection = Inspection(sys._getframe(2), repeats)
    now = trace.peek()
    now.unentered += 1

    @contextlib.contextmanager
    def enter() -> Iterator[Any]:
        now.unentered -= 1
        outer = now.scope, now.promises
        now.scope, now.promises = trace.Scope(now), None
        for item in body:
            watch = Watch(now.user_frames(), watches_iterators=False)
            with contextlib.suppress(trace.PathEnded):
                yield item
        now.scope.has_ended = True
        now.scope, now.promises = outer
        _verify(watch, inspection.end(), repeats)

    return enter()


def _enter_if(condition: boolean, name: str, otherwise: Any) -> None:
    now = trace.current()
    taken = now.label(name)
    capi.branch(now.circuit, boolean.operand(condition), taken, otherwise)
    capi.bind(now.circuit, taken)


def _first_arm(condition: boolean) -> Iterator[None]:
    now = trace.current()
    choice = _Choice(now)
    _enter_if(condition, "then", choice.otherwise)
    yield
    now.go(choice.join, then=choice.join)
    now.just_ended = choice


def _later_arm(condition: Callable[[], boolean] | None) -> Iterator[None]:
    now = trace.peek()
    choice = now.just_ended
    if not choice or not choice.otherwise:
        raise RuntimeError("elif_ and else_ must come straight after the block of an if_ or elif_")
    # The open block is where the arms join, and still empty: it goes on in `after`.
    after = now.label("endif")
    trace.current().go(after, then=choice.otherwise)
    choice.otherwise = None
    if condition:
        choice.otherwise = now.label("else")
        _enter_if(condition(), "then", choice.otherwise)
    yield
    now.go(choice.join, then=after)
    now.just_ended = choice


def _deferred(condition: Callable[[], boolean]) -> Callable[[], boolean]:
    if not callable(condition):
        raise TypeError("this condition is computed later, so write it as `lambda: condition`")
    return condition


def if_(condition: boolean) -> Block[None]:
    """`with if_(x < 0):` runs the block if the condition holds."""
    return _block(_first_arm(condition))


def elif_(condition: Callable[[], boolean]) -> Block[None]:
    """`with elif_(lambda: x > 9):` tries another condition if those before it do not hold."""
    return _block(_later_arm(_deferred(condition)))


def else_() -> Block[None]:
    """`with else_():` runs the block if no condition before it holds."""
    return _block(_later_arm(None))


def _rounds(mark: trace.Ref, item: Any, done: capi.gate_label,
            repeat: Callable[[], None]) -> Iterator[Any]:
    now = trace.current()
    sweep, following = Sweep(mark), now.label("next")
    now.loops.append((done, following))
    yield item
    now.loops.pop()
    now.go(following, then=following)
    sweep.finish()
    repeat()
    if capi.circuit_is_open(now.circuit):
        capi.jump(now.circuit, done)
    trace.current().bind(done)


def _conditional_loop(condition: Callable[[], boolean]) -> Iterator[Any]:
    done, mark = trace.current().label("done"), runtime.mark()
    rounds = Repeats()
    _enter_if(condition(), "body", done)
    yield from _rounds(mark, None, done, rounds.repeat)


def _counted_loop(start: Any, stop: Any, step: int) -> Iterator[Any]:
    done, mark = trace.current().label("done"), runtime.mark()
    total = indices.count_steps(start, stop, step)
    _enter_if(total != 0, "body", done)
    rounds = Rounds(total.ref)
    item = start + start.resize(rounds.index) * start.wrap(step)
    yield from _rounds(mark, item, done, rounds.repeat)


def while_(condition: Callable[[], boolean]) -> Block[None]:
    """`with while_(lambda: n.value != 0):` repeats the block as long as the condition holds."""
    return _block(_conditional_loop(_deferred(condition)), repeats=True)


@overload
def for_(start: int, stop: int | None = None, step: int = 1) -> Block[i64]:
    ...


@overload
def for_(start: Integer, stop: Integer | int | None = None, step: int = 1) -> Block[Integer]:
    ...


@overload
def for_(start: int, stop: Integer, step: int = 1) -> Block[Integer]:
    ...


def for_(start: Any, stop: Any = None, step: int = 1) -> Block[Any]:
    """`with for_(n) as i:` runs the block for each number of what would be range(n).

    The arguments are those of range, with a constant step. The number has the type of the bounds.
    """
    if stop is None:
        start, stop = 0, start
    step = operator.index(step)
    if step == 0:
        raise ValueError("the step of for_ must not be zero")
    bounds: list[Any] = [type(require(end, Int)) for end in (start, stop) if isinstance(end, Value)]
    kind = strong(promote(bounds[0], bounds[-1])) if bounds else i64
    return _block(_counted_loop(kind.coerce(start), kind.coerce(stop), step), repeats=True)


def _leave_round(is_continue: bool) -> None:
    now = trace.current()
    if not now.loops:
        raise RuntimeError("break_ and continue_ belong inside while_ or for_")
    capi.jump(now.circuit, now.loops[-1][is_continue])
    now.open_dead_block()


def break_() -> None:
    """Leaves the innermost while_ or for_."""
    _leave_round(False)


def continue_() -> None:
    """Starts the next round of the innermost while_ or for_."""
    _leave_round(True)


def trap(code: int = capi.TRAP_USER) -> None:
    """Stops the circuit, so that the call from Python raises Trap with this code."""
    capi.trap(trace.circuit(), code)
    trace.current().open_dead_block()


def return_(value: Any = None) -> None:
    """Returns from inside a `with` block, where Python's own `return` will not do."""
    now = trace.current()
    if not now.result:
        trace.refuse("a parallel loop has no way out: use range")
    now.result.add(value)
    now.open_dead_block()


def circuit() -> capi.gate_circuit:
    """The circuit that is being built, for gate.capi."""
    trace.peek().unit.uses_capi = True
    return trace.circuit()
