"""Calls of Python that wait for run time, such as `print(f"{x:.2f}")` or `ValueError(x)`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from . import runtime, trace
from .arrays import dtype_of
from .forms import Kind
from .kinds import Staged, is_run_time, is_tuple
from .scalars import OF_DTYPE
from .values import Value

Rebuild = Callable[[Iterator[Any]], Any]


class Text(Staged):
    """A string that a function will make of run-time values."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self.function, self.arguments = function, arguments

    def __add__(self, other: Any) -> Text:
        return Text(str.__add__, self, other)

    def __radd__(self, other: Any) -> Text:
        return Text(str.__add__, other, self)

    def _refuse(self, *_: object) -> NoReturn:
        trace.refuse("a string with run-time values in it can only be printed or raised")

    __eq__ = __ne__ = __len__ = __iter__ = __getitem__ = __str__ = _refuse


def text(function: Callable[..., str], *arguments: Any, **keywords: Any) -> Any:
    if not is_run_time([*arguments, *keywords.values()]):
        return function(*arguments, **keywords)
    named = [*keywords.items()]
    return Text(lambda given, pairs: function(*given, **dict(pairs)), arguments, named)


class Message:
    """A call with `values` in its arguments. Calling it with their objects makes that call."""

    def __init__(self, function: Callable[..., Any], arguments: tuple[Any, ...],
                 keywords: dict[str, Any]) -> None:
        self.values: list[Any] = []
        self._function = function
        self._arguments = self._plan(arguments)
        self._keywords = {name: self._plan(value) for name, value in keywords.items()}

    def _plan(self, item: Any) -> Rebuild:
        if not is_run_time(item):
            return lambda objects: item
        if isinstance(item, Value):
            self.values.append(item)
            is_numpys = "numpy" in sys.modules and type(item) in OF_DTYPE.values()
            scalar = dtype_of(type(item)).type if is_numpys else None
            return (lambda objects: scalar(next(objects))) if scalar else next
        if isinstance(item, slice):
            item = Text(slice, item.start, item.stop, item.step)
        if isinstance(item, Text):
            make, rebuild = item.function, self._plan(item.arguments)
            return lambda objects: make(*rebuild(objects))
        if not isinstance(item, list) and not is_tuple(item):
            trace.refuse("only numbers, arrays, and tuples and lists of these can go to Python")
        items, collect = [self._plan(part) for part in item], getattr(item, "_make", type(item))
        return lambda objects: collect([part(objects) for part in items])

    def call(self, function: Callable[..., Any], objects: Iterator[Any]) -> Any:
        return function(*self._arguments(objects),
                        **{name: part(objects) for name, part in self._keywords.items()})

    def __call__(self, *objects: Any) -> Any:
        return self.call(self._function, iter(objects))

    def send(self, result: Kind | None = None) -> Any:
        name = getattr(self._function, "__name__", "this")
        return runtime.ask(name, self, [*map(type, self.values)], self.values, result)
