"""What a call of Python's library or of NumPy means in a rewritten function."""

from __future__ import annotations

import copy
import functools
import sys
from collections.abc import Callable
from types import BuiltinFunctionType, ModuleType
from typing import Any

from . import by_numpy, trace
from . import mathematics, standard  # noqa: F401 (they register their operations)
from .kinds import is_run_time
from .messages import Message, text
from .units import Restart

# A call of these on known values has no effect but on objects, which are watched.
_HARMLESS = {"builtins", "math", "cmath", "operator", "_operator", "itertools", "functools",
             "_functools", "collections", "_collections", "fractions", "decimal", "statistics",
             "array", "struct", "_struct", "copy", "contextlib", "typing", "types", "enum",
             "bisect", "_bisect", "heapq", "_heapq", __package__}
_MAKE_GENERATORS = {"Random", "RandomState", "Generator", "default_rng"}


def _module_of(function: Any) -> str:
    owner = getattr(function, "__self__", function)
    return str(getattr(function, "__module__", None) or type(owner).__module__)


def _is_global_generator(owner: Any) -> bool:
    return any(owner is getattr(getattr(sys.modules.get(module), "random", None), "__self__", None)
               for module in ("random", "numpy.random"))


def _changing(function: Any) -> Callable[..., Any]:
    """A random generator or a clock gives something new each time, so it is asked at run time."""
    now, name, owner = trace.peek(), function.__name__, getattr(function, "__self__", None)
    has_state = owner is not None and not isinstance(owner, ModuleType)
    if now.unit.plan.is_staged:
        if name in _MAKE_GENERATORS or has_state and not _is_global_generator(owner):
            return function  # type: ignore[no-any-return]
        raise Restart
    if name in _MAKE_GENERATORS:
        trace.refuse("a generator would be made only once: make it outside the function")
    if name in ("seed", "shuffle", "sleep"):
        return functools.partial(by_numpy.effect, function)
    model = getattr(copy.deepcopy(owner), name) if has_state else function
    return lambda *arguments, **keywords: by_numpy.ask(function, model, arguments, keywords)


def _print(*arguments: Any, **keywords: Any) -> None:
    now = trace.peek()
    if now.context and (is_run_time(arguments) or not now.unit.plan.is_staged):
        Message(print, arguments, keywords).send()
    else:
        print(*arguments, **keywords)


def resolve(function: Any) -> Any:
    """What to call in place of a function that is not the user's own."""
    module = _module_of(function)
    package = module.partition(".")[0]
    if function is print:
        return _print
    if isinstance(getattr(function, "__self__", None), str) and function.__name__ == "format":
        return functools.partial(text, function)
    if module in ("random", "_random", "time") or module.startswith("numpy.random"):
        return _changing(function)
    if package == "numpy" or type(function).__name__ == "ufunc":
        return functools.partial(by_numpy.call, function)
    if operation := trace.operations.get(f"{module}.{getattr(function, '__qualname__', '')}"):
        return lambda *arguments, **keywords: (
            operation if is_run_time([*arguments, *keywords.values()]) else function
        )(*arguments, **keywords)
    is_opaque = isinstance(function, BuiltinFunctionType) or package in sys.stdlib_module_names
    if trace.peek().depth and is_opaque and (package not in _HARMLESS or function is input):
        trace.refuse(f"{getattr(function, '__name__', 'this')} would be called once, while the "
                     "circuit is built, and not each time that this runs: use @gate.host")
    return function
