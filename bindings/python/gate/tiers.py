"""Machine code for an entry: from the fast engine at once, and from LLVM once it is hot."""

from __future__ import annotations

import atexit
import contextlib
import os
import threading
from collections.abc import Callable, Sequence
from typing import Any, Literal

from . import capi, forms, runtime
from .building import Entry
from .forms import Form

Engine = Literal["llvm", "interp", "fast"]
_ENGINES = {"llvm": capi.ENGINE_LLVM, "interp": capi.ENGINE_INTERP, "fast": capi.ENGINE_FAST}

# The fuel that makes code hot: so many rounds of loops, or a 64th as many calls from Python.
_HOT = 1 << 21

_workers: dict[threading.Thread, Callable[[], object]] = {}


@atexit.register
def _stop_workers() -> None:
    for thread, cancel in _workers.copy().items():
        cancel()
        thread.join()


os.register_at_fork(after_in_child=_workers.clear)


def check_engine(engine: str) -> None:
    if engine not in _ENGINES:
        raise ValueError(f"there is no engine {engine!r}: choose from {', '.join(_ENGINES)}")


def new_options(level: int, engine: Engine = "llvm", cpu: str | None = None) -> capi.gate_options:
    check_engine(engine)
    options = capi.options_new()
    capi.options_set_level(options, level)
    capi.options_set_engine(options, _ENGINES[engine])
    capi.options_set_cpu(options, cpu)
    return options


def new_jit() -> capi.gate_jit:
    """A JIT in which hosted code finds the runtime and the process's libraries."""
    jit = capi.jit_new()
    capi.jit_set_process_symbols(jit, True)
    for name in runtime.FUNCTIONS:
        capi.jit_define(jit, f"gate.{name}", capi.runtime[name])
    return jit


def compiled(module: capi.gate_module, options: capi.gate_options) -> capi.gate_jit:
    jit = new_jit()
    capi.jit_add(jit, module, options)
    return jit


def _count_threads() -> int:
    wanted = os.environ.get("GATE_THREADS")
    if wanted and not (wanted.isdecimal() and int(wanted) > 0):
        raise ValueError(f"GATE_THREADS is {wanted!r}, but must be a positive number")
    return min(int(wanted), capi.runtime["most_parts"]) if wanted else len(os.sched_getaffinity(0))


class Specialization(capi.Code):
    """The machine code of a function for one set of types. It takes arguments by position.

    `engine` names what has made the code that calls now go to.
    """

    def __init__(self, entry: Entry, parameters: Sequence[Form], jit: capi.gate_jit, engine: Engine,
                 is_final: bool = True) -> None:
        unit, self.entry, self.parameters = entry.unit, entry, tuple(parameters)
        self.words = max(forms.count_words(entry.kinds), forms.count_words([entry.result]), 1)
        super().__init__(entry.name, self.parameters, entry.result.form(), tuple(unit.sites),
                         self.words, _count_threads() if unit.is_parallel else 1,
                         0 if is_final else _HOT)
        self._adopt(jit, engine)

    def _adopt(self, jit: capi.gate_jit, engine: Engine) -> None:
        # An object has no signatures. The module is a new one, since threads cannot share that.
        module = capi.module_new("signature", None)
        signature = runtime.entry_type(module)
        self._install(capi.jit_function_as(jit, self.entry.symbol, module, signature))
        self.engine = engine

    def optimize(self) -> None:
        """Waits until the code is the best that it will be."""

    def __repr__(self) -> str:
        kinds = ", ".join(kind.__name__ for kind in self.entry.kinds)
        return f"<gate function {self.entry.name}({kinds}) -> {self.entry.result.__name__}>"


class Tiered(Specialization):
    """One that LLVM compiles in the background. If that fails, the first code stays."""

    def __init__(self, entry: Entry, parameters: Sequence[Form], level: int,
                 is_cached: bool) -> None:
        self._level, self._lock = level, threading.Lock()
        self._text = capi.module_text(entry.unit.handle) if is_cached else None
        self._thread: threading.Thread | None = None
        self._is_settled = False
        self._error: capi.Error | None = None
        self._item: Any = None
        if self._text:
            from . import cache  # which few functions need, and is slow to import
            self._item = cache.Item(self._text, level)
        if jit := self._load():
            self._is_settled = True
            super().__init__(entry, parameters, jit, "llvm")
            return
        jit = compiled(entry.unit.handle, new_options(min(level, 2), "fast"))
        super().__init__(entry, parameters, jit, "fast", is_final=False)
        if is_cached:
            self._become_hot()

    def _load(self) -> capi.gate_jit | None:
        if content := self._item and self._item.read():
            with contextlib.suppress(capi.Error):
                capi.jit_add_object(jit := new_jit(), content)
                return jit
        return None

    def _promote(self, options: capi.gate_options) -> None:
        try:
            # A copy, since a fork during the compile would leave the module locked in the child.
            module = capi.module_parse(self.entry.name, self._text, None, 0)
            if self._item:
                capi.options_set_cpu(options, "native")
                content = capi.object_bytes(capi.compile(module, options))
                capi.jit_add_object(jit := new_jit(), content)
                self._item.write(content)
            else:
                jit = compiled(module, options)
            self._adopt(jit, "llvm")
        except capi.Error as error:
            self._error = error
        finally:
            self._is_settled = True
            _workers.pop(threading.current_thread(), None)

    def _become_hot(self) -> int:
        """Gives the fuel after which to ask again: a forked child has lost its parent's thread."""
        if self._is_settled:
            return 0
        if self._lock.acquire(blocking=False):
            with contextlib.suppress(RuntimeError, capi.Error):  # no thread can start now
                self._start()
            self._lock.release()
        return _HOT

    def _start(self) -> None:
        if self._thread and self._thread.is_alive():
            return
        options = new_options(self._level)
        self._text = self._text or capi.module_text(self.entry.unit.handle)
        thread = threading.Thread(target=self._promote, args=[options], name="gate", daemon=True)
        _workers[thread] = lambda: self._item or capi.options_set_cancelled(options, True)
        try:
            thread.start()
        except RuntimeError:
            del _workers[thread]
            raise
        self._thread = thread

    def optimize(self) -> None:
        with self._lock:
            if not self._is_settled:
                self._start()
        if self._thread:
            self._thread.join()
        if self._error:
            raise self._error
