"""The types of a function's parameters and result, as its annotations give them."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable
from typing import Any

from . import capi
from .places import ConstPointer, Pointer
from .values import Value, boolean, f64, i64

_PYTHON_TYPES: dict[object, type[Value]] = {int: i64, float: f64, bool: boolean}


def _read_annotation(annotation: Any, what: str) -> type[Value]:
    if annotation is inspect.Parameter.empty:
        raise TypeError(f"{what} needs an annotation, such as gate.i64")
    if isinstance(annotation, type) and issubclass(annotation, Value):
        return annotation
    if isinstance(annotation, type) and annotation in _PYTHON_TYPES:
        return _PYTHON_TYPES[annotation]
    raise TypeError(f"{what} is annotated with {annotation!r}, which is not a type of gate")


@dataclasses.dataclass(frozen=True)
class Signature:
    parameters: dict[str, type[Value]]
    result: type[Value] | None

    @classmethod
    def of(cls, python: Callable[..., Any]) -> Signature:
        name = python.__name__
        declared = inspect.signature(python, eval_str=True)
        parameters = {}
        for parameter in declared.parameters.values():
            what = f"{name}: parameter '{parameter.name}'"
            if parameter.kind > parameter.POSITIONAL_OR_KEYWORD:
                raise TypeError(f"{what} must take one argument, by position")
            if parameter.default is not parameter.empty:
                raise TypeError(f"{what} cannot have a default")
            parameters[parameter.name] = _read_annotation(parameter.annotation, what)
        if declared.return_annotation in (None, declared.empty):
            return cls(parameters, None)
        return cls(parameters, _read_annotation(declared.return_annotation, f"{name}: the result"))

    def type_in(self, handle: capi.gate_module) -> capi.gate_type:
        kinds = self.parameters.values()
        result = self.result.type_in(handle) if self.result else capi.type_void(handle)
        signature = capi.type_function(handle, result, [kind.type_in(handle) for kind in kinds])
        for index, kind in enumerate(kinds):
            signature = capi.signature_with_param(handle, signature, index, kind.flags, 0)
        if self.result:
            signature = capi.signature_with_result(handle, signature, self.result.flags, 0)
        return signature

    def check_buffers_of(self, compiled: capi.Compiled) -> None:
        for index, kind in enumerate(self.parameters.values()):
            if issubclass(kind, ConstPointer):
                element = kind.element
                compiled.expect_buffer(index, element.buffer_element, (element.bits + 7) // 8,
                                       issubclass(kind, Pointer))
