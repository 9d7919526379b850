"""Modules, and what they compile to."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable
from typing import Any

from . import building, capi, tiers
from .definitions import Definition, Source
from .tiers import Engine, Specialization
from .units import Unit


class Module:
    """The circuits of some annotated @gate.jit functions, and of all that they call.

    It exports those with C's signatures, in which a pointer has no bounds, and an exception is a
    trap. `target` is a triple, or None for this machine. str() gives the module as .gate text, and
    a notebook draws it. `handle` is its handle for gate.capi.
    """

    def __init__(self, *functions: Source, name: str = "module", target: str | None = None) -> None:
        kinds = {function: function.signature.annotated()[0] for function in functions}

        def export(unit: Unit) -> Unit:
            unit.unbuilt += [Definition(unit, *pair, is_export=True) for pair in kinds.items()]
            return unit

        def enter(unit: Unit) -> list[building.Entry]:
            return [building.add_entry(unit, *pair) for pair in kinds.items()]

        unit = building.build(name, target, False, True, export)
        self.handle, self._callbacks = unit.handle, unit.callbacks
        # Calls from Python go to a twin that checks its pointers, unless the module is edited.
        is_native = capi.module_target(self.handle) == capi.module_target(capi.module_new("", None))
        self._entries = building.build(name, None, True, True, enter) if is_native else []
        self._text = repr(self) if self._entries else None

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
        options = tiers.new_options(level, engine, cpu)
        functions = {}
        if self._entries and self._text == repr(self):
            jit = tiers.compiled(self._entries[0].unit.handle, options)
            for entry in self._entries:
                parameters = [kind.form() for kind in entry.kinds]
                functions[entry.name] = Specialization(entry, parameters, jit, engine)
        return Jit(self.handle, options, functions, self._callbacks)

    def write_object(self, path: str | os.PathLike[str], level: int = 2,
                     cpu: str | None = None) -> None:
        """Compiles to an ELF object, for a linker."""
        if self._callbacks:
            raise ValueError(f"an object cannot call {next(iter(self._callbacks))}: "
                             "use @gate.extern in place of @gate.host")
        capi.compile_to_file(self.handle, tiers.new_options(level, cpu=cpu), path)

    def assembly(self, level: int = 2, cpu: str | None = None) -> str:
        """Compiles to text for the GNU assembler."""
        return self._compile_to_text(level, cpu, capi.OUTPUT_ASSEMBLY)

    def llvm(self, level: int = 2, cpu: str | None = None) -> str:
        """Compiles to LLVM IR."""
        return self._compile_to_text(level, cpu, capi.OUTPUT_LLVM)

    def _compile_to_text(self, level: int, cpu: str | None, output: int) -> str:
        options = tiers.new_options(level, cpu=cpu)
        capi.options_set_output(options, output)
        return capi.object_bytes(capi.compile(self.handle, options)).decode()

    def dot(self, blocks: bool = False) -> str:
        """A picture for Graphviz: of the gates, or of the scheduled blocks."""
        return capi.module_dot(self.handle, capi.VIEW_BLOCKS if blocks else capi.VIEW_GATES)

    def _repr_svg_(self) -> str | None:
        """Without Graphviz, a notebook shows the text instead."""
        import shutil
        import subprocess

        if not shutil.which("dot"):
            return None
        return subprocess.run(["dot", "-Tsvg"], input=self.dot(), capture_output=True,
                              encoding="utf-8", check=True).stdout

    def __repr__(self) -> str:
        return capi.module_text(self.handle)


class Jit:
    """What Module.compile gives. `jit["name"]` is an exported function, which outlives it."""

    def __init__(self, module: capi.gate_module, options: capi.gate_options,
                 functions: dict[str, Specialization],
                 callbacks: dict[str, Callable[..., Any]]) -> None:
        self._module, self._options = module, options
        self._functions, self._callbacks = functions, callbacks
        if not functions:
            self.handle

    @functools.cached_property
    def handle(self) -> capi.gate_jit:
        """Its handle for gate.capi, in which the functions have C's signatures."""
        jit = tiers.new_jit()
        for name, callback in self._callbacks.items():
            capi.jit_define_callback(jit, name, callback)
        capi.jit_add(jit, self._module, self._options)
        return jit

    def __getitem__(self, name: str) -> Callable[..., Any]:
        if name in self._functions:
            return self._functions[name]
        if self._functions or not capi.jit_has(self.handle, name):
            raise KeyError(name)
        return capi.jit_function(self.handle, name)
