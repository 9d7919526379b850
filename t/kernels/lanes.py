"""The kernels of the permutations and accesses that depend on a mask or on indices, and of the
patterns on vectors that become single instructions."""

import random

from .kernel import Kernel, Row
from .meaning import clamp
from .values import F32, F64, I1, I8, I16, I32, I64, edges, integer, mask, signed

SHAPES = [I8.times(16), I8.times(3), I8.times(32), I16.times(8), I32.times(2), I32.times(4),
          I32.times(8), I32.times(16), I64.times(1), I64.times(2), I64.times(4), F32.times(4),
          F32.times(8), F32.times(5), F64.times(2), F64.times(8)]
ROWS = 12


def some(chance, type_, values=None):
    values = values or edges(type_.lane)
    return tuple(chance.choice(values) for _ in range(type_.lanes))


def masks(chance, lanes):
    return [(0,) * lanes, (1,) * lanes, *(some(chance, I1.times(lanes)) for _ in range(ROWS))]


def permutation_kernels(type_):
    chance = random.Random(str(type_))
    lanes, index = type_.lanes, integer(type_.bits, type_.lanes)
    for flag, picks in (("", [*range(lanes + 2), 0x7F, 0x80, 0x8F, *edges(index.lane)]),
                        ("unchecked", range(lanes))):
        operands = [(some(chance, type_), some(chance, index, picks)) for _ in range(ROWS)]
        yield Kernel("swizzle", f"swizzle {flag} {type_}", [type_, index], [type_],
                     f"%r0 = swizzle {flag} {type_} %a, %b",
                     [Row((v, by), (tuple(v[i] if i < lanes else 0 for i in by),))
                      for v, by in operands], folds=True)
    operands = [(some(chance, type_), on) for on in masks(chance, lanes)]
    yield Kernel("compress", f"compress {type_}", [type_, I1.times(lanes)], [type_],
                 f"%r0 = compress {type_} %a, %b",
                 [Row((v, on),
                      ((tuple(x for x, keeps in zip(v, on) if keeps) + (0,) * lanes)[:lanes],))
                  for v, on in operands], folds=True)


def access_rows(chance, type_, base, choose_offsets):
    """Those of a load and of a store. Offsets are from `base` bytes into the memory."""
    size = type_.bits // 8
    loads, stores = [], []
    for on in masks(chance, type_.lanes):
        before = chance.randbytes(128)
        after = bytearray(before)
        value, offsets = some(chance, type_), choose_offsets(on)
        for offset, lane, is_on in zip(offsets, value, on):
            if is_on:
                after[base + offset:base + offset + size] = lane.to_bytes(size, "little")
        loaded = tuple(int.from_bytes(before[base + offset:base + offset + size], "little") * is_on
                       for offset, is_on in zip(offsets, on))
        loads.append((offsets, Row((on,), (loaded,), before, before)))
        stores.append((offsets, Row((on, value), (), before, bytes(after))))
    return loads, stores


def access_kernels(type_):
    chance = random.Random(str(type_))
    flags, size = I1.times(type_.lanes), type_.bits // 8
    loads, stores = access_rows(chance, type_, 3, lambda on: range(0, size * len(on), size))
    start = "%p = offset %memory, 3\n"
    yield Kernel("masked_load", f"masked_load {type_}", [flags], [type_],
                 f"{start}%r0 = masked_load {type_} %p, %a align(1)", [row for _, row in loads])
    yield Kernel("masked_store", f"masked_store {type_}", [flags, type_], [],
                 f"{start}masked_store {type_} %p, %b, %a align(1)", [row for _, row in stores])
    # A lane that is off points far outside any mapping. Those that are on may overlap.
    loads, stores = access_rows(chance, type_, 64, lambda on: [
        chance.randrange(-64, 56) if is_on else -2**31 + 1 for is_on in on])
    start = "%p = offset %memory, 64\n"
    for index in (I32.times(type_.lanes), I64.times(type_.lanes)):
        def rows(pairs):
            return [row._replace(operands=(*row.operands,
                                           tuple(x & mask(index.bits) for x in offsets)))
                    for offsets, row in pairs]

        yield Kernel("gather", f"gather {type_} by {index}", [flags, index], [type_],
                     f"{start}%r0 = gather {type_} %p, %b, %a align(1)", rows(loads))
        yield Kernel("scatter", f"scatter {type_} by {index}", [flags, type_, index], [],
                     f"{start}scatter {type_} %p, %b, %c, %a align(1)", rows(stores))


def idiom_kernels(narrow):
    chance = random.Random(str(narrow))
    lanes, bits = narrow.lanes, narrow.bits
    wide = integer(2 * bits, lanes)
    operands = [(some(chance, narrow), some(chance, narrow)) for _ in range(2 * ROWS)]

    def every(number):
        return wide.literal((number & mask(wide.bits),) * lanes)

    yield Kernel("trunc", f"the rounding average of {narrow}", [narrow, narrow], [narrow], f"""
        %x = zext {narrow} %a to {wide}
        %y = zext {narrow} %b to {wide}
        %sum = add {wide} %x, %y
        %more = add {wide} %sum, {every(1)}
        %half = lshr {wide} %more, {every(1)}
        %r0 = trunc {wide} %half to {narrow}""",
                 [Row((v, w), (tuple((x + y + 1) // 2 for x, y in zip(v, w)),))
                  for v, w in operands])
    half = integer(2 * bits, lanes // 2)
    for low, high in ((-2**(bits - 1), 2**(bits - 1) - 1), (0, 2**bits - 1), (0, 2**bits - 2)):
        near = [x & mask(wide.bits) for x in (low - 1, low, high, high + 1, *edges(wide.lane))]
        halves = [(some(chance, half, near), some(chance, half, near)) for _ in range(ROWS)]
        yield Kernel("trunc", f"{wide} clamped to {low} and {high}", [half, half], [narrow], f"""
            %x = shuffle {half} %a, %b lanes({', '.join(map(str, range(lanes)))})
            %above = smax {wide} %x, {every(low)}
            %within = smin {wide} %above, {every(high)}
            %r0 = trunc {wide} %within to {narrow}""",
                     [Row((v, w), (tuple(clamp(signed(wide.bits, x), low, high) & mask(bits)
                                         for x in v + w),)) for v, w in halves])

    def dot(v, w, at):
        return sum(signed(bits, v[i]) * signed(bits, w[i]) for i in (at, at + 1)) & mask(wide.bits)

    yield Kernel("add", f"the pairwise dot product of {narrow}", [narrow, narrow], [half], f"""
        %x = sext {narrow} %a to {wide}
        %y = sext {narrow} %b to {wide}
        %p = mul {wide} %x, %y
        %even = shuffle {wide} %p, %p lanes({', '.join(map(str, range(0, lanes, 2)))})
        %odd = shuffle {wide} %p, %p lanes({', '.join(map(str, range(1, lanes, 2)))})
        %r0 = add {half} %even, %odd""",
                 [Row((v, w), (tuple(dot(v, w, at) for at in range(0, lanes, 2)),))
                  for v, w in operands])


def kernels():
    for type_ in SHAPES:
        yield from permutation_kernels(type_)
        yield from access_kernels(type_)
    for narrow in (I8.times(8), I8.times(16), I8.times(32), I16.times(4), I16.times(8),
                   I16.times(12), I16.times(16)):
        yield from idiom_kernels(narrow)
