"""Random circuits do as objects, on each target's baseline CPU, what they do in the interpreter.

Without arguments, this is the slice for `make check`.
"""

import argparse
import concurrent.futures
import functools
import os
import re
import time

import tap

HERE = tap.SOURCE / "t" / "random"
TRAP_HANDLER = "import func @trapped(i32)\ntrap_handler @trapped\n"
QUICK_SEEDS = 12
OPTIMISED = (2, 1, 2, 3)  # the levels, in turn


@functools.cache
def host_objects(target):
    objects = [tap.directory() / f"{name}.{target.name}.o" for name in ("host", "linked")]
    for path in objects:
        tap.run(*target.cc, "-O1", "-I", tap.SOURCE / "libgate", "-c",
                HERE / f"{path.name.partition('.')[0]}.c", "-o", path, check=True)
    return objects


def fault_of(seed, text, target, level, engine="llvm"):
    options = target.fast_options(level) if engine == "fast" else []
    program = tap.directory() / f"{seed}.{target.name}.{level}"
    code = program.with_name(f"{program.name}.o")
    result = tap.run(tap.GATEC, "-", f"-O{level}", "-j", 1, "--target", target.triple, "-o", code,
                     *options, input=re.sub(r"@main\b", "@entry", text) + TRAP_HANDLER)
    if result.returncode == 0:
        result = tap.run(*target.cc, code, *host_objects(target), "-lm", "-o", program)
    if result.returncode == 0:
        result = tap.run(*target.runner, program, timeout=60)
    for path in (code, program):
        path.unlink(missing_ok=True)
    expected = "".join(re.findall(r"(?m)^; call: .*\n", text))
    if result.returncode or not expected or result.stdout != expected:
        return f"{tap.describe(result)}expected:\n{expected}"
    return None


def generate(seed, omitted=()):
    return tap.run(tap.BUILD / "t/random/circuits.t", "print", seed, *omitted, check=True).stdout


def reduce(seed, target, level, engine):
    """Leaves out ever smaller runs of statements, as long as something is wrong."""
    count = run = int(re.search(r"; statements: (\d+)", generate(seed))[1])
    omitted = set()
    while run:
        for first in range(0, count, run):
            more = omitted | set(range(first, min(first + run, count)))
            if more != omitted and fault_of(seed, generate(seed, more), target, level, engine):
                omitted = more
        run //= 2
    return generate(seed, omitted)


def try_seed(targets, seed):
    text = generate(seed)
    return {f"seed {seed}, {target.name} {level} {engine}":
            fault_of(seed, text, target, level, engine)
            for target in targets for level in (0, OPTIMISED[seed % len(OPTIMISED)])
            for engine in ("llvm", "fast") if engine == "llvm" or target.fast_cpus}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--seconds", type=int, default=0, help="go on for so long")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--reduce", nargs=3, metavar=("TARGET", "LEVEL", "ENGINE"),
                        help="print a small module on which the first seed fails there")
    options = parser.parse_args()
    if options.reduce:
        name, level, engine = options.reduce
        target = next(target for target in tap.TARGETS if target.name == name)
        print(reduce(options.first, target, level, engine), end="")
        return
    targets = [target for target in tap.TARGETS if not target.skip_reason]
    for target in tap.TARGETS:
        if target in targets:
            host_objects(target)
        else:
            tap.skip(target.skip_reason, target.name)

    end = time.monotonic() + options.seconds
    first = options.first
    with concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
        while first == options.first or time.monotonic() < end:
            seeds = range(first, first + QUICK_SEEDS)
            first = seeds.stop
            for faults in pool.map(functools.partial(try_seed, targets), seeds):
                for name, fault in faults.items():
                    tap.ok(fault is None, name, fault)
    tap.done()


main()
