"""Duktape, from Debian's duktape-dev, goes through circuits and prints what a gcc build prints.

With --thorough, every form is compiled at both levels for every target.
"""

import sys
from pathlib import Path

import c_programs
import tap
from c_programs import UNOPTIMISED, Way

DUKTAPE = Path("/usr/share/duktape")
SHELL = tap.SOURCE / "t" / "programs" / "duktape" / "shell.c"
SCRIPT = tap.SOURCE / "t" / "programs" / "duktape" / "features.js"
THOROUGH = "--thorough" in sys.argv


def front_end(name, target, *flags):
    return c_programs.front_end(SHELL, tap.directory() / name, target, f"-I{DUKTAPE}", *flags)


def reference():
    program = tap.directory() / "reference"
    c_programs.execute(*tap.CC, "-w", f"-I{DUKTAPE}", SHELL, "-o", program, "-lm")
    return c_programs.execute(program, SCRIPT)


def through_text(code):
    text = code.with_suffix(".gate")
    c_programs.execute(tap.GATEC, "--emit", "gate", code, "-o", text)
    tap.ok(c_programs.execute(tap.GATEC, "--emit", "gate", text) == text.read_text(),
           "its text, parsed and printed, is the same")
    return text


def check_target(target, expected):
    def check(code, name, levels):
        for level in (0, 2) if THOROUGH else levels:
            c_programs.check(Way("gatec", level, target), code, expected, name, SCRIPT)

    plain = front_end("plain.bc", target, *UNOPTIMISED)
    check(plain, "unoptimised IR", [0, 2] if target.native else [0])
    if target.native:
        for level in (0, 2):
            c_programs.check(Way("fast", level), plain, expected, "unoptimised IR", SCRIPT)
    for level in (0, 2) if target.fast_cpus else ():
        c_programs.check(Way("fast-object", level, target), plain, expected, "unoptimised IR",
                         SCRIPT)
    if target.native or THOROUGH:
        check(through_text(plain), "after .gate text", [0])
        check(front_end("optimised.bc", target, "-O2"), "optimised IR", [0])


def main():
    tap.require(tap.CLANG)
    if not DUKTAPE.exists():
        tap.skip_all("duktape-dev is not installed")
    expected = reference()
    tap.contains(expected, "collector 100", "the script runs to its end in the reference build")
    for target in tap.TARGETS:
        if target.skip_reason:
            tap.skip(target.skip_reason, target.name)
        else:
            check_target(target, expected)
    tap.done()


main()
