"""Builds circuits with Python's operators, and compiles them to machine code.

    >>> import gate
    >>> from gate import f64
    >>> @gate.jit
    ... def hypotenuse(a: f64, b: f64) -> f64:
    ...     return gate.sqrt(a * a + b * b)
    >>> hypotenuse(3, 4)
    5.0

A decorated function runs once, with values that stand for its arguments, and what it does to them
is recorded as a circuit. Python's own statements therefore act while the circuit is built; if_,
while_, for_ and Var act when it runs. `gate.capi` has the whole C API.
"""

from . import capi
from .capi import Compiled, Error, Trap
from .control import break_, continue_, elif_, else_, for_, if_, return_, trap, while_
from .function import Function, Import, extern, host, jit
from .module import Jit, Module
from .places import ConstPointer, Pointer, Var
from .trace import circuit
from .values import (
    Float, Int, Value, boolean, ceil, f32, f64, floor, fma, i8, i16, i32, i64, i128, maximum,
    minimum, select, sqrt, u8, u16, u32, u64, u128,
)

__version__ = capi.version()

__all__ = [
    "Compiled", "ConstPointer", "Error", "Float", "Function", "Import", "Int", "Jit", "Module",
    "Pointer", "Trap", "Value", "Var", "boolean", "break_", "capi", "ceil", "circuit", "continue_",
    "elif_", "else_", "extern", "f32", "f64", "floor", "fma", "for_", "host", "i128", "i16", "i32",
    "i64", "i8", "if_", "jit", "maximum", "minimum", "return_", "select", "sqrt", "trap", "u128",
    "u16", "u32", "u64", "u8", "while_",
]
