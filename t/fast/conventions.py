"""The compilers pass values alike on each target, in the conventions that no C compiler can judge.

Each caller loads its arguments from a pattern, and each callee stores them and returns more of the
pattern. Whichever compiler makes which side, the same bytes must arrive as without a call.
"""

import itertools
import random

import tap

SIGNATURES = 120
STRIDE = 128
WORDS = ["i64", "i64", "i32", "ptr", "f64", "f32", "i16", "i8"]
OTHERS = ["i128", "i72", "i24", "{i8, i64}", "{f32, i16, f64}", "[2 x i64]", "[3 x f32]",
          "[5 x f64]", "[3 x i32]", "[9 x i64]", "{i64, i128}", "[2 x <4 x f32>]", "[3 x <8 x i8>]",
          "<4 x i32>", "<2 x f64>", "<3 x f32>", "<2 x f32>", "<4 x i8>", "<2 x i8>", "<2 x i16>",
          "<3 x i8>", "<5 x i8>", "<3 x i16>", "<9 x i8>", "<1 x i8>", "<1 x i32>", "<1 x i64>",
          "<1 x f32>", "<1 x f64>", "<8 x i32>", "<4 x i12>", "[0 x <4 x i1>]",
          "{i64, [0 x <8 x f64>]}"]
COPIES = ["ptr byval([3 x i64])", "ptr byval([37 x i8])", "ptr byval([15 x i64]) align(64)"]

HOST = r"""
#include <stdio.h>
#include <string.h>
extern void (*const callers[])(void);
_Alignas(64) unsigned char pattern[64 * STRIDE], seen[64 * STRIDE];
int main(void) {
    for (size_t i = 0; i < sizeof pattern; i++)
        pattern[i] = i * 2654435761u >> 13 | 1;
    for (int k = 0; k < SIGNATURES; k++) {
        unsigned hash = 0;
        memset(seen, 0, sizeof seen);
        callers[k]();
        for (size_t i = 0; i < sizeof seen; i++)
            hash = hash * 31 + seen[i];
        printf("%x\n", hash);
        fflush(stdout);
    }
}
"""
IMPORTS = "import global @pattern [8192 x i8]\nimport global @seen [8192 x i8]\n"


def make_signature(rng):
    pool = WORDS * rng.choice([1, 4, 30]) + OTHERS + COPIES
    parameters = [rng.choice(pool) for _ in range(rng.choice([3, 8, 14, 40]))]
    return rng.choice(["fast", "handler"]), parameters, rng.choice(WORDS + OTHERS)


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


def run(target, *objects):
    program = tap.directory() / "conventions"
    result = tap.run(*target.cc, f"-DSTRIDE={STRIDE}", f"-DSIGNATURES={SIGNATURES}", *objects,
                     "-xc", "-", "-o", program, input=HOST)
    return result if result.returncode else tap.run(*target.runner, program)


def check(target, signatures):
    names = ", ".join(f"@call{k}" for k in range(SIGNATURES))
    table = f"export global @callers [{SIGNATURES} x ptr] = [{names}] constant\n"
    engines = ["llvm", "fast"] if target.fast_cpus else ["llvm"]

    def text_of(write):
        return "".join(write(k, *each) for k, each in enumerate(signatures))

    objects = {(side, engine): compile_side(target, side, engine, text) for engine in engines
               for side, text in (("callers", text_of(caller) + table),
                                  ("callees", text_of(callee)))}
    reference = compile_side(target, "reference", engines[-1], text_of(without_call) + table)
    expected = run(target, reference).stdout.split()
    tap.equal(len(expected), SIGNATURES, f"{target.name}: the reference runs")
    for source, destination in itertools.product(engines, engines):
        result = run(target, objects["callers", source], objects["callees", destination])
        wrong = [str(signature) for signature, got, right
                 in zip(signatures, [*result.stdout.split(), "a crash"], expected) if got != right]
        tap.ok(not result.returncode and not wrong, f"{target.name}: {source} calls {destination}",
               "\n".join([f"status {result.returncode}", *sorted(wrong, key=len)[:3]]))


generator = random.Random(1)
chosen = [make_signature(generator) for _ in range(SIGNATURES)]
for each in tap.TARGETS:
    if each.skip_reason:
        tap.skip(each.skip_reason, each.name)
    else:
        check(each, chosen)
tap.done()
