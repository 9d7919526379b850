"""Pickles a function by its name if another process can import that, and otherwise by value."""

from __future__ import annotations

import collections
import importlib
import marshal
import os
import sys
import weakref
from collections.abc import Callable
from types import CellType, FunctionType, ModuleType
from typing import Any

from . import source
from .kinds import NONE, UNBOUND
from .places import Reference, pointer_to
from .signature import Signature
from .watch import content

# A worker gets the same function with each task, and should compile it once.
_by_token: weakref.WeakValueDictionary[bytes, Portable] = weakref.WeakValueDictionary()
_recent: collections.deque[Portable] = collections.deque(maxlen=64)


def _is_importable(item: Any) -> bool:
    found: Any = sys.modules.get(item.__module__) if item.__module__ != "__main__" else None
    for name in item.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is item


class _Recipe:
    """Pickles as the result of a call. The state may lead back to the same recipe."""

    def __init__(self, make: Callable[..., Any], *arguments: Any) -> None:
        self.reduction: tuple[Any, ...] = (make, arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.reduction


def _new_function(code: bytes, module: str, text: str) -> FunctionType:
    own = marshal.loads(code)
    cells = tuple(CellType() for _ in own.co_freevars)
    function = FunctionType(own, {"__name__": module}, closure=cells)
    source.remember(function, text)
    return function


def _fill_function(function: FunctionType, state: tuple[Any, ...]) -> None:
    names, cells, function.__defaults__, function.__kwdefaults__, function.__annotations__ = state
    function.__globals__.update(names)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        if name in cells:
            cell.cell_contents = cells[name]


def _portable(item: Any, recipes: dict[int, _Recipe], annotations: Any = ()) -> Any:
    if isinstance(item, ModuleType):
        return _Recipe(importlib.import_module, item.__name__)
    if isinstance(item, type) and issubclass(item, Reference) and "element" in vars(item):
        return _Recipe(pointer_to, item.__base__, _portable(item.element, recipes))
    if not isinstance(item, FunctionType) or _is_importable(item):
        return item
    if id(item) not in recipes:
        code = item.__code__
        recipe = recipes[id(item)] = _Recipe(_new_function, marshal.dumps(code), item.__module__,
                                             source.text_of(item))

        def each(pairs: Any) -> dict[str, Any]:
            return {name: _portable(own, recipes) for name, own in pairs if own is not UNBOUND}

        used = source.globals_in(code)
        state = (each((name, item.__globals__.get(name, UNBOUND)) for name in used),
                 each(zip(code.co_freevars, map(content, item.__closure__ or ()))),
                 item.__defaults__, item.__kwdefaults__, each(annotations))
        recipe.reduction += (state, None, None, _fill_function)
    return recipes[id(item)]


def _find_or_make(kind: type[Portable], token: bytes) -> Portable:
    found = _by_token.setdefault(token, kind.__new__(kind))
    found._token = token
    _recent.append(found)
    return found


def _fill(portable: Any, state: tuple[Any, ...]) -> None:
    if "python" not in vars(portable):
        type(portable).__init__(portable, state[0], **state[1])


class Portable:
    """What is made from a Python function and options."""

    python: Callable[..., Any]
    options: dict[str, Any]
    signature: Signature
    _token: bytes

    def __reduce__(self) -> str | tuple[Any, ...]:
        if _is_importable(self):
            return str(getattr(self, "__qualname__"))
        _by_token[vars(self).setdefault("_token", os.urandom(16))] = self
        signature = self.signature
        pairs = [*zip([item.name for item in signature.parameters], signature.kinds),
                 ("return", signature.result)]
        annotations = [(name, None if kind == NONE else kind) for name, kind in pairs if kind]
        state = (_portable(self.python, {}, annotations), self.options)
        return _find_or_make, (type(self), self._token), state, None, None, _fill
