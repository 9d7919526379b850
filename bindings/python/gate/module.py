"""Modules, and what they compile to."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Callable
from typing import Any, Literal, Protocol

from . import capi
from .signature import Signature
from .symbols import Definition, Symbols

Engine = Literal["llvm", "interp", "fast"]
_ENGINES = {"llvm": capi.ENGINE_LLVM, "interp": capi.ENGINE_INTERP, "fast": capi.ENGINE_FAST}


def _options(level: int, cpu: str | None, output: int = capi.OUTPUT_OBJECT) -> capi.gate_options:
    options = capi.options_new()
    capi.options_set_level(options, level)
    capi.options_set_cpu(options, cpu)
    capi.options_set_output(options, output)
    return options


class Export(Definition, Protocol):
    """What a module needs of a @gate.jit function."""

    signature: Signature


class Module:
    """The circuits of some @gate.jit functions, which it exports, and of all that they call.

    `target` is a triple, or None for this machine. str() gives the module as .gate text, and a
    notebook draws it. `handle` is its handle for gate.capi.
    """

    def __init__(self, *functions: Export, name: str = "module",
                 target: str | None = None) -> None:
        self.handle = capi.module_new(name, target)
        self._exports = {export.name: export.signature for export in functions}
        symbols = Symbols(self.handle)
        symbols.build(functions)
        self._callbacks = symbols.callbacks

    @classmethod
    def from_handle(cls, handle: capi.gate_module) -> Module:
        """Wraps a module that was made through gate.capi."""
        module = cls()
        module.handle = handle
        return module

    @classmethod
    def parse(cls, text: str, target: str | None = None) -> Module:
        """Reads .gate text."""
        return cls.from_handle(capi.module_parse("text", text, target, 0))

    def compile(self, level: int = 2, engine: Engine = "llvm", cpu: str | None = None) -> Jit:
        """Compiles for this process. Imports that are not @gate.host bind to its libraries."""
        if engine not in _ENGINES:
            raise ValueError(f"there is no engine {engine!r}: choose from {', '.join(_ENGINES)}")
        options = _options(level, cpu)
        capi.options_set_engine(options, _ENGINES[engine])
        return Jit(self.handle, options, self._exports, self._callbacks)

    def write_object(self, path: str | os.PathLike[str], level: int = 2,
                     cpu: str | None = None) -> None:
        """Compiles to an ELF object, for a linker."""
        if self._callbacks:
            raise ValueError(f"an object cannot call {next(iter(self._callbacks))}: "
                             "use @gate.extern in place of @gate.host")
        capi.compile_to_file(self.handle, _options(level, cpu), path)

    def assembly(self, level: int = 2, cpu: str | None = None) -> str:
        """Compiles to text for the GNU assembler."""
        return self._compile_to_text(_options(level, cpu, capi.OUTPUT_ASSEMBLY))

    def llvm(self, level: int = 2, cpu: str | None = None) -> str:
        """Compiles to LLVM IR."""
        return self._compile_to_text(_options(level, cpu, capi.OUTPUT_LLVM))

    def _compile_to_text(self, options: capi.gate_options) -> str:
        return capi.object_bytes(capi.compile(self.handle, options)).decode()

    def dot(self, blocks: bool = False) -> str:
        """A picture for Graphviz: of the gates, or of the scheduled blocks."""
        return capi.module_dot(self.handle, capi.VIEW_BLOCKS if blocks else capi.VIEW_GATES)

    def _repr_svg_(self) -> str | None:
        """Without Graphviz, a notebook shows the text instead."""
        if not shutil.which("dot"):
            return None
        return subprocess.run(["dot", "-Tsvg"], input=self.dot(), capture_output=True,
                              encoding="utf-8", check=True).stdout

    def __repr__(self) -> str:
        return capi.module_text(self.handle)


class Jit:
    """What Module.compile gives. `jit["name"]` is an exported function, which outlives it.

    `handle` is its handle for gate.capi.
    """

    def __init__(self, module: capi.gate_module, options: capi.gate_options,
                 signatures: dict[str, Signature],
                 callbacks: dict[str, Callable[..., Any]]) -> None:
        self.handle = capi.jit_new()
        self._signatures = signatures
        capi.jit_set_process_symbols(self.handle, True)
        for name, callback in callbacks.items():
            capi.jit_define_callback(self.handle, name, callback)
        capi.jit_add(self.handle, module, options)

    def __getitem__(self, name: str) -> capi.Compiled:
        if not capi.jit_has(self.handle, name):
            raise KeyError(name)
        compiled = capi.jit_function(self.handle, name)
        if name in self._signatures:
            self._signatures[name].check_buffers_of(compiled)
        return compiled
