"""C function pointers to compiled code. No exception can pass through their callers."""

from __future__ import annotations

import math
import sys
from typing import Any

from . import capi, runtime, tiers, trace
from .forms import Kind
from .kinds import NONE
from .places import Address
from .scalars import COMPLEX, OF_DTYPE, REAL, boolean
from .signature import c_type
from .tiers import Specialization
from .units import Plan, Unit


def _ctype(kind: Kind) -> Any:
    import ctypes

    if kind == NONE:
        return None
    if issubclass(kind, Address):
        return ctypes.POINTER(_ctype(kind.element)) if hasattr(kind, "element") else ctypes.c_void_p
    if kind not in OF_DTYPE.values() or kind.sort == COMPLEX:
        raise TypeError(f"a C function pointer cannot take or give {kind.__name__}: it has plain "
                        "numbers, and gate.Address for pointers, whose bounds nothing knows")
    names = {"b": "bool", "i": f"int{kind.bits}", "u": f"uint{kind.bits}",
             "f": "float" if kind.bits == 32 else "double"}
    return getattr(ctypes, f"c_{names[kind.letter]}")


def trampoline(code: Specialization, raises: bool) -> capi.Compiled:
    """A function with C's signature that calls the code, which the caller keeps alive.

    If that fails, this gives NaN or 0. The exception is left as the thread's error if `raises`, and
    otherwise goes to sys.unraisablehook.
    """
    kinds, result = code.entry.kinds, code.entry.result
    unit = Unit("trampoline", None, False, Plan(True, 0))
    c = capi.circuit_new(unit.handle, "trampoline", c_type(unit.handle, kinds, result))
    with trace.tracing(trace.Trace(unit, c, None, False, ("", "", 0))) as now:
        now.root, words = sys._getframe(), runtime.new_words(code.words)
        arguments = [kind.from_ref(capi.arg(c, index)) for index, kind in enumerate(kinds)]
        runtime.store(words, kinds, arguments)
        is_done = runtime.call("enter", Address.operand(id(code)), words, boolean.operand(raises))
        if result == NONE:
            capi.return_void(c)
        else:
            failed = result.operand(math.nan if getattr(result, "sort", None) == REAL else 0)
            capi.return_(c, capi.select(c, is_done, runtime.load(words, [result])[0].ref, failed))
    jit = tiers.compiled(unit.handle, tiers.new_options(1, "fast"))
    return capi.jit_function(jit, "trampoline")


def function_pointer(code: Specialization) -> Any:
    import ctypes

    prototype = ctypes.CFUNCTYPE(*map(_ctype, [code.entry.result, *code.entry.kinds]))
    function = trampoline(code, raises=False)
    pointer = prototype(capi.function_address(function))
    setattr(pointer, "owners", (code, function))
    return pointer
