"""Where paths meet. A variable that differs between them becomes a value of the circuit.

    if x > 0:                 then: jump join(1.0)
        y = 1           =>    else: jump join(%x)
    else:                     join(f64 %y):
        y = x

A path first ends at a label of its own, since its conversions depend on the paths still to come.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection
from types import CellType, FunctionType
from typing import Any, NamedTuple

from . import capi, runtime, trace, tracebacks
from .kinds import Slot, is_same, kind_of, unify
from .watch import Watch, content

State = dict[str, Any]

# The key in a state of what a path carries, besides its variables.
CARRIED = ""


class Variables:
    """The variables of a function, and the `code` in which they are used."""

    def __init__(self, cells: dict[str, CellType], code: FunctionType | None = None) -> None:
        self.cells = cells
        self._code = code

    def read(self) -> State:
        return {name: content(cell) for name, cell in self.cells.items()}

    def write(self, state: State) -> None:
        for name, value in state.items():
            if name != CARRIED:
                self.cells[name].cell_contents = value

    def watch(self) -> Callable[[], None]:
        """Gives a function which refuses any change, from now on, other than to the variables."""
        if not self._code:
            return lambda: None
        watch = Watch([self._code], self.cells.values())

        def verify() -> None:
            if (name := watch.changed()) is not None:
                trace.refuse(f"'{name}' is changed once, while the circuit is built, and not each "
                             "time that this block or loop runs: keep the value in a local "
                             "variable, or in an array that is an argument or from np.zeros")

        return verify


class Jump(NamedTuple):
    """A return, break or continue on its way out of the statements that act while building."""

    target: Join | None
    value: Any = None

    def take(self) -> None:
        if self.target:
            self.target.add(self.value)


ENDED = Jump(None)


def attempt(block: Callable[..., Jump | None], *arguments: Any) -> Jump | None:
    """Builds some statements. None if control goes on after them.

    If they fail on known values, as `1 / 0` does, they fail only when they are reached at run time.
    """
    now = trace.active()
    scope = now and now.scope
    try:
        return block(*arguments)
    except trace.PathEnded:
        return ENDED
    except (ArithmeticError, LookupError, ValueError) as error:
        if (not now or not now.context or now.is_known_time() or now.unit.has_refused
                or now.scope is not scope or any(each.caught for each in now.tries)):
            raise
        kind, details = type(error), error.args
        runtime.fail(kind, lambda: kind(*details), inner=tracebacks.frames_in(error))
        return ENDED


def resume(jump: Jump | None) -> Jump | None:
    if jump is ENDED:
        trace.current().end_path()
    return jump


class Join:
    """`live` names the variables that may be read afterwards, or is None for all."""

    def __init__(self, variables: Variables, live: Collection[str] | None = None,
                 is_watched: bool = True) -> None:
        now = trace.active()
        self.paths: list[tuple[capi.gate_label, State]] = []
        self.value: Any = None
        self._variables = variables
        self._live = live
        self._is_watched = is_watched
        self._verify: Callable[[], None] | None = None
        self._tries = len(now.tries) if now else 0

    def _check_tries(self) -> None:
        if any(entered.has_finally for entered in trace.current().tries[self._tries:]):
            trace.refuse("a jump at run time cannot leave a `try` that has a `finally`: put those "
                         "statements before the jump")

    def add(self, value: Any = None) -> None:
        """Ends the open block by coming here."""
        self._check_tries()
        if self._verify:
            self._verify()
        elif self._is_watched:
            self._verify = self._variables.watch()
        now = trace.current()
        label = now.label("path")
        capi.jump(now.circuit, label)
        self.paths.append((label, {**self._variables.read(), CARRIED: value}))

    def discard(self, kept: int) -> None:
        """Forgets the later paths, which come from dead code."""
        for label, _ in self.paths[kept:]:
            trace.current().bind(label)
        del self.paths[kept:]

    def land(self, jump: Jump | None) -> Jump | None:
        """Comes after the statements that may lead here, and gives the jump that is still open."""
        if jump and jump.target is self:
            self.value, jump = jump.value, None
        if not self.paths:
            return jump
        if jump:
            jump.take()
        else:
            self.add(self.value)
        self._merge()
        return None

    def _merge(self) -> None:
        now = trace.current()
        states = [state for _, state in self.paths]
        kinds = {
            name: functools.reduce(unify, [kind_of(state[name]) for state in states])
            for name, first in states[0].items()
            if (self._live is None or name in self._live or name == CARRIED)
            and not all(is_same(first, state[name]) for state in states[1:])
        }
        after, slots = now.label("join"), dict[str, Slot]()
        for label, state in self.paths:
            now.bind(label)
            for name, kind in kinds.items():
                if name in slots:
                    slots[name].set(state[name])
                else:
                    slots[name] = Slot(kind, state[name], name or None)
            capi.jump(now.circuit, after)
        now.bind(after)
        merged = states[0] | {name: slot.get() for name, slot in slots.items()}
        self._variables.write(merged)
        self.value, self.paths = merged[CARRIED], []
