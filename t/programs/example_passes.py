"""The two example passes, on a C program that must then still print what it did."""

import re

import tap

PROGRAM = r"""
#include <stdio.h>
#include <stdlib.h>

int straight(int x) { return x * 10 + x * 7; }

int choose(int x) { if (x & 1) return straight(x); return x * 33; }

long long sum(int n)
{
    long long total = 0;
    for (int i = 0; i < n; i++)
        total += choose(i) * 0x100000002LL;
    return total;
}

void never(void) { puts("never"); }

int main(int argc, char **argv) { (void)argc; printf("%lld\n", sum(atoi(argv[1]))); }
"""


def expected_sum(n):
    return f"{sum(i * (17 if i % 2 else 33) for i in range(n)) * 0x100000002}\n"


def build(example):
    program = tap.directory() / example
    source = tap.SOURCE / "examples" / f"{example}.c"
    tap.succeeds(f"{example} builds", *tap.CC, *tap.CFLAGS, source, *tap.LIBS, "-o", program)
    return program


def test_count_blocks(bitcode):
    counted = tap.directory() / "counted"
    tap.succeeds("it instruments the program", build("count_blocks"), bitcode, f"{counted}.o")
    tap.succeeds("which links", *tap.CC, f"{counted}.o", "-o", counted)
    for n in (0, 7, 100):
        result = tap.run(counted, n)
        tap.equal(result.stdout, expected_sum(n), f"and prints its sum for {n}")
        counts = {name: int(count) for name, count in map(str.split, result.stderr.splitlines())}
        # choose runs its entry, an arm and the return; sum its entry, its exit, and a test and a
        # body with its step in each round, and the test once more.
        by_hand = {"straight": n // 2, "choose": 3 * n, "sum": 3 + 2 * n, "never": 0, "main": 1}
        tap.equal(counts, by_hand, "and how many blocks each function ran")


def test_shift_and_add(bitcode):
    result = tap.run(build("shift_and_add"), bitcode)
    tap.ok(result.returncode == 0, "it rewrites the program", tap.describe(result))
    factors = re.findall(r"= mul .*, (\d+)$", result.stdout, re.MULTILINE)
    tap.equal(factors, ["7"], "in which only the factor with three bits is left")
    rewritten = tap.directory() / "rewritten.gate"
    rewritten.write_text(result.stdout)
    for engine in ("interp", "llvm"):
        result = tap.run(tap.GATEC, "--run", "--engine", engine, rewritten, "--", 100)
        tap.equal(result.stdout, expected_sum(100), f"and which prints its sum on {engine}")


def main():
    tap.require(tap.CLANG)
    bitcode = tap.directory() / "program.bc"
    command = (tap.CLANG, "-O0", "-xc", "-c", "-emit-llvm", "-", "-o", bitcode)
    tap.succeeds("clang compiles the program", *command, input=PROGRAM)
    test_count_blocks(bitcode)
    test_shift_and_add(bitcode)
    tap.done()


main()
