"""What a module holds while it is built, and the work that is left."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from . import capi


class Definition(Protocol):
    """What can be made into a circuit of any module."""

    name: str

    def _type_in(self, handle: capi.gate_module) -> capi.gate_type:
        """Its signature."""

    def _build(self, symbols: Symbols, circuit: capi.gate_circuit) -> None:
        """Fills an empty circuit, and declares what that calls."""


class Symbols:
    """The functions and imports that a module has while it is built."""

    def __init__(self, handle: capi.gate_module) -> None:
        self.handle = handle
        self.declared: dict[object, capi.gate_symbol] = {}
        self.unbuilt: list[tuple[Definition, capi.gate_circuit]] = []
        self.callbacks: dict[str, Callable[..., Any]] = {}

    def add_circuit(self, function: Definition, exported: bool) -> capi.gate_symbol:
        new = capi.circuit_new if exported else capi.circuit_new_unique
        circuit = new(self.handle, function.name, function._type_in(self.handle))
        self.unbuilt.append((function, circuit))
        return capi.circuit_symbol(circuit)

    def build(self, exports: Iterable[Definition]) -> None:
        """Builds these functions, and then those that they turn out to call."""
        for export in exports:
            self.declared[export] = self.add_circuit(export, exported=True)
        while self.unbuilt:
            function, circuit = self.unbuilt.pop()
            function._build(self, circuit)
