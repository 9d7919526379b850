"""Vectors of every shape do in LLVM's code what they do in the interpreter.

A code generator has its own way with each number and width of lanes, so that a fault may show in
one shape alone. Without arguments, this is the slice for `make check`.
"""

import argparse
import concurrent.futures
import functools
import itertools
import os
import random

import tap

LANES = (*range(1, 9), 10, 12, 16, 17, 32)
WIDTHS = (1, 2, 3, 4, 7, 8, 9, 12, 16, 17, 20, 24, 28, 31, 32, 33, 48, 63, 64, 65, 96, 128)
ROOM = 512  # bytes, for the widest result
SHAPES = [(lanes, bits) for lanes in LANES for bits in WIDTHS if lanes * bits <= 1024]
QUICK_SHAPES = ((6, 12), (12, 1), (5, 48), (3, 32))
BINARY = ("add sub mul smulh umulh and or xor shl lshr ashr rotl rotr smin smax umin umax "
          "sadd_sat uadd_sat ssub_sat usub_sat").split()
DIVISIONS = "sdiv udiv srem urem".split()
LEVELS = ("-O0", "-O2")

# Each test loads %a and %b, and leaves its result in @room, of which @show prints a hash.
FRAME = f"""
import func @printf(ptr, ...) -> i32
global @format [11 x i8] = "%s: %llx\\n\\00\\00" constant
export global @first [{ROOM} x i8] = {list(random.Random(1).randbytes(ROOM))} align(16)
export global @second [{ROOM} x i8] = {list(random.Random(2).randbytes(ROOM))} align(16)
export global @room [{ROOM} x i8] align(16)

func @show(ptr %name) noinline {{
    jump next(0, 0)
next(i32 %at, i64 %hash):
    %place = offset @room, %at
    %byte = load i8 %place
    store i8 %place, 0
    %wide = zext i8 %byte to i64
    %scaled = mul i64 %hash, 1000003
    %sum = add i64 %scaled, %wide
    %after = add i32 %at, 1
    %more = ult i32 %after, {ROOM}
    branch %more, next(%after, %sum), done
done:
    call @printf(@format, %name, %sum)
    return
}}
"""


def vector(lanes, bits, kind="i"):
    return f"<{lanes} x {kind}{bits}>"


# These yield a test's name, the type of its result %r, and its statements.

def move_tests(lanes, bits):
    whole, lane, total = vector(lanes, bits), f"i{bits}", lanes * bits
    for index in sorted({0, lanes // 2, lanes - 1}):
        yield f"extract {index}", lane, f"%r = extract {whole} %a, {index}"
        yield f"insert {index}", whole, f"%r = insert {whole} %a, %x, {index}"
    yield "extract anywhere", lane, f"%r = extract {whole} %a, %index"
    yield "insert anywhere", whole, f"%r = insert {whole} %a, %x, %index"
    yield "splat", whole, f"%r = splat {lane} %x to {whole}"
    picks = ", ".join(str(2 * (lanes - i) - 1) for i in range(lanes))
    yield "shuffle", whole, f"%r = shuffle {whole} %a, %b lanes({picks})"
    for convention in ("c", "fast"):
        yield f"{convention} call", whole, f"%r = call @{convention}(%a, %b)"
    for width in range(1, max(WIDTHS) + 1):
        if total % width == 0 and width != bits and total // width <= 2 * max(LANES):
            other = vector(total // width, width) if width < total else f"i{width}"
            yield f"bitcast to {other}", other, f"""%s = add {whole} %a, %b
                %t = bitcast {whole} %s to {other}
                %r = add {other} %t, %t"""
            yield f"bitcast from {other}", whole, f"""%s = load {other} @second align(16)
                %t = add {other} %s, %s
                %u = bitcast {other} %t to {whole}
                %r = add {whole} %u, %a"""


def integer_tests(lanes, bits):
    whole, mask = vector(lanes, bits), vector(lanes, 1)
    for op in "neg not clz ctz popcnt bitrev abs".split():
        yield op, whole, f"%r = {op} {whole} %a"
    for op in BINARY:
        yield op, whole, f"%r = {op} {whole} %a, %b"
    for op in DIVISIONS:
        yield op, whole, f"%s = smax {whole} %a, zero\n%r = {op} {whole} %s, %odd"
    for op in "sadd usub smul umul".split():
        yield f"{op}_overflow", mask, f"""%s = {op}_overflow {whole} %a, %b
            %r = extract {{{whole}, {mask}}} %s, 1"""
    for op in "eq slt uge".split():
        yield op, mask, f"%r = {op} {whole} %a, %b"
    yield "select", whole, f"%s = slt {whole} %a, zero\n%r = select {whole} %s, %a, %b"
    for op in "add mul and or xor smin smax umin umax".split():
        yield f"reduce {op}", f"i{bits}", f"%r = reduce {op} {whole} %a"


def literal(lanes, bits, numbers):
    chosen = itertools.islice(itertools.cycle(numbers), lanes)
    return f"<{', '.join(str(number % 2**bits) for number in chosen)}>"


def constant_tests(lanes, bits):
    """With lanes that the code generator can see, and so treats one by one."""
    whole, last = vector(lanes, bits), lanes - 1
    known = literal(lanes, bits, (0x7FFFFF, 1, -5, 0))
    for op in BINARY + DIVISIONS * (bits > 3):
        right = literal(lanes, bits, (7, 1, 4, -3, 6) if op in DIVISIONS else (7, 0, bits, -1, 1))
        yield f"{op} by constants", whole, f"%r = {op} {whole} %a, {right}"
        yield f"{op} of known lanes", f"i{bits}", f"""%s = insert {whole} {known}, %x, {1 % lanes}
            %t = {op} {whole} %s, {right}
            %u = extract {whole} %t, {1 % lanes}
            %v = extract {whole} %t, {last}
            %r = add i{bits} %u, %v"""


def conversion_tests(lanes, bits):
    whole = vector(lanes, bits)
    for width in (1, 8, 20, 32, 64, 128):
        other = vector(lanes, width)
        for op in ("zext", "sext") if width > bits else ("trunc",) if width < bits else ():
            yield f"{op} to {other}", other, f"%r = {op} {whole} %a to {other}"
    for width, sign in itertools.product((32, 64), "su"):
        floats = vector(lanes, width, "f")
        yield f"{sign}tof to {floats}", floats, f"%r = {sign}tof {whole} %a to {floats}"
        yield f"fto{sign} from {floats}", whole, f"""%s = stof {whole} %a to {floats}
            %t = fadd {floats} %s, %s
            %r = fto{sign} {floats} %t to {whole}"""


def float_tests(lanes, bits):
    """On whole numbers, from which no NaN comes."""
    whole, floats = vector(lanes, bits), vector(lanes, bits, "f")
    start = f"%s = stof {whole} %a to {floats}\n%t = utof {whole} %odd to {floats}\n"
    for op in "fadd fsub fmul fdiv frem copysign fmin fmax fminnum fmaxnum".split():
        yield op, floats, f"{start}%r = {op} {floats} %s, %t"
    for op in "sqrt floor ceil ftrunc nearest round".split():
        yield op, floats, f"{start}%u = fdiv {floats} %t, %s\n%v = fabs {floats} %u\n" \
                          f"%r = {op} {floats} %v"
    for op in "fadd fmin fmax".split():
        yield f"reduce {op} {floats}", f"f{bits}", f"{start}%r = reduce {op} {floats} %s"


def module(lanes, bits):
    whole = vector(lanes, bits)
    tests = [*move_tests(lanes, bits), *integer_tests(lanes, bits), *constant_tests(lanes, bits),
             *conversion_tests(lanes, bits),
             *(float_tests(lanes, bits) if bits in (32, 64) else ())]
    text = FRAME
    for name, convention in (("c", ""), ("fast", "fast")):
        text += f"""export {convention} func @{name}({whole} %a, {whole} %b) -> {whole} noinline {{
            %r = sub {whole} %a, %b
            return %r\n}}\n"""
    for number, (name, result, statements) in enumerate(tests):
        text += f"""global @name{number} [{len(name) + 1} x i8] = "{name}\\00" constant
        func @test{number}() noinline {{
            %a = load {whole} @first align(16)
            %b = load {whole} @second align(16)
            %x = load i{bits} @second align(16)
            %index = load i8 @second
            %one = splat i{bits} 1 to {whole}
            %odd = or {whole} %b, %one
            {statements}
            store {result} @room, %r align(16)
            call @show(@name{number})
            return\n}}\n"""
    calls = "".join(f"call @test{number}()\n" for number in range(len(tests)))
    return f"{text}export func @main() -> i32 {{\n{calls}return 0\n}}\n", len(tests)


def run_object(text, target, program, *options):
    code = program.with_suffix(".o")
    result = tap.run(tap.GATEC, "-", *options, "-j", 1, "--target", target.triple, "-o", code,
                     input=text, timeout=120)
    if result.returncode == 0:
        result = tap.run(*target.cc, code, "-lm", "-o", program)
    return result if result.returncode else tap.run(*target.runner, program, timeout=60)


def try_shape(word, shape):
    """What is wrong in each place, or nothing."""
    text, count = module(*shape)
    name = vector(*shape)
    reference = tap.run(tap.GATEC, "-", "--run", "--engine", "interp", "-O0", input=text)
    expected = reference.stdout.splitlines()
    if reference.returncode or len(expected) != count:
        return {f"{name}: interp": tap.describe(reference)}
    runs = {}
    program = tap.directory() / "x".join(map(str, shape))
    for level in LEVELS:
        in_jit = functools.partial(tap.run, tap.GATEC, "-", "--run", level, input=text, timeout=120)
        runs[f"llvm {level}"] = functools.partial(in_jit, "-j", 1)
        runs[f"fast {level}"] = functools.partial(in_jit, "--engine=fast", "--no-fallback")
        for target in (target for target in tap.TARGETS if not target.skip_reason):
            as_object = functools.partial(run_object, text, target, program, level)
            runs[f"{target.name} {level}"] = as_object
            if target.fast_cpus:
                runs[f"fast {target.name} {level}"] = functools.partial(
                    as_object, *target.fast_options(level.removeprefix("-O")))
    results = {f"{name}: {place}": run() for place, run in runs.items() if word in place}
    return {place: tap.describe(result) if result.returncode else
            "\n".join(f"expected {line}" for line in expected
                      if line not in result.stdout.splitlines())
            for place, result in results.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="try every shape")
    parser.add_argument("--shape", nargs=2, type=int, metavar=("LANES", "BITS"), action="append")
    parser.add_argument("--only", default="", metavar="WORD", help="the places that have the word")
    options = parser.parse_args()
    shapes = SHAPES if options.all else options.shape or QUICK_SHAPES
    tap.directory()
    for target in tap.TARGETS:
        if target.skip_reason:
            tap.skip(target.skip_reason, target.name)
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        for faults in pool.map(functools.partial(try_shape, options.only), shapes):
            for place, fault in faults.items():
                tap.ok(not fault, place, fault)
    tap.done()


main()
