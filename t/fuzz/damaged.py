"""Damaged LLVM IR and objects give errors. An argument sets how often each file is damaged."""

import sys

import tap

RUNS = int(sys.argv[1]) if sys.argv[1:] else 100
PROGRAM = """
int printf(const char *, ...);
struct point { double x; char tag[3]; } origin = {1.5, "ab"}, *current = &origin;
static int calls;
int classify(int n, struct point p) {
    for (int i = 0; i < n; i++)
        switch (p.tag[i % 3]) {
        case 'a': calls++; break;
        case 'b': p.x *= current->x; break;
        default: return printf("%d %f\\n", calls, p.x);
        }
    return n / calls;
}
"""

tap.require(tap.CLANG)
here = tap.directory()
for name, form in [("input.ll", "-S"), ("input.bc", "-c")]:
    tap.run(tap.CLANG, "-O1", form, "-emit-llvm", "-xc", "-", "-o", here / name, input=PROGRAM,
            check=True)
tap.run(tap.GATEC, here / "input.bc", "-o", here / "input.o", check=True)


def damage(reader, how, name):
    result = tap.run(tap.BUILD / "t/fuzz/damage", reader, how, RUNS, here / name, check=True)
    accepted, refused, died = map(int, result.stdout.split())
    tap.note(f"{name}, {how}: {accepted} accepted, {refused} refused, {died} died")
    return accepted, refused, died, result.stderr


def check(reader, how, name, title):
    _, refused, died, log = damage(reader, how, name)
    tap.ok(refused and not died, title, log)


check("import", "cut", "input.ll", "text that is cut short is refused or read")
check("import", "change", "input.ll", "so is text with a changed byte")
check("import", "cut", "input.bc", "and bitcode that is cut short")
check("load", "cut", "input.o", "and an object that is cut short")
check("load", "change", "input.o", "or has a changed byte")
# LLVM's bitcode reader promises nothing here, so these are only counted.
if sys.argv[1:]:
    damage("import", "change", "input.bc")
tap.done()
