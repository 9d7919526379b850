"""A seeded slice of each fuzz target; or, given `TARGET SECONDS`, a long run under libFuzzer."""

import os
import random
import re
import sys
from pathlib import Path

import tap

RUNS = {"text": 400, "api": 150, "object": 10000}
LONGEST_INPUT = {"text": 4096, "api": 4096, "object": 16384}
OBJECT = """
import global @imported i64
weak import func @optional()
global @table [3 x ptr] = [@imported, @helper, @optional] constant
export global @zeros [100 x i64]
weak global @shared i64 common
export global @own i64 = 5 thread_local
weak func @helper(f64 %x) -> f64 noinline {
    %rest = frem f64 %x, 2.5
    return %rest
}
export func @run(i64 %n) -> i64 {
    %function = load ptr @table + 8 volatile
    call func(f64) -> f64 %function(1.5)
    %own = load i64 @own
    %part = udiv i64 %own, %n
    store i64 @shared, %part
    return %part
}
"""


def compile_object(*options):
    path = tap.directory() / "seed.o"
    tap.run(tap.GATEC, "-", *options, "-o", path, input=OBJECT, check=True)
    return path.read_bytes()


def seeds(target):
    if target == "object":
        return [compile_object(*options) for options in (["-O0"], ["-O2"], ["-O2", "-g"])]
    if target == "api":
        generator = random.Random(1)
        return [generator.randbytes(16 * count) for count in range(2, 50, 2)]
    paths = sorted((tap.SOURCE / "t/cases").rglob("*.gate"))
    cases = [case for path in paths for case in path.read_bytes().split(b"\n; ---")]
    # The faulty ones would lead nowhere new, and comments would soak up mutations.
    return [re.sub(rb"(?m)^;.*\n", b"", case) for case in cases if b"; error: " not in case]


def write_seeds(target, directory):
    directory.mkdir(parents=True, exist_ok=True)
    paths = []
    for index, seed in enumerate(seeds(target)):
        paths.append(directory / f"seed{index}")
        paths[-1].write_bytes(seed)
    return paths


def run_long(target, seconds):
    corpus = Path("corpus") / target
    write_seeds(target, corpus)
    program = str(tap.BUILD / f"t/fuzz/{target}_libfuzzer")
    os.execv(program, [program, f"-max_total_time={seconds}", f"-max_len={LONGEST_INPUT[target]}",
                       "-timeout=60", "-rss_limit_mb=4096", f"-artifact_prefix={target}-",
                       "-print_final_stats=1", str(corpus)])


def run_slice(target, runs):
    directory = tap.directory() / target
    paths = write_seeds(target, directory)
    result = tap.run(tap.BUILD / "t/fuzz" / target, runs, *paths, cwd=directory)
    kept = tap.BUILD / f"t/fuzz/{target}.failure"
    if result.returncode:
        kept.write_bytes((directory / "input").read_bytes())
    if tap.ok(not result.returncode, f"{target}: {runs} inputs break no rule",
              f"status {result.returncode}; the input is in {kept}\n{result.stderr}"):
        tap.ok(int(result.stdout) > runs / 10, f"{target}: many are accepted", result.stdout)


if sys.argv[1:]:
    run_long(*sys.argv[1:])
for name, count in RUNS.items():
    run_slice(name, count)
tap.done()
