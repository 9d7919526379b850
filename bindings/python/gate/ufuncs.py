"""NumPy ufuncs whose loops are compiled."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from . import building, capi, foreign, sequences, tiers, trace
from .arrays import array_kind, dtype_of, element_of, numpy, size_of
from .definitions import Definition
from .forms import Kind
from .function import Function
from .kinds import Tuple
from .loops import fold
from .places import Address
from .scalars import Number, boolean, c128, count, f32, f64, i64, strong
from .signature import Signature

# NumPy takes the first loop to which its arguments convert safely.
_USUAL_KINDS = (i64, f32, f64, c128)
_FROM_FUNC_AND_DATA = 1  # its place in the table of NumPy's C API for ufuncs
_IDENTITIES = {None: -1, 0: 0, 1: 1}

if TYPE_CHECKING:
    _Raw = Address[Any]
else:
    _Raw = Address

# NumPy does not say when it is done with what a ufunc points to.
_kept: list[Any] = []


class _Loop:
    """The loop for one set of types, with the signature that NumPy calls."""

    checks = True

    def __init__(self, function: Function, inputs: Sequence[Kind], output: Kind = None) -> None:
        self.name, self._function = function.name, function
        self._inputs, self._output = inputs, output
        self.python: Callable[..., Any] = self._loop
        self.signature = Signature(self._loop)
        self.kinds: list[Kind] = []
        entry = building.build(self.name, None, True, False,
                               lambda unit: building.add_entry(unit, self, self.signature.kinds))
        self.code = tiers.Tiered(entry, [], function.options["level"], function.options["cache"])
        self.pointer = foreign.trampoline(self.code, raises=True)

    def _loop(self, starts: Address[_Raw], lengths: Address[i64], steps: Address[i64],
              data: _Raw) -> None:
        now = trace.current()
        kinds = [own or kind for own, kind in zip(self._function.signature.kinds, self._inputs)]
        definition = Definition.of(now.unit, self._function, kinds)
        result = self._output or definition.result
        outputs = result.items if isinstance(result, Tuple) else [result]
        if not all(isinstance(kind, type) and issubclass(kind, Number) for kind in outputs):
            raise TypeError(f"{self.name} must return a number, or a tuple of them")
        self.kinds = [*self._inputs, *map(strong, outputs)]
        length = count.resize(lengths[0])

        def run(is_unit: bool) -> None:
            arrays = [array_kind(kind, 1, is_unit).of(starts[index], 0, length, steps[index])
                      for index, kind in enumerate(self.kinds)]

            def compute(_: None, round_: Any) -> None:
                places = [array.select(round_, is_checked=False) for array in arrays]
                value = definition.call([place.item_or_self() for place in places[:len(kinds)]])
                for place, item in zip(places[len(kinds):], value if len(outputs) > 1 else [value]):
                    place[()] = item

            fold(sequences.Sequence(length, lambda round_: round_), compute)

        is_unit = boolean.cast(True)
        for index, kind in enumerate(self.kinds):
            is_unit &= steps[index] == size_of(kind)
        strided, contiguous = now.label("strided"), now.label("contiguous")
        capi.branch(now.circuit, is_unit.ref, contiguous, strided)
        for label in (strided, contiguous):
            now.bind(label)
            run(label is contiguous)
            capi.return_void(now.circuit)
        now.end_path()


def _parse(signature: str) -> tuple[list[Kind], Kind]:
    match = re.fullmatch(r"\s*(\w*)\s*\((.*)\)\s*", signature)
    if not match:
        raise ValueError(f"a signature is like 'float64(float64, int32)', not {signature!r}")
    inputs = [element_of(numpy().dtype(name.strip())) for name in match[2].split(",")]
    return inputs, element_of(numpy().dtype(match[1])) if match[1] else None


def _usual_loops(function: Function) -> list[_Loop]:
    """One for each of the usual types that the function can be built for."""
    loops, errors = [], {}
    for inputs in dict.fromkeys(tuple(own or kind for own in function.signature.kinds)
                                for kind in _USUAL_KINDS):
        try:
            loops.append(_Loop(function, inputs))
        except TypeError as error:
            errors[inputs[0]] = error
    if not loops:
        raise errors.get(f64) or next(iter(errors.values()))
    return loops


def _make_ufunc(function: Function, loops: list[_Loop], identity: int | None) -> Any:
    import ctypes

    core = sys.modules.get("numpy._core._multiarray_umath")
    capsule = (core or sys.modules["numpy.core._multiarray_umath"])._UFUNC_API
    table = ctypes.PYFUNCTYPE(ctypes.POINTER(ctypes.c_void_p), ctypes.py_object, ctypes.c_char_p)(
        ("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, None)
    pointers, text, number = ctypes.c_void_p * len(loops), ctypes.c_char_p, ctypes.c_int
    make = ctypes.PYFUNCTYPE(ctypes.py_object, pointers, pointers, text, *[number] * 4, text, text,
                             number)(table[_FROM_FUNC_AND_DATA])
    inputs = len(function.signature.kinds)
    types = bytes(dtype_of(kind).num for loop in loops for kind in loop.kinds)
    arguments = (pointers(*[capi.function_address(loop.pointer) for loop in loops]), pointers(),
                 types, len(loops), inputs, len(loops[0].kinds) - inputs, _IDENTITIES[identity],
                 function.name.encode(), (function.python.__doc__ or "").encode(), 0)
    _kept.append((loops, arguments))
    return make(*arguments)


def vectorize(signatures: Any = None, /, *, identity: int | None = None, **options: Any) -> Any:
    """Makes a NumPy ufunc of a function of numbers: `@vectorize`, or `@vectorize(["f8(f8, i4)"])`.

    Without signatures, it has a loop for the annotations, or else for each of int64, float32,
    float64 and complex128 that the function suits. `identity` may be 0 or 1. The other options are
    those of jit.
    """
    if callable(signatures):
        return vectorize(identity=identity, **options)(signatures)
    if identity not in _IDENTITIES:
        raise ValueError(f"the identity is None, 0 or 1, not {identity!r}")

    def decorate(python: Callable[..., Any]) -> Any:
        function = Function(getattr(python, "python", python), **options)
        given = [*map(_parse, [signatures] if isinstance(signatures, str) else signatures or ())]
        if not function.signature.kinds or any(len(inputs) != len(function.signature.kinds)
                                               for inputs, _ in given):
            raise TypeError(f"{function.name} needs a parameter for each input, and at least one")
        loops = [_Loop(function, *signature) for signature in given] or _usual_loops(function)
        return _make_ufunc(function, loops, identity)

    return decorate
