"""GCC's execution tests whose names start with a digit, from Debian's gcc-12-source.

At each of -O0 and -O2, one that passes with clang alone must pass through gatec or be refused by
name. (A few link only once they are optimised.) At most 4% may be refused.
"""

import argparse
import collections
import contextlib
import functools
import os
from pathlib import Path

import c_programs
import tap
from c_programs import Failure, Way

ARCHIVE = Path("/usr/src/gcc-12/gcc-12.2.0-dfsg.tar.xz")
SOURCES = c_programs.CACHE.parent / "torture"
FLAGS = ["-std=gnu89", "-fwrapv", "-Wno-everything"]
SECONDS = 20


def sources():
    if not SOURCES.exists():
        unfinished = SOURCES.with_suffix(".part")
        unfinished.mkdir(parents=True, exist_ok=True)
        c_programs.execute("tar", "-xf", ARCHIVE, "-C", unfinished, "--strip-components=5",
                           "--wildcards", "*/gcc.c-torture/execute/*")
        unfinished.rename(SOURCES)
    return sorted(SOURCES.glob("[0-9]*.c"))


def try_clang(source, code, target, flags):
    """The levels at which the test passes, as digits."""
    levels = ""
    for level in (0, 2):
        with contextlib.suppress(Failure):
            if not level:
                c_programs.front_end(source, code, target, *FLAGS, *flags)
            Way("clang", level, target).run(code, seconds=SECONDS)
            levels += str(level)
    return levels


def judge(options, source):
    """The verdict on one test, and what led to it."""
    target = next(target for target in tap.TARGETS if target.name == options.target)
    form = "optimised" if options.optimised else "plain"
    code = c_programs.CACHE / f"torture-{target.name}-{form}" / f"{source.stem}.bc"
    code.parent.mkdir(parents=True, exist_ok=True)
    flags = ["-O2"] if options.optimised else c_programs.UNOPTIMISED
    levels = c_programs.cached(code.with_suffix(".levels"),
                               lambda: try_clang(source, code, target, flags))
    if not levels:
        return "fail with clang", ""
    try:
        for level in map(int, levels):
            Way(options.tool, level, target).run(code, seconds=SECONDS)
    except Failure as failure:
        if failure.is_refusal:
            return "refused", failure.result.stderr.partition("error: ")[2].splitlines()[0]
        return "wrong", f"at -O{level}: {failure}"
    return "pass", ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", choices=[target.name for target in tap.TARGETS],
                        default=c_programs.HOST.name)
    parser.add_argument("--tool", choices=["gatec", "llvm", "interp", "fast", "fast-object"],
                        default="gatec")
    parser.add_argument("--optimised", action="store_true", help="import what clang -O2 leaves")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("names", nargs="*", help="only these tests")
    options = parser.parse_args()
    tap.require(tap.CLANG)
    if not ARCHIVE.exists():
        tap.skip_all("gcc-12-source is not installed")

    tests = [path for path in sources() if not options.names or path.stem in options.names]
    counts = collections.Counter()
    verdicts = c_programs.in_parallel(functools.partial(judge, options), tests, options.jobs)
    for source, (verdict, detail) in zip(tests, verdicts):
        counts[verdict] += 1
        if verdict in ("pass", "wrong"):
            tap.ok(verdict == "pass", source.stem, detail)
        else:
            tap.skip(detail or "it fails with clang alone", source.stem)
    tap.note(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    tap.ok(counts["pass"] >= 0.96 * (len(tests) - counts["fail with clang"]), "at least 96% pass")
    tap.done()


if __name__ == "__main__":
    main()
