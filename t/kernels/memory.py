"""The kernels of the Memory group."""

import itertools
import re

from . import meaning
from .aggregates import through
from .kernel import Kernel, Row
from .values import (EVERY_TYPE, I1, I8, I16, I32, I64, I128, OTHER_INTEGERS, POINTERS, edges,
                     integer, mask, signed)

PATTERN = bytes(range(101, 197))
WORDS = [I8, I16, I32, I64]
INDICES = [I1, I8, integer(24), I32, I64]
LLVM_ORDERINGS = {"relaxed": "monotonic"}


def holding(at, type_, value):
    image = type_.pack(value).to_bytes(type_.store_size, "little")
    return PATTERN[:at] + image + PATTERN[at + len(image):]


def stack_kernels():
    for alignment in (1, 16, 256):
        check = f"""%seen = opaque ptr %p
            store i64 %seen, %a align(1)
            store i64 %q, 0 align(1)
            %r0 = load i64 %p align(1)
            %bits = ptrtoint ptr %seen to i32
            %r1 = and i32 %bits, {alignment - 1}"""
        rows = [Row((a, 8 + a % 100), (a, 0)) for a in edges(I64)]
        yield Kernel("slot", f"slot align({alignment})", [I64, I8], [I64, I32],
                     f"%q = slot [8 x i8]\n%p = slot [8 x i8] align({alignment})\n{check}", rows,
                     rf"alloca \[8 x i8\], align {alignment}\b")
        yield Kernel("alloca", f"alloca align({alignment})", [I64, I8], [I64, I32],
                     f"%q = alloca %b\n%p = alloca %b align({alignment})\n{check}", rows,
                     r"alloca i8, i\d+ %\S+, align \d+")
    yield Kernel("alloca", "alloca of a size with its top bit set", [I8], [I8], """
            %p = alloca %a
            %q = alloca %a
            memset %p, 1, 200 volatile
            memset %q, 2, 200 volatile
            %r0 = load i8 %p volatile""", [Row((200,), (1,))])
    # Without the restore, this would take 4 GB of stack.
    yield Kernel("stack_save stack_restore", "a loop that frees what it takes", [I32], [I32], """
            %kept = alloca 4
            store i32 %kept, 0 volatile
            jump round(0)
        round(i32 %i):
            %mark = stack_save
            %p = alloca %a
            store i32 %p, %i volatile
            %seen = load i32 %p volatile
            stack_restore %mark
            %next = add i32 %seen, 1
            store i32 %kept, %next volatile
            %more = ult i32 %next, 0x10000
            branch %more, round(%next), done
        done:
            %r0 = load i32 %kept volatile""", [Row((0x10000,), (0x10000,))],
                 r"(?s)@llvm\.stacksave.*@llvm\.stackrestore")


def address_kernels(pointer):
    def step(base, index_type, index, size, extra=0):
        return (base + signed(index_type.bits, index) * size + extra) & mask(pointer.bits)

    bases = edges(pointer)[:6]
    for index in INDICES:
        inputs = list(itertools.product(bases, edges(index)))
        yield Kernel("offset", f"offset by {index}", [pointer, index], [pointer],
                     "%r0 = offset %a, %b",
                     [Row((p, i), (step(p, index, i, 1),)) for p, i in inputs],
                     "getelementptr i8, ptr %a", folds=True)
        # The struct takes 56 bytes on each target, with the array at 4 and i16 at 4 in its rows.
        yield Kernel("element", f"element by {index}", [pointer, index, index], [pointer],
                     "%r0 = element {i8, [5 x {i32, i16}], f64} %a, %b, 1, %c, 1",
                     [Row((p, i, j), (step(step(p, index, i, 56), index, j, 8, 4 + 4),))
                      for p, i in inputs for j in edges(index)[:4]], "getelementptr ", folds=True)
    wide = 16 if pointer.bits == 64 else 8
    layouts = {"{i8, ptr}": pointer.size, "{i8, i64}": 8, "{i8, i128}": wide, "{i8, i24}": 4,
               "packed {i8, i64}": 1, "{i8, <4 x i32>}": wide, "[2 x i48]": 8}
    for whole, offset in layouts.items():
        yield Kernel("element", f"element of {whole}", [pointer], [pointer],
                     f"%r0 = element {whole} %a, 0, 1", [Row((64,), (64 + offset,))], folds=True)


def inbounds_kernels():
    for op, operands, size in (("offset", "%memory, %a", 1), ("element", "i16 %memory, %a", 2)):
        yield Kernel(op, f"{op} inbounds", [I32], [I8],
                     f"%p = {op} inbounds {operands}\n%r0 = load i8 %p",
                     [Row((i,), (PATTERN[i * size],), PATTERN, PATTERN) for i in (0, 1, 40)],
                     "getelementptr inbounds ")


def access_kernels(type_, at, properties, load_pattern, store_pattern):
    is_light = type_ in OTHER_INTEGERS
    loading, storing = properties
    start = f"%p = offset %memory, {at}\n"
    yield Kernel("load", f"load {type_} {loading}", [], [type_],
                 f"{start}%r0 = load {type_} %p {loading}",
                 [Row((), (a,), holding(at, type_, a), holding(at, type_, a))
                  for a in edges(type_)], load_pattern, is_light=is_light)
    yield Kernel("store", f"store {type_} {storing}", [type_], [],
                 f"{start}store {type_} %p, %a {storing}",
                 [Row((a,), (), PATTERN, holding(at, type_, a)) for a in edges(type_)],
                 store_pattern, is_light=is_light)


def plain_access_kernels():
    for type_ in EVERY_TYPE + OTHER_INTEGERS:
        yield from access_kernels(type_, 33, ["align(1)"] * 2, r"load .*%p, align 1\b",
                                  r"store .*%p, align 1\b")
    for type_ in EVERY_TYPE:
        yield from access_kernels(type_, 32, ["volatile"] * 2, "load volatile ", "store volatile ")
    yield from through("load store", """%p = slot WHOLE
        store WHOLE %p, %in
        %q = opaque ptr %p
        %out = load WHOLE %q""", r"(?s)store .*%p.*load .*%q")


def copy_kernels():
    moves = [(0, 48, 0), (1, 50, 1), (3, 40, 7), (48, 0, 48), (5, 5, 20), (64, 2, 31)]
    overlaps = [(0, 1, 40), (1, 0, 40), (20, 3, 70), (3, 20, 70)]

    def copied(to, source, length):
        return PATTERN[:to] + PATTERN[source:source + length] + PATTERN[to + length:]

    def filled(to, byte, length):
        return PATTERN[:to] + bytes([byte]) * length + PATTERN[to + length:]

    for op, cases, effect in (("memcpy", moves, copied), ("memmove", moves + overlaps, copied),
                              ("memset", [(to, 255 - b, n) for to, b, n in moves], filled)):
        start = "%to = offset %memory, %a\n"
        start += "" if op == "memset" else "%from = offset %memory, %b\n"
        start += f"{op} %to, {'%b' if op == 'memset' else '%from'}, "
        for length, volatile in itertools.product((I32, I64), ("", "volatile")):
            yield Kernel(op, f"{op} {length} {volatile}", [I8, I8, length], [],
                         f"{start}%c {volatile}",
                         [Row(case, (), PATTERN, effect(*case)) for case in cases],
                         rf"@llvm\.{op}\..*i1 {'true' if volatile else 'false'}\)")
        for length in (0, 1, 3, 8, 15, 16, 24, 31):
            yield Kernel(op, f"{op} of {length} bytes", [I8, I8], [], f"{start}{length}",
                         [Row(case[:2], (), PATTERN, effect(*case[:2], length)) for case in cases
                          if case[2] >= length])


def combined(op, bits, old, value):
    if op == "xchg":
        return value
    if op == "nand":
        return ~(old & value) & mask(bits)
    return meaning.integer_operation(op, bits, old, value)


def atomic_kernels(type_):
    llvm = re.escape(type_.llvm)
    inputs = list(itertools.product(edges(type_)[:7], repeat=2))
    orderings = itertools.cycle(["relaxed", "acquire", "release", "acq_rel", "seq_cst"])
    for loading, storing in (("relaxed",) * 2, ("acquire", "release"), ("seq_cst",) * 2):
        yield from access_kernels(
            type_, 32, (loading, storing),
            f"load atomic {llvm}, .* {LLVM_ORDERINGS.get(loading, loading)}",
            f"store atomic {llvm} .* {LLVM_ORDERINGS.get(storing, storing)}")
    # The place is not the first of its word, where narrow atomics are made from wide ones.
    at = 32 + type_.size
    start = f"%p = offset %memory, {at}\n%r0 = "
    ops = "xchg add sub and nand or xor smin smax umin umax".split()
    for op, ordering in zip(ops[:1] if type_.kind == "ptr" else ops, orderings):
        yield Kernel("atomic_rmw", f"atomic_rmw {op} {type_} {ordering}", [type_], [type_],
                     f"{start}atomic_rmw {op} {type_} %p, %a {ordering}",
                     [Row((a,), (old,), holding(at, type_, old),
                          holding(at, type_, combined(op, type_.bits, old, a)))
                      for old, a in inputs],
                     f"atomicrmw {op.replace('sm', 'm')} ptr %p, {llvm} %a "
                     + LLVM_ORDERINGS.get(ordering, ordering))
    for ordering in itertools.islice(orderings, 5):
        yield Kernel("cmpxchg", f"cmpxchg {type_} {ordering}", [type_, type_], [type_],
                     f"{start}cmpxchg {type_} %p, %a, %b {ordering}",
                     [Row((a, 90), (old,), holding(at, type_, old),
                          holding(at, type_, 90 if a == old else old)) for old, a in inputs],
                     f"cmpxchg ptr %p, {llvm} %a, {llvm} %b "
                     + LLVM_ORDERINGS.get(ordering, ordering))


def contention_kernel(type_):
    """Two threads count in neighbouring places, by each of the two atomic updates."""
    rounds = 30001
    total = 2 * rounds & mask(type_.bits)
    return Kernel("atomic_rmw cmpxchg", f"two threads update an {type_}", [], [], """
            %thread = slot ptr
            call @pthread_create(%thread, 0, @KERNEL.count, %memory)
            call @KERNEL.count(%memory)
            %handle = load ptr %thread
            call @pthread_join(%handle, 0)""",
                  [Row((), (), bytes(2 * type_.size), 2 * total.to_bytes(type_.size, "little"))],
                  declarations=f"""
        func @KERNEL.count(ptr %first) -> ptr {{
            %second = element {type_} %first, 1
            jump round({rounds})
        round(i32 %left):
            atomic_rmw add {type_} %first, 1 relaxed
            jump try(0)
        try({type_} %guess):
            %more = add {type_} %guess, 1
            %seen = cmpxchg {type_} %second, %guess, %more relaxed
            %stored = eq {type_} %seen, %guess
            branch %stored, next, try(%seen)
        next:
            %fewer = sub i32 %left, 1
            %stop = eq i32 %fewer, 0
            branch %stop, done, round(%fewer)
        done:
            return 0
        }}""", shared="import func @pthread_create(ptr, ptr, ptr, ptr) -> i32\n"
                      "import func @pthread_join(ptr, ptr) -> i32")


def pair_exchange_kernels():
    """Either half alone may differ."""
    values = [0, 7, 7 << 64, 7 << 64 | 7, mask(128)]
    new = 90 << 64 | 91
    for ordering in ("relaxed", "acquire", "release", "seq_cst"):
        yield Kernel("cmpxchg", f"cmpxchg i128 {ordering}", [I128, I128], [I128],
                     f"%p = offset %memory, 32\n%r0 = cmpxchg i128 %p, %a, %b {ordering}",
                     [Row((a, new), (old,), holding(32, I128, old),
                          holding(32, I128, new if a == old else old))
                      for old, a in itertools.product(values, repeat=2)], "cmpxchg ptr %p, i128 %a")


def hint_kernels():
    """These change no value; what they order or fetch shows only in the instruction."""
    rows = [Row((7,), (7,))]
    yield Kernel("pause", "pause", [I32], [I32], "pause\n%r0 = freeze i32 %a", rows,
                 r"@llvm\.(x86\.sse2\.pause|aarch64\.hint)")
    for ordering in ("acquire", "release", "acq_rel", "seq_cst"):
        yield Kernel("fence", f"fence {ordering}", [I32], [I32],
                     f"fence {ordering}\n%r0 = freeze i32 %a", rows, f"fence {ordering}")
    for writes, locality in itertools.product((0, 1), range(4)):
        properties = f"{'write' * writes} locality({locality})"
        yield Kernel("prefetch", f"prefetch {properties} of a bad address", [I32], [I32],
                     f"%p = inttoptr i32 %a to ptr\nprefetch %p {properties}\n%r0 = freeze i32 %a",
                     rows, rf"@llvm\.prefetch.*\(ptr %p, i32 {writes}, i32 {locality}, i32 1\)")


def kernels():
    yield from stack_kernels()
    for pointer in POINTERS:
        yield from address_kernels(pointer)
    yield from inbounds_kernels()
    yield from plain_access_kernels()
    yield from copy_kernels()
    for type_ in WORDS + POINTERS:
        yield from atomic_kernels(type_)
    yield from map(contention_kernel, WORDS)
    yield from pair_exchange_kernels()
    yield from hint_kernels()
