"""Loops at run time. Each is rotated: one test guards it, and another ends each round.

The kind of a variable at a loop's head depends on what the body leaves in it:

    total = 0                 a Python int on the way in,
    for x in floats:
        total += x            but an f64 on the way back

So the body is built on a guess, and again on a wider one until that holds. The earlier bodies stay
behind as dead code, which nothing jumps to.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from types import CellType
from typing import Any

from . import capi, runtime, trace
from .joins import ENDED, Join, Jump, Variables, attempt
from .kinds import Slot, kind_of, unify
from .promises import Promises
from .scalars import count
from .sequences import Sequence
from .trace import Gap, Ref
from .values import Value

# The rounds of a counted loop between two polls. Those in between can be vectorised.
_STRIP = 1 << 14
# A loop of no more rounds than this leaves the polling to those around it.
_FEW = 64


class Rounds:
    """Counts from 0 to just below a number that is not 0. `index` is the count in each round."""

    def __init__(self, total: Ref, is_innermost: bool = True) -> None:
        now = trace.current()
        c, known = now.circuit, now.constant_in(total)
        self._total = self._end = total
        self._counter = capi.var_new(c, "round", now.word(0))
        self._head, self._strip = now.label("loop"), None
        if now.context and is_innermost and (known is None or known > _STRIP):
            self._strip = now.label("strip")
            now.go(self._strip, then=self._strip)
            first = capi.get(c, self._counter)
            length = capi.umin(c, capi.sub(c, total, first), now.word(_STRIP))
            self._end = capi.apply(c, capi.OP_ADD, capi.FLAG_NUW, [first, length])
            runtime.spend(length)
        elif is_innermost and known and known > _FEW:
            runtime.spend(total)
        now.go(self._head, then=self._head)
        if not is_innermost:
            runtime.spend(now.word(1))
        self.index = count.from_ref(capi.get(c, self._counter))
        self.index.origin = ("round",)

    def repeat(self) -> None:
        """Goes back for the next round, and opens the block after the last."""
        now = trace.current()
        c = now.circuit
        following = capi.apply(c, capi.OP_ADD, capi.FLAG_NUW, [self.index._ref, now.word(1)])
        capi.set(c, self._counter, following)
        for end, label in ((self._end, self._head), (self._total, self._strip)):
            if label:
                after = now.label("after")
                capi.branch(c, capi.ne(c, following, end), label, after)
                capi.bind(c, after)


class Repeats:
    """The rounds of a loop that has a condition."""

    def __init__(self) -> None:
        now = trace.current()
        self._head = now.label("loop")
        now.go(self._head, then=self._head)
        runtime.spend(now.word(1))

    def repeat(self, condition: Any = True) -> None:
        now = trace.current()
        if isinstance(condition, Value):
            after = now.label("after")
            capi.branch(now.circuit, condition.ref, self._head, after)
            capi.bind(now.circuit, after)
        elif condition:
            capi.jump(now.circuit, self._head)


class Sweep:
    """Frees, at a loop's head, the arrays of earlier rounds that no variable refers to any more."""

    def __init__(self, mark: Ref, slots: Collection[Slot] = ()) -> None:
        now = trace.current()
        self._mark, self._slots = mark, [*slots, *now.variables]
        self._allocations = now.allocations
        self._gap = Gap(now) if mark else None

    def finish(self) -> None:
        if self._gap and trace.current().allocations != self._allocations:
            with self._gap.filling():
                runtime.release(self._mark, [(slot.kind, slot.get()) for slot in self._slots])


class Loop:
    """`body` builds a round from its item, and gives the jump by which that leaves, if any.

    `carried` names the variables that a round may get from the one before. The paths that run out
    of rounds go to `ended`, and those that break to `broken`.
    """

    def __init__(self, variables: Variables, carried: Collection[str],
                 body: Callable[[Any], Jump | None], ended: Join, broken: Join) -> None:
        self._variables, self._body, self._ended, self._broken = variables, body, ended, broken
        self._entry = variables.read()
        self._kinds = {name: kind_of(self._entry[name]) for name in sorted(carried)}
        self._mark = runtime.mark()

    def _guard(self, condition: Any) -> capi.gate_label:
        now = trace.current()
        enter = now.label("enter")
        if isinstance(condition, Value):
            skip = now.label("skip")
            capi.branch(now.circuit, condition.ref, enter, skip)
            capi.bind(now.circuit, skip)
            self._ended.add()
        else:
            capi.jump(now.circuit, enter)
        return enter

    def _widen(self) -> bool:
        state = self._variables.read()
        before = self._kinds
        self._kinds = {name: unify(kind, kind_of(state[name])) for name, kind in before.items()}
        return self._kinds != before

    def _try(self, begin: Callable[[], tuple[Any, Any]],
             test: Callable[[], tuple[Any, ...]]) -> bool:
        """Builds the rounds in the open block. False if the guess was too narrow."""
        now = trace.current()
        slots = {name: Slot(kind, self._entry[name], name) for name, kind in self._kinds.items()}
        now.begin_round()
        rounds, item = begin()
        sweep = Sweep(self._mark, slots.values())
        self._variables.write(self._entry | {name: slot.get() for name, slot in slots.items()})
        condition: list[Any] = []
        with now.deeper():
            jump = attempt(lambda: self._body(item())) or attempt(lambda: condition.extend(test()))
        if jump:
            jump.take()
            return True
        if self._widen():
            return False
        state = self._variables.read()
        for name, slot in slots.items():
            slot.set(state[name])
        sweep.finish()
        rounds.repeat(*condition)
        if capi.circuit_is_open(now.circuit):
            self._ended.add()
        return True

    def _version(self, begin: Callable[[], tuple[Any, Any]],
                 test: Callable[[], tuple[Any, ...]] = tuple) -> capi.gate_label:
        now = trace.current()
        kept = len(self._ended.paths), len(self._broken.paths)
        while True:
            start = now.label("start")
            now.bind(start)
            if self._try(begin, test):
                return start
            self._ended.discard(kept[0])
            self._broken.discard(kept[1])

    def over(self, sequence: Sequence, is_innermost: bool) -> None:
        now = trace.current()
        total, outer = count.cast(sequence.length).ref, now.promises

        def begin(is_first: bool) -> tuple[Any, Any]:
            now.promises = Promises(total) if is_first and is_innermost else None
            rounds = Rounds(total, is_innermost)
            return rounds, lambda: sequence.item(rounds.index)

        enter = self._guard(sequence.length != 0)
        first = self._version(lambda: begin(True))
        promised = now.promises and now.promises.condition()
        checked = promised and self._version(lambda: begin(False))
        now.promises = outer
        now.bind(enter)
        if checked:
            capi.branch_weighted(now.circuit, promised, first, checked, 64, 1)
        else:
            capi.jump(now.circuit, first)

    def while_(self, condition: Any, test: Callable[[], Any]) -> None:
        now = trace.current()
        outer, now.promises = now.promises, None
        enter = self._guard(condition)
        now.link(enter, self._version(lambda: (Repeats(), lambda: None), lambda: (test(),)))
        now.promises = outer


def fold(sequence: Sequence, step: Callable[[Any, Any], Any], start: Any = None,
         is_innermost: bool = True) -> Any:
    """As functools.reduce, at run time."""
    if not isinstance(sequence.length, Value) and not sequence.length:
        return start
    cell = CellType(start)
    variables = Variables({"state": cell})

    def body(item: Any) -> None:
        cell.cell_contents = step(cell.cell_contents, item)

    ended = Join(variables)
    Loop(variables, ["state"], body, ended, Join(variables)).over(sequence, is_innermost)
    if ended.land(ENDED):
        trace.current().end_path()
    return cell.cell_contents
