"""Random accesses to arrays. Each index carries its range, by which it is kept in bounds."""

import dataclasses

from expressions import Expressions
from program import FLOATS, MOST_ITEMS, Value, width


@dataclasses.dataclass(frozen=True)
class Bounded:
    """An integer, and the least and the greatest that it can be when read as signed."""

    value: Value
    low: int
    high: int

    @classmethod
    def wrapping(cls, value, *ends):
        """The value with the range that the ends span, or that of its type if they do not fit."""
        half = 1 << width(value.kind) - 1
        if -half <= min(ends) and max(ends) < half:
            return cls(value, min(ends), max(ends))
        return cls(value, -half, half - 1)


@dataclasses.dataclass(eq=False)
class Array:
    kind: str
    home: str  # global, argument or slot
    written: bool
    base: Value | None = None
    loose: bool = False
    reach: int = 1  # how many items the accesses so far can touch


class Accesses(Expressions):
    def __init__(self, seed):
        super().__init__(seed)
        self.arrays = []
        self.counters = []  # of the loops around the current block, the innermost last
        self.cursors = {}  # for an array, the pointer that the innermost loop steps through it
        self.oddness = self.pick(0, 0, 0.2, 0.5, 0.8)  # how often an index is not a plain counter
        # A smooth program avoids what is known to stop the vectoriser. The others try its refusals.
        self.smooth = self.chance(0.78)

    def rough(self, probability):
        return not self.smooth and self.chance(probability)

    # Arithmetic on ranges. None of it is optional, since the bounds depend on it.

    def fixed(self, opcode, value, number):
        return self.apply(opcode, value, self.number(value.kind, number), optional=False)

    def plus(self, index, number):
        if not number:
            return index
        return Bounded.wrapping(self.fixed("add", index.value, number),
                                index.low + number, index.high + number)

    def times(self, index, number):
        if number == 1:
            return index
        return Bounded.wrapping(self.fixed("mul", index.value, number),
                                index.low * number, index.high * number)

    def total(self, a, b):
        b = self.resized(b, a.value.kind)
        return Bounded.wrapping(self.apply("add", a.value, b.value, optional=False),
                                a.low + b.low, a.high + b.high)

    def resized(self, index, kind):
        old = width(index.value.kind)
        if width(kind) == old:
            return index
        opcode = "trunc" if width(kind) < old else self.pick("zext", "sext")
        value = self.cast(opcode, index.value, kind, optional=False)
        if opcode == "zext" and index.low < 0:
            return Bounded(value, 0, (1 << old) - 1)
        return Bounded.wrapping(value, index.low, index.high)

    def masked(self, index):
        mask = self.pick(1, 3, 7, 15, 31, 31, 63, 63, 63, 127, 127, 255, 62, 60, 0x55)
        return Bounded.wrapping(self.fixed("and", index.value, mask), 0, mask)

    def remainder(self, index):
        opcode, divisor = self.pick("urem", "urem", "srem"), self.pick(3, 8, 10, 16, 33, 64, 100)
        low = 1 - divisor if opcode == "srem" and index.low < 0 else 0
        return Bounded(self.fixed(opcode, index.value, divisor), low, divisor - 1)

    def halved(self, index):
        count = self.pick(1, 1, 2, 3)
        return Bounded(self.fixed("ashr", index.value, count),
                       index.low >> count, index.high >> count)

    def swapped(self, index):
        return Bounded(self.fixed("xor", index.value, self.pick(1, 2, 3)),
                       index.low & ~3, index.high | 3)

    def limited(self, index):
        limit = self.pick(7, 31, 60)
        return Bounded(self.fixed("smin", index.value, limit),
                       min(index.low, limit), min(index.high, limit))

    def narrowed(self, index):
        return self.resized(self.resized(index, self.pick("i8", "i8", "i16", "i32")), "i64")

    def gathered(self, _):
        value = self.leaf(self.pick("i8", "i32"))
        return self.masked(Bounded.wrapping(value, 1 << 64))

    # Addresses.

    def odd_index(self, index):
        index = self.times(index, self.pick(1, 1, 2, 3, 3, 3, 4, 5, 7, -1, -3))
        index = self.plus(index, self.pick(0, 0, 0, 1, 2, -1, 5, 100))
        return self.weighted({
            lambda same: same: 5, self.masked: 7, self.narrowed: 3, self.remainder: 2,
            self.halved: 1, self.swapped: 1, self.limited: 1, self.gathered: 0.5})(index)

    def index(self, array):
        if not self.counters:
            item = self.random.randrange(4)
            return Bounded(self.number("i64", item), item, item)
        index = self.counters[-1]
        if self.chance(0.6):
            index = self.resized(index, "i32" if self.rough(0.5) else "i64")
        if self.rough(self.oddness) if array.written else self.chance(self.oddness):
            index = self.odd_index(index)
        if len(self.counters) > 1 and self.chance(0.6):
            row = self.times(self.resized(self.counters[0], "i64"), self.pick(1, 4, 16, 17, 64))
            index = self.total(row, index)
        index = self.resized(index, "i64")
        while index.high - index.low > MOST_ITEMS - 20:
            index = self.masked(index)
        return index

    def element(self, array, base, index):
        return self.define("ptr", f"element {array.kind} {{}}, i64 {{}}", base, index,
                           optional=False)

    def address(self, array):
        if array in self.cursors:
            return self.cursors[array]
        index = self.index(array)
        shift = self.pick(0, 0, 0, 0, 0, 1, 1, 2, 3, 4, 8, 16)
        if index.low < 0 or index.high + shift >= MOST_ITEMS:
            shift -= index.low
        array.reach = max(array.reach, index.high + shift + 1)
        if shift and self.chance(0.5):
            base = self.element(array, array.base, Value(str(shift), "i64"))
            return self.element(array, base, index.value)
        return self.element(array, array.base, self.plus(index, shift).value)

    def load(self, array):
        value = self.define(array.kind, f"load {array.kind} {{}}", self.address(array),
                            loose=array.loose)
        self.known.append(value)
        return value

    def store(self, array, value):
        self.line(f"store {array.kind} {{}}, {{}}", self.address(array), value, optional=True)

    def leaf(self, kind):
        known = [value for value in self.known if value.kind == kind]
        if known and self.chance(0.35):
            return self.pick(*known[-4:])
        if self.counters and self.chance(0.04 if kind in FLOATS else 0.12):
            return self.convert(self.pick(*self.counters).value, kind)
        if self.chance(0.1 if self.counters else 0.4):
            return {"f32": Value("%x", "f32"), "f64": Value("%y", "f64")}.get(kind) \
                or self.convert(Value("%k", "i64"), kind)
        arrays = [array for array in self.arrays if not array.written or self.rough(0.5)]
        array = self.weighted({array: 10 if array.kind == kind else 1 for array in arrays})
        return self.convert(self.load(array), kind)
