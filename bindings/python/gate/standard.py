"""Python's built-in functions, on run-time values."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from typing import Any

from . import capi, floats, messages, runtime
from .arrays import Array, dtype_of, numpy
from .kinds import Conflict, is_run_time, kind_of, unify
from .loops import fold
from .scalars import INTEGER, OF_DTYPE, boolean, pybool, pycomplex, pyfloat, pyint
from .sequences import Sequence, as_sequence
from .trace import implements, operations

operations.update({
    "builtins.bool": pybool.cast,
    "builtins.int": pyint.cast,
    "builtins.float": pyfloat.cast,
    "builtins.str": functools.partial(messages.text, str),
    "builtins.repr": functools.partial(messages.text, repr),
    "builtins.format": functools.partial(messages.text, format),
})


@implements("builtins.len")
def _len(items: Any) -> Any:
    return as_sequence(items).length if isinstance(items, Array | Sequence) else len(items)


@implements("builtins.complex")
def _complex(real: Any = 0.0, imag: Any = None) -> Any:
    return pycomplex.cast(real) if imag is None else pycomplex.of(real, imag)


@implements("builtins.round")
def _round(number: Any, ndigits: Any = None) -> Any:
    if ndigits is not None:
        kind = kind_of(number)
        return messages.Message(round, (number, ndigits), {}).send(kind.unify(kind))
    return pyint.cast(number if number.sort <= INTEGER else floats.pure(capi.nearest, number))


@implements("builtins.pow")
def _pow(base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return base**exp
    return messages.Message(pow, tuple(map(pyint.coerce, (base, exp, mod))), {}).send(pyint)


@implements("builtins.isinstance")
def _isinstance(value: Any, classes: Any) -> bool:
    kind = type(value)
    if isinstance(value, classes):
        return True
    if python_type := getattr(kind, "python_type", None):
        return issubclass(python_type, classes)
    if issubclass(kind, Array):
        return issubclass(numpy().ndarray if kind.is_numpy else memoryview, classes)
    return kind in OF_DTYPE.values() and issubclass(dtype_of(kind).type, classes)


def _reduce(step: Callable[[Any, Any], Any], items: Any, start: Any) -> Any:
    if isinstance(items, Array | Sequence):
        return fold(as_sequence(items), step, start)
    return functools.reduce(step, items, start)


@implements("builtins.sum")
def _sum(items: Any, start: Any = 0) -> Any:
    return _reduce(operator.add, items, start)


@implements("builtins.any")
def _any(items: Any) -> Any:
    return _reduce(lambda found, item: found | pybool.cast(item), items, False)


@implements("builtins.all")
def _all(items: Any) -> Any:
    return _reduce(lambda holds, item: holds & pybool.cast(item), items, True)


def _extreme(beats: Callable[[Any, Any], Any], *items: Any) -> Any:
    """As in Python, the first stays unless a later one beats it, which NaN never does."""

    def better(best: Any, item: Any) -> Any:
        if not is_run_time((best, item)):
            return item if beats(item, best) else best
        kind = unify(kind_of(best), kind_of(item))
        if isinstance(kind, Conflict):
            kind.refuse("the result")
        return floats.choose(boolean.cast(beats(item, best)), item, best, kind)

    several = items[0] if len(items) == 1 else items
    if not isinstance(several, Array | Sequence):
        return functools.reduce(better, several)
    sequence = as_sequence(several)
    runtime.check(boolean.cast(sequence.length).ref, ValueError, "the sequence is empty")
    return fold(sequence, better, sequence.item(0))


operations["builtins.min"] = functools.partial(_extreme, operator.lt)
operations["builtins.max"] = functools.partial(_extreme, operator.gt)
