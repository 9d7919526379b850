"""Python's expressions in a rewritten function."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any

from . import library, messages, rewrite, runtime, trace
from .arrays import Array, is_ndarray
from .kinds import UNBOUND, Doubtful, Perhaps, is_run_time
from .loops import fold
from .scalars import boolean, pybool
from .sequences import TABLES, as_sequence, look_up
from .statements import Statements
from .values import Value
from .watch import FEW_BYTES, is_users

Thunk = Callable[[], Any]


class _Table:
    """Lets something that is known while building take an index that is not."""

    def __init__(self, table: Any) -> None:
        self._table = table

    def __getitem__(self, key: Any) -> Any:
        return look_up(self._table, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        now, table = trace.active(), self._table
        is_unwatched = is_ndarray(table) and table.nbytes > FEW_BYTES
        if (is_run_time(key) or is_run_time(value) and not isinstance(table, list)
                or now and is_unwatched and not now.is_known_time()):
            trace.refuse("a list, or an array from outside the function, is constant at run time: "
                         "pass an array as an argument, or make one with np.zeros")
        table[key] = value

    def __delitem__(self, key: Any) -> None:
        del self._table[key]


def _format(value: Any, conversion: int, specification: str) -> str:
    field = "{0" + ("" if conversion < 0 else f"!{conversion:c}") + ":{1}}"
    return field.format(value, specification)


def _are_equal(a: Any, b: Any) -> Any:
    if not (isinstance(a, tuple) and isinstance(b, tuple) and is_run_time((a, b))):
        return a == b
    return len(a) == len(b) and functools.reduce(operator.and_, map(_are_equal, a, b), True)


def _contains(items: Any, item: Any) -> Any:
    if isinstance(items, Array):
        return fold(as_sequence(items), lambda found, other: found | (other == item), False)
    if not is_run_time((item, items)):
        return item in items
    return functools.reduce(operator.or_, (_are_equal(item, other) for other in items), False)


class Frame(Statements):
    """What rewritten code calls."""

    def read_name(self, value: Any, name: str) -> Any:
        if not isinstance(value, Doubtful):
            return value
        message = f"cannot access local variable '{name}' where it is not associated with a value"
        if value is UNBOUND:
            self.raise_(UnboundLocalError, message)
        if isinstance(value, Perhaps):
            runtime.check(value.is_set.ref, UnboundLocalError, message)
            return value.value
        return self._usable(value, f"'{name}'")

    def assign(self, name: str, value: Any) -> Any:
        self.write({name: value})
        return value

    def not_(self, truth: Any) -> Any:
        return pybool.cast(truth) ^ True if isinstance(truth, Value) else not truth

    def logic(self, stops_on: bool, first: Thunk, *rest: Thunk) -> Any:
        """`or` stops on True, and `and` on False."""
        value = first()
        if not rest:
            return value
        arms = [lambda: value.cast(stops_on) if isinstance(value, boolean) else value,
                lambda: self.logic(stops_on, *rest)]
        return self.choose(self.truth(value), arms[not stops_on], arms[stops_on])

    def _compare(self, name: str, a: Any, b: Any) -> Any:
        if name in ("in", "not in"):
            found = _contains(b, a)
            return found if name == "in" else self.not_(found)
        if name in ("eq", "ne") and isinstance(a, tuple) and is_run_time((a, b)):
            return _are_equal(a, b) if name == "eq" else self.not_(_are_equal(a, b))
        if name.startswith("is") and is_run_time((a, b)) and a is not b and not any(
                side is None for side in (a, b)):
            trace.refuse("`is` cannot compare run-time values: use ==")
        if {issubclass(side, Value) for side in (a, b) if isinstance(side, type)} == {True, False}:
            trace.refuse("while building, a value has one of gate's types: use isinstance")
        return getattr(operator, name)(a, b)

    def compare(self, left: Any, name: str, operand: Thunk, *rest: Any) -> Any:
        right = operand()
        result = self._compare(name, left, right)
        if not rest:
            return result
        return self.logic(False, lambda: result, lambda: self.compare(right, *rest))

    def indexed(self, value: Any) -> Any:
        return _Table(value) if isinstance(value, (*TABLES, range)) or is_ndarray(value) else value

    def field(self, value: Any, conversion: int, specification: Any) -> Any:
        return messages.text(_format, value, conversion, specification)

    def percent(self, template: str, values: Any) -> Any:
        return messages.text(str.__mod__, template, values)

    def text(self, *parts: Any) -> Any:
        return messages.text("".join, parts)

    def callee(self, function: Any) -> Any:
        now = trace.active()
        if not now:
            return function
        inner = function.__func__ if isinstance(function, MethodType) else function
        if not isinstance(inner, FunctionType) or not is_users(inner):
            return library.resolve(function)
        if now.unit.plan.is_staged:
            return function
        new = rewrite.rewritten(inner, Frame)
        return new if inner is function else MethodType(new, function.__self__)
