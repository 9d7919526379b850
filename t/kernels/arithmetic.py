"""The kernels of the Integer, Checked, Float, Compare and Convert groups, by the table's rules."""

import itertools
import math
import random
import re

from . import meaning
from .kernel import OPCODES, Kernel, Row
from .meaning import Trap
from .values import (DIGITS, F32, F64, FLOAT_VECTORS, FLOATS, I1, I8, I16, I32, I64, I128,
                     INTEGER_VECTORS, INTEGERS, OTHER_INTEGERS, POINTERS, edges, from_float,
                     infinity, integer, is_nan, mask, to_float)

FLAGS = {
    "NONE": [], "UNCHECKED": ["unchecked"], "NSW": ["nsw"], "WRAP": ["nsw", "nuw"],
    "SHIFT": ["nsw", "nuw", "unchecked"], "EXACT": ["exact", "unchecked"],
}

# The LLVM instruction, or with an @ the intrinsic, where that has another name than the opcode.
LLVM_NAMES = {
    "smulh": "mul", "umulh": "mul", "neg": "sub", "not": "xor", "rotl": "@fshl", "rotr": "@fshr",
    "clz": "@ctlz", "ctz": "@cttz", "popcnt": "@ctpop", "bitrev": "@bitreverse",
    "ftrunc": "@trunc", "nearest": "@rint", "fpromote": "fpext", "fdemote": "fptrunc",
    "stof": "sitofp", "utof": "uitofp", "ftos": "@fptosi.sat", "ftou": "@fptoui.sat",
    "fne": "fcmp une", "ford": "fcmp ord", "funo": "fcmp uno", "fone": "fcmp one",
    **{op: f"fcmp o{op[1:]}" for op in "feq flt fle fgt fge".split()},
    **{op: f"fcmp {op[1:]}" for op in "fueq fult fule fugt fuge".split()},
    **{op: f"icmp {op}" for op in "eq ne slt sle sgt sge ult ule ugt uge".split()},
    **{op: f"@{op[:4]}.sat" for op in OPCODES if op.endswith("_sat")},
    **{op: f"@{op[:4]}.with.overflow" for op in OPCODES if op.endswith("_overflow")},
    **{op: f"@{op}" for op in """fshl fshr bswap abs smin smax umin umax fabs copysign sqrt fma
                                 fmuladd floor ceil round""".split()},
}


def llvm_pattern(op, type_, flag=""):
    """Matches the instruction on operands of the type, with the flag if LLVM has it too."""
    name = LLVM_NAMES.get(op, op)
    if op in ("pext", "pdep", "clmul", "clmulh"):
        return ""  # what they become depends on the CPU
    if op == "smul_overflow" and type_.bits > 64:
        # libgcc lacks the helper that the intrinsic would call.
        op, name = "smulh", "mul"
    if op in ("smulh", "umulh"):
        type_ = integer(min(2 * type_.bits, 128), type_.lanes)
    if type_.lanes == 1 and op != "bitcast":
        # LLVM has faults with vectors of one lane, so it is given scalars.
        type_ = type_.lane
    operand = re.escape(type_.llvm)
    if op in ("clz", "ctz", "abs"):
        return rf"@llvm\.{name[1:]}\.\w+\({operand} \S+, i1 {'true' if flag else 'false'}\)"
    if op in ("fmin", "fmax", "fminnum", "fmaxnum"):
        # Only AArch64 has the instruction. Elsewhere it is a choice between the operands.
        order = "olt" if op.startswith("fmin") else "ogt"
        nans = "(?!.* uno )" if "nnan" in flag else "(?=.* uno )"
        return rf"(?s)call {flag}.*@llvm\.{op[1:4]}imum\.|\A{nans}.* {order} {operand} .*select "
    if flag == "unchecked":
        if op in ("ftos", "ftou"):
            return rf"= {name[1:7]} {operand} "
        return rf"= {name} {operand} %\S+, %b\b"
    flag = flag and f"{flag} "
    if name[0] == "@":
        return rf"call {flag}[^@\n]+@llvm\.{re.escape(name[1:])}\.[\w.]+\({operand} "
    instruction, _, predicate = name.partition(" ")
    return rf"= {instruction} {flag}{predicate and predicate + ' '}{operand} "


def in_lanes(rows, lanes):
    """Scalar rows side by side. One that traps stands among others that do not."""
    if not lanes or not rows:
        return rows
    plain = [row for row in rows if not isinstance(row.results, Trap)]
    random.Random(lanes).shuffle(plain)
    supply = itertools.cycle(plain)
    vectors = []
    for _ in range(math.ceil(len(plain) / lanes)):
        operands, results = zip(*(next(supply)[:2] for _ in range(lanes)))
        vectors.append(Row(tuple(zip(*operands)), tuple(zip(*results))))
    for i, row in enumerate(row for row in rows if isinstance(row.results, Trap)):
        operands = [row.operands if lane == i % lanes else next(supply).operands
                    for lane in range(lanes)]
        vectors.append(Row(tuple(zip(*operands)), row.results))
    return vectors


def arity(opcode):
    return {"UNARY": 1, "BSWAP": 1, "TERNARY": 3}.get(opcode.rule.split("_")[-1], 2)


def fused_cases(bits):
    """Products whose low half is lost unless the sum is fused, and a sum that f64 rounds to a tie
    of f32."""
    one = from_float(bits, 1.0)
    tie = [from_float(bits, x) for x in (2.0**-24 * (1 + 2.0**-18), 1 - 2.0**-18, 1 + 2.0**-23)]
    return [(one + 1, one + 1, (one + 2) | 1 << bits - 1), tuple(tie),
            (infinity(bits) - 1, from_float(bits, 2.0), (infinity(bits) - 1) | 1 << bits - 1)]


def operand_tuples(opcode, lane):
    values = edges(lane)
    if arity(opcode) < 3:
        return list(itertools.product(values, repeat=arity(opcode)))
    if lane.kind == "f":
        return list(itertools.product(values[:9], repeat=3)) + fused_cases(lane.bits)
    return list(itertools.product(values[2:6] or values, values[3:6] or values, values))


def scalar_row(opcode, lane, operands):
    if opcode.group == "CHECKED":
        return Row(operands, meaning.checked_operation(opcode.name, lane.bits, *operands))
    operation = meaning.float_operation if lane.kind == "f" else meaning.integer_operation
    result = operation(opcode.name, lane.bits, *operands)
    return Row(operands, result if isinstance(result, Trap) else (result,))


def result_types(opcode, type_):
    flag = I1.times(type_.lanes)
    return {"CHECKED": [type_, flag], "COMPARE": [flag]}.get(opcode.group, [type_])


def statement(opcode, type_, operands, flag="", first=0):
    """Defines the results from %r<first> on."""
    operation = f"{opcode.name} {flag} {type_} {', '.join(operands)}"
    if opcode.group != "CHECKED":
        return f"%r{first} = {operation}\n"
    pair = f"{{{type_}, {I1.times(type_.lanes)}}} %pair{first}"
    return (f"%pair{first} = {operation}\n%r{first} = extract {pair}, 0\n"
            f"%r{first + 1} = extract {pair}, 1\n")


def operation_kernel(opcode, type_, tuples, flag="", is_light=False):
    rows = [scalar_row(opcode, type_.lane, operands) for operands in tuples]
    if all(isinstance(row.results, Trap) for row in rows) and type_.lanes:
        rows = []
    count = arity(opcode)
    return Kernel(opcode.name, " ".join(filter(None, [opcode.name, flag, str(type_)])),
                  [type_] * count, result_types(opcode, type_),
                  statement(opcode, type_, ["%a", "%b", "%c"][:count], flag),
                  in_lanes(rows, type_.lanes), llvm_pattern(opcode.name, type_, flag),
                  folds=True, is_light=is_light)


def legal_types(opcode):
    if opcode.rule.startswith("FLOAT"):
        return FLOATS + FLOAT_VECTORS
    pointers = POINTERS if opcode.rule in ("EQUALITY", "UNSIGNED_ORDER") else []
    return [type_ for type_ in INTEGERS + INTEGER_VECTORS + OTHER_INTEGERS + pointers
            if opcode.rule != "BSWAP" or type_.bits % 16 == 0]


def is_finite(bits, values):
    return all(value & mask(bits - 1) < infinity(bits) for value in values)


def flagged_kernels(opcode):
    """Each flag, on the operands that keep its promise. The fast-math flags that allow another
    result have no rows: they must reach LLVM."""
    if opcode.flags == "FAST":
        tuples = [operands for operands in operand_tuples(opcode, F64)
                  if is_finite(64, operands + scalar_row(opcode, F64, operands).results)]
        yield operation_kernel(opcode, F64, tuples, "nnan ninf")
        yield operation_kernel(opcode, F32, [], "nsz arcp contract afn")
        yield operation_kernel(opcode, F32, [], "reassoc")
        return
    for flag, type_ in itertools.product(FLAGS[opcode.flags],
                                         [I8, integer(24), I32, I64, I128, I32.times(4)]):
        tuples = [operands for operands in operand_tuples(opcode, type_.lane)
                  if meaning.keeps_promise(flag, opcode.name, type_.bits, operands)]
        yield operation_kernel(opcode, type_, tuples, flag)


def constant_kernels(opcode, type_):
    """One operand is a literal, which brings out identities, immediates and special cases."""
    values = edges(type_)
    for side in (0, 1):
        def pair(variable, constant):
            return (constant, variable) if side == 0 else (variable, constant)

        # A trap ends the kernel, so an operation that has any gets one kernel for each literal.
        groups = [[value] for value in values] if opcode.shape == "EFFECT" else [values]
        for constants in groups:
            results = result_types(opcode, type_)
            body = "".join(statement(opcode, type_, pair("%a", type_.literal(constant)),
                                     first=i * len(results))
                           for i, constant in enumerate(constants))
            rows = []
            for value in values:
                parts = [scalar_row(opcode, type_, pair(value, c)).results for c in constants]
                rows.append(Row((value,), parts[0] if len(parts) == 1 else sum(parts, ())))
            title = f"{opcode.name} {type_} with a literal as operand {side + 1}"
            yield Kernel(opcode.name, title, [type_], results * len(constants), body, rows,
                         is_light=True)


def decision_kernel(opcode, type_):
    """A comparison or overflow flag whose one use is a branch, and the opposite in a select."""
    flag = "%r0" if opcode.group == "COMPARE" else "%r1"
    test = statement(opcode, type_, ["%a", "%b"]).replace(flag, "%test").replace("%r0", "%unused")
    again = statement(opcode, type_, ["%c", "%d"], first=2).replace("%r", "%again")
    body = f"""{test}{again}
        %opposite = not i1 %again{2 + (flag == "%r1")}
        %r1 = select i32 %opposite, 3, 4
        branch %test, yes, done(2)
    yes:
        opaque
        jump done(1)
    done(i32 %r0):"""
    rows = [Row(operands * 2, (1, 4) if scalar_row(opcode, type_, operands).results[-1] else (2, 3))
            for operands in operand_tuples(opcode, type_)]
    return Kernel(opcode.name, f"{opcode.name} {type_} as a condition", [type_] * 4, [I32, I32],
                  body, rows, is_light=type_ not in (I64, F64))


def operation_kernels(opcode):
    for type_ in legal_types(opcode):
        tuples = operand_tuples(opcode, type_.lane)
        is_light = type_ in OTHER_INTEGERS
        if is_light and len(tuples) > 24:
            tuples = random.Random(f"{opcode.name}{type_}").sample(tuples, 24)
        yield operation_kernel(opcode, type_, tuples, is_light=is_light)
    yield from flagged_kernels(opcode)
    if arity(opcode) != 2:
        return
    for type_ in FLOATS if opcode.rule.startswith("FLOAT") else [I1, I8, integer(24), I32, I64]:
        yield from constant_kernels(opcode, type_)
        if opcode.group in ("COMPARE", "CHECKED"):
            yield decision_kernel(opcode, type_)


def conversion_operands(source, target):
    """The edge values, and those around where the target has to round or clamp."""
    values = list(edges(source))
    if source.kind == "f" and target.kind == "i":
        for power in (target.bits - 1, target.bits, 31, 63, 64):
            limit = meaning.nearest(source.bits, meaning.Fraction(2**power))
            values += [x | sign << source.bits - 1 for x in (limit - 1, limit, limit + 1)
                       for sign in (0, 1)]
    elif source.kind == "i" and target.kind == "f":
        for top in range(max(source.bits - 2, DIGITS[target.bits] + 1), source.bits):
            ties = [1 << top | odd << top - DIGITS[target.bits] - 1 for odd in (1, 3)]
            values += [sign * (tie + step) & mask(source.bits) for tie in ties
                       for step in (-1, 0, 1) for sign in (1, -1)]
    elif (source, target) == (F64, F32):
        ties = [1 + 2.0**-24, 1 + 3 * 2.0**-24, 2.0**-150, 2.0**128 - 2.0**103]
        values += [from_float(64, tie) + step for tie in ties for step in (-1, 0, 1)]
    return values


def is_in_range(op, source, target, value):
    least, most = meaning.integer_range(op, target.bits)
    return not is_nan(source.bits, value) and least - 1 < to_float(source.bits, value) < most + 1


def conversion_kernel(op, source, target, flag="", is_light=False):
    if op == "bitcast":
        rows = [Row((value,), (target.unpack(source.pack(value)),)) for value in edges(source)]
    else:
        rows = in_lanes([Row((value,), (meaning.conversion(op, source.bits, target.bits, value),))
                         for value in conversion_operands(source.lane, target.lane)
                         if not flag or is_in_range(op, source, target, value)], source.lanes)
    pattern = llvm_pattern(op, source, flag)
    if op == "bitcast" and target.lanes and target.bits > 1 and target.bits % 8:
        # LLVM would misread such lanes from memory, so they are put in one by one.
        pattern = rf"= insertelement {re.escape(target.llvm)} .*, i32 {target.lanes - 1}\b"
    return Kernel(op, " ".join(filter(None, [op, flag, f"{source} to {target}"])), [source],
                  [target], f"%r0 = {op} {flag} {source} %a to {target}", rows,
                  pattern, folds=True, is_light=is_light)


def conversion_pairs(rule):
    """Pairs of types, each with whether it is light."""
    def each(pairs):
        return [(a, b, a in OTHER_INTEGERS or b in OTHER_INTEGERS) for a, b in pairs]

    def lanewise(*pairs):
        return [(a.times(lanes), b.times(lanes)) for a, b, lanes in pairs]

    if rule == "WIDEN":
        return each([*itertools.combinations(INTEGERS, 2),
                     *((type_, wide) for type_ in OTHER_INTEGERS for wide in (I64, I128)
                       if type_.bits < wide.bits),
                     *lanewise((I1, I32, 4), (I8, I16, 8), (integer(17), I64, 3), (I32, I128, 2))])
    if rule == "PROMOTE":
        return each([(F32, F64), *lanewise((F32, F64, 2), (F32, F64, 3))])
    if rule == "INT_TO_FLOAT":
        return each([*itertools.product(INTEGERS + OTHER_INTEGERS, FLOATS),
                     *lanewise((I32, F32, 4), (I64, F64, 2), (I64, F32, 2), (I1, F32, 4),
                               (I8, F64, 2), (integer(17), F32, 3), (I128, F64, 2))])
    if rule == "PTR_TO_INT":
        return each(itertools.product(POINTERS, [I1, I8, I32, integer(48), I64, I128]))
    if rule == "BITCAST":
        pairs = [(I32, F32), (I64, F64), (I64, F32.times(2)), (F64, I8.times(8)),
                 (I128, I32.times(4)), (I8, I1.times(8)), (F32.times(4), I64.times(2)),
                 (integer(51), integer(17, 3)), (integer(24, 2), I16.times(3))]
        return each(pairs + [(b, a) for a, b in pairs])
    mirror = {"NARROW": "WIDEN", "DEMOTE": "PROMOTE", "FLOAT_TO_INT": "INT_TO_FLOAT",
              "INT_TO_PTR": "PTR_TO_INT"}[rule]
    return [(b, a, is_light) for a, b, is_light in conversion_pairs(mirror)]


def conversion_kernels(opcode):
    for source, target, is_light in conversion_pairs(opcode.rule):
        yield conversion_kernel(opcode.name, source, target, is_light=is_light)
    for flag in FLAGS[opcode.flags]:
        for source, target in itertools.product(FLOATS, [I8, I32, I64, I128]):
            yield conversion_kernel(opcode.name, source, target, flag)


def crc_kernels():
    """The last checks a published value: that of "123456789" in RFC 3720's CRC."""
    for type_ in (I8, I16, I32, I64):
        yield Kernel("crc32c", f"crc32c {type_}", [type_, I32], [I32],
                     f"%r0 = crc32c {type_} %a, %b",
                     [Row((data, crc), (meaning.crc32c(type_.bits, data, crc),))
                      for data in edges(type_) for crc in edges(I32)], folds=True)
    yield Kernel("crc32c", "crc32c of nine digits", [I64, I8], [I32],
                 "%x = crc32c i64 %a, -1\n%y = crc32c i8 %b, %x\n%r0 = not i32 %y",
                 [Row((int.from_bytes(b"12345678", "little"), ord("9")), (0xE3069283,))],
                 folds=True)


def kernels(names):
    for opcode in (opcode for opcode in OPCODES.values() if opcode.name in names):
        if opcode.group == "CONVERT":
            yield from conversion_kernels(opcode)
        elif opcode.rule == "CRC":
            yield from crc_kernels()
        elif opcode.group in ("INTEGER", "CHECKED", "FLOAT", "COMPARE"):
            yield from operation_kernels(opcode)
