"""Notices changes to Python's own objects in code that runs at run time.

Such code is built once, however often it runs, so `counts[0] += 1` on a list would add 1 in all.
A watch copies what the code can reach before it is built, and compares afterwards.
"""

from __future__ import annotations

import array
import collections
import contextlib
import functools
import itertools
import operator
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from types import BuiltinFunctionType, CellType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

from . import trace
from .arrays import is_ndarray
from .kinds import UNBOUND, is_same
from .source import names_in
from .values import Value

Contents = dict[Any, Any] | list[Any]

# The nearest so many objects are watched, and arrays of up to so many bytes. Only the outermost
# watch copies the larger ones.
_MOST_OBJECTS = 1000
FEW_BYTES, _MOST_BYTES = 1 << 16, 1 << 26

_ATOMS = frozenset({int, float, complex, bool, str, bytes, type(None), range})
_LIBRARIES = sys.stdlib_module_names | {__package__, "numpy", "scipy"}


def is_users(item: Any) -> bool:
    """Whether a function, class or module is not part of Python, NumPy, SciPy or this package."""
    module = item.__name__ if isinstance(item, ModuleType) else getattr(item, "__module__", None)
    return (module or "__main__").partition(".")[0] not in _LIBRARIES


def content(cell: CellType) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return UNBOUND


def _entry(namespace: dict[str, Any], name: str) -> list[Any]:
    return [namespace.get(name, UNBOUND)]


def _bytes(buffer: Any) -> list[Any]:
    return [buffer.tobytes() if is_ndarray(buffer) else bytes(buffer)]


def _progress(iterator: Any) -> list[Any]:
    if frame := getattr(iterator, "gi_frame", None):
        return [frame.f_lasti, *frame.f_locals.values()]
    is_counter = isinstance(iterator, itertools.count)
    return [repr(iterator) if is_counter else operator.length_hint(iterator)]


def _attributes(item: Any) -> dict[str, Any]:
    slots = [name for kind in type(item).__mro__ for name in vars(kind).get("__slots__", ())]
    return {**{name: getattr(item, name, UNBOUND) for name in slots},
            **getattr(item, "__dict__", {})}


def _reader(item: Any, most_bytes: int) -> Callable[[Any], Contents] | None:
    if isinstance(item, dict):
        return dict
    if isinstance(item, list | set | collections.deque):
        return list
    if isinstance(item, bytearray | array.array) or is_ndarray(item) and not item.dtype.hasobject:
        return _bytes if getattr(item, "nbytes", 0) <= most_bytes else None
    if isinstance(item, type):
        return _attributes if is_users(item) else None
    if is_users(type(item)) or type(item).__name__ == "SimpleNamespace":
        return _attributes
    return _progress if isinstance(item, Iterator) else None


class Watch:
    """The state of what some functions or frames can reach, apart from their `own` cells."""

    def __init__(self, roots: Iterable[FunctionType | FrameType], own: Iterable[CellType] = (),
                 watches_iterators: bool = True) -> None:
        self._watched: list[tuple[str, Callable[[], Contents], Contents]] = []
        self._seen: set[object] = {id(cell) for cell in own}
        self._watches_iterators = watches_iterators
        now = trace.peek()
        self._most_bytes = FEW_BYTES if now.watches else _MOST_BYTES
        now.watches.add(self)
        self._queue = collections.deque[tuple[str, Any]](("", root) for root in roots)
        while self._queue and len(self._watched) < _MOST_OBJECTS:
            name, item = self._queue.popleft()
            if id(item) not in self._seen and not isinstance(item, Value):
                self._seen.add(id(item))
                self._visit(name, item)

    def _reach(self, name: str, items: Collection[Any]) -> None:
        if not _ATOMS.issuperset(map(type, items)):
            self._queue.extend((name, item) for item in itertools.islice(items, _MOST_OBJECTS))

    def _add(self, name: str, read: Callable[[], Contents]) -> None:
        contents = read()
        self._watched.append((name, read, contents))
        self._reach(name, contents.values() if isinstance(contents, dict) else contents)

    def _add_names(self, namespace: dict[str, Any], names: frozenset[str]) -> None:
        for name in names:
            item = namespace.get(name, UNBOUND)
            if isinstance(item, ModuleType):
                if is_users(item) and (id(item), names) not in self._seen:
                    self._seen.add((id(item), names))
                    self._add_names(vars(item), names)
            elif item is not UNBOUND:
                self._add(name, functools.partial(_entry, namespace, name))

    def _visit(self, name: str, item: Any) -> None:
        if isinstance(item, FrameType):
            self._add_names(item.f_globals, names_in(item.f_code))
            self._queue.extend(pair for pair in item.f_locals.items() if pair[0][0] != "<")
        elif isinstance(item, FunctionType):
            if not is_users(item):
                return
            self._add_names(item.__globals__, names_in(item.__code__))
            self._reach(name, [*(item.__defaults__ or ()), item.__dict__])
            for free, cell in zip(item.__code__.co_freevars, item.__closure__ or ()):
                self._queue.append((free, content(cell) if id(cell) in self._seen else cell))
        elif isinstance(item, CellType):
            self._add(name, lambda: [content(item)])
        elif isinstance(item, tuple):
            self._reach(name, item)
        elif isinstance(item, MethodType | BuiltinFunctionType):
            self._reach(name, [item.__self__, getattr(item, "__func__", None)])
        elif isinstance(item, Iterator) and not self._watches_iterators:
            return
        elif read := _reader(item, self._most_bytes):
            self._add(name, functools.partial(read, item))
            self._reach(name, [type(item)])

    def refresh(self) -> None:
        self._watched = [(name, read, read()) for name, read, _ in self._watched]

    def changed(self, is_harmless: Callable[..., bool] = lambda *_: False) -> str | None:
        """The name of something that has changed, unless that is harmless for its items."""
        for name, read, before in self._watched:
            after = read()
            if isinstance(before, dict) and isinstance(after, dict):
                pairs: Iterable[Any] = [(before.get(key, UNBOUND), after.get(key, UNBOUND))
                                        for key in before.keys() | after.keys()]
            elif len(before) != len(after):
                return name
            elif all(map(operator.is_, before, after)):
                continue
            else:
                pairs = zip(before, after)
            if not all(is_same(old, new) or is_harmless(name, old, new) for old, new in pairs):
                return name
        return None


@contextlib.contextmanager
def once() -> Iterator[None]:
    """`with once():` allows changes to Python's objects that are meant to happen while building."""
    yield
    for watch in trace.peek().watches:
        watch.refresh()
