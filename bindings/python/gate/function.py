"""Functions and imports. They belong to no module: each is added to those that call it."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, overload

from . import capi, control, trace
from .module import Engine, Module
from .signature import Signature
from .symbols import Symbols
from .values import Value


class Callee:
    """What a circuit can call."""

    def __init__(self, python: Callable[..., Any]) -> None:
        functools.update_wrapper(self, python, updated=())
        self.python = python
        self.name = python.__name__
        self.signature = Signature.of(python)

    def _declare(self, symbols: Symbols) -> capi.gate_symbol:
        raise NotImplementedError

    def _add_call(self, arguments: tuple[Any, ...]) -> Value | None:
        kinds, result = self.signature.parameters.values(), self.signature.result
        if len(arguments) != len(kinds):
            raise TypeError(f"{self.name}: expected {len(kinds)} arguments, got {len(arguments)}")
        now = trace.current()
        if self not in now.symbols.declared:
            now.symbols.declared[self] = self._declare(now.symbols)
        operands = [kind.operand(argument) for kind, argument in zip(kinds, arguments)]
        call = capi.call(now.circuit, now.symbols.declared[self], operands)
        return result.from_ref(call) if result else None


class Function(Callee, capi.Dispatcher):
    """A @gate.jit function. Python calls its machine code, and other such functions its circuit."""

    def __init__(self, python: Callable[..., Any], level: int, engine: Engine) -> None:
        super().__init__(python)
        self._level = level
        self._engine = engine

    @functools.cached_property
    def module(self) -> Module:
        """A module that exports only this function. It is built when first needed."""
        return Module(self, name=self.name)

    @functools.cached_property
    def compiled(self) -> capi.Compiled:
        """The machine code, compiled when first needed."""
        return self.module.compile(self._level, self._engine)[self.name]

    def _dispatch(self, *arguments: Any) -> Any:
        if trace.active():
            return self._add_call(arguments)
        self._target = self.compiled
        return self._target(*arguments)

    def __repr__(self) -> str:
        return f"<gate function {self.name}>"

    def _repr_svg_(self) -> str | None:
        return self.module._repr_svg_()

    def _declare(self, symbols: Symbols) -> capi.gate_symbol:
        return symbols.add_circuit(self, exported=False)

    def _type_in(self, handle: capi.gate_module) -> capi.gate_type:
        return self.signature.type_in(handle)

    def _build(self, symbols: Symbols, circuit: capi.gate_circuit) -> None:
        arguments = []
        for index, (name, kind) in enumerate(self.signature.parameters.items()):
            capi.param_set_name(circuit, index, name)
            arguments.append(kind.from_ref(capi.arg(circuit, index)))
        returned = self.signature.result
        result = trace.ResultType(returned.__name__, returned.operand) if returned else None
        with trace.tracing(trace.Trace(symbols.handle, circuit, result, symbols)):
            control.finish(self.python(*arguments))


class Import(Callee):
    """A @gate.host or @gate.extern function."""

    def __init__(self, python: Callable[..., Any], in_python: bool) -> None:
        super().__init__(python)
        self._in_python = in_python

    def __call__(self, *arguments: Any) -> Any:
        if self._in_python and not trace.active():
            return self.python(*arguments)
        return self._add_call(arguments)

    def _declare(self, symbols: Symbols) -> capi.gate_symbol:
        name = self.name
        if self._in_python:
            # No C function has such a name, and no other callback, whatever Python calls it.
            name = f"python.{len(symbols.callbacks)}.{name}"
            symbols.callbacks[name] = self.python
        return capi.import_(symbols.handle, name, self.signature.type_in(symbols.handle))


@overload
def jit(python: Callable[..., Any], /) -> Function:
    ...


@overload
def jit(*, level: int = 2, engine: Engine = "llvm") -> Callable[[Callable[..., Any]], Function]:
    ...


def jit(python: Callable[..., Any] | None = None, /, *, level: int = 2,
        engine: Engine = "llvm") -> Any:
    """Makes a circuit of an annotated function: `@jit`, or `@jit(level=0, engine="fast")`."""
    decorate = functools.partial(Function, level=level, engine=engine)
    return decorate(python) if python else decorate


def host(python: Callable[..., Any]) -> Import:
    """Lets circuits call an annotated Python function, which gets and gives Python's own numbers.

    If it raises, the circuit stops, and the call from Python raises the same exception.
    """
    return Import(python, in_python=True)


def extern(declaration: Callable[..., Any]) -> Import:
    """Lets circuits call the C function that has this one's name and annotations."""
    return Import(declaration, in_python=False)
