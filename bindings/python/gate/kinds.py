"""The kind of anything that a variable may hold, and of what it holds where paths meet."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NoReturn

from . import capi, forms, trace
from .forms import Form, Kind
from .scalars import boolean, kind_of_number, pyint, u64
from .trace import Ref
from .values import Value, describe


class Staged:
    """What depends on values of the circuit, and is none itself."""


class Doubtful:
    """What a variable holds in place of a value. Reading the variable resolves it, or raises."""

    def _refuse(self, *_: object) -> NoReturn:
        trace.refuse("a generator or class reads a variable that may not be set: set it first")

    __bool__ = __eq__ = __ne__ = _refuse
    __hash__ = object.__hash__


UNBOUND = Doubtful()


class Perhaps(Doubtful):
    """A value that only some paths have set."""

    def __init__(self, is_set: boolean, value: Any) -> None:
        self.is_set, self.value = is_set, value


class _Kind:
    """A kind that is no class. Those with equal keys are equal."""

    key: tuple[Any, ...] = ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and getattr(other, "key") == self.key

    def __hash__(self) -> int:
        return hash(self.key)

    def leaves(self) -> tuple[Kind, ...]:
        return ()

    def split(self, value: Any) -> list[Ref]:
        return []


class Conflict(_Kind, Doubtful):  # type: ignore[misc]
    """Things that no kind holds. It is its own value, and an error only once that is used."""

    def __init__(self, a: Kind, b: Kind) -> None:
        self.__name__ = f"{a.__name__} on one path and {b.__name__} on another"

    def join(self, refs: Iterator[Ref]) -> Any:
        return self

    def refuse(self, what: str) -> NoReturn:
        trace.refuse(f"{what} is {self.__name__}, and only numbers, arrays of one type and tuples "
                     "of these can be chosen at run time: use a separate name for each")


class Known(_Kind):
    """Just this object."""

    def __init__(self, value: Any) -> None:
        self.value = value
        self.key = (type(value), value if isinstance(value, str | bytes) else id(value))
        self.__name__ = repr(value) if isinstance(value, str) else describe(value)

    def join(self, refs: Iterator[Ref]) -> Any:
        return self.value

    def form(self) -> Form:
        return forms.form("k", type(self.value), self.value)


NONE = Known(None)
_UNBOUND = Known(UNBOUND)


class Tuple(_Kind):
    def __init__(self, python_type: Any, items: tuple[Kind, ...]) -> None:
        self.type, self.items = self.key = python_type, items
        self.__name__ = f"({', '.join(item.__name__ for item in items)})"

    def leaves(self) -> tuple[Kind, ...]:
        return tuple(leaf for item in self.items for leaf in item.leaves())

    def split(self, value: Any) -> list[Ref]:
        return [ref for kind, item in zip(self.items, value) for ref in kind.split(item)]

    def join(self, refs: Iterator[Ref]) -> Any:
        return tuple.__new__(self.type, [item.join(refs) for item in self.items])

    def form(self) -> Form:
        return forms.tuple_of([item.form() for item in self.items], self.type)


class Maybe(_Kind):
    """The kind of a Perhaps."""

    def __init__(self, kind: Kind) -> None:
        self.kind, self.key, self.__name__ = kind, (kind,), kind.__name__

    def leaves(self) -> tuple[Kind, ...]:
        return (boolean, *self.kind.leaves())

    def split(self, value: Any) -> list[Ref]:
        if isinstance(value, Perhaps):
            return [value.is_set.ref, *self.kind.split(value.value)]
        if value is not UNBOUND:
            return [boolean.operand(True), *self.kind.split(value)]
        now = trace.current()
        return [capi.const(now.circuit, capi.constant_zero(now.module, leaf.type_in(now.module)))
                for leaf in self.leaves()]

    def join(self, refs: Iterator[Ref]) -> Any:
        return Perhaps(boolean.join(refs), self.kind.join(refs))

    def form(self) -> Form:
        return forms.form("o", detail=self.kind.form(), size=forms.count_words([self.kind]))


def is_tuple(value: Any) -> bool:
    """Whether it is a plain tuple or a named one."""
    return type(value) is tuple or isinstance(value, tuple) and hasattr(value, "_fields")


def kind_of(value: Any) -> Kind:
    if isinstance(value, Value):
        return type(value)
    if isinstance(value, Doubtful):
        return (Maybe(kind_of(value.value)) if isinstance(value, Perhaps)
                else value if isinstance(value, Conflict) else _UNBOUND)
    if is_tuple(value):
        return Tuple(type(value), tuple(map(kind_of, value)))
    kind = kind_of_number(value)
    if kind is pyint and not pyint.lowest <= value <= pyint.highest:
        return u64 if 0 <= value <= u64.highest else Known(value)
    return kind or Known(value)


def unify(a: Kind, b: Kind) -> Kind:
    """The narrowest kind that holds the values of two others."""
    if a == b:
        return a
    if isinstance(a, Conflict) or isinstance(b, Conflict):
        return a if isinstance(a, Conflict) else b
    if any(isinstance(kind, Maybe) or kind == _UNBOUND for kind in (a, b)):
        bound = [getattr(kind, "kind", kind) for kind in (a, b) if kind != _UNBOUND]
        inner = unify(bound[0], bound[-1])
        return inner if isinstance(inner, Conflict) else Maybe(inner)
    if isinstance(a, Tuple) and isinstance(b, Tuple) and len(a.items) == len(b.items):
        items = tuple(map(unify, a.items, b.items))
        if not any(isinstance(item, Conflict) for item in items):
            return Tuple(a.type if a.type is b.type else tuple, items)
    return getattr(a, "unify", lambda _: None)(b) or Conflict(a, b)


def is_run_time(value: Any) -> bool:
    """Whether it is a value of the circuit, or holds one."""
    if isinstance(value, tuple | list):
        return any(map(is_run_time, value))
    if isinstance(value, slice):
        return is_run_time((value.start, value.stop, value.step))
    return isinstance(value, Value | Staged)


def is_same(a: Any, b: Any) -> bool:
    """Whether nothing tells two things apart."""
    return a is b or (type(a) is type(b) and isinstance(a, int | float | complex | str | bytes)
                      and (a == b if isinstance(a, int | bytes) else repr(a) == repr(b)))


class Slot:
    """Variables of the circuit that together hold any value of a kind."""

    def __init__(self, kind: Kind, value: Any, name: str | None = None) -> None:
        self.kind = kind
        self._variables = [capi.var_new(trace.circuit(), name, ref) for ref in self._split(value)]

    def _split(self, value: Any) -> list[Ref]:
        try:
            return list(self.kind.split(value))
        except OverflowError:
            trace.current().unit.has_refused = True  # it is no failure of just one path
            raise

    def get(self) -> Any:
        circuit = trace.circuit()
        return self.kind.join(capi.get(circuit, variable) for variable in self._variables)

    def set(self, value: Any) -> None:
        for variable, ref in zip(self._variables, self._split(value)):
            capi.set(trace.circuit(), variable, ref)
