"""Python's statements in a rewritten function.

One whose condition or length is known acts while building, as Python's own would. Any other becomes
part of the circuit. Each gives the jump, if any, by which control leaves it while building.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator
from types import FunctionType
from typing import Any, NamedTuple, NoReturn

from . import capi, parallel, runtime, trace
from .arrays import Array, is_ndarray
from .floats import choose
from .joins import CARRIED, ENDED, Join, Jump, Variables, attempt, resume
from .kinds import UNBOUND, Conflict, Staged, kind_of, unify
from .liveness import Facts, Names
from .loops import Loop
from .messages import Message
from .scalars import boolean, kind_of_number, pyint
from .sequences import Sequence, as_sequence, is_numeric
from .units import UNROLLED_ROUNDS, Restart
from .values import Value, describe
from .watch import content

Block = Callable[..., Jump | None]

# A known range is unrolled by choice up to this length, or the second if it holds loops, as long as
# its body is then built no more often than the third.
_SHORT, _SHORT_NEST, _MOST_COPIES = 16, 4, 64


class TooLong(trace.Refusal):
    """More rounds would be unrolled than the plan allows."""


class _Try(NamedTuple):
    caught: list[type[BaseException]]
    has_finally: bool
    depth: int


def _is_plain(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return all(map(_is_plain, value))
    if value is None or value is UNBOUND or isinstance(value, str) or is_ndarray(value):
        return True
    return bool(kind_of_number(value)) and not isinstance(value, Value)


class _Returns(Join):
    """The returns of a circuit's own function, which need not meet."""

    def add(self, value: Any = None) -> None:
        self._check_tries()
        trace.current().result.add(value)


class Statements(Variables):
    """One call of a rewritten function. Outside a circuit, everything in it is known."""

    def __init__(self, block: FunctionType, names: tuple[str, ...],
                 doubtful: tuple[str, ...]) -> None:
        cells = dict(zip(block.__code__.co_freevars, block.__closure__ or ()))
        super().__init__({name: cells[name] for name in names}, block)
        self.write(dict.fromkeys(doubtful, UNBOUND))
        now = trace.active()
        self._block = block
        self._is_root = bool(now and not now.frame and now.is_rewritten)
        # A helper that gets only plain data is a computation on known values.
        self.is_known = not self._is_root and all(
            _is_plain(content(cell)) for name, cell in cells.items() if name[0] != "<")
        self._returns = (_Returns if self._is_root else Join)(self, None)
        self._exits: list[tuple[Join, Join]] = []
        self._copies = 1

    def run(self) -> Any:
        now = trace.active()
        if not now:
            return (self._block() or ENDED).value
        outer, now.frame = now.frame, self
        try:
            verify = self.watch() if self._is_root and not now.is_known_time() else None
            jump = self._returns.land(attempt(self._block))
            if verify:
                verify()
        finally:
            now.frame = outer
        resume(jump)
        return self._usable(self._returns.value, "the result")

    @staticmethod
    def _usable(value: Any, what: str) -> Any:
        if isinstance(value, Conflict):
            value.refuse(what)
        return value

    @staticmethod
    def truth(value: Any) -> Any:
        """A bool, or a boolean of the circuit."""
        if isinstance(value, Array | Staged):
            trace.refuse(f"{describe(value)} has no truth in compiled code: test its length")
        if not isinstance(value, Value):
            return bool(value)
        return value if isinstance(value, boolean) else boolean.cast(value)

    def return_(self, value: Any) -> Jump:
        return Jump(self._returns, trace.peek().result.convert(value) if self._is_root else value)

    def break_(self) -> Jump:
        return Jump(self._exits[-1][0])

    def continue_(self) -> Jump:
        return Jump(self._exits[-1][1])

    def _select(self, condition: Any, arms: Iterable[Block | None], names: Names) -> Any:
        """Computes both arms. As branches, their checks would keep optimisers from doing so."""
        now, state, outcomes = trace.peek(), self.read(), []
        for skips, arm in zip((capi.not_(now.circuit, condition.ref), condition.ref), arms):
            now.skipping = skips
            jump = arm() if arm else None
            now.skipping = None
            outcomes.append(self.read() | {CARRIED: jump.value if jump else 0})
            self.write(state)
        chosen = {}
        for name in [*sorted(names), CARRIED]:
            a, b = (outcome[name] for outcome in outcomes)
            chosen[name] = a if a is b else choose(condition, a, b, unify(kind_of(a), kind_of(b)))
        self.write(chosen)
        return chosen[CARRIED]

    def _branch(self, condition: Any, arms: Iterable[Block | None], join: Join,
                names: Names | None) -> Any:
        now, state = trace.peek(), self.read()
        now.begin_statement()
        if names and all(isinstance(state.get(name), pyint) for name in names):
            return self._select(condition, arms, names)
        labels, verify = (now.label("then"), now.label("else")), self.watch()
        capi.branch(now.circuit, condition.ref, *labels)
        for label, arm in zip(labels, arms):
            now.bind(label)
            self.write(state)
            with now.deeper():
                jump = attempt(arm) if arm else None
            verify()
            (jump or Jump(join)).take()
        resume(join.land(ENDED))
        return self._usable(join.value, "this")

    def if_(self, condition: Any, then: Block, otherwise: Block | None,
            facts: Facts) -> Jump | None:
        if isinstance(condition, Value):
            join = Join(self, facts.after, is_watched=False)
            self._branch(condition, (then, otherwise), join, facts.arithmetic_names())
            return None
        arm = then if condition else otherwise
        return arm() if arm else None

    def choose(self, condition: Any, if_true: Callable[[], Any], if_false: Callable[[], Any],
               names: Names | None = None) -> Any:
        if not isinstance(condition, Value):
            return if_true() if condition else if_false()
        join = Join(self, is_watched=False)
        arms = (lambda: Jump(join, if_true()), lambda: Jump(join, if_false()))
        return self._branch(condition, arms, join, names)

    def _round(self, body: Block, facts: Facts, broken: Join, item: Any) -> Jump | None:
        following = Join(self, facts.next_round)
        self._exits.append((broken, following))
        try:
            return following.land(attempt(body, item))
        finally:
            self._exits.pop()

    def _loop(self, body: Block, facts: Facts, broken: Join,
              build: Callable[[Loop], None]) -> Jump | None:
        trace.peek().begin_statement()
        verify, ended = self.watch(), Join(self, facts.next_round, is_watched=False)

        def watched_round(item: Any) -> Jump | None:
            jump = self._round(body, facts, broken, item)
            verify()
            return jump

        build(Loop(self, facts.carried, watched_round, ended, broken))
        verify()
        return ended.land(ENDED)

    @contextlib.contextmanager
    def _deferral(self, facts: Facts) -> Iterator[None]:
        """A deferred loop that has been built is the least likely cause of a later failure."""
        yield
        deferred = trace.peek().unit.deferred
        if facts in deferred:
            deferred[:] = [facts, *(site for site in deferred if site is not facts)]

    def _spend(self, rounds: int) -> None:
        now = trace.active()
        if now and not self.is_known:
            now.unit.rounds -= rounds
            if now.unit.rounds < 0:
                trace.refuse("this loop is too long to unroll: have it use its counter only in "
                             "arithmetic and to index arrays", TooLong)

    def _unroll(self, items: Any, body: Block, facts: Facts, broken: Join,
                copies: int) -> Jump | None:
        outer, self._copies = self._copies, self._copies * copies
        jump = next(filter(None, (self._round(body, facts, broken, item) for item in items)), None)
        self._copies = outer
        return jump

    def _share(self, sequence: Sequence, body: Block, facts: Facts, broken: Join) -> None:
        reductions = facts.reductions()
        for name in (name for name, way in reductions.items() if not way):
            trace.refuse(f"'{name}' outlasts a round of a parallel loop, but is not just reduced "
                         "with one of += -= *= &= |= ^= min max: use range, or another name")
        if facts.leaves_early():
            trace.refuse("a parallel loop has no way out: use range")
        parallel.share(self, sequence, {name: str(way) for name, way in reductions.items()},
                       lambda part: self._over(part, body, facts, broken))

    def _over(self, sequence: Sequence, body: Block, facts: Facts, broken: Join) -> Jump | None:
        with self._deferral(facts):
            return self._loop(body, facts, broken,
                              lambda loop: loop.over(sequence, facts.is_innermost()))

    def _through(self, items: Any, body: Block, facts: Facts, broken: Join) -> Jump | None:
        now = trace.active()
        if not now or not (isinstance(items, Array | Sequence | range) or is_numeric(items)):
            return self._unroll(items, body, facts, broken, 1)
        sequence = as_sequence(items)
        length = sequence.length
        if sequence.is_parallel and now.context and not now.capture:
            now.begin_statement()
            self._share(sequence, body, facts, broken)
            return None
        if isinstance(length, Value):
            return self._over(sequence, body, facts, broken)
        most = _SHORT_NEST if facts.has_loops() else _SHORT
        if length > 1 and (length > most or length * self._copies > _MOST_COPIES):
            if not now.is_known_time() and (length > UNROLLED_ROUNDS or now.may_defer(facts)):
                return self._over(sequence, body, facts, broken)
            self._spend(length)
        return self._unroll(items, body, facts, broken, length)

    @staticmethod
    def _finish(jump: Jump | None, otherwise: Block | None, broken: Join) -> Jump | None:
        return resume(broken.land(jump or (attempt(otherwise) if otherwise else None)))

    def for_(self, items: Any, body: Block, otherwise: Block | None, facts: Facts) -> Jump | None:
        broken = Join(self, facts.after)
        return self._finish(self._through(items, body, facts, broken), otherwise, broken)

    def while_(self, test: Callable[[], Any], body: Block, otherwise: Block | None,
               facts: Facts) -> Jump | None:
        now, broken, jump = trace.active(), Join(self, facts.after), None
        condition = test()
        if condition is True and not (now and now.may_defer(facts)):
            while condition is True and not (jump or broken.paths):
                self._spend(1)
                jump = self._round(body, facts, broken, None)
                condition = not jump and test()
        if condition is not False:
            with self._deferral(facts):
                jump = self._loop(body, facts, broken, lambda loop: loop.while_(condition, test))
        return self._finish(jump, otherwise, broken)

    def raise_(self, error: Any, /, *arguments: Any, **keywords: Any) -> NoReturn:
        def make(*given: Any, **named: Any) -> Any:
            return error(*given, **named) if callable(error) else error

        now = trace.active()
        is_handled = now and any(each.caught and each.depth == now.depth for each in now.tries)
        if not now or is_handled or (now.unit.plan.is_staged and now.scope is now.outermost
                                     and not now.result.has_returned):
            raise make(*arguments, **keywords)
        message = Message(make, arguments, keywords)
        runtime.fail(error if isinstance(error, type) else Exception, message, *message.values)
        now.end_path()

    @contextlib.contextmanager
    def trying(self, has_finally: bool, *caught: Any) -> Iterator[None]:
        """Surrounds the body of a `try` or `with`, neither of which may hide a failure to build."""
        now = trace.active()
        tries = now.tries if now else []
        classes = [item for some in caught
                   for item in (some if isinstance(some, tuple) else [some])]
        tries.append(_Try(classes, has_finally, now.depth if now else 0))
        try:
            yield
        except trace.Refusal as refusal:
            raise Restart(refusal) from None
        except Exception as error:
            if now and now.depth != tries[-1].depth:  # it would be handled on every path
                raise Restart(error) from None
            raise
        finally:
            tries.pop()
