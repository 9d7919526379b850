"""The program for a seed: counted loops over arrays, or a few selects with no loop around them."""

import dataclasses

from indices import Accesses, Array, Bounded
from program import (ARRAYS, FLOATS, INTEGERS, MOST_ITEMS, MOST_RESULTS, MOST_SHIFT, Call, Program,
                     Value, size, width)

POOL_ITEMS = 4096  # as in driver.gate
# Trip counts on either side of the vector widths, and of those times the unrolling factors.
SHORT_TRIPS = (0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17)
LONG_TRIPS = (31, 32, 33, 48, 63, 64, 64, 65, 80, 100, 127, 128, 129, 140)
OUTER_TRIPS = (0, 1, 2, 3, 4)


@dataclasses.dataclass
class Carried:
    """A value that goes round a loop: before it, at its head, and for the next round."""

    first: Value
    current: Value
    following: Value | None = None


@dataclasses.dataclass
class Counter:
    bounded: Bounded
    first: Value
    end: Value
    step: int
    test: str  # true of the counter and `end` while there is another round


class Generator(Accesses):
    def __init__(self, seed):
        super().__init__(seed)
        self.seed = seed
        self.has_loop = self.chance(0.93)
        self.results = []
        floats = self.chance(0.45 if self.has_loop else 0.9)
        self.kind = self.pick(*FLOATS) if floats else self.pick(*INTEGERS, "i16", "i32", "i32")

    def some_kind(self):
        if self.chance(0.75):
            return self.kind
        return self.pick(*FLOATS, "i32") if self.kind in FLOATS else self.pick(*INTEGERS)

    def carried_kind(self):
        """Without flags, the vectoriser takes no reduction of floats."""
        kind = self.some_kind()
        return "i32" if kind in FLOATS and self.smooth and self.chance(0.7) else kind

    # Arrays and results.

    def declare_arrays(self):
        homes = self.pick(["global"], ["argument"], ["global", "argument"],
                          ["global", "global", "argument", "slot"])
        if self.smooth and self.oddness > 0.2:  # A check for overlap needs an index's bounds.
            homes = self.pick(["global"], ["global", "global", "slot"])
        for number in range(self.random.randint(2, ARRAYS)):
            array = Array(self.some_kind(), self.pick(*homes), written=number in (0, 3))
            array.base = Value(f"%p{number}" if array.home == "argument" else f"@array{number}",
                               "ptr")
            self.arrays.append(array)
        for array in self.arrays:
            array.loose = any(other.written and self.may_overlap(array, other)
                              for other in self.arrays)

    @staticmethod
    def may_overlap(a, b):
        return a is b or a.kind == b.kind and "argument" in (a.home, b.home)

    def with_slots(self, make_body):
        """Makes the body, with each slot copied from its global before it and back after it."""
        slots = [(array, array.base) for array in self.arrays if array.home == "slot"]
        for array, _ in slots:
            array.base = self.fresh("ptr")
        make_body()
        body, self.statements = self.statements, []
        for array, home in slots:
            self.line(f"{array.base} = slot [{array.reach} x {array.kind}]")
            self.line(f"memcpy {array.base}, {home}, {array.reach * size(array.kind)}")
        self.statements += body
        for array, home in slots:
            self.line(f"memcpy {home}, {array.base}, {array.reach * size(array.kind)}",
                      optional=True)

    def output(self):
        return self.pick(*(array for array in self.arrays if array.written))

    def keep(self, value):
        if self.counters or len(self.results) == MOST_RESULTS:
            array = self.output()
            self.store(array, self.convert(value, array.kind))
            return
        self.line(f"store {value.kind} @results + {8 * len(self.results)}, {{}}", value,
                  optional=True)
        self.results.append(value.kind)

    # What a loop does in each round.

    def plain_store(self):
        array = self.output()
        self.store(array, self.value(array.kind, self.pick(1, 1, 1, 2)))

    def fill_or_copy(self):
        array = self.output()
        self.store(array, self.pick(self.constant, self.leaf)(array.kind))

    def update_in_place(self):
        array = self.output()
        address = self.address(array)
        old = self.define(array.kind, f"load {array.kind} {{}}", address, loose=True)
        self.line(f"store {array.kind} {{}}, {{}}", address, self.combine(old), optional=True)

    def conditional_store(self):
        then, join = self.label("then"), self.label("join")
        self.line(f"branch {{}}, {then}, {join}", self.condition(self.some_kind(), 0))
        self.start_block(then)
        with self.scope():
            self.plain_store()
        self.line(f"jump {join}")
        self.start_block(join)

    def combine(self, total):
        """A step of a sum, a product, a bitwise reduction, a minimum or a maximum."""
        item = self.value(total.kind, self.pick(0, 0, 1))
        if self.chance(0.35):
            return self.extremum(*self.either_order(total, item))
        if total.kind in FLOATS:
            return self.arithmetic(self.pick("fadd", "fadd", "fsub", "fmul"), total, item)
        return self.apply(self.pick("add", "add", "add", "sub", "mul", "and", "or", "xor"),
                          total, item)

    def conditional_combine(self, total):
        return self.choose_between(self.condition(self.some_kind(), 0), self.combine(total), total)

    def find_last(self, last):
        found = self.convert(self.counters[-1].value, last.kind) if self.chance(0.6) \
            else self.leaf(last.kind)
        return self.choose_between(self.condition(self.some_kind(), 0), found, last)

    def any_of(self, seen):
        return self.choose_between(self.condition(self.some_kind(), self.pick(0, 1)),
                                   self.constant(seen.kind), seen)

    def recurrence(self, previous):
        """Stores something of this round's item and the last one's."""
        item, array = self.leaf(previous.kind), self.output()
        mixed = self.arithmetic("fsub", item, previous) if item.kind in FLOATS \
            else self.apply(self.pick("sub", "add", "xor"), item, previous)
        self.store(array, self.convert(self.pick(mixed, mixed, previous), array.kind))
        return item

    def induction(self, value):
        self.known.append(value)
        self.plain_store()
        if value.kind in FLOATS:
            return self.arithmetic("fadd", value, self.constant(value.kind))
        return self.apply("add", value, self.constant(value.kind))

    def work(self, carried):
        for each in carried:
            steps = {self.recurrence: 3}
            if not self.smooth or each.current.kind in INTEGERS:
                steps |= {self.combine: 10, self.conditional_combine: 2, self.any_of: 2,
                          self.find_last: 1, self.induction: 2}
            each.following = self.weighted(steps)(each.current)
        for _ in range((not carried) + self.chance(0.1) + self.rough(0.4)):
            self.weighted({self.plain_store: 8, self.conditional_store: 2, self.update_in_place: 2,
                           self.fill_or_copy: 1.5})()

    # Loops.

    def trips(self, outer):
        if self.counters and 0 <= self.counters[-1].low <= self.counters[-1].high < 20 \
                and self.chance(0.15):
            return self.counters[-1]
        if self.chance(0.5):
            return Bounded(Value("%m" if outer else "%n", "i32"), 0,
                           max(OUTER_TRIPS if outer else LONG_TRIPS))
        count = self.pick(*(OUTER_TRIPS if outer else SHORT_TRIPS if self.rough(0.5)
                            else LONG_TRIPS))
        return Bounded(self.number("i32", count), count, count)

    def counter(self, trips):
        """A counter that reaches its end in just so many rounds, though it may wrap on the way."""
        kind = self.pick("i64", "i64", "i64", "i64", "i32", "i32", "i32", "i16", "i8")
        step = self.pick(2, 3, -2) if self.chance(0.05) or self.rough(0.2) \
            else self.pick(1, 1, 1, -1)
        if trips.high * abs(step) >= 1 << width(kind):
            step = 1
        start = self.pick(0, 0, 0, 0, 0, 0, 1, 1, 3, -5)
        if self.rough(0.1 if width(kind) > 16 else 0.6):
            start = (1 << width(kind) - 1) - self.pick(1, 6, 20)
        near = Bounded(self.number(kind, start), start, start)
        far = self.plus(self.times(self.resized(trips, kind), abs(step)), start)
        first, end = (near, far) if step > 0 else (far, near)
        top = start + trips.high * abs(step)
        tests = ["ne"]
        if top < 1 << width(kind) - 1:
            order = "lt" if step > 0 else "gt"
            tests += [f"s{order}", f"u{order}" if start >= 0 else "ne"]
        ends = (start, max(start, top - step)) if step > 0 else (min(start - step, top), top)
        return Counter(Bounded.wrapping(self.fresh(kind), *ends), first.value, end.value, step,
                       self.pick(*tests))

    def cursor(self, array, trips):
        """A pointer that steps through the array, and its step."""
        step = self.pick(1, 1, 1, 1, 1, -1, 2, 3)
        array.reach = max(array.reach, trips.high * abs(step) + 1)
        start = self.number("i64", trips.high if step < 0 else 0)
        return Carried(self.element(array, array.base, start), self.fresh("ptr")), step

    def go_on_if(self, test, target, arguments, otherwise, other_arguments):
        def edge(label, values):
            return f"{label}({', '.join(['{}'] * len(values))})" if values else label

        self.line(f"branch {{}}, {edge(target, arguments)}, {edge(otherwise, other_arguments)}",
                  test, *arguments, *other_arguments)

    def leave_unless(self, test, done, values):
        rest = self.label("rest")
        self.go_on_if(test, rest, [], done, values)
        self.start_block(rest)

    def loop(self, outer=False):
        """Makes a loop that tests at its top, or before it and at its bottom; gives its results."""
        trips = self.trips(outer)
        counter = self.counter(trips)
        count = Carried(counter.first, counter.bounded.value)
        kinds = [self.carried_kind() for _ in range(self.pick(0, 0, 0, 0, 1, 1, 1, 2))]
        carried = [Carried(self.operand(kind, 0), self.fresh(kind, True)) for kind in kinds]
        cursors = {array: self.cursor(array, trips) for array in self.arrays
                   if self.chance(0.7)} if not outer and self.chance(0.2) else {}
        state = [count, *carried, *(cursor for cursor, _ in cursors.values())]
        more = self.loop_test(counter, count, cursors, trips)
        head, done, rotated = self.label("round"), self.label("done"), self.chance(0.6)

        def enter(stage):
            values = [getattr(each, stage) for each in state]
            kept = values[1:1 + len(carried)]
            if rotated and outer and stage == "following" and self.chance(0.4):
                # The last test has a limit that the counter would reach only by wrapping.
                self.leave_unless(more(stage), done, kept)
                is_short = self.apply("ne", count.following, count.first, kind="i1", optional=False)
                self.go_on_if(is_short, head, values, done, kept)
            elif rotated:
                self.go_on_if(more(stage), head, values, done, kept)
            else:
                self.line(f"jump {head}({', '.join(['{}'] * len(values))})", *values)

        enter("first")
        self.start_block(head, *(each.current for each in state))
        if not rotated:
            self.leave_unless(more("current"), done, [each.current for each in carried])
        self.round(counter, carried, cursors, done, outer)
        count.following = self.fixed("add", count.current, counter.step)
        enter("following")
        results = [self.fresh(kind, True) for kind in kinds]
        self.start_block(done, *results)
        return results

    def loop_test(self, counter, count, cursors, trips):
        """Gives the maker of the test for another round, which is of a pointer or the counter."""
        tested, opcode, end = count, counter.test, counter.end
        if cursors and self.chance(0.3 if self.smooth else 0.8):
            array, (tested, step) = next(iter(cursors.items()))
            distance = self.times(self.resized(trips, "i64"), step)
            end = self.element(array, tested.first, distance.value)
            opcode = self.pick("ne", "ult" if step > 0 else "ugt")
        return lambda stage: self.apply(opcode, getattr(tested, stage), end, kind="i1",
                                        optional=False)

    def round(self, counter, carried, cursors, done, outer):
        self.counters.append(counter.bounded)
        self.cursors = {array: cursor.current for array, (cursor, _) in cursors.items()}
        exit_at = self.pick("current", "following") if self.rough(0.3) else None
        with self.scope():
            if exit_at == "current":
                self.early_exit(done, [each.current for each in carried])
            if outer:
                for value in self.loop():
                    self.known.append(value)
                    self.keep(value)
            if carried or not outer:
                self.work(carried)
            if exit_at == "following":
                self.early_exit(done, [each.following for each in carried])
        for array, (cursor, step) in cursors.items():
            cursor.following = self.element(array, cursor.current, self.number("i64", step))
        self.cursors = {}
        self.counters.pop()

    def early_exit(self, done, values):
        kind = self.some_kind()
        test = self.apply("fne" if kind in FLOATS else "ne", self.leaf(kind), self.operand(kind, 0),
                          kind="i1")
        self.leave_unless(test if self.chance(0.7) else self.condition(kind, 0), done, values)

    # The whole.

    def body(self):
        if self.has_loop:
            for _ in range(1 + self.chance(0.06)):
                for value in self.loop(outer=self.chance(0.12)):
                    self.keep(value)
        else:
            for _ in range(self.random.randint(4, MOST_RESULTS)):
                with self.scope():
                    self.keep(self.value(self.some_kind(), self.pick(1, 1, 2)))

    def call(self, number, items):
        def pointer(position, array):
            if self.chance(0.3):
                position = self.pick(*(other for other, candidate in enumerate(self.arrays)
                                       if self.may_overlap(array, candidate)))
            return position, self.pick(0, 0, 0, 1, 1, 2, 3, 4, 7, 8, 16, 31, 32, MOST_SHIFT)

        return Call(n=self.pick(*(LONG_TRIPS if number % 3 else SHORT_TRIPS)),
                    m=self.pick(*OUTER_TRIPS), scalars=self.random.randrange(POOL_ITEMS),
                    contents=tuple(self.random.randrange(POOL_ITEMS - items) for _ in self.arrays),
                    pointers=tuple(pointer(*each) for each in enumerate(self.arrays)))

    def program(self):
        self.declare_arrays()
        self.with_slots(self.body)
        self.line("return")
        reach = max(array.reach for array in self.arrays)
        assert reach <= MOST_ITEMS
        items = reach + MOST_SHIFT
        calls = [self.call(number, items) for number in range(9 if self.has_loop else 32)]
        program = Program(self.seed, (), tuple((array.kind, items) for array in self.arrays),
                          tuple(self.results), tuple(calls), self.has_loop)
        return program.with_statements(self.statements)


def generate(seed):
    return Generator(seed).program()
