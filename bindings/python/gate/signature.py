"""The kinds of a function's parameters and result, from its annotations or from its arguments."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any

from . import arrays, capi, forms
from .forms import Form, Kind
from .kinds import NONE, Known, Tuple, is_tuple
from .scalars import WEAK, boolean, c128, f64, i64, kind_of_number
from .values import Value, describe

_PYTHON_TYPES: dict[object, Kind] = {int: i64, float: f64, bool: boolean, complex: c128}


def _read_annotation(annotation: Any) -> Kind | None:
    """None for one that says nothing of gate's types, such as np.ndarray."""
    if not isinstance(annotation, type):
        return None
    return annotation if issubclass(annotation, Value) else _PYTHON_TYPES.get(annotation)


def _infer_array(argument: Any) -> tuple[Kind, Form]:
    numpy = arrays.numpy()
    if type(argument) not in (numpy.ndarray, numpy.recarray, numpy.memmap):
        raise TypeError(f"{describe(argument)} is more than a plain array: pass np.asarray of it")
    kind = arrays.kind_of_array(argument)
    return kind, kind.form_for("a", type(argument), argument.dtype)


def infer(argument: Any) -> tuple[Kind, Form]:
    """The kind of an argument, and the form that takes just its like."""
    if arrays.is_ndarray(argument):
        return _infer_array(argument)
    if kind := kind_of_number(argument):
        kind = WEAK[kind.sort] if kind.python_type else kind
        return kind, kind.form()._replace(type=type(argument))
    if is_tuple(argument):
        items = [infer(item) for item in argument]
        return (Tuple(type(argument), tuple(kind for kind, _ in items)),
                forms.tuple_of([form for _, form in items], type(argument)))
    if (argument is None or isinstance(argument, str | type | FunctionType | capi.Dispatcher)
            or type(type(argument)).__name__ == "_DTypeMeta"):
        return Known(argument), Known(argument).form()
    try:
        view = memoryview(argument)
    except TypeError:
        raise TypeError(f"compiled code cannot take {describe(argument)}: pass a number, an array "
                        "such as np.asarray makes, or a tuple") from None
    with view:
        kind = arrays.kind_of_array(view)
        return kind, kind.form_for("m", type(argument), view.format.encode())


def c_type(handle: capi.gate_module, parameters: Sequence[Kind], result: Kind) -> capi.gate_type:
    """A signature of scalars, as C has it."""
    returned = capi.type_void(handle) if result == NONE else result.type_in(handle)
    signature = capi.type_function(handle, returned, [kind.type_in(handle) for kind in parameters])
    for index, kind in enumerate(parameters):
        signature = capi.signature_with_param(handle, signature, index, kind.flags, 0)
    if result != NONE:
        signature = capi.signature_with_result(handle, signature, result.flags, 0)
    return signature


class Signature:
    """A kind that is None is to be inferred."""

    def __init__(self, python: Callable[..., Any]) -> None:
        self.name = python.__name__
        self._declared = inspect.signature(python, eval_str=True)
        self.parameters = list(self._declared.parameters.values())
        for parameter in self.parameters:
            if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                raise TypeError(f"{self.name}: parameter '{parameter.name}' must take one argument")
        self.kinds = [_read_annotation(parameter.annotation) for parameter in self.parameters]
        self.positional = sum(item.kind != item.KEYWORD_ONLY for item in self.parameters)
        returned = self._declared.return_annotation
        self.result = NONE if returned is None else _read_annotation(returned)

    def annotated(self) -> tuple[list[Kind], Kind]:
        """The parameters and result, for where there are no arguments to infer them from."""
        for parameter, kind in zip(self.parameters, self.kinds):
            if not kind:
                raise TypeError(f"{self.name}: parameter '{parameter.name}' needs an annotation, "
                                "such as gate.i64")
        if not self.result and self._declared.return_annotation is not self._declared.empty:
            raise TypeError(f"{self.name}: the result is annotated with "
                            f"{self._declared.return_annotation!r}, which is not a type of gate")
        return self.kinds, self.result or NONE

    def bind(self, arguments: Sequence[Any], keywords: dict[str, Any]) -> list[Any]:
        """One argument for each parameter."""
        if len(arguments) == len(self.parameters) == self.positional and not keywords:
            return list(arguments)
        try:
            bound = self._declared.bind(*arguments, **keywords)
        except TypeError as error:
            raise TypeError(f"{self.name}: {error}") from None
        bound.apply_defaults()
        return list(bound.arguments.values())

    def call(self, python: Callable[..., Any], arguments: Sequence[Any]) -> Any:
        named = zip(self.parameters[self.positional:], arguments[self.positional:])
        return python(*arguments[:self.positional], **{item.name: value for item, value in named})
