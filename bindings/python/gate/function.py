"""Functions and imports. They belong to no module: each is added to those that call it."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any, overload

from . import building, capi, foreign, forms, libm, pickling, runtime, source, tiers, trace
from .definitions import Definition
from .forms import Form, Kind
from .kinds import NONE, Tuple, is_run_time, is_tuple, kind_of
from .module import Module
from .places import Address, Reference
from .scalars import count, pyint
from .signature import Signature, c_type, infer
from .tiers import Engine, Specialization


class Callee(pickling.Portable):
    """What a circuit can call."""

    def __init__(self, python: Callable[..., Any], **options: Any) -> None:
        functools.update_wrapper(self, python, updated=())
        self.python, self.options = python, options
        self.name = python.__name__
        self.signature = Signature(python)


def _kind_passed(argument: Any) -> Kind:
    """Small integers get no specialisation of their own."""
    if isinstance(argument, list) and is_run_time(argument):
        trace.refuse("a list cannot be passed at run time: use a tuple or an array")
    if is_tuple(argument):
        return Tuple(type(argument), tuple(map(_kind_passed, argument)))
    return pyint if kind_of(argument) is count else kind_of(argument)


class Function(Callee, capi.Dispatcher):
    """A @gate.jit function. Python calls its machine code, and other such functions its circuit."""

    def __init__(self, python: Callable[..., Any], level: int = 3, engine: Engine | None = None,
                 checks: bool = True, cache: bool = False) -> None:
        tiers.check_engine(engine or "fast")
        if cache and engine:
            raise ValueError("only a function that chooses its own engine can be cached")
        Callee.__init__(self, python, level=level, engine=engine, checks=checks, cache=cache)
        self.checks = checks
        parameters = self.signature.parameters
        names = (None if item.kind == item.POSITIONAL_ONLY else item.name for item in parameters)
        defaults = (... if item.default is item.empty else item.default for item in parameters)
        capi.Dispatcher.__init__(self, tuple(names), tuple(defaults), self.signature.positional)
        if isinstance(python, FunctionType):
            source.text_of(python)  # before anyone edits the file

    @property
    def specializations(self) -> list[Specialization]:
        """The code for each set of types that it has been called with."""
        return list(self._codes)

    def optimize(self) -> None:
        """Moves those to LLVM now, and waits for that."""
        for specialization in self.specializations:
            specialization.optimize()

    @functools.cached_property
    def module(self) -> Module:
        """A module that exports only this function, which must be annotated."""
        return Module(self, name=self.name)

    @functools.cached_property
    def compiled(self) -> Specialization:
        """The machine code of an annotated function."""
        kinds = self.signature.annotated()[0]
        return self._specialize(kinds, [kind.form() for kind in kinds])

    @functools.cached_property
    def ctypes(self) -> Any:
        """A C function pointer to an annotated function, as scipy.LowLevelCallable takes."""
        return foreign.function_pointer(self.compiled)

    def _specialize(self, kinds: Sequence[Kind], parameters: Sequence[Form]) -> Specialization:
        for code in self.specializations:
            if list(code.entry.kinds) == list(kinds) and code.parameters == tuple(parameters):
                return code
        entry = building.build(self.name, None, True, all(self.signature.kinds),
                               lambda unit: building.add_entry(unit, self, kinds))
        level, engine = self.options["level"], self.options["engine"]
        if engine:
            jit = tiers.compiled(entry.unit.handle, tiers.new_options(level, engine))
            code = Specialization(entry, parameters, jit, engine)
        else:
            code = tiers.Tiered(entry, parameters, level, self.options["cache"])
        self._codes.append(code)
        return code

    def _dispatch(self, /, *given: Any, **keywords: Any) -> Any:
        arguments, annotated = self.signature.bind(given, keywords), self.signature.kinds
        if now := trace.active():
            kinds = [kind or _kind_passed(value) for kind, value in zip(annotated, arguments)]
            return Definition.of(now.unit, self, kinds).call(arguments)
        pairs = []
        for parameter, kind, value in zip(self.signature.parameters, annotated, arguments):
            try:
                pairs.append((kind, kind.form()) if kind else infer(value))
            except TypeError as error:
                raise TypeError(f"{self.name}: argument '{parameter.name}': {error}") from None
        code = self._specialize([kind for kind, _ in pairs], [form for _, form in pairs])
        return code(*arguments)

    def __repr__(self) -> str:
        return f"<gate function {self.name}>"

    def _repr_svg_(self) -> str | None:
        if self._codes and not all(self.signature.kinds):
            return Module.from_handle(self._codes[-1].entry.unit.handle)._repr_svg_()
        return self.module._repr_svg_() if all(self.signature.kinds) else None


class Import(Callee):
    """A @gate.host or @gate.extern function."""

    def __init__(self, python: Callable[..., Any], in_python: bool) -> None:
        super().__init__(python, in_python=in_python)
        self._kinds, self._result = self.signature.annotated()
        if not in_python:
            libm.check_declaration(self.name, [self._result, *self._kinds])

    def _ask(self, values: list[Any]) -> Any:
        """Python gets and gives pointers as plain addresses."""
        values = [Address.from_ref(value.ref) if isinstance(value, Reference) else value
                  for value in values]
        ask = functools.partial(runtime.ask, self.name, self._call_python, [*map(type, values)],
                                values)
        if self._result == NONE:
            return ask(None)
        if issubclass(self._result, Reference):
            return self._result.cast(ask(Address, forms.PLAIN_ADDRESS))
        return ask(self._result)

    def _call_python(self, *arguments: Any) -> Any:
        return self.signature.call(self.python, arguments)

    def __call__(self, /, *given: Any, **keywords: Any) -> Any:
        in_python = self.options["in_python"]
        if in_python and not trace.active():
            return self.python(*given, **keywords)
        now, name = trace.current(), self.name
        values = [kind.coerce(value)
                  for kind, value in zip(self._kinds, self.signature.bind(given, keywords))]
        if in_python and now.context:
            return self._ask(values)
        if in_python:
            name = now.unit.callback_name(self.name, self._call_python)
        runtime.spend(now.word(runtime.UNKNOWN_WORK))
        symbol = capi.import_(now.module, name, c_type(now.module, self._kinds, self._result))
        call = capi.call(now.circuit, symbol, [value.ref for value in values])
        return None if self._result == NONE else self._result.from_ref(call)


@overload
def jit(python: Callable[..., Any], /) -> Function:
    ...


@overload
def jit(*, level: int = 3, engine: Engine | None = None, checks: bool = True,
        cache: bool = False) -> Callable[[Callable[..., Any]], Function]:
    ...


def jit(python: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """Compiles a function when it is called: `@jit`, or with options, as `@jit(cache=True)`.

    level    How hard to optimise, from 0 to 3.
    engine   "fast", "llvm" or "interp". By default it starts on the first and moves to the second.
    checks   False drops the checks of indices, conversions, domains and the stack.
    cache    Keeps LLVM's code on disk, for later processes.
    """
    if python is not None and not callable(python):
        raise TypeError("jit takes no signature: types come from the arguments, or annotations")
    if unknown := sorted(options.keys() - {"level", "engine", "checks", "cache"}):
        raise TypeError(f"jit has no option {unknown[0]!r}; it has level, engine, checks and cache")
    decorate = functools.partial(Function, **options)
    return decorate(python) if python else decorate


def host(python: Callable[..., Any]) -> Import:
    """Lets circuits call an annotated Python function, which gets and gives Python's own numbers.

    If it raises, the circuit stops, and the call from Python raises the same exception.
    """
    return Import(python, in_python=True)


def extern(declaration: Callable[..., Any]) -> Import:
    """Lets circuits call the C function that has this one's name and annotations."""
    return Import(declaration, in_python=False)
