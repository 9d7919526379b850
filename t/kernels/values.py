"""Types and their edge values. A scalar is its bit pattern, and a vector a tuple of those."""

import dataclasses
import functools
import math
import random
import struct


@dataclasses.dataclass(frozen=True)
class Type:
    kind: str  # "i", "f" or "ptr"
    bits: int  # of a lane
    lanes: int = 0

    def __str__(self):
        lane = "ptr" if self.kind == "ptr" else f"{self.kind}{self.bits}"
        return f"<{self.lanes} x {lane}>" if self.lanes else lane

    @property
    def llvm(self):
        return str(self).replace("f32", "float").replace("f64", "double")

    @property
    def lane(self):
        return Type(self.kind, self.bits)

    @functools.cached_property
    def store_size(self):
        return (self.bits * max(self.lanes, 1) + 7) // 8

    @property
    def size(self):
        return 1 << (self.store_size - 1).bit_length()

    def times(self, lanes):
        return Type(self.kind, self.bits, lanes)

    def pack(self, value):
        """The value's image in memory, as a little-endian number."""
        if not self.lanes:
            return value
        return sum(lane << self.bits * i for i, lane in enumerate(value))

    def unpack(self, image):
        if not self.lanes:
            return image & mask(self.bits)
        return tuple(image >> self.bits * i & mask(self.bits) for i in range(self.lanes))

    def literal(self, value):
        if self.lanes:
            return "<" + ", ".join(map(self.lane.literal, value)) + ">"
        if self.kind != "f":
            return hex(value)
        if not is_nan(self.bits, value):
            return to_float(self.bits, value).hex()
        return f"{'-' * (value >> self.bits - 1)}nan:{value & mask(DIGITS[self.bits]):#x}"


def integer(bits, lanes=0):
    return Type("i", bits, lanes)


I1, I8, I16, I32, I64, I128 = map(integer, (1, 8, 16, 32, 64, 128))
F32, F64 = Type("f", 32), Type("f", 64)
POINTERS = [Type("ptr", 32), Type("ptr", 64)]

# One of each way that code generators treat a width: native, promoted, split, promoted and split.
INTEGERS = [integer(bits) for bits in (1, 5, 8, 16, 24, 32, 33, 48, 64, 65, 112, 128)]
OTHER_INTEGERS = [integer(bits) for bits in range(1, 129) if integer(bits) not in INTEGERS]
INTEGER_VECTORS = [I1.times(4), I8.times(8), integer(17, 3), I16.times(8), I32.times(4),
                   integer(53, 1), I64.times(2), I128.times(2)]
FLOATS = [F32, F64]
FLOAT_VECTORS = [F32.times(4), F32.times(3), F64.times(2), F64.times(1), F64.times(3)]
EVERY_TYPE = INTEGERS + FLOATS + POINTERS + INTEGER_VECTORS + FLOAT_VECTORS

DIGITS = {32: 23, 64: 52}


class Choice(int):
    """A result that engines may differ on: the number itself, or any that `accepts` passes."""

    def __new__(cls, value, accepts):
        self = super().__new__(cls, value)
        self.accepts = accepts
        return self


def matches(got, expected):
    if isinstance(expected, tuple):
        return all(map(matches, got, expected))
    return got == expected or (isinstance(expected, Choice) and expected.accepts(got))


def either(*options):
    if not isinstance(options[0], Choice) and all(type(o) is int and o == options[0]
                                                  for o in options):
        return options[0]
    return Choice(options[0], lambda got: any(matches(got, option) for option in options))


def mask(bits):
    return (1 << bits) - 1


def signed(bits, value):
    return value - (value >> bits - 1 << bits)


def infinity(bits):
    return mask(bits - 1) ^ mask(DIGITS[bits])


def quiet_bit(bits):
    return 1 << DIGITS[bits] - 1


def is_nan(bits, value):
    return value & mask(bits - 1) > infinity(bits)


def to_float(bits, value):
    return struct.unpack("<f" if bits == 32 else "<d", value.to_bytes(bits // 8, "little"))[0]


def from_float(bits, number):
    return int.from_bytes(struct.pack("<f" if bits == 32 else "<d", number), "little")


@functools.cache
def integer_edges(bits):
    sign, half = 1 << bits - 1, 1 << bits // 2
    seeded = random.Random(bits)
    values = [0, 1, -1, sign, sign - 1, seeded.getrandbits(bits) | sign, 2, -2, 7, sign + 1,
              bits - 1, bits, bits + 1, half, half - 1, seeded.getrandbits(bits) & ~sign]
    return list(dict.fromkeys(value & mask(bits) for value in values))


@functools.cache
def float_edges(bits):
    sign, digits, inf, quiet = 1 << bits - 1, DIGITS[bits], infinity(bits), quiet_bit(bits)
    one, half = from_float(bits, 1.0), from_float(bits, 0.5)
    numbers = [1.0, -1.5, math.inf, -math.inf, 0.5, -0.5, 2.5, -3.5, 0.1, 7.0, 2.0**digits + 1,
               0.5 - 2.0**digits]
    return [0, sign, inf | quiet | 0x1234, sign | inf | 0x5678, 1, inf - 1,
            *(from_float(bits, number) for number in numbers),
            inf | quiet, one + 1, half - 1, 1 << digits, sign | mask(digits)]


def edges(type_):
    """Those that matter most come first."""
    if type_.lanes:
        lanes = edges(type_.lane)
        return [tuple(lanes[(start + i * (start + 1)) % len(lanes)] for i in range(type_.lanes))
                for start in range(len(lanes))]
    return float_edges(type_.bits) if type_.kind == "f" else integer_edges(type_.bits)
