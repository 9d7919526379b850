"""A module while it is built, and what is learnt from one attempt at that for the next."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import capi
from .forms import Form, Kind

# The most rounds of a loop over a known range that are unrolled without need.
UNROLLED_ROUNDS = 4096


class Restart(BaseException):
    """Ends an attempt. It is no Exception, so that the user's handlers let it pass."""

    def __init__(self, error: Exception | None = None) -> None:
        self.error = error


class Plan:
    """What is done while building, and what is left to run time.

    Work on known values can be done at either time. A function that only has run-time control in
    `with` blocks is `staged`: all such work is done while building. In any other, long loops and
    new arrays are deferred to run time, except at the `known` sites where that has failed.
    """

    def __init__(self, is_staged: bool, rounds: float) -> None:
        self.is_staged = is_staged
        self.rounds = rounds  # that may be unrolled in all
        self.known: set[object] = set()
        self.results: dict[object, Kind] = {}  # of recursive functions without an annotation


class Unit:
    """One attempt at a module.

    A hosted one is for calls from Python: its circuits take a context, and through that they raise
    exceptions, allocate and poll. Any other needs nothing but the C library, and traps.
    """

    def __init__(self, name: str, target: str | None, is_hosted: bool, plan: Plan) -> None:
        self.handle = capi.module_new(name, target)
        self.name = name
        self.is_hosted = is_hosted
        self.plan = plan
        self.definitions: dict[object, Any] = {}
        self.unbuilt: list[Any] = []
        self.last_steps: list[Callable[[], None]] = []  # for when all definitions are built
        self.traces: list[Any] = []
        self.callbacks: dict[str, Callable[..., Any]] = {}  # imports, where it is not hosted
        self.sites: list[tuple[Callable[..., Any], Form, Form, str]] = []  # where it is
        self.constants: dict[bytes, capi.gate_symbol] = {}
        self.uses_capi = False  # so it may have loops and calls that spend no fuel
        self.is_parallel = False

        self.rounds = plan.rounds
        self.deferred: list[object] = []  # the sites, with the likeliest cause of a failure last
        self.has_refused = False
        self.is_outdated = False  # it was built on a wrong guess, which the plan now corrects

        self.void = capi.type_void(self.handle)
        self.bit = capi.type_int(self.handle, 1)
        self.word = capi.type_int(self.handle, 64)
        self.pointer = capi.type_ptr(self.handle)
        self.items = self._access("items", alignment=1)
        self.context = self._access("context")
        self.shared = self._access("shared")

    def _access(self, region: str, alignment: int = 0) -> capi.gate_access:
        access = capi.access_with_alignment(self.handle, capi.access_plain(self.handle), alignment)
        return capi.access_with_region(self.handle, access, capi.region_get(self.handle, region))

    def forget_building(self) -> None:
        """Lets go of the user's frames and values."""
        self.definitions, self.constants = {}, {}
        self.last_steps, self.traces, self.deferred = [], [], []

    def new_circuit(self, name: str, signature: capi.gate_type) -> capi.gate_circuit:
        """An internal circuit, whose name no import can need."""
        return capi.circuit_new_unique(self.handle, f"{name}.body", signature)

    def callback_name(self, name: str, callback: Callable[..., Any]) -> str:
        """One that no C function has, and no other callback, whatever Python calls it."""
        taken = (own for own, other in self.callbacks.items() if other == callback)
        unique = next(taken, f"python.{len(self.callbacks)}.{name}")
        self.callbacks[unique] = callback
        return unique

    def constant(self, content: bytes) -> capi.gate_symbol:
        if content not in self.constants:
            value = capi.constant_bytes(self.handle, content or b"\0")
            symbol = capi.global_new_unique(self.handle, "array.items",
                                            capi.constant_type(self.handle, value))
            capi.global_set_initializer(self.handle, symbol, value)
            capi.symbol_set_flags(self.handle, symbol, capi.SYMBOL_CONSTANT)
            capi.symbol_set_alignment(self.handle, symbol, 16)
            self.constants[content] = symbol
        return self.constants[content]
