"""Statements that act when the circuit runs: choices, loops and the ways out of them."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, overload

from . import capi, source, trace
from .places import Var
from .values import Int, Value, boolean, i64, require

Integer = TypeVar("Integer", bound=Int)
Block = contextlib.AbstractContextManager


def _block(body: Iterator[Any], repeats: bool = False) -> Block[Any]:
    """Makes the context manager for the caller of the function that has called this."""
    source.check_block(sys._getframe(2), repeats)
    now = trace.peek()
    now.unentered += 1

    @contextlib.contextmanager
    def enter() -> Iterator[Any]:
        now.unentered -= 1
        outer, now.scope = now.scope, trace.Scope()
        yield from body
        now.scope.has_ended = True
        now.scope = outer

    return enter()


def _enter_if(condition: boolean, name: str, otherwise: capi.gate_label) -> None:
    now = trace.current()
    taken = now.label(name)
    capi.branch(now.circuit, boolean.operand(condition), taken, otherwise)
    capi.bind(now.circuit, taken)


def _first_arm(condition: boolean) -> Iterator[None]:
    now = trace.current()
    otherwise = now.label("else")
    choice = trace.Choice(otherwise, now.label("endif"))
    _enter_if(condition, "then", otherwise)
    now.choices.append(choice)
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


def _loop(
    condition: Callable[[], boolean],
    item: Callable[[], object] = lambda: None,
    advance: Callable[[], None] = lambda: None,
) -> Iterator[Any]:
    now = trace.current()
    test = now.label("test")
    loop = trace.Loop(now.label("next"), now.label("done"))
    now.go(test, then=test)
    _enter_if(condition(), "body", loop.done)
    now.loops.append(loop)
    yield item()
    now.loops.pop()
    now.go(loop.next, then=loop.next)
    advance()
    trace.current().go(test, then=loop.done)


def while_(condition: Callable[[], boolean]) -> Block[None]:
    """`with while_(lambda: n.value != 0):` repeats the block as long as the condition holds."""
    return _block(_loop(_deferred(condition)), repeats=True)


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
    if step == 0:
        raise ValueError("the step of for_ must not be zero")
    bounds = [require(bound, Int) for bound in (start, stop) if isinstance(bound, Value)]
    kind: type[Any] = type(bounds[0]) if bounds else i64
    counter = Var(kind.from_ref(kind.operand(start)), "i")

    # A step of 1 cannot pass the bound, and so cannot wrap. A longer one must saturate instead.
    if kind.signed:
        operation, amount = capi.add if abs(step) == 1 else capi.sadd_sat, step
    elif step > 0:
        operation, amount = capi.add if step == 1 else capi.uadd_sat, step
    else:
        operation, amount = capi.sub if step == -1 else capi.usub_sat, -step

    def advance() -> None:
        counter.value = counter.value.apply(operation, amount)

    def condition() -> Any:
        return counter.value < stop if step > 0 else counter.value > stop

    return _block(_loop(condition, lambda: counter.value, advance), repeats=True)


def _innermost_loop() -> trace.Loop:
    loops = trace.current().loops
    if not loops:
        raise RuntimeError("break_ and continue_ belong inside while_ or for_")
    return loops[-1]


def _open_dead_block() -> None:
    now = trace.current()
    capi.bind(now.circuit, now.label("dead"))


def break_() -> None:
    """Leaves the innermost loop."""
    capi.jump(trace.circuit(), _innermost_loop().done)
    _open_dead_block()


def continue_() -> None:
    """Starts the next round of the innermost loop."""
    capi.jump(trace.circuit(), _innermost_loop().next)
    _open_dead_block()


def trap(code: int = capi.TRAP_USER) -> None:
    """Stops the circuit, so that the call from Python raises Trap with this code."""
    capi.trap(trace.circuit(), code)
    _open_dead_block()


def _return(value: Value | float | None) -> None:
    now = trace.current()
    if now.result and value is not None:
        capi.return_(now.circuit, now.result.operand(value))
    elif now.result:
        raise TypeError(f"the function must return {now.result.name}, not None")
    elif value is not None:
        raise TypeError("the function returns a value, but has no annotation for its result")
    else:
        capi.return_void(now.circuit)


def return_(value: Value | float | None = None) -> None:
    """Returns from inside a block. At the end of a function, Python's own `return` will do."""
    _return(value)
    trace.current().has_returned = True
    _open_dead_block()


def finish(result: Value | float | None) -> None:
    """Ends the circuit with what its Python function has returned.

    A function that has used return_ need not return at its end, but traps if it gets there.
    """
    now = trace.current()
    if now.unentered:
        raise RuntimeError("if_, elif_, else_, while_ and for_ do nothing without `with`")
    if now.result and result is None and now.has_returned:
        capi.trap(now.circuit, capi.TRAP_UNREACHABLE)
    else:
        _return(result)
    for choice in now.choices:
        if choice.otherwise:
            capi.bind(now.circuit, choice.otherwise)
            capi.jump(now.circuit, choice.join)
