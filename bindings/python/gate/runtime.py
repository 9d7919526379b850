"""What compiled code asks of its host: exceptions, calls of Python, polls and memory.

context.h is the other side. In a unit that is not hosted, an exception is a trap.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import FrameType
from typing import Any

from . import capi, forms, trace, tracebacks
from .forms import Form, Kind
from .trace import Ref, Trace

# The result and parameters of each function: v is void, b is bool, w a word, p a pointer,
# and n a pointer to new memory.
FUNCTIONS = {"ask": "bpwp", "poll": "bp", "allocate": "npwb", "release": "vpwpw",
             "parallel": "bpppwpw", "enter": "bppb"}

# The fuel for what may take any time, such as a call of C. It is enough to let go of the GIL.
UNKNOWN_WORK = capi.runtime["first_tank"] + 1

_RARE = 1 << 20


def call(name: str, *arguments: Ref) -> Ref:
    now = trace.current()
    unit = now.unit
    types = {"v": unit.void, "b": unit.bit, "w": unit.word, "p": unit.pointer, "n": unit.pointer}
    result, *parameters = (types[code] for code in FUNCTIONS[name])
    signature = capi.type_function(unit.handle, result, parameters)
    if FUNCTIONS[name][0] == "n":
        signature = capi.signature_with_result(unit.handle, signature, capi.PARAM_NOALIAS, 0)
    return capi.call(now.circuit, capi.import_(unit.handle, f"gate.{name}", signature), arguments)


def require_host(what: str) -> Trace:
    now = trace.current()
    if not now.context:
        trace.refuse(f"{what} needs Python, which the code of a gate.Module runs without")
    return now


def field(name: str) -> Ref:
    """A word of the context."""
    now = trace.current()
    offset = now.word(capi.runtime[name])
    return capi.load_at(now.circuit, now.unit.word, now.context, offset, now.unit.context)


def set_field(name: str, value: Ref) -> None:
    now = trace.current()
    capi.store_at(now.circuit, now.context, now.word(capi.runtime[name]), value, now.unit.context)


def entry_type(module: capi.gate_module) -> capi.gate_type:
    """The signature by which the extension calls: a context and words."""
    return capi.type_function(module, capi.type_void(module), [capi.type_ptr(module)] * 2)


# Words


def new_words(count: int) -> Ref:
    now = trace.current()
    return capi.slot(now.circuit, capi.type_array(now.module, now.unit.word, max(count, 1)), 16)


def _brief_words(count: int) -> Ref:
    """Room that is good until the next such call."""
    buffers = trace.current().buffers
    if count not in buffers:
        buffers[count] = new_words(count)
    return buffers[count]


def _offsets(kinds: Iterable[Kind]) -> Iterator[tuple[Kind, Ref]]:
    now, offset = trace.current(), 0
    for kind in kinds:
        for leaf in kind.leaves():
            yield leaf, now.word(offset)
            offset += 8 * forms.words_of(leaf)


def _word_access() -> capi.gate_access:
    module = trace.current().module
    return capi.access_with_alignment(module, capi.access_plain(module), 8)


def store(words: Ref, kinds: Sequence[Kind], values: Iterable[Any]) -> None:
    refs = [ref for kind, value in zip(kinds, values) for ref in kind.split(value)]
    for (_, offset), ref in zip(_offsets(kinds), refs):
        capi.store_at(trace.circuit(), words, offset, ref, _word_access())


def load(words: Ref, kinds: Sequence[Kind]) -> list[Any]:
    now = trace.current()
    refs = iter([capi.load_at(now.circuit, leaf.type_in(now.module), words, offset, _word_access())
                 for leaf, offset in _offsets(kinds)])
    return [kind.join(refs) for kind in kinds]


# Control


@contextlib.contextmanager
def unless(condition: Ref) -> Iterator[None]:
    """Builds what runs in the rare case that a condition does not hold."""
    now = trace.current()
    usual, rare = now.label("usual"), now.label("rare")
    capi.branch_weighted(now.circuit, condition, usual, rare, _RARE, 1)
    capi.bind(now.circuit, rare)
    yield
    if capi.circuit_is_open(now.circuit):
        capi.jump(now.circuit, usual)
    capi.bind(now.circuit, usual)


def either(condition: Ref, usual: Ref, rare: Callable[[], Ref]) -> Ref:
    """A gate, or another that is computed only in the rare case that a condition does not hold."""
    circuit = trace.circuit()
    if trace.current().constant_in(condition):
        return usual
    result = capi.var_new(circuit, None, usual)
    with unless(condition):
        capi.set(circuit, result, rare())
    return capi.get(circuit, result)


def stop_unless(has_succeeded: Ref) -> None:
    """Follows a call of the runtime, which has left its exception in the context."""
    with unless(has_succeeded):
        capi.trap(trace.circuit(), capi.TRAP_HOST)


# Python


def _call_site(function: Callable[..., Any], kinds: Sequence[Kind], values: Iterable[Any],
               result: Form, room: int, name: str) -> tuple[Ref, Ref]:
    now = trace.current()
    words = _brief_words(max(forms.count_words(kinds), room))
    store(words, kinds, values)
    now.unit.sites.append((function, forms.tuple_of(kind.form() for kind in kinds), result, name))
    return words, call("ask", now.context, now.word(len(now.unit.sites) - 1), words)


def ask(name: str, function: Callable[..., Any], kinds: Sequence[Kind], values: Iterable[Any],
        result: Kind | None, form: Form | None = None) -> Any:
    """Calls Python at run time. An exception passes through the compiled code."""
    places = require_host(name).places()
    may_raise(Exception)

    def site(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except BaseException as error:
            own = error.__traceback__
            error.__traceback__ = tracebacks.through(places, own and own.tb_next)
            raise

    results = [result] if result else []
    form = form or (result.form() if result else forms.IGNORED)
    words, has_succeeded = _call_site(site, kinds, values, form, forms.count_words(results), name)
    stop_unless(has_succeeded)
    return load(words, results)[0] if result else None


def may_raise(error: type[BaseException]) -> None:
    """Refuses a `try` whose handlers Python would run, since compiled code never comes back."""
    for attempt in trace.current().tries:
        if any(issubclass(error, caught) or issubclass(caught, error) for caught in attempt.caught):
            trace.refuse("an exception at run time cannot be handled in compiled code: test for "
                         "the case with `if`, or put the `try` around the call")


def fail(error: type[BaseException], make: Callable[..., BaseException], *values: Any,
         inner: Iterable[tuple[FrameType, int]] = ()) -> None:
    """Ends the block by raising what `make` gives for these values."""
    now = trace.current()
    may_raise(error)
    if not now.context:
        capi.trap(now.circuit, error.code if issubclass(error, capi.Trap) else capi.TRAP_USER)
        return
    places = now.places(inner)

    def site(*arguments: Any) -> BaseException:
        return make(*arguments).with_traceback(tracebacks.through(places))

    _call_site(site, [type(value) for value in values], values, forms.RAISED, 0, "raise")
    capi.trap(now.circuit, capi.TRAP_HOST)


def check(condition: Ref, error: type[BaseException], message: str, *values: Any) -> None:
    """Raises unless a condition holds. The values fill the message's braces."""
    now = trace.current()
    if now.checks and not now.constant_in(condition):
        with unless(capi.or_(now.circuit, condition, now.skipping) if now.skipping else condition):
            fail(error, lambda *arguments: error(message.format(*arguments)), *values)


# Time and space


def spend(fuel: Ref) -> None:
    """Counts work, and now and then lets the host handle signals and notice hot code."""
    now = trace.current()
    if not now.context:
        return
    left = capi.sub(now.circuit, field("fuel"), fuel)
    set_field("fuel", left)
    with unless(capi.sge(now.circuit, left, now.word(0))):
        stop_unless(call("poll", now.context))


def check_stack() -> None:
    now = trace.current()
    if now.context and now.checks:
        here = capi.ptrtoint(now.circuit, capi.stack_pointer(now.circuit), now.unit.word)
        left = capi.sub(now.circuit, here, field("stack_end"))
        check(capi.uge(now.circuit, left, field("stack_margin")), RecursionError,
              "maximum recursion depth exceeded")


def mark() -> Ref:
    """Stands for the arrays that have been allocated so far."""
    return field("allocated") if trace.current().context else None


def release(since: Ref, kept: Iterable[tuple[Kind, Any]]) -> None:
    """Frees the arrays that are newer than a mark, unless these values refer to them."""
    now = trace.current()
    if not since:
        return
    with unless(capi.eq(now.circuit, field("allocated"), since)):
        owners = [(leaf, leaf.from_ref(ref)) for kind, value in kept
                  for leaf, ref in zip(kind.leaves(), kind.split(value)) if leaf.is_owner]
        words = _brief_words(len(owners))
        store(words, [leaf for leaf, _ in owners], [owner for _, owner in owners])
        call("release", now.context, since, words, now.word(len(owners)))
