"""Csmith's random programs must print the checksum that clang's build prints.

Without arguments, this is the slice for `make check`. Programs are taken in the order of their
seeds, less those that do not finish at once. They and their checksums are cached, so a second run
costs only libgate's time.
"""

import argparse
import collections
import functools
import os
import tempfile

import c_programs
import tap
from c_programs import HOST, Failure, Way

CACHE = c_programs.CACHE / "csmith"
FLAGS = ["-I/usr/include/csmith", *c_programs.UNOPTIMISED]
NATIVE_SECONDS = 0.05
TOOLS = {"gatec": (0, 2), "interp": (0,), "fast": (0, 2), "fast-object": (0, 2)}


def generate(seed):
    """Every fifth program has Csmith's usual size. The others cost a third as much."""
    size = ["--max-funcs", 4] if seed % 5 else []
    with tempfile.TemporaryDirectory(prefix="gate-") as directory:
        return c_programs.execute("csmith", "--seed", seed, *size, cwd=directory)


def code_path(seed, target):
    return CACHE / f"{seed}.{target.name}.bc"


def clang_checksum(seed, target):
    """Empty if the program runs for long. Many never end."""
    source = CACHE / f"{seed}.c"
    c_programs.cached(source, lambda: generate(seed))
    code = c_programs.front_end(source, code_path(seed, target), target, *FLAGS)
    try:
        return Way("clang", 0, target).run(code, seconds=NATIVE_SECONDS if target.native else 10)
    except Failure as failure:
        if failure.is_timeout:
            return ""
        raise


def checksum(seed, target):
    return c_programs.cached(code_path(seed, target).with_suffix(".sum"),
                             lambda: clang_checksum(seed, target))


def fault_of(way, seed):
    expected = checksum(seed, way.target)
    try:
        printed = way.run(code_path(seed, way.target))
    except Failure as failure:
        return str(failure)
    return None if printed == expected else f"     got: {printed}expected: {expected}"


def try_program(ways, seed):
    """The fault, or None, of each way that counts. None does for a program that runs for long."""
    return {way: fault_of(way, seed) for way in ways
            if checksum(seed, HOST) and checksum(seed, way.target)}


def campaign(ways, count, options):
    """Goes on until each way has had `count` programs."""
    tried, passed = collections.Counter(), collections.Counter()
    first = options.first
    while lacking := count - min(tried[way] for way in ways):
        seeds = range(first, first + lacking)
        first = seeds.stop
        outcomes = c_programs.in_parallel(functools.partial(try_program, ways), seeds, options.jobs)
        for seed, faults in zip(seeds, outcomes):
            for way, fault in faults.items():
                tried[way] += 1
                passed[way] += tap.ok(fault is None, f"seed {seed}, {way}", fault)
    for way in ways:
        tap.note(f"{way}: {passed[way]} of {tried[way]}, of seeds {options.first} to {first - 1}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=4, help="programs for this machine")
    parser.add_argument("--cross-count", type=int, default=1, help="programs for other targets")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=list(TOOLS))
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    tap.require("csmith", tap.CLANG)
    CACHE.mkdir(parents=True, exist_ok=True)

    for target in tap.TARGETS:
        ways = [Way(tool, level, target) for tool in options.tools for level in TOOLS[tool]
                if (target.fast_cpus if tool == "fast-object"
                    else target.native or tool == "gatec")]
        for way in ways:
            if way.skip_reason:
                tap.skip(way.skip_reason, str(way))
        if ways := [way for way in ways if not way.skip_reason]:
            campaign(ways, options.count if target.native else options.cross_count, options)
    tap.done()


if __name__ == "__main__":
    main()
