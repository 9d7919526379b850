"""NumPy's functions. What has no gates of its own is left to NumPy, which is called at run time.

The kind of such a result is found while building, by a call on small arrays of ones.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import mathematics, trace
from .arrays import Array, Record, array_kind, element_of, is_ndarray, numpy
from .creation import CREATORS
from .forms import Kind
from .kinds import Tuple, is_run_time, is_tuple, kind_of
from .messages import Message
from .scalars import OF_DTYPE, count, kind_of_number, pyint
from .sequences import positions
from .values import describe

_MODEL_LENGTHS = (2, 1, 3, 4)


def _model(value: Any, length: int) -> Any:
    if isinstance(value, Record):
        return _model(value._array(), length)[()]
    if isinstance(value, Array):
        return numpy().ones((length,) * value.ndim, value.dtype)
    return (bool, int, float, complex)[value.sort](1)


def _reshaped(array: Any, *shape: Any, **_: Any) -> Any:
    """No model has the size that reshape needs, but it is plain what that gives."""
    rank = numpy().size(shape)
    return array.reshape(-1)[:1].reshape((1,) * rank)


def _kind_of_result(result: Any, models: list[Any], name: str) -> Kind:
    if is_ndarray(result):
        is_view = any(numpy().shares_memory(result, model) for model in models if is_ndarray(model))
        is_writable = result.flags.writeable
        return array_kind(element_of(result.dtype), result.ndim, not is_view, is_writable)
    if is_tuple(result) and not any(map(is_tuple, result)):
        return Tuple(type(result), tuple(_kind_of_result(item, models, name) for item in result))
    if result is not None and not kind_of_number(result):
        trace.refuse(f"{name} gives {describe(result)}, but compiled code has only numbers, arrays "
                     "and tuples of these")
    return pyint if kind_of(result) is count else kind_of(result)


def _conform(result: Any, kind: Kind) -> Any:
    """Gives an array the layout that its kind promises."""
    if isinstance(kind, Tuple):
        return tuple.__new__(kind.type, map(_conform, result, kind.items))
    if not is_ndarray(result):
        return result
    needs = ["E"] + ["C"] * kind.is_unit + ["W"] * (kind.is_writable and kind.is_unit)
    result = numpy().require(result, requirements=needs)
    if kind.is_writable and not result.flags.writeable:
        raise TypeError("NumPy has given a read-only view, which needs a copy() first")
    return result


def _try_on_models(message: Message, function: Callable[..., Any], name: str) -> Kind:
    errors = []
    for length in _MODEL_LENGTHS:
        models = [_model(value, length) for value in message.values]
        for model, value in zip(models, message.values):
            if isinstance(value, Array):
                model.flags.writeable = value.is_writable
        try:
            with numpy().errstate(all="ignore"):
                result = message.call(function, iter(models))
        except (ValueError, IndexError) as error:
            errors.append(error)
        else:
            return _kind_of_result(result, models, name)
    trace.refuse(f"the type that {name} gives is not known ({errors[0]}): write a loop instead")


def ask(function: Callable[..., Any], model: Callable[..., Any], arguments: tuple[Any, ...],
        keywords: dict[str, Any]) -> Any:
    """Calls a function at run time. The model gives the same type, and may be called now."""
    name = getattr(function, "__name__", "NumPy")
    kind = _try_on_models(Message(function, arguments, keywords), model, name)

    def conforming(*given: Any, **named: Any) -> Any:
        return _conform(function(*given, **named), kind)

    conforming.__name__ = name
    has_arrays = any(leaf.is_owner for leaf in kind.leaves())
    result = Message(conforming if has_arrays else function, arguments, keywords).send(kind)
    trace.current().allocations += has_arrays
    return result.item_or_self() if isinstance(result, Array) else result


@trace.implements("numpy.effect")
def effect(function: Callable[..., Any], *arguments: Any, **keywords: Any) -> None:
    Message(function, arguments, keywords).send()


def _defers() -> bool:
    now = trace.peek()
    frame = next(now.user_frames(), None)
    return bool(now.context and frame and now.may_defer((frame.f_code, frame.f_lasti)))


def _compiled(function: Any, name: str, arguments: tuple[Any, ...],
              keywords: dict[str, Any]) -> Any:
    if isinstance(function, type) and issubclass(function, numpy().generic) and len(arguments) == 1:
        kind = element_of(numpy().dtype(function))
        return kind.cast(arguments[0]) if kind_of_number(arguments[0]) else NotImplemented
    if getattr(numpy(), name, None) is not function:
        return NotImplemented
    if name == "ndindex":
        return positions(arguments[0] if isinstance(arguments[0], tuple) else arguments)
    if name in CREATORS and keywords.keys() <= {"shape", "dtype", "fill_value"}:
        return CREATORS[name](*arguments, **keywords)
    if keywords or not all(map(kind_of_number, arguments)):
        return NotImplemented
    return mathematics.of_numbers(name, arguments)


@trace.implements("numpy")
def call(function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    name = getattr(function, "__name__", "")
    is_known = not is_run_time([*arguments, *keywords.values()])
    if is_known and not (name in CREATORS and _defers()):
        result = function(*arguments, **keywords)
        is_new = (is_ndarray(result) and result.ndim and result.base is None
                  and result.dtype.str[1:] in OF_DTYPE and not any(result is x for x in arguments))
        if name in CREATORS or not (is_new and _defers()):
            return result
        return ask(function, lambda *_, **__: result, arguments, keywords)
    result = _compiled(function, name, arguments, keywords)
    if result is not NotImplemented:
        return result
    return ask(function, _reshaped if name == "reshape" else function, arguments, keywords)
