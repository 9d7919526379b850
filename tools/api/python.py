"""Derives from the public headers what SWIG leaves out of gate.capi: its docstrings and its types.

Usage: python.py docstrings|stubs SOURCE-DIRECTORY
"""

import json
import keyword
import sys
from pathlib import Path

import headers

SCALARS = {
    "void": "None",
    "bool": "bool",
    "double": "_float",
    **dict.fromkeys(("int32_t", "uint32_t", "int64_t", "uint64_t", "size_t"), "_int"),
}
PARAMETERS = {**SCALARS, "const char *": "_Text | None", "void *": "_int | None"}
RESULTS = {**SCALARS, "const char *": "str", "void *": "_int", "const void *": "_int"}
OPTIONAL = ("gate_options", "gate_scope")
GIVE_BYTES = ("gate_object_bytes", "gate_literal_bytes", "gate_function_call")

PREAMBLE = '''\
# Generated from libgate's headers. A result that the C function documents as NULL is None.
from builtins import float as _float, int as _int
from collections.abc import Callable as _Callable, Iterable as _Iterable
from contextvars import ContextVar as _ContextVar
from os import PathLike as _PathLike
from typing import Any as _Any

_Text = str | bytes | _PathLike[str]

class Error(Exception):
    code: _int

class Trap(Error): ...
class Handle: ...

class Compiled(Handle):
    def __call__(self, *arguments: _Any) -> _Any: ...
    def expect_buffer(self, index: _int, element: str, size: _int, writable: bool, /) -> None: ...

class Code:
    def __init__(self, name: str, parameters: tuple[_Any, ...], result: _Any,
                 sites: tuple[_Any, ...], words: _int, threads: _int, cold: _int, /) -> None: ...
    def __call__(self, *arguments: _Any) -> _Any: ...
    def _install(self, entry: Compiled, /) -> None: ...
    @staticmethod
    def _use_numpy(capsule: object, /) -> None: ...

class Dispatcher:
    _codes: list[_Any]
    def __init__(self, names: tuple[str | None, ...], defaults: tuple[object, ...],
                 positional: _int, /) -> None: ...
    def __call__(self, *arguments: _Any, **keywords: _Any) -> _Any: ...

runtime: dict[str, _int]
tracing: _ContextVar[_Any]

# At run time, the others are all Handle.
gate_function = Compiled
'''


def unreserved(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name


class Types:
    """Spells C's types in Python, as the typemaps of gate.i convert them."""

    def __init__(self, api: list[headers.Header]) -> None:
        declarations = [item for header in api for item in header.declarations]
        self.enumerations = {d.name for d in declarations if isinstance(d, headers.Enumeration)}
        self.handles = {
            d.name if "*" in d.code else f"{d.name} *": d.name
            for d in declarations
            if d.code.startswith("typedef struct")
        }

    def spell(self, c_type: str, known: dict[str, str]) -> str:
        if c_type in known:
            return known[c_type]
        if c_type in self.enumerations:
            return "_int"
        if c_type in self.handles:
            return self.handles[c_type]
        raise ValueError(f"bindings/gate.i has no typemap for `{c_type}`")

    def parameters(self, function: headers.Function) -> list[tuple[str, str]]:
        """The name and type of each parameter in Python."""
        spelled: list[tuple[str, str]] = []
        rest = list(function.parameters)
        while rest:
            first = rest.pop(0)
            if first.name == "bytes" and first.type == "const void *" or "uint8_t" in first.type:
                spelling, rest = "_Any", rest[1:]
            elif first.name == "items":
                item = self.spell(first.type.removeprefix("const ").removesuffix(" *"), PARAMETERS)
                spelling, rest = f"_Iterable[{item}]", [p for p in rest[1:] if p.name != "result"]
            elif first.type.endswith("_fn"):
                spelling, rest = "_Callable[..., _Any] | None", rest[2:]
            else:
                spelling = self.spell(first.type, PARAMETERS)
                if spelled and spelling in OPTIONAL:
                    spelling += " | None"
            spelled.append((unreserved(first.name), spelling))
        return spelled

    def result(self, function: headers.Function) -> str:
        return "bytes" if function.name in GIVE_BYTES else self.spell(function.result, RESULTS)


def python_name(function: headers.Function) -> str:
    return unreserved(function.name.removeprefix("gate_"))


def docstrings(api: list[headers.Header]) -> str:
    types = Types(api)
    lines = []
    for function in headers.functions(api):
        names = ", ".join([name for name, _ in types.parameters(function)] + ["/"])
        text = f"{python_name(function)}($module, {names})\n--\n\n{function.comment}"
        lines.append(f'%feature("docstring") {function.name} {json.dumps(text)};\n')
    return "".join(lines)


def stubs(api: list[headers.Header]) -> str:
    types = Types(api)
    classes = [name for name in types.handles.values() if name != "gate_function"]
    lines = [f"class {name}(Handle): ..." for name in classes]
    lines += [f"{item.name.removeprefix('GATE_')}: _int" for item in headers.enumerators(api)]
    for function in headers.functions(api):
        listed = [f"{name}: {spelling}" for name, spelling in types.parameters(function)]
        parameters = ", ".join(listed + ["/"] * bool(listed))
        lines.append(f"def {python_name(function)}({parameters}) -> {types.result(function)}: ...")
    return PREAMBLE + "\n".join(lines) + "\n"


if __name__ == "__main__":
    write = {"docstrings": docstrings, "stubs": stubs}[sys.argv[1]]
    sys.stdout.write(write(headers.library_headers(Path(sys.argv[2]))))
