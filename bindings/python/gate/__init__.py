"""Compiles Python functions of numbers and arrays to machine code.

    >>> import gate
    >>> @gate.jit
    ... def triangle(n):
    ...     total = 0
    ...     for i in range(n + 1):
    ...         total += i
    ...     return total
    >>> triangle(100)
    5050

A decorated function gives what Python or NumPy would, or raises. It is built by running it on
values that stand for its arguments: what is known then specialises the circuit, and the rest
becomes part of it. `gate.capi` has the whole C API.
"""

from . import capi
from .capi import Compiled, Error, Trap
from .control import break_, circuit, continue_, elif_, else_, for_, if_, return_, trap, while_
from .function import Function, Import, extern, host, jit
from .module import Jit, Module
from .operators import ceil, floor, fma, maximum, minimum, select, sqrt
from .places import Address, ConstPointer, Pointer, Var
from .scalars import (
    Float, Int, boolean, c64, c128, f32, f64, i8, i16, i32, i64, i128, u8, u16, u32, u64, u128,
)
from .sequences import prange
from .tiers import Specialization
from .ufuncs import vectorize
from .values import Value
from .watch import once

__version__ = capi.version()

__all__ = [
    "Address", "Compiled", "ConstPointer", "Error", "Float", "Function", "Import", "Int", "Jit",
    "Module", "Pointer", "Specialization", "Trap", "Value", "Var", "boolean", "break_", "c128",
    "c64", "capi", "ceil", "circuit", "continue_", "elif_", "else_", "extern", "f32", "f64",
    "floor", "fma", "for_", "host", "i128", "i16", "i32", "i64", "i8", "if_", "jit", "maximum",
    "minimum", "once", "prange", "return_", "select", "sqrt", "trap", "u128", "u16", "u32", "u64",
    "u8", "vectorize", "while_",
]
