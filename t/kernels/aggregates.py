"""The kernels of the Aggregate group, and of `select` and `freeze`."""

import functools
import itertools
import re

from . import meaning
from .arithmetic import is_finite, llvm_pattern
from .kernel import Kernel, Row
from .values import (EVERY_TYPE, F32, F64, FLOAT_VECTORS, I1, I8, I16, I64, I128,
                     INTEGER_VECTORS, POINTERS, either, edges, from_float, integer, is_nan,
                     quiet_bit)

VECTORS = INTEGER_VECTORS + FLOAT_VECTORS

# Aggregates of three scalars or vectors: the type, those, and the path of members to each.
AGGREGATES = [
    ("{i8, i64, f32}", [I8, I64, F32], [[0], [1], [2]]),
    ("[3 x i24]", [integer(24)] * 3, [[0], [1], [2]]),
    ("{f64, f32, f64}", [F64, F32, F64], [[0], [1], [2]]),
    ("packed {i1, f64, i16}", [I1, F64, I16], [[0], [1], [2]]),
    ("{<4 x f32>, i128, <3 x i17>}", [F32.times(4), I128, integer(17, 3)], [[0], [1], [2]]),
    *(("{ptr, [2 x f32]}", [pointer, F32, F32], [[0], [1, 0], [1, 1]]) for pointer in POINTERS),
]
INNER = "[2 x f32]"  # the one nested member


def pairs(type_):
    values = edges(type_)
    return list(zip(values, values[1:] + values[:1]))


def member_rows(members):
    return list(itertools.islice(zip(*(itertools.cycle(edges(type_)[i:] + edges(type_)[:i])
                                       for i, type_ in enumerate(members))), 16))


def assemble(whole, paths, name):
    """Statements that make %name from %a, %b and %c."""
    if len(paths[1]) == 2:
        return f"""%{name}.0 = insert {INNER} zero, %b, 0
            %{name}.1 = insert {INNER} %{name}.0, %c, 1
            %{name}.2 = insert {whole} zero, %{name}.1, 1
            %{name} = insert {whole} %{name}.2, %a, 0\n"""
    return f"""%{name}.0 = insert {whole} zero, %c, 2
        %{name}.1 = insert {whole} %{name}.0, %a, 0
        %{name} = insert {whole} %{name}.1, %b, 1\n"""


def take_apart(whole, paths, name):
    """Statements that make %r0, %r1 and %r2 from %name."""
    lines = []
    for i, path in enumerate(paths):
        if len(path) == 1:
            lines.append(f"%r{i} = extract {whole} %{name}, {path[0]}")
        else:
            lines += [f"%inner{i} = extract {whole} %{name}, {path[0]}",
                      f"%r{i} = extract {INNER} %inner{i}, {path[1]}"]
    return "\n".join(lines)


def through(opcodes, statements, llvm, declarations="", folds=False):
    """Kernels in which an aggregate must come through statements, from %in to %out."""
    for whole, members, paths in AGGREGATES:
        body = (assemble(whole, paths, "in") + statements.replace("WHOLE", whole) + "\n"
                + take_apart(whole, paths, "out"))
        yield Kernel(opcodes, f"{opcodes} {whole}", members, members, body,
                     [Row(values, values) for values in member_rows(members)], llvm,
                     declarations.replace("WHOLE", whole), folds)


def choice_kernels():
    for type_ in EVERY_TYPE:
        llvm = re.escape(type_.llvm)
        yield Kernel("select", f"select {type_}", [I1, type_, type_], [type_],
                     f"%r0 = select {type_} %a, %b, %c",
                     [Row((c, a, b), (a if c else b,)) for a, b in pairs(type_) for c in (0, 1)],
                     rf"select i1 \S+ {llvm} ", folds=True)
        yield Kernel("freeze", f"freeze {type_}", [type_], [type_], f"%r0 = freeze {type_} %a",
                     [Row((a,), (a,)) for a in edges(type_)], f"freeze {llvm} ", folds=True)
    for type_ in VECTORS:
        condition = I1.times(type_.lanes)
        choices = [condition.unpack(bits) for bits in (0, 0xFF, 0x65, 0x9A)]
        rows = [Row((c, a, b), (tuple(x if bit else y for bit, x, y in zip(c, a, b)),))
                for a, b in pairs(type_) for c in choices]
        llvm = f"select {condition if type_.lanes > 1 else I1} "
        yield Kernel("select", f"select {type_} by lane", [condition, type_, type_], [type_],
                     f"%r0 = select {type_} %a, %b, %c", rows, llvm, folds=True)
    yield from through("select", "%out = select WHOLE 0, zero, %in", "", folds=True)
    yield from through("select", "%no = opaque i1 0\n%out = select WHOLE %no, zero, %in",
                       "select i1 ")
    yield from through("freeze", "%out = freeze WHOLE %in", "freeze ", folds=True)


def replaced(vector, index, value):
    return tuple(value if i == index % len(vector) else lane for i, lane in enumerate(vector))


def lane_kernels(type_):
    lane, lanes, llvm = type_.lane, type_.lanes, re.escape(type_.llvm)
    for index_type in (I1, I8, I64):
        indices = edges(index_type)[:9]
        yield Kernel("extract", f"extract {type_} at {index_type}", [type_, index_type], [lane],
                     f"%r0 = extract {type_} %a, %b",
                     [Row((v, i), (v[i % lanes],)) for v in edges(type_) for i in indices],
                     f"extractelement {llvm} ", folds=True)
        yield Kernel("insert", f"insert {type_} at {index_type}", [type_, lane, index_type],
                     [type_], f"%r0 = insert {type_} %a, %b, %c",
                     [Row((v, w[-1], i), (replaced(v, i, w[-1]),))
                      for v, w in pairs(type_) for i in indices],
                     f"insertelement {llvm} ", folds=True)
    last = 2 * lanes - 1
    yield Kernel("extract insert", f"{type_} at a constant index that wraps", [type_, type_],
                 [type_], f"%x = extract {type_} %b, {lanes}\n%r0 = insert {type_} %a, %x, {last}",
                 [Row((v, w), (replaced(v, last, w[0]),)) for v, w in pairs(type_)], folds=True)
    yield Kernel("splat", f"splat {type_}", [lane], [type_], f"%r0 = splat {lane} %a to {type_}",
                 [Row((x,), ((x,) * lanes,)) for x in edges(lane)], f"shufflevector {llvm} ",
                 folds=True)
    for picks in ([last - 2 * i for i in range(lanes)], [lanes], [0, 0, last, last + 2, 2**32 - 1]):
        yield Kernel("shuffle", f"shuffle {type_} by {picks}", [type_, type_],
                     [type_.times(len(picks))],
                     f"%r0 = shuffle {type_} %a, %b lanes({', '.join(map(str, picks))})",
                     [Row((v, w), (tuple((v + w)[pick % (2 * lanes)] for pick in picks),))
                      for v, w in pairs(type_)], f"shufflevector {llvm} ", folds=True)


def reduced_floats(op, bits, vector):
    result = functools.reduce(functools.partial(meaning.float_operation, op, bits), vector)
    if len(vector) == 1 or not is_nan(bits, result):
        return result
    return either(result, meaning.some_nan(bits, *vector))


def float_reductions(op, type_):
    """Without those on which engines may differ. Of the added ones, order decides the sum."""
    vectors = edges(type_) + [tuple(from_float(type_.bits, x) for x in numbers[:type_.lanes])
                              for numbers in ([1e30, 1, -1e30, 1], [1e-30, 1e-30, 1e30, 1e30],
                                              [-0.0] * 4, [0.0, -0.0, 0.0, 0.0])]
    if op.endswith("num"):
        def is_clear(vector):
            zeros = {x for x in vector if x << 1 == x >> type_.bits - 1 << type_.bits}
            return len(zeros) < 2 and all(x & quiet_bit(type_.bits) for x in vector
                                          if is_nan(type_.bits, x))
        vectors = filter(is_clear, vectors)
    return [Row((vector,), (reduced_floats(op, type_.bits, vector),)) for vector in vectors]


def reduce_kernel(op, type_, rows, flags=""):
    """Floats are combined one lane after another, unless they may be regrouped."""
    if type_.lanes == 1:
        llvm = "extractelement "
    elif type_.kind == "i" or flags == "reassoc":
        llvm = rf"call {flags}.*@llvm\.vector\.reduce\.{op}\."
    else:
        llvm = llvm_pattern(op, type_.lane, flags)
    return Kernel("reduce", f"reduce {flags} {op} {type_}", [type_], [type_.lane],
                  f"%r0 = reduce {flags} {op} {type_} %a", rows, llvm, folds=True)


def reduce_kernels():
    for op, type_ in itertools.product("add mul and or xor smin smax umin umax".split(),
                                       INTEGER_VECTORS):
        combine = functools.partial(meaning.integer_operation, op, type_.bits)
        yield reduce_kernel(op, type_, [Row((vector,), (functools.reduce(combine, vector),))
                                        for vector in edges(type_)])
    for op, type_ in itertools.product("fadd fmul fmin fmax fminnum fmaxnum".split(),
                                       FLOAT_VECTORS):
        yield reduce_kernel(op, type_, float_reductions(op, type_))
    rows = [row for row in float_reductions("fadd", F32.times(4))
            if is_finite(32, row.operands[0] + row.results)]
    yield reduce_kernel("fadd", F32.times(4), rows, "nnan ninf")
    exact = Row((tuple(from_float(32, x) for x in (1, 2, 4, 8)),), (from_float(32, 15),))
    yield reduce_kernel("fadd", F32.times(4), [exact], "reassoc")


def kernels():
    yield from choice_kernels()
    for type_ in VECTORS:
        yield from lane_kernels(type_)
    yield from through("extract insert", "%out = freeze WHOLE %in", "", folds=True)
    # LLVM sees a whole value only where one travels in registers, as the first aggregate does.
    yield next(through("insert extract", "%out = call @KERNEL.same(%in)",
                       r"(?s)insertvalue .*extractvalue ", """
        export fast func @KERNEL.same(WHOLE %x) -> WHOLE noinline {
            return %x
        }"""))
    yield from reduce_kernels()
