"""Jumps and frames too long for a machine's short encodings, and lives too long to follow."""

import tap


def long_arm(stores):
    """Each kind of conditional jump skips, and then repeats, so many stores."""
    def fill(name):
        body = "".join(f"store i64 %p, {i % 7} volatile\n" for i in range(stores))
        return f"{body}jump {name}\n"

    return f"""export func @probe(ptr %p, i64 %n) -> i64 {{
        jump round(%n, 0)
    round(i64 %i, i64 %count):
        %bit = and i64 %i, 4
        %is_set = ne i64 %bit, 0
        branch %is_set, first, second
    first:
        {fill("second")}
    second:
        %is_zero = eq i64 %i, 0
        branch %is_zero, done, third
    third:
        {fill("fourth")}
    fourth:
        %less = sub i64 %i, 1
        %more = add i64 %count, 3
        %goes_on = sgt i64 %more, 1
        branch %goes_on, round(%less, %more), done
    done:
        return %count
    }}"""


def large_frame(size):
    """Values that live across a call are spilled beyond a large slot."""
    values = range(40)
    return "\n".join([
        "import func @touch(ptr)", "export func @probe(ptr %p, i64 %n) -> i64 {",
        f"%room = slot [{size} x i8]", "call @touch(%room)",
        *(f"%v{i} = opaque i64 %n" for i in values),
        f"%last = offset %room, {size - 8}", "store i64 %last, %n", "call @touch(%room)",
        "%s0 = load i64 %last", *(f"%s{i + 1} = add i64 %s{i}, %v{i}" for i in values),
        f"return %s{len(values)}", "}"])


def many_checks(count):
    """So many values live across so many checks that liveness gives up on some. Those do not
    exist yet on the first edges into the block that traps."""
    checks = range(count)
    return "\n".join([
        "export func @probe(ptr %p, i64 %n) -> i64 {",
        *(f"%low{i} = eq i64 %n, {i + 10}\ntrap_if 256, %low{i}\n%v{i} = opaque i64 %n"
          for i in checks),
        "%s0 = opaque i64 0",
        *(f"%high{i} = eq i64 %s{i}, 1\ntrap_if 256, %high{i}\n"
          f"%s{i + 1} = add i64 %s{i}, %v{i}" for i in checks),
        f"return %s{count}", "}"])


HOST = r"""
#include <stdio.h>
long probe(long *, long);
void touch(char *room) { *room = 1; }
int main(void) { long word; printf("%ld", probe(&word, 9)); }
"""
CASES = {"jumps over 64 KiB": (long_arm(8000), "27"), "jumps over 1 MiB": (long_arm(145000), "27"),
         "600 values across 1,200 checks": (many_checks(600), "5400"),
         **{f"a frame of {size} bytes": (large_frame(size), "369")
            for size in (496, 1000, 4096, 40000, 3000000)}}

for target in (target for target in tap.TARGETS if target.fast_cpus):
    code, program = tap.directory() / "reach.o", tap.directory() / "reach"
    for name, (text, expected) in CASES.items():
        if target.skip_reason:
            tap.skip(target.skip_reason, f"{target.name}: {name}")
            continue
        result = tap.run(tap.GATEC, "-", "-O0", "--target", target.triple, *target.fast_options(0),
                         "-o", code, input=text)
        if not result.returncode:
            result = tap.run(*target.cc, code, "-xc", "-", "-o", program, input=HOST)
        if not result.returncode:
            result = tap.run(*target.runner, program, timeout=60)
        tap.ok(result.stdout == expected, f"{target.name}: {name}", tap.describe(result))
tap.done()
