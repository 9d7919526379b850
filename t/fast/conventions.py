"""The compilers pass values alike on each target, in the conventions that no C compiler can judge.

Each caller loads its arguments from a pattern, and each callee stores them and returns more of the
pattern. Whichever compiler makes which side, the same bytes must arrive as without a call.
"""

import itertools
import os
import random

import tap

STRIDE = 128
WORDS = ["i64", "i64", "i32", "ptr", "f64", "f32", "i16", "i8"]
OTHERS = ["i128", "i72", "i24", "{i8, i64}", "{f32, i16, f64}", "[2 x i64]", "[3 x f32]",
          "[5 x f64]", "[3 x i32]", "[9 x i64]", "{i64, i128}", "[2 x <4 x f32>]", "[3 x <8 x i8>]",
          "<4 x i32>", "<2 x f64>", "<3 x f32>", "<2 x f32>", "<4 x i8>", "<2 x i8>", "<2 x i16>",
          "<3 x i8>", "<5 x i8>", "<3 x i16>", "<9 x i8>", "<1 x i8>", "<1 x i32>", "<1 x i64>",
          "<1 x f32>", "<1 x f64>", "<8 x i32>", "<4 x i12>", "[0 x <4 x i1>]",
          "{i64, [0 x <8 x f64>]}"]
COPIES = ["ptr byval([3 x i64])", "ptr byval([37 x i8])", "ptr byval([15 x i64]) align(64)"]
# On ARMv7, LLVM merged the stores of these with a base register that held one of them.
MERGED = ("fast", [COPIES[1], *["i64"] * 5, "i16", "f32"], "<2 x f64>")

DATA = r"""
#include <stdio.h>
#include <string.h>
_Alignas(64) unsigned char pattern[64 * STRIDE], seen[64 * STRIDE];
__attribute__((constructor)) static void fill(void) {
    for (size_t i = 0; i < sizeof pattern; i++)
        pattern[i] = i * 2654435761u >> 13 | 1;
}
void report(void) {
    unsigned hash = 0;
    for (size_t i = 0; i < sizeof seen; i++)
        hash = hash * 31 + seen[i];
    printf("%x\n", hash);
    fflush(stdout);
    memset(seen, 0, sizeof seen);
}
"""
HOST = DATA + """
extern void (*const callers[])(void);
int main(void) {
    for (int k = 0; k < SIGNATURES; k++)
        callers[k](), report();
}
"""
IMPORTS = "import global @pattern [8192 x i8]\nimport global @seen [8192 x i8]\n"


def make_signature(rng):
    pool = WORDS * rng.choice([1, 4, 30]) + OTHERS + COPIES
    parameters = [rng.choice(pool) for _ in range(rng.choice([3, 8, 14, 40]))]
    return rng.choice(["fast", "handler"]), parameters, rng.choice(WORDS + OTHERS)


def edge_signatures():
    """Wide integers at an odd register and around the last, with nine floats or none before them,
    so that the stack may be at an odd word."""
    places = [*(("fast", count) for count in (1, *range(4, 10))),
              *(("handler", count) for count in (*range(10, 14), *range(21, 26)))]
    wides = ["i128", "i72", "{i128}", "{i8, i72}", "[1 x i72]", "[2 x i72]", "[2 x i128]"]
    return [(convention, ["f64"] * floats + ["i64"] * count + [wide, "i64", wide], "i64")
            for (convention, count), floats, wide in itertools.product(places, (0, 9), wides)]


def callee(k, convention, parameters, result):
    def keep(i, parameter):
        if "byval" in parameter:
            return f"memcpy @seen + {i * STRIDE}, %a{i}, 24"
        return f"store {parameter} @seen + {i * STRIDE}, %a{i}"

    named = ", ".join(f"{parameter} %a{i}" for i, parameter in enumerate(parameters))
    return "\n".join([f"export {convention} func @f{k}({named}) -> {result} {{",
                      *(keep(i, parameter) for i, parameter in enumerate(parameters)),
                      f"%r = load {result} @pattern + {63 * STRIDE}", "return %r", "}\n"])


def caller(k, convention, parameters, result):
    def fetch(i, parameter):
        if "byval" in parameter:
            return f"%a{i} = offset @pattern, {i * STRIDE}"
        return f"%a{i} = load {parameter} @pattern + {i * STRIDE}"

    return "\n".join([f"import {convention} func @f{k}({', '.join(parameters)}) -> {result}",
                      f"func @call{k}() {{",
                      *(fetch(i, parameter) for i, parameter in enumerate(parameters)),
                      f"%r = call @f{k}({', '.join(f'%a{i}' for i in range(len(parameters)))})",
                      f"store {result} @seen + {63 * STRIDE}, %r", "return", "}\n"])


def without_call(k, convention, parameters, result):
    places = [*enumerate(parameters), (63, result)]
    moves = [f"memcpy @seen + {i * STRIDE}, @pattern + {i * STRIDE}, 24" if "byval" in kind else
             f"%a{i} = load {kind} @pattern + {i * STRIDE}\n"
             f"store {kind} @seen + {i * STRIDE}, %a{i}" for i, kind in places]
    return "\n".join([f"func @call{k}() {{", *moves, "return", "}\n"])


def compile_side(target, side, engine, text):
    path = tap.directory() / f"{side}-{engine}.o"
    options = target.fast_options(0) if engine == "fast" else []
    tap.succeeds(f"{target.name}: {engine} compiles the {side}", tap.GATEC, "-", "-O1", "--target",
                 target.triple, *options, "-o", path, input=IMPORTS + text)
    return path


def run(target, count, *objects):
    program = tap.directory() / "conventions"
    result = tap.run(*target.cc, f"-DSTRIDE={STRIDE}", f"-DSIGNATURES={count}", *objects,
                     "-xc", "-", "-o", program, input=HOST)
    return result if result.returncode else tap.run(*target.runner, program)


def check(target, signatures):
    count = len(signatures)
    names = ", ".join(f"@call{k}" for k in range(count))
    table = f"export global @callers [{count} x ptr] = [{names}] constant\n"
    engines = ["llvm", "fast"] if target.fast_cpus else ["llvm"]

    def text_of(write):
        return "".join(write(k, *each) for k, each in enumerate(signatures))

    objects = {(side, engine): compile_side(target, side, engine, text) for engine in engines
               for side, text in (("callers", text_of(caller) + table),
                                  ("callees", text_of(callee)))}
    reference = compile_side(target, "reference", engines[-1], text_of(without_call) + table)
    expected = run(target, count, reference).stdout.split()
    tap.equal(len(expected), count, f"{target.name}: the reference runs")
    for source, destination in itertools.product(engines, engines):
        result = run(target, count, objects["callers", source], objects["callees", destination])
        wrong = [str(signature) for signature, got, right
                 in zip(signatures, [*result.stdout.split(), "a crash"], expected) if got != right]
        tap.ok(not result.returncode and not wrong, f"{target.name}: {source} calls {destination}",
               "\n".join([f"status {result.returncode}", *sorted(wrong, key=len)[:3]]))


def check_interpreter(target, signatures):
    """It calls through libffi, to a library that has the callees and the data."""
    library = tap.directory() / "callees.so"
    callees = compile_side(target, "library", "llvm",
                           "".join(callee(k, *each) for k, each in enumerate(signatures)))
    tap.run(*target.cc, f"-DSTRIDE={STRIDE}", "-shared", "-fPIC", callees, "-xc", "-",
            "-o", library, input=DATA)

    def output(write, engine):
        circuits = "".join(write(k, *each) for k, each in enumerate(signatures))
        calls = "".join(f"call @call{k}()\ncall @report()\n" for k in range(len(signatures)))
        text = f"import func @report()\nexport func @main() -> i32 {{\n{calls}return 0\n}}\n"
        preload = {"LD_PRELOAD": str(library), "ASAN_OPTIONS": "verify_asan_link_order=0"}
        return tap.run(tap.GATEC, "--run", "--engine", engine, "-", env=os.environ | preload,
                       input=IMPORTS + circuits + text).stdout.split()

    got, expected = output(caller, "interp"), output(without_call, "llvm")
    wrong = [str(each) for each, one, right in zip(signatures, got, expected) if one != right]
    tap.ok(len(got) == len(expected) == len(signatures) and not wrong,
           f"{target.name}: the interpreter calls llvm", "\n".join(wrong[:3]))


generator = random.Random(1)
chosen = [make_signature(generator) for _ in range(120)] + edge_signatures() + [MERGED]
for each in tap.TARGETS:
    if each.skip_reason:
        tap.skip(each.skip_reason, each.name)
    else:
        check(each, chosen)
    if each.native and each.name == "x86_64":
        check_interpreter(each, [edge for edge in edge_signatures() if edge[0] == "fast"])
tap.done()
